"""The circle or box that a board's islands share, learnt from the board itself.

It is evidence besides the digit model: it tells an island with no legible clue from water,
and a row's number in the margin from an island. It is sought along rays that miss the bridges.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bridges_sat.vision.imaging import Array
from bridges_sat.vision.sampling import Pyramid, widened

_SLANTS = np.radians([24, 35, 45, 55, 66])
_ANGLES = (np.arange(4)[:, None] * np.pi / 2 + _SLANTS).ravel()
_RADII = np.arange(0.1, 0.8, 0.02)
"""In cells."""
DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_RAYS = DIRECTIONS[:, None] * _RADII[:, None]


@dataclass(frozen=True)
class Outline:
    reach: tuple[float, float]
    """From an island's middle to where its bridges begin, across and down, in cells."""
    shift: tuple[float, float]
    """From a clue's middle to its island's, since many programs do not centre their digits."""
    is_drawn: bool
    """False on a board of bare digits."""
    is_round: bool = False
    """Whether it is clearly a circle, which a grid or the next digit can't be taken for."""

    @staticmethod
    def bare(digit: float) -> Outline:
        return Outline((0.62 * digit,) * 2, (0, 0), False)


class Rims(NamedTuple):
    """What each node shows of the outline."""

    strengths: Array
    """1 for a typical island."""
    hollow: Array
    """Whether it is plain inside."""
    profiles: Array
    """The shades across the rim, as unit vectors. Those of like islands point the same way."""


def find_outline(
    gray: Pyramid, centres: Array, steps: Array, land: Array, water: Array, digit: float
) -> tuple[Outline, Rims]:
    """`land` and `water` mark the nodes that seem to be so. `digit` is a clue's height in cells."""
    rays = _RAYS.reshape(-1, 2).T.astype(np.float32)
    points = steps.reshape(-1, 2).astype(np.float32) @ rays + centres.reshape(-1, 1).astype(
        np.float32
    )
    points = points.reshape(len(centres), 2, -1).swapaxes(1, 2)
    pitch = np.sqrt(np.abs(np.linalg.det(steps))).mean()
    shades = (
        gray.at(points, pitch * 0.02).reshape(len(centres), len(_ANGLES), -1).astype(np.float32)
    )
    edges = np.zeros_like(shades)
    edges[..., 1:-1] = np.abs(shades[..., 2:] - shades[..., :-2])
    shared = np.median(edges[land], axis=0)
    if water.sum() > 3:
        shared -= 1.5 * np.median(edges[water], axis=0)  # a grid
    past_digit = np.greater(_RADII, 0.62 * digit)
    shared *= past_digit

    strong = shared >= 0.5 * shared.max(axis=1, keepdims=True)
    on_band = (edges * widened(strong, 2)).max(axis=2)
    diagonals = np.sort(on_band[:, 2 :: len(_SLANTS)], axis=1)[:, 1]
    strengths = np.minimum(np.sort(on_band, axis=1)[:, 3], diagonals)
    typical = max(float(np.median(strengths[land])), 1)
    is_drawn = np.percentile(shared.max(axis=1), 25) >= 5
    if water.sum() > 3 and np.median(strengths[water]) > 0.5 * typical:
        is_drawn = False

    outer = _RADII[len(_RADII) - 1 - strong[:, ::-1].argmax(axis=1)]
    side = np.median(outer.reshape(4, -1)[:, [0, -1]])
    inner = np.sort(edges[..., np.less(_RADII, 0.6 * side)].max(axis=2, initial=0), axis=1)[:, -6]
    rim = shades[..., past_digit & np.less(_RADII, side + 0.12)]
    quarters = rim.reshape(len(shades), 4, len(_SLANTS), -1)
    profiles = (
        quarters.sum(axis=1) - quarters.min(axis=1) - quarters.max(axis=1)
    ) / 2  # their median
    profiles = profiles.reshape(len(shades), -1)
    profiles = profiles - profiles.sum(axis=1, keepdims=True) / max(profiles.shape[1], 1)
    profiles /= np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-6
    outline = _fitted(outer) if is_drawn else Outline.bare(digit)
    return outline, Rims(strengths / typical, inner < 0.3 * strengths, profiles)


def _fitted(radii: Array) -> Outline:
    """The box or the ellipse that the rays meet at these distances. A circle on oblong cells
    is an ellipse here."""
    points = DIRECTIONS * radii[:, None]
    best = None
    for power in (2, 3, 12):  # an ellipse, a rounded box, and a box
        shift, reach = np.zeros(2), np.full(2, np.median(radii))
        for _ in range(12):
            units = (points - shift) / reach
            norms = (np.abs(units) ** power).sum(axis=1) ** (1 / power)
            slopes = np.sign(units) * (np.abs(units) / norms[:, None]) ** (power - 1) / reach
            trust = 1 / np.hypot(norms - 1, 0.04)[:, None]  # a ray may have met something else
            design = np.hstack([slopes, slopes * units])
            step = np.linalg.lstsq(design * trust, (norms - 1) * trust[:, 0], rcond=None)[0]
            step = step.clip(-0.05, 0.05)
            shift, reach = shift + step[:2], (reach + step[2:]).clip(0.1, 0.8)
            if np.abs(step).max() < 0.001:
                break
        miss = np.minimum(np.abs(norms - 1), 0.15).mean()
        if best is None or miss < best[0]:
            best = miss, reach, shift, power
        if miss < 0.012:
            break
    assert best is not None
    (across, down), (x, y) = best[1].tolist(), (best[2] * (best[0] < 0.06)).tolist()
    return Outline((across, down), (x, y), True, best[3] < 12 and best[0] < 0.05)
