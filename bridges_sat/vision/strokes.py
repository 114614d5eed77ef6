"""Measuring the strokes that run along one lane."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from bridges_sat.vision.flat import Flat
from bridges_sat.vision.imaging import Array

HALF_WIDTH = 0.42
"""Of the band along a lane in which its bridges lie, in cells."""
_PIECE = 0.2
_MOST_PIECES = 7
_FAINTEST = 7
_DIP = 0.84
"""Two strokes are two if the ink between them falls to this share of the fainter."""


class Stroke(NamedTuple):
    aside: float
    """From the middle of the lane, in cells."""
    depth: float
    """Its darkest ink, from 0 to 255."""
    mass: float
    """Depth times width, which blur does not change."""
    tint: float = 0
    """How far it is from the paper's hue, from 0 to 255."""


class Strokes(NamedTuple):
    """What most of a lane shows."""

    number: int
    depth: float
    mass: float
    """Of one stroke."""
    other: int | None
    """The number that a good part of the lane shows instead."""


def pieces(
    flat: Flat, inks: tuple[Array, Array], row: int, start: float, end: float
) -> list[list[Stroke]]:
    """The strokes in each of a few short pieces of a row. Short, since a pencil wanders."""
    left = flat.at(start)
    right = max(flat.at(end), left + 1)
    rows = slice(flat.at(row - HALF_WIDTH), flat.at(row + HALF_WIDTH))
    length = min(round(_PIECE * flat.cell), right - left)
    count = min((right - left) // length, _MOST_PIECES)
    bands = [band for ink in inks if (band := ink[rows, left:right]).max() >= _FAINTEST]
    if not bands:
        return [[] for _ in range(count)]
    # Unevenly, or every piece might fall on a dot of the grid.
    share = (right - left) / count
    starts = [int(n * share + (0.5 + 0.618 * n) % 1 * (share - length)) for n in range(count)]
    columns = np.add.outer(starts, np.arange(length))
    means = [band.T[columns].sum(axis=1) / length for band in bands]
    profiles = max(means, key=lambda mean: mean.max(axis=1).sum()) if means[1:] else means[0]
    tints = np.zeros((count, 0))
    if flat.colours.shape[2] > 1:
        middles = rows, left + columns[:, length // 2]
        tints = np.ptp(flat.colours[middles].astype(int) - flat.paper[middles], axis=2).T
    found: list[list[Stroke]] = []
    last = None
    for both in zip(profiles.tolist(), tints.tolist(), strict=True):
        found.append(found[-1] if both == last else strokes_in(both[0], flat.cell, both[1]))
        last = both
    return found


def slant(
    flat: Flat, inks: tuple[Array, Array], row: int, start: float, end: float
) -> tuple[float, int]:
    """How far the edges of a row's ink run aslant, which is 0 for lines and near 0.4 for dots or
    crosses, and its darkest ink."""
    band = slice(flat.at(row - 0.3), flat.at(row + 0.3)), slice(flat.at(start), flat.at(end))
    ink = max((ink[band] for ink in inks), key=np.sum)
    darkest = int(ink.max())
    ink = np.maximum(ink, darkest // 5)  # grain
    ink = np.pad(ink.astype(np.float32), 1, "reflect")
    x, y = ink[:, 2:] - ink[:, :-2], ink[2:] - ink[:-2]  # Sobel's operator
    x, y = x[:-2] + 2 * x[1:-1] + x[2:], y[:, :-2] + 2 * y[:, 1:-1] + y[:, 2:]
    return float(np.abs(x * y).sum() / ((x * x + y * y).sum() + 1)), darkest


def strokes_in(profile: list[float], cell: int, tints: Sequence[float] = ()) -> list[Stroke]:
    """The humps of the ink across a lane. One that is cut by the band's edge is something else."""
    if max(profile) < _FAINTEST:
        return []
    tops, bounds = [], [0]
    top, valley, rising = 0, 0, True
    for place, value in enumerate(profile):
        if rising:
            if value > profile[top]:
                top = place
            elif value < _DIP * profile[top] - 2:
                tops.append(top)
                valley, rising = place, False
        elif value < profile[valley]:
            valley = place
        elif _DIP * value - 2 > profile[valley]:
            bounds.append(valley)
            top, rising = place, True
    bounds.append(len(profile))
    found = []
    for top, start, end in zip(tops, bounds, bounds[1:], strict=False):
        depth = profile[top]
        if depth >= _FAINTEST and (start or profile[0] < _DIP * depth):
            hump = [(p, profile[p]) for p in range(start, end) if profile[p] > 0.25 * depth]
            mass = sum(value for _, value in hump)
            middle = sum(place * value for place, value in hump) / mass
            aside = (middle + 0.5 - len(profile) / 2) / cell
            found.append(Stroke(aside, depth, mass / cell, tints[top] if tints else 0))
    return found


def summed_up(seen: list[list[Stroke]]) -> Strokes:
    """The pieces vote. In each, a stroke far fainter than its neighbour does not count."""
    kept = []
    for piece in seen:
        deepest = max((stroke.depth for stroke in piece), default=0)
        bold = [stroke for stroke in piece if stroke.depth > 0.42 * deepest]
        if len(bold) == 3 and bold[1].depth < 0.8 * min(bold[0].depth, bold[2].depth):
            del bold[1]  # a guide that shows between the two
        kept.append(bold)
    usual = median(max((stroke.depth for stroke in piece), default=0) for piece in kept)
    kept = [[stroke for stroke in piece if stroke.depth > 0.35 * usual] for piece in kept]
    votes = Counter(min(len(piece), 4) for piece in kept)
    (number, _), *others = sorted(votes.items(), key=lambda vote: (-vote[1], -vote[0]))
    other = others[0][0] if others and others[0][1] > 0.34 * len(seen) else None
    strokes = [
        stroke for piece in kept if min(len(piece), 4) == (number or other) for stroke in piece
    ]
    if not strokes:
        return Strokes(0, 0, 0, None)
    return Strokes(number, median(s.depth for s in strokes), median(s.mass for s in strokes), other)
