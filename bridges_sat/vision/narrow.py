"""Bridges between islands that all but touch, of which only a sliver shows.

Across the middle of such a lane, the two outlines give ink of their own. How much is known from
the islands' free sides, and the ink that is left over is held against each number of bridges as
the board's longer lanes show it.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from bridges_sat.puzzle import Puzzle
from bridges_sat.vision.flat import Flat
from bridges_sat.vision.outline import Outline
from bridges_sat.vision.sampling import Array
from bridges_sat.vision.strokes import HALF_WIDTH


def narrow_lanes(
    flats: tuple[Flat, Flat],
    puzzle: Puzzle,
    outline: Outline,
    lanes: list[int],
    counts: dict[int, int],
) -> Iterator[tuple[int, int, int | None]]:
    """Each lane, its number of bridges, and the other reading if it is in doubt."""
    geometry = puzzle.geometry

    def section(lane: int, along: float) -> Array:
        """The colours across a lane, less the paper's, so far from its first island."""
        a, b = geometry.ends(lane)
        down = a[1] == b[1]
        flat = flats[down]
        rows = slice(flat.at(a[down] - HALF_WIDTH), flat.at(a[down] + HALF_WIDTH))
        middle = flat.at(a[not down] + along)
        band = rows, slice(middle - 1, middle + 1)
        return np.asarray((flat.colours[band].astype(float) - flat.paper[band]).mean(axis=1))

    def length(lane: int) -> int:
        a, b = geometry.ends(lane)
        return b[0] - a[0] + b[1] - a[1]

    long = [lane for lane in range(len(geometry.lanes)) if length(lane) > 1]
    looks = {}
    for count in {0, *counts.values()}:
        if alike := [lane for lane in long if counts.get(lane, 0) == count]:
            ends = [[section(lane, at) for lane in alike] for at in (0.5,)]
            ends.append([section(lane, length(lane) - 0.5) for lane in alike])
            middle = np.median([section(lane, 1) for lane in alike], axis=0) * (count > 0)
            first, second = np.median(ends, axis=1)
            both = first + second - middle
            bound = np.maximum(np.abs(first), np.abs(second)).max(axis=0) * 2
            looks[count] = both.clip(-bound, bound)
    complete = {0, 1, 2} <= looks.keys()
    for lane in lanes:
        seen = section(lane, 0.5)
        misses = sorted((_miss(seen, look), count) for count, look in looks.items())
        if len(misses) < 2:
            yield lane, 0, 1
            continue
        (best, count), (second, other) = misses[:2]
        yield lane, count, other if second < (2 if complete else 4) * best else None


def _miss(seen: Array, look: Array) -> float:
    return min(
        float(((np.roll(seen, shift, axis=0) - look)[2:-2] ** 2).sum()) for shift in (-1, 0, 1)
    )
