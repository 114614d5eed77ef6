"""The cells that a drawn grid shows, where the islands alone would give fewer and larger ones."""

from __future__ import annotations

import numpy as np

from bridges_sat.vision.imaging import Array
from bridges_sat.vision.lattice import Lattice
from bridges_sat.vision.sampling import Pyramid

_POINTS = 96
"""Along one step of the lattice."""
_FAINTEST = 4
_FEW = 12
"""More islands than this show their own cells, unless the cells seem too large for them."""


def cells_a_step(gray: Pyramid, lattice: Lattice, nodes: Array, radius: float) -> Array:
    """How many of the grid's columns, and rows, make one step of the lattice: 0 with no grid.
    `radius` is an island's, in pixels, and no cell is much smaller than an island."""
    counts = np.zeros(2, int)
    if lattice.pitch < 2.7 * radius and len(nodes) > _FEW:
        return counts
    low, high = nodes.min(axis=0), nodes.max(axis=0)
    for axis in np.flatnonzero(high > low).tolist():
        length = float(np.linalg.norm(lattice.steps(low[None])[0][:, axis]))
        lines = _lines(gray, lattice, nodes[:, :: 1 - 2 * axis], axis, length, radius)
        grain = np.percentile(lines, 35)
        for count in range(min(int(length / (1.35 * radius)), 6), 0, -1):
            between, through = ((np.arange(count) + half) / count for half in (0.5, 0))
            # Bridges between the lines of a grid may look like more lines, but not like its own.
            for places in (between, through)[: 1 + (count > 1)]:
                strengths = lines[(places * _POINTS).round().astype(int) % _POINTS]
                has_room = length / count > 2.1 * radius
                share = 0.2 if places is between else 0 if has_room else 0.5
                if strengths.min() > max(_FAINTEST + 2.5 * grain, share * strengths.max()):
                    counts[axis] = max(counts[axis], count)
    if not (high > low).all():  # cells are square, so one row of islands tells of the columns too
        return np.full(2, counts.max())
    sides = np.linalg.norm(lattice.steps(low[None])[0], axis=0)
    before, after = (np.ptp(np.log(sides / np.maximum(split, 1))) for split in (1, counts))
    return counts if after < before + 0.1 else np.zeros(2, int)


def _lines(
    gray: Pyramid, lattice: Lattice, nodes: Array, axis: int, length: float, radius: float
) -> Array:
    """At each phase of a step, how strong a line is that crosses the axis there in most steps.
    The `nodes` have this axis first, and a step is `length` pixels."""
    low, high = nodes.min(axis=0), nodes.max(axis=0)
    steps, reach = min(int(high[0] - low[0]), 6), 1.15 * radius / length
    along = low[0] + np.arange(-8, steps * _POINTS + 9) / _POINTS
    across = np.linspace(low[1] - reach, min(high[1], low[1] + 4) + reach, 47)
    coarse = lattice.pixels(
        np.stack(np.meshgrid(along[::8], across), axis=-1)[..., :: 1 - 2 * axis]
    )
    shares = np.arange(8)[:, None] / 8
    points = coarse[:, :-1, None] * (1 - shares) + coarse[:, 1:, None] * shares
    shades = gray.at(points.reshape(len(across), -1, 2), length / _POINTS).astype(np.float32)
    span = min(max(round(2.5 * _POINTS / length), 3), 8)
    middle, before, after = (np.roll(shades, shift, axis=1)[:, 8:-8] for shift in (0, span, -span))
    ridges = np.maximum(np.minimum(before, after) - middle, middle - np.maximum(before, after))
    ridges = np.max([np.roll(ridges, shift, axis=1) for shift in range(-2, 3)], axis=0).clip(0)
    for x, y in nodes[(nodes <= (along[-1], across[-1] + 1)).all(axis=1)]:
        ridges[np.hypot(along[8:-9] - x, across[:, None] - y) < reach] = -1  # an island hides it
    # A dashed line shows in a third of the places.
    hidden = (ridges < 0).sum(axis=0)
    ranks = (hidden + 0.7 * (len(across) - 1 - hidden)).astype(int).clip(0, len(across) - 1)
    found = np.take_along_axis(np.sort(ridges, axis=0), ranks[None], axis=0)
    return np.asarray(np.percentile(found.reshape(steps, _POINTS), 30, axis=0))
