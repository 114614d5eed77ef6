"""Guessing the directions and the size of cells, from the offsets between nearby spots."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from bridges_sat.vision.imaging import Array

_PITCHES = np.geomspace(1.1, 9, 140)
_SLANTS = np.radians(np.arange(-32, 32.1, 0.5))


def guesses(points: Array, ring: float, *, upright: bool, steep: bool) -> list[Array]:
    """Matrices whose columns are one cell across and one down, near the point (0, 0).

    The unit is a digit's height, and `ring` is the islands' radius. `upright` cells are square and
    level. In a `steep` view cells change quickly, so only the nearest points are asked.
    """
    near = points[np.argsort(np.linalg.norm(points, axis=1))[: 8 if steep else 22]]
    offsets = (near[:, None] - near)[np.triu_indices(len(near), 1)]
    lengths = np.linalg.norm(offsets, axis=1)
    if not len(offsets) or lengths.min() > 40:
        return []
    weights = np.exp(-lengths / max(np.percentile(lengths, 25), 5))
    is_level = (np.abs(offsets) < 0.01 * lengths[:, None]).sum(axis=0).min() >= 0.5 * len(near) > 2
    axes = np.eye(2) if upright and is_level else _axes(offsets, weights, 0.08 if steep else 0.04)
    if upright:
        if np.abs(axes - np.eye(2)).max() > 0.03:
            return []
        fits = _periodicity(offsets, weights, ring).sum(axis=0)
        return [np.eye(2) * _PITCHES[peak] for peak in _peaks(fits)]
    x, y = _periodicity(offsets @ np.linalg.inv(axes).T, weights, ring)
    logs = np.log(_PITCHES)
    fits = x[:, None] + y - (0.6 if steep else 1.2) * (logs[:, None] - logs) ** 2
    return [axes * _PITCHES[list(peak)] for peak in _peaks(fits)]


def _axes(offsets: Array, weights: Array, slack: float) -> Array:
    """The two directions, near a right angle, in which most pairs of points lie."""
    angles = np.arctan2(offsets[:, 1], offsets[:, 0])
    across, down = (
        np.exp(-((np.sin(angles - axis - _SLANTS[:, None]) / slack) ** 2)) @ np.sqrt(weights)
        for axis in (0, np.pi / 2)
    )
    shear = _SLANTS[:, None] - _SLANTS
    support = (across[:, None] + down + 0.01) * np.exp(
        -((shear / (11 * slack)) ** 2) - _SLANTS**2 / 2
    )
    first, second = _SLANTS[list(np.unravel_index(support.argmax(), support.shape))]
    return np.array([[np.cos(first), -np.sin(second)], [np.sin(first), np.cos(second)]])


def _periodicity(offsets: Array, weights: Array, ring: float) -> Array:
    """For each axis and pitch, how nearly the offsets are whole numbers of cells. No cell is much
    smaller than an island."""
    waves = np.cos(2 * np.pi * offsets.T[:, None] / _PITCHES[:, None])
    return np.asarray(waves @ weights / weights.sum() - np.less(_PITCHES, 1.7 * ring))


def _peaks(fits: Array) -> Iterator[tuple[int, ...]]:
    least = fits.max() - 0.5
    for _ in range(3):
        peak = tuple(map(int, np.unravel_index(fits.argmax(), fits.shape)))
        if fits[peak] > least:
            yield peak
        fits[tuple(slice(max(place - 8, 0), place + 9) for place in peak)] = -np.inf
