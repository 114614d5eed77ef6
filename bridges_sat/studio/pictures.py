"""A board that was read from a picture, with what the page needs to let the user check it."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING

from bridges_sat.studio.fields import Json

if TYPE_CHECKING:
    from bridges_sat.vision import Reading

CELL_PIXELS = 64
MOST_PIXELS = 2000
"""For the longer side of the picture."""


def reading_json(reading: Reading) -> Json:
    """The picture is straightened, so that it lies under the board cell for cell."""
    rows, columns = reading.puzzle.height + 1, reading.puzzle.width + 1
    from bridges_sat.vision.decoding import jpeg

    side = min(CELL_PIXELS, MOST_PIXELS // max(rows, columns))
    url = f"data:image/jpeg;base64,{base64.b64encode(jpeg(reading.straightened(side))).decode()}"
    return {
        "underlay": {"url": url, "top": -1, "left": -1, "height": rows, "width": columns},
        "doubts": [
            {"cells": doubt.cells, "taken": doubt.taken, "other": doubt.other, "words": str(doubt)}
            for doubt in reading.doubts
        ],
    }
