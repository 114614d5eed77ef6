"""Finding the boards of one picture, among all else that it shows.

The first attempt suits a screen or a fair photo. Only if it leaves something unexplained are the
others made, and the one that explains most is taken. Boards in frames are sought one by one.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from bridges_sat.model.errors import PuzzleError
from bridges_sat.vision import imaging
from bridges_sat.vision.attempt import Attempt
from bridges_sat.vision.board import FoundBoard
from bridges_sat.vision.frames import Box, frames
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.layouts import EXACT, FAIR, POOR, Surface, layouts
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.spots import Spots, find_spots, printed_spots

_FIRST_PIXELS = 2_200_000
"""A larger picture is first searched at a halving."""

Found = tuple[FoundBoard | PuzzleError, Pyramid]
"""A board, or why it can't be read, and the upright picture in which its lattice lies."""


class _View:
    """A picture, or a part of it, in RGB or in grey."""

    def __init__(self, picture: Array) -> None:
        self.colours = Pyramid(np.ascontiguousarray(picture))
        pixels = self.colours.width * self.colours.height
        self.halvings = max(math.ceil(math.log(pixels / _FIRST_PIXELS, 4)), 0)

    @cached_property
    def gray(self) -> Pyramid:
        picture = self.colours.level(0)
        return self.colours if picture.ndim == 2 else Pyramid(imaging.gray(picture))

    def part(self, box: Box) -> _View:
        return _View(self.colours.level(0)[box.top : box.bottom, box.left : box.right])


def find_boards(picture: Array) -> list[Found]:
    """In reading order."""
    view = _View(picture)
    view, spots = _upright(view, view.halvings)
    found = [
        item
        for box in frames(view.gray, spots)
        for item in _framed(_best(_attempts(view.part(box), spots.within(box), view.halvings)))
    ]
    if sum(isinstance(board, FoundBoard) for board, _ in found) > 1:
        return found
    return _best(_attempts(view, spots, view.halvings))


def find_printed_boards(picture: Array, digits: Array) -> tuple[list[Found], int]:
    """Where a PDF says at which places digits stand. Also how many ringed ones are left over."""
    view = _View(picture)
    spots = printed_spots(view.gray, digits)
    found = [
        item
        for box in frames(view.gray, spots)
        for item in _framed(_best(_printed_attempts(view.part(box), spots.within(box))))
    ] or _best(_printed_attempts(view, spots))
    read = sum(board.size for board, _ in found if isinstance(board, FoundBoard))
    return found, int((spots.rings[~spots.in_text] > 0).sum()) - read


def _framed(found: list[Found]) -> list[Found]:
    if len(found) == 1 and isinstance(board := found[0][0], FoundBoard):
        board.is_framed = True
    return found


def _best(attempts: Iterator[tuple[Attempt, _View]]) -> list[Found]:
    best, view = next(attempts)
    best = best.with_siblings()
    while not best.is_settled and (other := next(attempts, None)):
        if other[0].merit > best.merit:
            best, view = other[0].with_siblings(), other[1]
    return [(result, view.colours) for result in best.results()]


def _upright(view: _View, halvings: int) -> tuple[_View, Spots]:
    spots = find_spots(view.gray, halvings)
    if spots.turns:
        turned = _View(np.rot90(view.colours.level(0), spots.turns))
        if not (upright := find_spots(turned.gray, halvings)).turns:
            return turned, upright
    return view, spots


def _printed_attempts(view: _View, spots: Spots) -> Iterator[tuple[Attempt, _View]]:
    """Print fits its lattice closely, but the cells of a text are oblong."""
    plain = ~spots.in_text
    choices: list[tuple[Array, Sequence[Surface]]] = [(plain, EXACT)]
    choices.append((plain & (spots.rings > 0), EXACT))
    choices.append(((spots.is_zero | ~spots.is_label) & ~spots.is_wordy, FAIR))
    choices.append((~spots.is_label & ~spots.is_wordy, FAIR))
    for wanted, surfaces in choices:
        close = (found for found in layouts(spots, wanted, surfaces) if found.closeness > 3)
        yield Attempt(view.gray, spots, wanted, close), view


def _attempts(view: _View, spots: Spots, halvings: int) -> Iterator[tuple[Attempt, _View]]:
    """`spots` were found at so many `halvings`."""
    for level in range(halvings, -1, -1):
        if level < halvings:
            view, spots = _upright(view, level)
        for attempt in _on_spots(view.gray, spots):
            yield attempt, view
    # Red on blue may be one shade of grey.
    if (picture := view.colours.level(view.halvings)).ndim == 3:
        red, _, blue = np.moveaxis(picture, 2, 0)
        if (np.maximum(red, blue) - np.minimum(red, blue)).max() > 100:
            for channel in (0, 2):
                gray = Pyramid(view.colours.level(0)[..., channel].copy())
                spots = find_spots(gray, view.halvings)
                yield _attempt(gray, spots, ~spots.in_text, FAIR), view


def _on_spots(gray: Pyramid, spots: Spots) -> Iterator[Attempt]:
    """With all likely islands, with fewer, on poor surfaces, and with those in text too."""
    plain = ~spots.in_text
    if spots.is_zero.sum() > 0.4 * len(plain):  # a matrix, whose water shows its cells
        yield _attempt(gray, spots, spots.is_zero | ~spots.is_label, FAIR)
    yield _attempt(gray, spots, plain, FAIR)
    bold = plain & (spots.inks > 0.5 * np.percentile(spots.inks, 90)) if plain.any() else plain
    if 3 < bold.sum() < plain.sum():
        yield _attempt(gray, spots, bold, FAIR)
    if 3 < (ringed := bold & (spots.rings > 0)).sum() < bold.sum():
        yield _attempt(gray, spots, ringed, FAIR)
    if bold.sum() > 3:
        yield _attempt(gray, spots, bold, POOR)
    if (crowded := spots.in_text & ~spots.is_label & ~spots.is_wordy).any():
        yield _attempt(gray, spots, plain | crowded, FAIR)
    if spots.is_wordy.sum() > max(plain.sum(), 3):  # or is the water drawn with signs?
        yield _attempt(gray, spots, ~spots.is_label, FAIR)


def _attempt(gray: Pyramid, spots: Spots, wanted: Array, surfaces: Sequence[Surface]) -> Attempt:
    return Attempt(gray, spots, wanted, layouts(spots, wanted, surfaces))
