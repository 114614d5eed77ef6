"""Asking the digit model about each cell of a lattice: the chance of each label."""

from __future__ import annotations

import numpy as np

from bridges_sat.vision.imaging import Array
from bridges_sat.vision.model import NOTHING, QUESTION, classify
from bridges_sat.vision.sampling import Pyramid

BLANK = NOTHING + 1
"""A label beside the model's: an outline with no clue in it."""
FAINTEST = 0.03
"""A reading less likely than this is not thought of."""
SURELY_WATER = np.eye(BLANK + 1)[NOTHING]
_BEYOND_DOUBT, _LEGIBLE = 0.999, 12
"""A digit with this chance, and so many pixels high, needs no second look."""
_PRIOR = np.array([0.5, *[1] * 8, *[0.3] * 8, 0.2, 1, 1])
"""By label. Boards have fewer of 0, 9 to 16 and `?` than the training scenes have."""
_ASIDES = 0.17 * np.array([(1, 1), (-1, -1), (1, -1), (-1, 1), (2, 0), (-2, 0), (0, 2), (0, -2)])


def digit_frames(steps: Array, digit: float) -> Array:
    """In a photo, oblong cells may come of a slant, which squeezes digits too: we go halfway."""
    is_upright = np.abs(steps[:, [0, 1], [1, 0]]).max() < 0.004 * np.abs(steps).max()
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    return np.asarray(
        steps * digit * (lengths[..., ::-1] / lengths) ** (0.5 if is_upright else 0.25)
    )


def cell_chances(gray: Pyramid, places: Array, frames: Array, islands: int) -> tuple[Array, Array]:
    """One look at each cell with ink, and two more, better aimed, where a clue is not sure. What
    shows through from the back of the page is far fainter than the islands."""
    chances = np.zeros((len(places), BLANK + 1))
    chances[:, NOTHING] = 1
    views = gray.views(places, frames * 1.4 / 12, 12).astype(np.float32)
    middles = views[:, 2:-2, 3:-3].std(axis=(1, 2))
    for axis in (1, 2):  # lines that run right through a cell are no clue
        views -= views.mean(axis=axis, keepdims=True)
    inks = views.std(axis=(1, 2))
    usual = [np.median(np.sort(ink)[-islands:]) for ink in (inks, middles)]
    busy = np.flatnonzero((inks > max(1.5, 0.1 * usual[0])) & (middles > max(2, 0.1 * usual[1])))
    first = classify(gray, places[busy], frames[busy])
    places = places.copy()
    sure = first.chances[:, :QUESTION].max(axis=1, initial=0) > _BEYOND_DOUBT
    sure &= np.linalg.det(frames[busy]) > _LEGIBLE**2
    chances[busy[sure], : NOTHING + 1] = first.chances[sure, : NOTHING + 1]
    places[busy[sure]] = first.centres[sure]
    again = ~sure & (first.chances[:, NOTHING] < 0.99)
    busy, aimed = busy[again], first.centres[again]
    looks = [classify(gray, aimed, frames[busy] * zoom) for zoom in (0.9, 1.1)]
    mean = (first.chances[again] + 2 * looks[0].chances + 2 * looks[1].chances) / 5
    chances[busy, :NOTHING] = mean[:, :NOTHING]
    chances[busy, NOTHING] = mean[:, NOTHING:].sum(axis=1)
    chances *= _PRIOR
    chances /= chances.sum(axis=1, keepdims=True)
    clear = chances[busy, NOTHING] < 0.5
    places[busy[clear]] = ((looks[0].centres + looks[1].centres) / 2)[clear]
    return chances, places


def find_off_node(
    gray: Pyramid, chances: Array, places: Array, steps: Array, frames: Array, islands: int
) -> None:
    """Fill in the chances and places of digits that stand well off their nodes."""
    for aside in _ASIDES:
        lost = np.flatnonzero(chances[:, NOTHING] > 0.5)
        again, at = cell_chances(gray, places[lost] + steps[lost] @ aside, frames[lost], islands)
        apart = np.linalg.norm(at[:, None] - places[chances[:, NOTHING] <= 0.5], axis=2)
        new = (apart > 0.6 * np.linalg.norm(steps[lost, :, :1], axis=1)).all(axis=1)
        new &= again[:, NOTHING] < 0.1
        chances[lost[new]], places[lost[new]] = again[new], at[new]
