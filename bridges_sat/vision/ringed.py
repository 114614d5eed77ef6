"""Weighing the digit model's chances with the outlines, on a board whose islands have them."""

from __future__ import annotations

from itertools import product

import numpy as np

from bridges_sat.vision.cells import BLANK, SURELY_WATER
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.model import NOTHING
from bridges_sat.vision.outline import Rims


def with_outline(chances: Array, rims: Rims, inside: Array, hemmed: Array) -> Array:
    """Where all else is ringed, a bare digit may be a note, and a bare ring an island."""
    bare = rims.strengths < np.where(inside, 0.12, 0.4)
    seen = inside & (chances[:, NOTHING] < 0.3)
    if seen.any() and np.percentile(rims.strengths[seen], 20) < 0.6:  # as when drawn by hand
        bare &= chances[:, NOTHING] > 0.3
    chances[bare & seen, NOTHING] = 0.25
    chances[bare & ~seen] = SURELY_WATER
    blank = rims.hollow & (rims.strengths > 0.2) & ~bare
    alike = (
        (rims.profiles @ rims.profiles[seen][:50].T).max(axis=1)
        if seen.any()
        else np.ones(len(bare))
    )
    blank &= ~hemmed | (alike > 0.85)
    blank |= inside & (alike > 0.85) & (rims.strengths > 0.6)  # a blot in a ring like the others
    marked = inside & (rims.strengths > 0.6) & (~hemmed | (alike > 0.6))  # a blot on its ring
    chances[marked, BLANK] = 0.2 * chances[marked, NOTHING]
    chances[blank, BLANK] = chances[blank, NOTHING]
    ringed = (rims.strengths > 0.6) & (inside | (chances[:, NOTHING] < 0.5))
    chances[blank | (ringed & (chances[:, NOTHING] < 0.99)), NOTHING] *= 0.005
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def hemmed_in(cells: Array, land: Array) -> Array:
    """The cells with three or more islands round them, whose outlines may look like a ring."""
    around = [cells @ (1, 1j) + complex(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]
    return np.asarray(np.isin(around, cells[land] @ (1, 1j)).sum(axis=0) > 2)


def as_handwriting(chances: Array, digits: Array) -> Array:
    """What is in a ring and looks like no clue from 1 to 8 is most often one, oddly written.
    `digits` are the chances of those eight."""
    odd = [0, *range(9, NOTHING), BLANK]
    spare = chances[:, odd].sum(axis=1, keepdims=True)
    chances[:, odd] = 0
    chances[:, 1:9] += spare * (0.6 * digits + 0.4 / 8)
    return chances
