"""Parting boards that stand side by side on one lattice.

Only an empty strip lies between them, as it may within one board. So the solver is asked whether
the two sides are puzzles by themselves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from bridges_sat.vision.islands import Islands
from bridges_sat.vision.sampling import Array

_LEAST_ISLANDS = 6
_LEAST_SIDE = 5


def parted(islands: Islands, solvable: Callable[[Islands], bool | None]) -> list[Islands]:
    for gap, halves in list(_cuts(islands))[:4]:
        parts = [part for half in halves for part in parted(half, solvable)]
        sizes = np.array([np.ptp(part.likely().nodes, axis=0) + 1 for part in parts])
        alike = np.ptp(sizes, axis=0).max() <= 1 and sizes.max() < 1.7 * sizes.min()
        stand = [bool(solvable(part)) for part in parts]
        if all(stand) and (alike or gap > 1):
            return parts
        if alike and (any(stand) or gap > 1) and solvable(islands) is False:
            return parts
    return [islands]


def trimmed(islands: Islands, solvable: Callable[[Islands], bool | None]) -> Islands:
    """Without digits beside the board that fell on its lattice by chance.

    An island with an outline like the others' stays unless it is far off, since it may be the
    very fault that an author is looking for.
    """
    ringed = islands.outline.strengths is not None
    while rest := next(
        (r for r in _cores(islands, 3 if ringed else 1) if _apart(islands, r)), None
    ):
        islands = rest
    if solvable(islands) is not False:
        return islands
    cores = list(_cores(islands, 3 if ringed else 1))
    cores += [inner for core in cores for inner in _cores(core, 3 if ringed else 1)]
    return next((core for core in cores[:20] if solvable(core)), islands)


def _cores(islands: Islands, least_gap: int) -> Iterator[Islands]:
    """What is left when a few islands beyond an empty strip are taken away."""
    nodes = islands.likely().nodes
    for gap, axis, middle in _strips(nodes):
        for side in (-1, 1):
            few = (side * (nodes[:, axis] - middle) > 0).sum()
            if gap >= least_gap and few <= min(4, len(nodes) / 4):
                yield islands.only(side * (islands.nodes[:, axis] - middle) < 0)


def _apart(islands: Islands, core: Islands) -> bool:
    """Whether no lane leads from the core to the rest."""
    inner = {tuple(node) for node in core.likely().nodes.tolist()}
    columns, rows = map(set, zip(*inner, strict=True))
    outer = {tuple(node) for node in islands.likely().nodes.tolist()} - inner
    return not any(column in columns or row in rows for column, row in outer)


def _strips(nodes: Array) -> list[tuple[int, int, float]]:
    """The width, axis and middle of each run of empty lines, the widest first."""
    strips = [
        (after - before - 1, axis, (before + after) / 2)
        for axis in (0, 1)
        for before, after in pairwise(np.unique(nodes[:, axis]).tolist())
        if after - before > 1
    ]
    return sorted(strips, reverse=True)


def _cuts(islands: Islands) -> Iterator[tuple[int, list[Islands]]]:
    """The widest strip first: its width, and the two sides."""
    nodes = islands.likely().nodes
    for gap, axis, middle in _strips(nodes):
        first = islands.nodes[:, axis] < middle
        halves = [islands.only(first), islands.only(~first)]
        sides = [half.likely().nodes for half in halves]
        if all(
            len(side) >= _LEAST_ISLANDS and np.ptp(side, axis=0).min() + 1 >= _LEAST_SIDE
            for side in sides
        ):
            # A strip within one board is seldom near its middle, or wide.
            lengths = [np.ptp(side[:, axis]) + 1 for side in sides]
            breadth = np.ptp(nodes[:, 1 - axis]) + 1
            if gap > 1 or sum(lengths) > 1.3 * breadth or abs(lengths[0] - lengths[1]) <= 1:
                yield gap, halves
