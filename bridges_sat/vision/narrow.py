"""Bridges between islands that all but touch, of which only a sliver shows.

Across the middle of such a lane, the two outlines give ink of their own. How much is known from
the islands' free sides, and the ink that is left over is held against each number of bridges as
the board's longer lanes show it.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.vision.flat import Flat
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.strokes import HALF_WIDTH, strokes_in


def narrow_lanes(
    flats: tuple[Flat, Flat],
    puzzle: Puzzle,
    lanes: list[int],
    counts: dict[int, int],
    gap: float,
    clue_ink: float,
) -> Iterator[tuple[int, int, int | None]]:
    """Each lane, its number of bridges, and the other reading if it is in doubt. `gap` is
    the pixels between two islands side by side."""
    if not lanes:
        return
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
        if alike := [lane for lane in long if counts.get(lane, 0) == count][:25]:
            ends = [[section(lane, 0.5) for lane in alike]]
            ends.append([section(lane, length(lane) - 0.5) for lane in alike])
            # Both ends show the bridges and the grid, which must count only once.
            free = [section(lane, 1.5) for lane in alike if length(lane) > 2]
            middle = np.median(free or [section(lane, 1) for lane in alike], axis=0)
            first, second = np.median(ends, axis=1)
            both = first + second - middle
            bound = np.maximum(np.abs(first), np.abs(second)).max(axis=0) * 2
            looks[count] = both.clip(-bound, bound)
    sections = [section(lane, 0.5) for lane in lanes]
    looks.setdefault(0, np.median(sections, axis=0))
    hues = [_hue(section(lane, 1)) for lane in long if counts.get(lane)]
    motley = hues and np.ptp(hues, axis=0).max() > 0.4 * np.abs(hues).max()
    tint = float(np.percentile(np.ptp(hues, axis=1), 20)) if motley else 0
    for lane, seen in zip(lanes, sections, strict=True):
        wanted = looks
        if tint > 30:  # each group of islands has a colour of its own
            wanted = {n: _recoloured(look, looks[0], seen, tint) for n, look in looks.items()}
        misses = sorted((_miss(seen, look), count) for count, look in wanted.items())
        best, count = misses[0]
        # The longer lanes may have no single bridge to go by, or no double.
        left_over = (np.abs(seen) - np.abs(looks[0])).max(axis=1).clip(0)
        depths = [s.depth / clue_ink for s in strokes_in(left_over.tolist(), flats[0].cell)]
        depths = [depth for depth in depths if depth > max(0.3, 0.5 * max(depths))]
        if len(depths) in (1, 2) and len(depths) not in looks:
            yield lane, len(depths), None if min(depths) > 0.45 and gap > 1 else count
        elif len(misses) == 1:
            yield lane, 0, None
        else:
            clear = misses[1][0] > (3 if gap > 2 else 8) * best and (gap > 1 or count > 0)
            yield lane, count, None if clear else misses[1][1]


def _hue(section: Array) -> Array:
    return np.asarray(section[np.abs(section).sum(axis=1).argmax()])


def _recoloured(look: Array, empty: Array, seen: Array, tint: float) -> Array:
    """The look, with its bridges in the colour that best fits what is seen, if that is a hue."""
    shape = np.linalg.norm(look - empty, axis=1)
    if not shape.any():
        return look
    shape /= shape.max()
    colour = shape @ (seen - empty) / (shape @ shape)
    return np.asarray(empty + shape[:, None] * colour) if np.ptp(colour) > 0.25 * tint else look


def _miss(seen: Array, look: Array) -> float:
    return min(
        float(((np.roll(seen, shift, axis=0) - look)[2:-2] ** 2).sum()) for shift in (-1, 0, 1)
    )
