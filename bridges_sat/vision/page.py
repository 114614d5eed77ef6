"""Finding the boards of one page, among all else that it shows.

The first search suits a screen or a fair photo. Only if it leaves something unexplained are the
others tried, and the one that explains most is taken. Boards in frames are searched one by one.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.vision import imaging
from bridges_sat.vision.frames import frames
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.layouts import FAIR, POOR, Surface, layouts
from bridges_sat.vision.reading import Reading, Solvable
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.search import Page, Search
from bridges_sat.vision.spots import Spots, find_spots

_FIRST_PIXELS = 2_200_000
"""A larger page is first searched at a halving."""


def read_page(
    picture: Array, number: int, rules: Rules | None, solvable: Solvable
) -> list[Reading | PuzzleError]:
    """In reading order. A board that is too unclear to read is an error."""
    page = _page(picture, rules, solvable)
    page, spots = _upright(page, _halvings(page))
    parts = [
        page.picture[top:bottom, left:right]
        for left, top, right, bottom in frames(page.gray.level(0), spots)
    ]
    found = [item for part in parts for item in _read_part(page, part, number)]
    if sum(isinstance(item, Reading) for item in found) > 1:
        return found
    return _best(_searches(page, spots), number)


def _read_part(whole: Page, part: Array, number: int) -> list[Reading | PuzzleError]:
    page = _page(part, whole.rules, whole.solvable)
    return _best(_searches(page, find_spots(page.gray, _halvings(page))), number)


def _best(searches: Iterator[Search], number: int) -> list[Reading | PuzzleError]:
    best = None
    for search in searches:
        if best is None or search.merit > best.merit:
            best = search.with_siblings()
        if best.is_settled:
            break
    return best.results(number) if best else []


def _page(picture: Array, rules: Rules | None, solvable: Solvable) -> Page:
    picture = pixels = np.ascontiguousarray(picture)
    gray = imaging.gray(pixels)
    return Page(picture, Pyramid(pixels), Pyramid(gray), rules, solvable)


def _halvings(page: Page) -> int:
    pixels = page.gray.width * page.gray.height
    return max(math.ceil(math.log(pixels / _FIRST_PIXELS, 4)), 0)


def _upright(page: Page, halvings: int) -> tuple[Page, Spots]:
    spots = find_spots(page.gray, halvings)
    if spots.turns:
        turned = _page(np.rot90(page.picture, spots.turns), page.rules, page.solvable)
        if not (upright := find_spots(turned.gray, halvings)).turns:
            return turned, upright
    return page, spots


def _searches(page: Page, spots: Spots) -> Iterator[Search]:
    """`spots` are those of the first look."""
    halvings = _halvings(page)
    for level in range(halvings, -1, -1):
        if level < halvings:
            page, spots = _upright(page, level)
        yield _search(page, spots, ~spots.in_text, FAIR)
        plain = ~spots.in_text
        bold = spots.inks > 0.5 * np.percentile(spots.inks, 90) if plain.any() else plain
        if 3 < (bold & plain).sum() < plain.sum():
            yield _search(page, spots, bold & plain, FAIR)
        if 3 < (ringed := bold & plain & (spots.rings > 0)).sum() < (bold & plain).sum():
            yield _search(page, spots, ringed, FAIR)
        yield _search(page, spots, bold & plain, POOR)
        if spots.in_text.any():
            yield _search(page, spots, np.ones_like(plain), FAIR)
    # Red on blue may be one shade of grey.
    red, _, blue = np.moveaxis(page.picture, 2, 0)
    if (np.maximum(red, blue) - np.minimum(red, blue)).max() > 100:
        for channel in (red, blue):
            spots = find_spots(gray := Pyramid(channel.copy()), halvings)
            yield _search(page._replace(gray=gray), spots, ~spots.in_text, FAIR)


def _search(page: Page, spots: Spots, wanted: Array, surfaces: Sequence[Surface]) -> Search:
    return Search(page, spots, wanted, layouts(spots, wanted, surfaces))
