"""The frames that part the boards of a straight page.

Sparse boards in rows and columns fit many a lattice together, so each is better searched alone.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from bridges_sat.vision import imaging
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.sampling import Pyramid, contrast
from bridges_sat.vision.spots import Spots

_FEWEST_SPOTS = 2
_FAINTEST = 25
SPARE = 4
"""Pixels that are kept round a frame."""


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def holds(self, points: Array) -> Array:
        return np.asarray(((points >= self[:2]) & (points <= self[2:])).all(axis=1))

    def surrounds(self, other: Box) -> bool:
        return bool(self.holds(np.array([other[:2], other[2:]])).all())


def frames(gray: Pyramid, spots: Spots) -> list[Box]:
    """In reading order. None unless there are several, which hold nearly all likely islands."""
    likely = ~spots.in_text
    if (spots.rings[likely] > 0).sum() > 0.6 * likely.sum():
        likely &= spots.rings > 0
    points = spots.centres[likely]
    if len(points) < 2 * _FEWEST_SPOTS:
        return []
    # A frame is far larger than a digit, so a coarse picture will do.
    height = float(np.median(spots.heights[likely]))
    halvings = max(int(np.log2(height / 7)), 0)
    edges = contrast(gray.level(halvings), 3) > _FAINTEST
    dash = max(round(0.3 * height / 2**halvings), 2) | 1
    for side in (1, dash):  # the second joins the dashes of a dashed frame
        lines = imaging.dilated(edges.view(np.uint8), side, side) > 0
        found = _rectangles(lines, 2**halvings, max(3.5 * height, 40))
        boxes = [box for box in found if box.holds(points).sum() >= _FEWEST_SPOTS]
        while len(outer := _outermost(boxes)) == 1:  # a window, or the sheet itself
            boxes.remove(outer[0])
        if outer and np.any([box.holds(points) for box in outer], axis=0).mean() >= 0.9:
            return _in_reading_order(outer)
    return []


def _rectangles(lines: Array, zoom: int, least: float) -> set[Box]:
    """`lines` has one pixel for every `zoom` of the picture's."""
    found = set()
    for x, y, width, height, area in imaging.contours(lines, int(least / zoom)).tolist():
        is_roomy = min(width, height) > max(width, height) / 5
        if is_roomy and area > 0.94 * (width - 1) * (height - 1):
            left, top = max(x * zoom - SPARE, 0), max(y * zoom - SPARE, 0)
            found.add(Box(left, top, (x + width) * zoom + SPARE, (y + height) * zoom + SPARE))
    return found


def _outermost(boxes: list[Box]) -> list[Box]:
    return [box for box in boxes if not any(o != box and o.surrounds(box) for o in boxes)]


def _in_reading_order(boxes: list[Box]) -> list[Box]:
    ordered: list[Box] = []
    while rest := [box for box in boxes if box not in ordered]:
        bottom = min(box.bottom for box in rest)
        ordered += sorted(box for box in rest if box.top < bottom - 4 * SPARE)
    return ordered
