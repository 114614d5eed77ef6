"""Reading boards from screenshots, photos and PDFs. docs/pictures.md tells how it works.

    pages > blobs > spots > layouts > lattice > islands > flat > bridges, clues, margins > reading

`page` and `board` lead through those steps. Importing this package needs the `vision` extra.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from bridges_sat.model.doubt import WATER, Doubt
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.vision.page import read_page
from bridges_sat.vision.pages import is_pdf, pages
from bridges_sat.vision.reading import Reading, Solvable

__all__ = ["WATER", "Doubt", "Reading", "Solvable", "read_picture"]

NO_BOARD = (
    "no board was found in this picture. It should show the whole board, with clues that are "
    "sharp enough to read."
)


def read_picture(
    data: bytes, solvable: Solvable, rules: Rules | None = None
) -> Iterator[Reading | PuzzleError]:
    """Each board in a file's bytes, page by page, or its error; at least one of either."""
    found = False
    try:
        for number, picture in enumerate(pages(data), 1):
            for item in read_page(picture, number, rules, cache(solvable)):
                found = True
                on_a_page = isinstance(item, PuzzleError) and is_pdf(data)
                yield PuzzleError(f"on page {number}, {item}") if on_a_page else item
        if not found:
            yield PuzzleError(NO_BOARD)
    except PuzzleError as error:
        yield error
