"""What the page keeps of the picture that a board was read from: the picture itself, straightened
to lie under the board cell for cell, and the doubts that are still open."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING, Any

from bridges_sat.model.doubt import CROSS, Doubt
from bridges_sat.model.errors import PuzzleError
from bridges_sat.studio.fields import Json, as_cell, field, optional

if TYPE_CHECKING:
    from bridges_sat.vision import Reading

CELL_PIXELS = 64
MOST_PIXELS = 2000
"""For the longer side of the picture."""
_JPEG = "data:image/jpeg;base64,"


def reading_json(reading: Reading) -> Json:
    from bridges_sat.vision.decoding import jpeg  # it needs the vision extra

    rows, columns = reading.puzzle.height + 1, reading.puzzle.width + 1
    side = min(CELL_PIXELS, MOST_PIXELS // max(rows, columns))
    url = _JPEG + base64.b64encode(jpeg(reading.straightened(side))).decode()
    return {
        "underlay": {"url": url, "top": -1, "left": -1, "height": rows, "width": columns},
        "doubts": list(map(_doubt_json, reading.doubts)),
    }


def checked_reading(data: Json) -> Json:
    """A reading from a file that anyone may have written. Its picture must be in it, not a URL."""
    underlay = field(data, "underlay", dict)
    if not field(underlay, "url", str).startswith(_JPEG):
        raise PuzzleError('the field "url" must hold the picture itself, as a JPEG.')
    box = {side: field(underlay, side, int) for side in ("top", "left", "height", "width")}
    return {
        "underlay": {"url": underlay["url"], **box},
        "doubts": list(map(_doubt_json, doubts_in(data))),
    }


def doubts_in(data: Json) -> list[Doubt]:
    """The field "doubts" of a reading or a request, which may be left out."""
    return list(map(_doubt, optional(data, "doubts", list) or []))


def _doubt(data: Any) -> Doubt:
    cells = tuple(as_cell(cell, "cells") for cell in field(data, "cells", list))
    if len(cells) > 2:
        raise PuzzleError("a doubt is about at most two cells.")

    def read_as(key: str) -> int | str | None:
        is_phrase = not cells or (len(cells) == 2 and data.get(key) == CROSS)
        return field(data, key, str) if is_phrase else optional(data, key, int)

    return Doubt(cells, read_as("taken"), read_as("other"))


def _doubt_json(doubt: Doubt) -> Json:
    return {"cells": doubt.cells, "taken": doubt.taken, "other": doubt.other, "words": str(doubt)}
