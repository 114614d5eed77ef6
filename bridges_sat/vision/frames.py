"""The frames that part the boards of a straight page.

Sparse boards in rows and columns fit many a lattice together, so each is better searched alone.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from bridges_sat.vision import imaging
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.sampling import contrast
from bridges_sat.vision.spots import Spots

_FEWEST_SPOTS = 4
_FAINTEST = 25
_SPARE = 4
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


def frames(gray: Array, spots: Spots) -> list[Box]:
    """In reading order. None unless there are several, which hold nearly all likely islands."""
    likely = ~spots.in_text
    if (spots.rings[likely] > 0).sum() > 0.6 * likely.sum():
        likely &= spots.rings > 0
    points = spots.centres[likely]
    if len(points) < 2 * _FEWEST_SPOTS:
        return []
    boxes = [box for box in _rectangles(gray) if box.holds(points).sum() >= _FEWEST_SPOTS]
    while len(outer := _outermost(boxes)) == 1:  # a window, or the sheet itself
        boxes.remove(outer[0])
    if not outer or np.any([box.holds(points) for box in outer], axis=0).mean() < 0.9:
        return []
    return _in_reading_order(outer)


def _rectangles(gray: Array) -> set[Box]:
    found = set()
    for x, y, width, height, area in imaging.contours(contrast(gray, 3) > _FAINTEST, 51).tolist():
        is_roomy = min(width, height) > max(width, height) / 5
        if is_roomy and area > 0.96 * (width - 1) * (height - 1):
            right, bottom = np.minimum((x + width + _SPARE, y + height + _SPARE), gray.shape[::-1])
            found.add(Box(max(x - _SPARE, 0), max(y - _SPARE, 0), int(right), int(bottom)))
    return found


def _outermost(boxes: list[Box]) -> list[Box]:
    return [box for box in boxes if not any(o != box and o.surrounds(box) for o in boxes)]


def _in_reading_order(boxes: list[Box]) -> list[Box]:
    ordered: list[Box] = []
    while rest := [box for box in boxes if box not in ordered]:
        bottom = min(box.bottom for box in rest)
        ordered += sorted(box for box in rest if box.top < bottom - 2 * _SPARE)
    return ordered
