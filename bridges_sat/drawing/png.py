"""PNG artwork: its size and resolution. `raster` paints it."""

from __future__ import annotations

import math

from bridges_sat.drawing.digits import Digits
from bridges_sat.drawing.lengths import INCH
from bridges_sat.drawing.marks import Answers, Marks
from bridges_sat.drawing.scene import Scene, scene
from bridges_sat.drawing.style import PLAIN, Style
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support import extras

DPI = 300
MAX_SCALE = 3
"""Pixels per scene unit, at which a cell prints 1 cm wide."""
MIN_SCALE = 0.4
"""Below this a clue can't be read."""
MAX_PIXELS = 25_000_000
MAX_SIDE_PIXELS = 32_000
"""Many viewers open nothing longer."""


def png(
    puzzle: Puzzle,
    answer: Answers = None,
    marks: Marks | None = None,
    *,
    coordinates: bool = False,
    style: Style = PLAIN,
) -> bytes:
    """The board as a PNG file. A large board is drawn smaller, and a huge one is a PuzzleError."""
    extras.require("PIL", "print", "A PNG picture")
    from bridges_sat.drawing.raster import rasterize

    picture = scene(puzzle, answer, marks, coordinates=coordinates, style=style)
    scale, dpi = _resolution(puzzle, picture, style)
    digits = Digits(picture, style, "A font") if style.font else None
    return rasterize(picture, scale, dpi, digits, style.background)


def _resolution(puzzle: Puzzle, picture: Scene, style: Style) -> tuple[float, float]:
    """Pixels per scene unit, and dots per inch."""
    most = min(
        math.sqrt(MAX_PIXELS / (picture.width * picture.height)),
        MAX_SIDE_PIXELS / max(picture.width, picture.height),
    )
    most = int(most * picture.pitch) / picture.pitch  # whole pixels, so all cells look alike
    if most < MIN_SCALE:
        raise PuzzleError(
            f"a board of {puzzle.width}x{puzzle.height} is too large to be readable in a PNG. "
            "Write it as SVG, which has no limit."
        )
    if not style.width:
        return min(MAX_SCALE, most), DPI
    inches = picture.width * picture.scale / INCH
    pixels = round(min(max(inches * DPI, MIN_SCALE * picture.width), most * picture.width))
    return pixels / picture.width, pixels / inches
