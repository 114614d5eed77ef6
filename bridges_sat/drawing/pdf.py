"""PDF artwork: one page, of the size of the board."""

from __future__ import annotations

import io

from bridges_sat.drawing.digits import Digits
from bridges_sat.drawing.marks import Answers, Marks
from bridges_sat.drawing.scene import PAPER, scene
from bridges_sat.drawing.style import MAX_PDF_SIDE, PLAIN, Style
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle


def pdf(
    puzzle: Puzzle,
    answer: Answers = None,
    marks: Marks | None = None,
    *,
    coordinates: bool = False,
    style: Style = PLAIN,
) -> bytes:
    """The board as a vector PDF of its own size. Black and grey use only a press's black ink."""
    picture = scene(puzzle, answer, marks, coordinates=coordinates, style=style)
    digits = Digits(picture, style, "A PDF picture")
    from bridges_sat.drawing.canvas import Painter, new_canvas
    from bridges_sat.drawing.fonts import register

    width, height = picture.width * picture.scale, picture.height * picture.scale
    if max(width, height) > MAX_PDF_SIDE:
        raise PuzzleError(
            f"a board of {puzzle.width}x{puzzle.height} would be over 200 inches long, which a "
            "PDF can't be. Give a smaller --width, or write it as SVG."
        )
    stream = io.BytesIO()
    canvas = new_canvas(stream, width, height, picture.title)
    font = None if style.outline else register(digits.face, digits.characters)
    painter = Painter(canvas, font, digits)
    if style.background:
        painter.fill(PAPER)
        canvas.rect(0, 0, width, height, stroke=0, fill=1)
    canvas.translate(0, height)
    canvas.scale(picture.scale, picture.scale)
    painter.paint(picture)
    canvas.save()
    return stream.getvalue()
