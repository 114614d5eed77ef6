"""How a picture is to look in print."""

from __future__ import annotations

import os
from dataclasses import dataclass

from bridges_sat.drawing.lengths import INCH, MM, points
from bridges_sat.model.errors import PuzzleError

MAX_PDF_SIDE = 200 * INCH
"""The longest side that a PDF page can have."""


@dataclass(frozen=True)
class Style:
    """Lengths are text with a unit, such as "85mm". A bad one is a PuzzleError."""

    width: str | None = None
    """The width of the whole picture."""
    font: str | os.PathLike[str] | None = None
    """For the digits: a font file, or the name of an installed font."""
    outline: bool = False
    """Digits are paths, so that the picture needs no font."""
    grid: bool = True
    line_weight: str | None = None
    """The weight of the bridges and the islands' rings, as printed."""
    background: bool = True

    def __post_init__(self) -> None:
        if self.width is not None and not 5 * MM <= points(self.width, "the width") <= MAX_PDF_SIDE:
            raise PuzzleError(f"the width must be from 5mm to 200in, not {self.width!r}.")
        if self.line_weight is not None and points(self.line_weight, "the line weight") < 0.05:
            raise PuzzleError(f"the line weight must be 0.05pt or more, not {self.line_weight!r}.")


PLAIN = Style()
