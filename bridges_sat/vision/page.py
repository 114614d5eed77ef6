"""Finding the boards of one page, among all else that it shows.

The first search suits a screen or a fair photo. Only if it leaves something unexplained are the
others tried, and the one that explains most is taken.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

import cv2
import numpy as np
from PIL.Image import Image, Transpose

from bridges_sat.errors import PuzzleError
from bridges_sat.puzzle import Rules
from bridges_sat.vision.layouts import FAIR, POOR
from bridges_sat.vision.reading import Reading, Solvable
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.search import Page, Search
from bridges_sat.vision.spots import find_spots

_FIRST_PIXELS = 2_200_000
"""A larger page is first searched at a halving."""
_TURNS = (None, Transpose.ROTATE_90, Transpose.ROTATE_180, Transpose.ROTATE_270)


def read_page(
    picture: Image, number: int, rules: Rules | None, solvable: Solvable
) -> list[Reading | PuzzleError]:
    """In reading order. A board that is too unclear to read is an error."""
    best = None
    for search in _searches(_page(picture, rules, solvable)):
        if best is None or search.merit > best.merit:
            best = search
        if best.is_settled:
            break
    return best.results(number) if best else []


def _page(picture: Image, rules: Rules | None, solvable: Solvable) -> Page:
    pixels = np.asarray(picture)
    gray = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    return Page(picture, Pyramid(pixels), Pyramid(gray), rules, solvable)


def _searches(page: Page) -> Iterator[Search]:
    pixels = page.picture.width * page.picture.height
    halvings = max(math.ceil(math.log(pixels / _FIRST_PIXELS, 4)), 0)
    for level in range(halvings, -1, -1):
        spots = find_spots(page.gray, level)
        if turn := _TURNS[spots.turns]:
            turned = _page(page.picture.transpose(turn), page.rules, page.solvable)
            if not (upright := find_spots(turned.gray, level)).turns:
                page, spots = turned, upright
        yield Search(page, spots, ~spots.in_text, FAIR)
        plain = ~spots.in_text
        bold = spots.inks > 0.5 * np.percentile(spots.inks, 90) if plain.any() else plain
        if 3 < (bold & plain).sum() < plain.sum():
            yield Search(page, spots, bold & plain, FAIR)
        if 3 < (ringed := bold & plain & (spots.rings > 0)).sum() < (bold & plain).sum():
            yield Search(page, spots, ringed, FAIR)
        yield Search(page, spots, bold & plain, POOR)
        if spots.in_text.any():
            yield Search(page, spots, np.ones_like(plain), FAIR)
    # Red on blue may be one shade of grey.
    red, _, blue = cv2.split(page.colours.level(0))
    if cv2.absdiff(red, blue).max() > 100:
        for channel in (red, blue):
            spots = find_spots(gray := Pyramid(channel), halvings)
            yield Search(page._replace(gray=gray), spots, ~spots.in_text, FAIR)
