"""What is no island among bare digits: zeros, typed bridges, captions, and the rows' numbers."""

from __future__ import annotations

from itertools import product

import numpy as np

from bridges_sat.vision.cells import BLANK, FAINTEST, SURELY_WATER
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.model import NOTHING, QUESTION
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.writing import among_letters


def find_zeros(chances: Array, inside: Array) -> Array:
    """The cells with a 0, if they are so many that it stands for water."""
    zeros = chances.argmax(axis=1) == 0
    return np.asarray(zeros & (zeros.sum() > 0.25 * inside.sum()))


def without_typed_signs(cells: Array, chances: Array, inside: Array) -> Array:
    """`inside` marks the cells in the box round the layout. Beyond it a digit must be sure."""
    labels = chances.argmax(axis=1)
    water = find_zeros(chances, inside) | (~inside & (chances[:, NOTHING] > 0.02))
    # What may only be a 0, an 11 or a `?`, if anything, is a sign for water or for a bridge.
    water |= (labels == NOTHING) & (chances[:, 1:11].max(axis=1) < FAINTEST)
    bars = np.isin(labels, (1, 11, NOTHING)) & (chances[:, NOTHING] > 0.1)
    bars &= chances[:, 1] + chances[:, 11] > 0.1  # a bridge that is typed as | or ‖
    bars = _in_a_column(cells, bars, (labels != NOTHING) & ~bars)
    water |= bars & (chances[:, NOTHING] > 0.5)
    chances[bars] = 0.8 * SURELY_WATER + 0.2 * np.eye(BLANK + 1)[1]
    chances[water | margin_numbers(cells, labels, 5)] = SURELY_WATER
    return chances


def _in_a_column(cells: Array, bars: Array, islands: Array) -> Array:
    """Those of the bars that have an island somewhere above, and one below."""
    offsets = cells[bars, None] - cells[islands]
    rows = offsets[..., 1] * (offsets[..., 0] == 0)
    between = bars.copy()
    between[bars] = (rows > 0).any(axis=1) & (rows < 0).any(axis=1)
    return between


def margin_numbers(cells: Array, labels: Array, least: int) -> Array:
    """The cells in and beyond a line near the edge that counts 1, 2, 3 and on, `least` or more."""
    numbers = np.zeros(len(cells), bool)
    seen = labels < QUESTION
    for axis, outward in product((0, 1), (-1, 1)):
        lines = outward * cells[:, axis]
        for edge in np.unique(lines[seen])[-3:]:
            line = seen & (lines == edge)
            starts = [(labels + sign * cells[:, 1 - axis])[line] for sign in (1, -1)]
            run = max(np.unique(start, return_counts=True)[1].max() for start in starts)
            if run >= least and edge > lines[seen].mean():
                numbers |= lines >= edge
    return numbers


def captions(gray: Pyramid, cells: Array, places: Array, chances: Array, height: float) -> Array:
    """The cells in and beyond the lines of text above and below a board of bare digits. In a
    terminal they share its lattice."""
    seen = np.flatnonzero(chances[:, NOTHING] < 1 - FAINTEST)
    digits = places[chances[:, :QUESTION].sum(axis=1) > 0.9]
    wordy = among_letters(gray, places[seen], np.full(len(seen), height), digits)
    rows, own = cells[seen, 1], cells[seen[~wordy & (chances[seen, NOTHING] < 0.1)], 1]
    text = np.array([row for row in np.unique(rows) if wordy[rows == row].mean() > 0.5])
    if len(own) < len(seen) / 3 or not len(text):
        return np.zeros(len(cells), bool)
    middle = np.median(own)
    above, below = text[text < middle].max(initial=-np.inf), text[text > middle].min(initial=np.inf)
    return np.asarray((cells[:, 1] <= above) | (cells[:, 1] >= below))
