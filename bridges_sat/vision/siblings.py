"""Finding the other boards of a sheet, once one is read.

In a photo, a sparse board fits many a lattice, and may share one with the next. But the boards of
one sheet are most often of one size, so a board that is read shows what to look for beside it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from bridges_sat.vision.board import FoundBoard
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.layouts import Layout, layout_on
from bridges_sat.vision.spots import Spots

_FEWEST_SPOTS = 4
_MOST_SEEDS = 30
_SLACK = 1.3
"""In cells. Perspective makes the next board a little larger or smaller."""


def siblings(spots: Spots, free: Array, models: Sequence[FoundBoard]) -> Iterator[Layout]:
    """Layouts of the `free` spots with the cells and the size of the models, from the top down."""
    free = free.copy()
    for _ in range(_MOST_SEEDS):
        if free.sum() < _FEWEST_SPOTS:
            return
        own = np.flatnonzero(free)
        seed = int(own[models[0].lattice.nodes(spots.centres[own])[:, 1].argmin()])
        model = min(models, key=lambda board: board.distances(spots.centres[[seed]])[0])
        nearest = model.lattice.nodes(spots.centres[[seed]]).clip(model.low, model.high)
        cell = model.lattice.steps(nearest)[0]
        places = (spots.centres[own] - spots.centres[seed]) @ np.linalg.inv(cell).T
        tried = [layout_on(spots, seed, own[w], cell) for w in _windows(places, model.span)]
        best = max(tried, key=lambda layout: layout.score)
        free[seed] = False
        if len(best.spots) >= _FEWEST_SPOTS:
            free[best.spots] = False
            yield best


def _windows(places: Array, span: tuple[int, int]) -> Array:
    """For each way to lay a board with (0, 0) in its top row, the places that it covers."""
    x, y = places.T
    lefts = -np.arange(span[0] + 1)[:, None]
    across = (x > lefts - _SLACK) & (x < lefts + span[0] + _SLACK)
    return np.unique(across & (y > -2 * _SLACK) & (y < span[1] + 2 * _SLACK), axis=0)
