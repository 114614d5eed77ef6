"""PNG, through Pillow.

Pillow draws without smoothing, and drawing a whole board oversize would take many times its
memory. So straight lines are snapped to pixels, and each other shape is smoothed once, as a
small mask, and then stamped.
"""

from __future__ import annotations

import io
import math
from typing import TYPE_CHECKING

from bridges_sat.drawing.digits import Digits
from bridges_sat.drawing.lengths import INCH
from bridges_sat.drawing.marks import Answers, Marks
from bridges_sat.drawing.scene import (
    BASELINE,
    DASH,
    PAPER,
    Boxes,
    Discs,
    Labels,
    Layer,
    Lines,
    Scene,
    Span,
    scene,
)
from bridges_sat.drawing.style import PLAIN, Style
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support import extras

if TYPE_CHECKING:
    from PIL.Image import Image

DOTS_AN_INCH = 300
FULL_SCALE = 3
"""Pixels a unit: a cell prints 1 cm wide."""
LEAST_SCALE = 0.4
"""Below this a clue can't be read."""
MOST_PIXELS = 25_000_000
MOST_PIXELS_A_SIDE = 32_000
"""Many viewers open nothing longer."""
SMOOTHING = 4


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
    from PIL import Image

    picture = scene(puzzle, answer, marks, coordinates=coordinates, style=style)
    scale, dots_an_inch = _resolution(puzzle, picture, style)
    size = int(picture.width * scale + 1e-6), int(picture.height * scale + 1e-6)
    image = Image.new("RGB", size, PAPER) if style.background else Image.new("RGBA", size)
    painter = _Painter(image, scale, Digits(picture, style, "A font") if style.font else None)
    for layer in picture.layers:
        painter.paint(layer)
    stream = io.BytesIO()
    image.save(stream, "PNG", dpi=(dots_an_inch, dots_an_inch), compress_level=3)
    return stream.getvalue()


def _resolution(puzzle: Puzzle, picture: Scene, style: Style) -> tuple[float, float]:
    """Pixels a unit, and dots an inch."""
    most = min(
        math.sqrt(MOST_PIXELS / (picture.width * picture.height)),
        MOST_PIXELS_A_SIDE / max(picture.width, picture.height),
    )
    most = int(most * picture.pitch) / picture.pitch  # whole pixels, so all cells look alike
    if most < LEAST_SCALE:
        raise PuzzleError(
            f"a board of {puzzle.width}x{puzzle.height} is too large to be readable in a PNG. "
            "Write it as SVG, which has no limit."
        )
    if not style.width:
        return min(FULL_SCALE, most), DOTS_AN_INCH
    inches = picture.width * picture.scale / INCH
    pixels = round(
        min(max(inches * DOTS_AN_INCH, LEAST_SCALE * picture.width), most * picture.width)
    )
    return pixels / picture.width, pixels / inches


class _Painter:
    def __init__(self, image: Image, scale: float, digits: Digits | None) -> None:
        self.image, self.scale, self.digits = image, scale, digits

    def pixels(self, units: float) -> int:
        return math.floor(units * self.scale + 0.501)

    def paint(self, layer: Layer) -> None:
        match layer:
            case Lines(spans, colour, width, dashed):
                for span in spans:
                    self.line(span, colour, width, dashed)
            case Boxes(spans, fill):
                for span in spans:
                    x1, y1, x2, y2 = map(self.pixels, span)
                    self.image.paste(fill, (x1, y1, x2, y2))
            case Discs(centres, fill, outline, radius, width):
                for colour, reach in (outline, radius + width / 2), (fill, radius - width / 2):
                    mask = self.disc(reach)
                    for x, y in centres:
                        self.stamp(mask, colour, x, y)
            case Labels(labels, colour, size):
                masks = {text: self.label(text, size) for text in {text for _, _, text in labels}}
                for x, y, text in labels:
                    self.stamp(masks[text], colour, x, y)

    def line(self, span: Span, colour: str, width: float, dashed: bool) -> None:
        x1, y1, x2, y2 = span
        if x1 != x2 and y1 != y2:
            self.stamp(self.slant(x2 - x1, y2 - y1, width), colour, (x1 + x2) / 2, (y1 + y2) / 2)
            return
        across = y1 == y2
        start, end = map(self.pixels, (x1, x2) if across else (y1, y2))
        thick = max(1, self.pixels(width))
        near = self.pixels((y1 if across else x1) - thick / self.scale / 2)
        far = near + thick
        dash = self.pixels(DASH) if dashed else end - start
        for a in range(start, end, 2 * dash):
            b = min(a + dash, end)
            self.image.paste(colour, (a, near, b, far) if across else (near, a, far, b))

    def stamp(self, mask: Image, colour: str, x: float, y: float) -> None:
        corner = self.pixels(x) - mask.width // 2, self.pixels(y) - mask.height // 2
        self.image.paste(colour, corner, mask)

    def blank(self, reach: float) -> tuple[Image, float, float]:
        """An oversize mask, its centre, and its pixels a unit."""
        from PIL import Image

        half = (self.pixels(reach) + 1) * SMOOTHING
        return Image.new("L", (2 * half, 2 * half)), half, self.scale * SMOOTHING

    def disc(self, radius: float) -> Image:
        from PIL import ImageDraw

        mask, middle, scale = self.blank(radius)
        near, far = middle - radius * scale, middle + radius * scale - 1
        ImageDraw.Draw(mask).ellipse((near, near, far, far), fill=255)
        return mask.reduce(SMOOTHING)

    def slant(self, dx: float, dy: float, width: float) -> Image:
        from PIL import ImageDraw

        mask, middle, scale = self.blank(max(abs(dx), abs(dy)) / 2 + width)
        ends = [(middle + side * dx * scale, middle + side * dy * scale) for side in (-0.5, 0.5)]
        ImageDraw.Draw(mask).line(ends, fill=255, width=round(width * scale))
        return mask.reduce(SMOOTHING)

    def label(self, text: str, size: float) -> Image:
        from PIL import ImageDraw, ImageFont

        mask, middle, scale = self.blank(size * (len(text) + 1) / 3)
        pixels = max(1, size * scale)
        font, drop = ImageFont.load_default(pixels), BASELINE
        if self.digits:
            font, drop = ImageFont.truetype(self.digits.face.path, pixels), self.digits.drop[text]
        baseline = middle + drop * size * scale
        ImageDraw.Draw(mask).text((middle, baseline), text, fill=255, font=font, anchor="ms")
        return mask.reduce(SMOOTHING)
