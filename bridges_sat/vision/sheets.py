"""Parting boards that stand side by side on one lattice.

Only an empty strip lies between them, as it may within one board. So the solver is asked whether
the two sides are puzzles by themselves.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from bridges_sat.vision.imaging import Array
from bridges_sat.vision.islands import BLANK, Islands
from bridges_sat.vision.model import QUESTION

_LEAST_ISLANDS = 6
_LEAST_SIDE = 4
"""A 7x7 whose islands stand on every other line looks like a 4x4."""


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


def trimmed(islands: Islands, solvable: Callable[[Islands], bool | None]) -> tuple[Islands, bool]:
    """Without digits beside the board that fell on its lattice by chance, and whether it took the
    solver to tell. One that is drawn like the others stays unless it is far off, since it may be
    the very fault that an author is looking for."""
    for gap, core, rest in _cores(islands):
        # A help button makes any row of buttons solvable.
        if gap and _has_open_clue(rest) and not _has_open_clue(core) and solvable(core):
            is_sure = _likeness(core, rest) < 0.6
            if is_sure or _likeness(core, rest) < 0.88 or QUESTION in rest.labels:
                return core, not is_sure
    if solvable(islands):
        return islands, False
    while cores := [core for gap, core, rest in _cores(islands) if _is_foreign(gap, core, rest)]:
        islands = cores[0]
    if solvable(islands) is False:
        cores = list(_doubtful_cores(islands))
        cores += [inner for core in cores for inner in _doubtful_cores(core)]
        for core in cores[:20]:
            if solvable(core):
                return core, True
    return islands, False


def _has_open_clue(islands: Islands) -> bool:
    return bool(np.isin(islands.labels, (QUESTION, BLANK)).any())


def _cores(islands: Islands) -> Iterator[tuple[int, Islands, Islands]]:
    """Each way to cut a few islands off: the empty lines between, the core, and the few."""
    nodes = islands.likely().nodes
    for gap, axis, middle in _strips(nodes):
        for side in (-1, 1):
            if (side * (nodes[:, axis] - middle) > 0).sum() <= min(6, len(nodes) / 3):
                inner = side * (islands.nodes[:, axis] - middle) < 0
                yield gap, islands.only(inner), islands.only(~inner).likely()


def _is_foreign(gap: int, core: Islands, rest: Islands) -> bool:
    drawn = core.outline.is_drawn
    if drawn and gap and _likeness(core, rest) < 0.6:
        return True
    core = core.likely()
    return gap >= (3 if drawn else 1) and not (rest.nodes[:, None] == core.nodes).any()


def _doubtful_cores(islands: Islands) -> Iterator[Islands]:
    for gap, core, rest in _cores(islands):
        if _likeness(core, rest) < 0.88 if islands.outline.is_drawn else gap:
            yield core


def _likeness(core: Islands, rest: Islands) -> float:
    """Near 1 if one of the rest is drawn as like an island as islands are like each other."""
    own = core.likely().looks
    mutual = own @ own.T - np.eye(len(own))
    usual = np.percentile(mutual.max(axis=1), 10)
    best = float((own @ rest.looks.T).max())
    return best if usual > 0.85 else 1 if best > usual - 0.1 else 0.7


def _strips(nodes: Array) -> list[tuple[int, int, float]]:
    """The width, axis and middle of the strips between lines of islands, the widest first."""
    strips = [
        (after - before - 1, axis, (before + after) / 2)
        for axis in (0, 1)
        for before, after in pairwise(np.unique(nodes[:, axis]).tolist())
    ]
    return sorted(strips, reverse=True)


def _cuts(islands: Islands) -> Iterator[tuple[int, list[Islands]]]:
    """The widest strip first: its width, and the two sides."""
    nodes = islands.likely().nodes
    for gap, axis, middle in _strips(nodes):
        if not gap:
            return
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
