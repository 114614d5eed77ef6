"""Telling letters from the lines of a board: letters have slanting edges."""

from __future__ import annotations

import numpy as np

from bridges_sat.vision.imaging import Array
from bridges_sat.vision.sampling import Pyramid

_HEIGHT = 10
"""Of a digit in a view of its line, in pixels."""
_REACH = 5
"""How far a line is followed to either side, in digit heights."""


def curves(views: Array) -> Array:
    """How much ink with slanting edges each column of each view has."""
    shades = views.astype(np.float32)
    x, y = shades[:, 1:-1, 2:] - shades[:, 1:-1, :-2], shades[:, 2:, 1:-1] - shades[:, :-2, 1:-1]
    # The ends of dashes slant too, but little beside their straight edges.
    return np.asarray((np.abs(x * y) - 0.13 * (x * x + y * y)).sum(axis=1))


def among_letters(gray: Pyramid, centres: Array, heights: Array, digits: Array) -> Array:
    """Whether the line of each digit has letters close by, besides the other `digits`."""
    if not len(centres):
        return np.zeros(0, bool)
    across = np.arange(-_REACH * _HEIGHT, _REACH * _HEIGHT + 1) / _HEIGHT
    down = np.arange(-0.7 * _HEIGHT, 0.7 * _HEIGHT + 1) / _HEIGHT
    offsets = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2).astype(np.float32)
    sizes = heights[:, None, None].astype(np.float32)
    views = gray.at(centres[:, None] + offsets * sizes, float(np.median(heights)) / _HEIGHT)
    slants = curves(views.reshape(len(centres), len(down), len(across)))
    across = across[1:-1]
    own = slants[:, np.abs(across) < 0.55].sum(axis=1)
    slants[:, np.abs(across) < 0.55] = 0
    x, y = np.moveaxis((digits - centres[:, None]) / sizes, 2, 0)
    for spot, other in np.argwhere((np.abs(y) < 0.9) & (np.abs(x) < _REACH + 1)):
        slants[spot, np.abs(across - x[spot, other]) < 0.55] = 0
    # A 1 has few slanting edges, so each digit is held against the usual one too.
    return np.asarray(slants.sum(axis=1) > 2.5 * np.maximum(own, np.median(own)))
