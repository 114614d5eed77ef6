"""Reading boards from screenshots, photos and PDFs. docs/pictures.md tells how it works.

    pixels > blobs > spots > layouts > islands > board > flat > lanes, clues, margins > reading

`page` finds the boards from the picture alone, and `transcript` then reads each. Importing this
package needs the `vision` extra.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.vision import imaging
from bridges_sat.vision.decoding import decoded
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.page import Found, find_boards, find_printed_boards
from bridges_sat.vision.reading import Reading, Solvable
from bridges_sat.vision.transcript import transcribe

__all__ = ["Reading", "Solvable", "read_pdf_page", "read_picture"]


def read_picture(
    data: bytes, solvable: Solvable, rules: Rules | None = None
) -> list[Reading | PuzzleError]:
    """Each board in a picture file, or why it can't be read. Raises PuzzleError for a bad file."""
    return _transcribed(find_boards(_plain(decoded(data))), 1, solvable, rules)


def read_pdf_page(
    data: bytes, number: int, solvable: Solvable, rules: Rules | None = None
) -> list[Reading | PuzzleError]:
    """The same for one page of a PDF, counted from 1."""
    from bridges_sat.vision.pdf import regions  # pypdfium2 is slow to import

    found: list[Found] = []
    for picture, digits in regions(data, number):
        if digits is None:
            found += find_boards(_plain(picture))
            continue
        boards, left_over = find_printed_boards(_plain(picture), digits)
        if left_over >= 4:  # the text is on its side, or is not what the page shows
            pictures = (region.picture for region in regions(data, number, use_text=False))
            found = [item for picture in pictures for item in find_boards(_plain(picture))]
            break
        found += boards
    return _transcribed(found, number, solvable, rules)


def _transcribed(
    found: list[Found], page: int, solvable: Solvable, rules: Rules | None
) -> list[Reading | PuzzleError]:
    solvable = cache(solvable)
    return [
        board
        if isinstance(board, PuzzleError)
        else transcribe(board, colours, page, rules, solvable)
        for board, colours in found
    ]


def _plain(picture: Array) -> Array:
    """Opaque, and with one shade a pixel if it has no colour, which is quicker to work on."""
    if picture.shape[2] == 4:
        picture = _backed(picture[..., :3], picture[..., 3])
    sample = picture[::3, ::3]
    is_grey = (sample[..., 0] == sample[..., 1]).all() and (sample[..., 1] == sample[..., 2]).all()
    return imaging.gray(picture) if is_grey else picture


def _backed(colours: Array, alpha: Array) -> Array:
    """On a shade against which the drawing shows: white, black, or grey if it has both. Only ink
    at the rim of the transparent parts counts, since the rest has a backing of its own."""
    if alpha.min() == 255:
        return colours
    shades = imaging.gray(colours)[(alpha > 127) & (imaging.eroded(alpha, 3, 3) <= 127)]
    light, dark = (shades > 200).sum(), (shades < 100).sum()
    backing = 255 if light <= 0.15 * len(shades) else 0 if dark <= 0.15 * len(shades) else 128
    cover = alpha[..., None].astype(np.uint16)
    return np.asarray((colours * cover + backing * (255 - cover)) // 255, np.uint8)
