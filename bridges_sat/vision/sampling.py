"""Cutting small, upright views out of a picture, at any scale."""

from __future__ import annotations

import numpy as np

from bridges_sat.vision import imaging
from bridges_sat.vision.imaging import Array


class Pyramid:
    """A picture and its halvings, so that a coarse view averages pixels and skips none.

    Positions are (x, y) in the full picture, and whole numbers are the middles of pixels.
    """

    def __init__(self, pixels: Array) -> None:
        self._levels = [pixels]
        self.height, self.width = pixels.shape[:2]

    def level(self, halvings: int) -> Array:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            height, width = max(last.shape[0] // 2, 1), max(last.shape[1] // 2, 1)
            even = last[: 2 * height, : 2 * width]
            self._levels.append(imaging.resized(even, height, width))
        return self._levels[halvings]

    def views(self, centres: Array, steps: Array, side: int) -> Array:
        """A square view round each centre. `steps[i]` is the 2x2 matrix that takes a step of one
        pixel in the view to a step in the picture."""
        halvings = _halvings(np.sqrt(np.abs(np.linalg.det(steps))))
        shrink = 0.5**halvings
        maps = np.empty((len(centres), 2, 3))
        maps[:, :, :2] = steps * shrink[:, None, None]
        middle = maps[:, :, :2].sum(axis=2) * (side - 1) / 2
        maps[:, :, 2] = (centres + 0.5) * shrink[:, None] - 0.5 - middle
        views = np.empty((len(centres), side, side, *self._levels[0].shape[2:]), np.uint8)
        for level in np.unique(halvings).tolist():
            views[halvings == level] = imaging.warped(
                self.level(level), maps[halvings == level], side
            )
        return views

    def at(self, points: Array, step: float) -> Array:
        """The pixels at a two-dimensional array of points, which lie about `step` apart."""
        halvings = int(_halvings(np.array(step)))
        where = np.asarray((points + 0.5) * 0.5**halvings - 0.5 if halvings else points, np.float32)
        return imaging.sampled(self.level(halvings), where)

    def holds(self, points: Array) -> Array:
        x, y = points[..., 0], points[..., 1]
        return np.asarray((x >= 0) & (y >= 0) & (x < self.width) & (y < self.height))


def contrast(pixels: Array, side: int) -> Array:
    """The lightest less the darkest shade in a square round each pixel."""
    return np.asarray(imaging.dilated(pixels, side, side) - imaging.eroded(pixels, side, side))


def excess(pixels: Array, over: Array) -> Array:
    """The difference of two uint8 arrays, or 0 where it would be negative."""
    return np.asarray(np.maximum(pixels, over) - over)


def widened(mask: Array, steps: int) -> Array:
    """True within so many steps of a true value, along the last axis."""
    wide = mask.copy()
    for step in range(1, steps + 1):
        wide[..., step:] |= mask[..., :-step]
        wide[..., :-step] |= mask[..., step:]
    return wide


def _halvings(step: Array) -> Array:
    """As many as leave a step of under 1.6 pixels."""
    return np.asarray(np.floor(np.log2(np.maximum(step / 0.8, 1))), int)
