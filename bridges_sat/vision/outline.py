"""The circle or box that a board's islands share, learnt from the board itself.

It is a second witness beside the digit model: it tells an island with no legible clue from water,
and a row's number in the margin from an island. It is sought along rays that miss the bridges.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from bridges_sat.vision.sampling import Array, Pyramid

_SLANTS = np.radians([24, 35, 45, 55, 66])
_ANGLES = (np.arange(4)[:, None] * np.pi / 2 + _SLANTS).ravel()
RADII = np.arange(0.1, 0.8, 0.02)
"""In cells."""
DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_RAYS = DIRECTIONS[:, None] * RADII[:, None]


class Outline(NamedTuple):
    reach: float
    """From an island's middle to where its bridges begin, in cells."""
    square: bool
    strengths: Array | None
    """At each node, with 1 for a typical island. None on a board of bare digits."""
    hollow: Array | None = None
    """Whether each node is plain inside the outline."""


def find_outline(
    gray: Pyramid, centres: Array, steps: Array, is_island: Array, digit: float
) -> Outline:
    """`digit` is the height of a clue, in cells."""
    points = centres[:, None] + _RAYS.reshape(-1, 2) @ steps.transpose(0, 2, 1)
    pitch = np.sqrt(np.abs(np.linalg.det(steps))).mean()
    shades = (
        gray.at(points, pitch * 0.02).reshape(len(centres), len(_ANGLES), -1).astype(np.float32)
    )
    edges = np.zeros_like(shades)
    edges[..., 1:-1] = np.abs(shades[..., 2:] - shades[..., :-2])
    shared = np.median(edges[is_island], axis=0)
    if (~is_island).sum() > 3:
        shared -= np.median(edges[~is_island], axis=0)
    shared[:, np.less(RADII, 0.62 * digit)] = 0
    if np.percentile(shared.max(axis=1), 25) < 5:
        return Outline(0.62 * digit, False, None)

    strong = shared >= 0.5 * shared.max(axis=1, keepdims=True)
    outer = RADII[len(RADII) - 1 - strong[:, ::-1].argmax(axis=1)].reshape(4, -1)
    side, corner = np.median(outer[:, [0, -1]]), np.median(outer[:, 2])
    square = bool(corner > 1.1 * side)
    band = cv2.dilate(strong.astype(np.uint8), np.ones((1, 5), np.uint8))
    on_band = (edges * band).max(axis=2)
    diagonals = np.sort(on_band[:, 2 :: len(_SLANTS)], axis=1)[:, 1]
    strengths = np.minimum(np.percentile(on_band, 15, axis=1), diagonals)
    typical = max(float(np.median(strengths[is_island])), 1)
    within = np.less(RADII, 0.6 * side)
    hollow = np.percentile(edges[..., within].max(axis=2), 75, axis=1) < 0.3 * strengths
    reach = float(side * (np.cos(_SLANTS[0]) if square else 1))
    return Outline(reach, square, strengths / typical, hollow)
