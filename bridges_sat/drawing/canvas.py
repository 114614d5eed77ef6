"""A scene on a PDF page, through reportlab. Needs the `print` extra."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import BinaryIO

from reportlab.pdfgen.canvas import Canvas

from bridges_sat.drawing.digits import Digits
from bridges_sat.drawing.faces import Segment, face
from bridges_sat.drawing.fonts import register
from bridges_sat.drawing.scene import BASELINE, DASH, Boxes, Discs, Labels, Layer, Lines, Scene

FILL_NON_ZERO = 1
"""The fill rule that fonts assume: where a glyph's contours overlap, there is ink."""


def new_canvas(stream: BinaryIO, width: float, height: float, title: str) -> Canvas:
    canvas = Canvas(
        stream,
        (width, height),
        invariant=True,  # no date and no random id: the same input has the same bytes
        # Else every page names Helvetica, which is not embedded. The stub's type is wrong.
        initialFontName=register(face(None), ""),  # type: ignore[arg-type]
        trimBox=(0, 0, width, height),
    )
    canvas.setTitle(title)
    canvas.setCreator("bridges-sat")
    canvas.setAuthor("")
    canvas.setSubject("Bridges puzzles")
    return canvas


@dataclass(frozen=True)
class Painter:
    """Black and greys are written as DeviceGray. A press would mix RGB ones from four inks."""

    canvas: Canvas
    font: str | None
    """The labels' font, as registered. With None, they are drawn as the outlines of `digits`."""
    digits: Digits | None = None
    in_colour: bool = True

    def paint(self, picture: Scene) -> None:
        """Draw with the top left corner at the canvas's origin. A PDF's y runs upwards."""
        for layer in picture.layers:
            self.canvas.saveState()
            self._layer(layer)
            self.canvas.restoreState()

    def fill(self, colour: str) -> None:
        grey = self._grey(colour)
        if grey is None:
            self.canvas.setFillColor(colour)
        else:
            self.canvas.setFillGray(grey)

    def stroke(self, colour: str, width: float) -> None:
        grey = self._grey(colour)
        if grey is None:
            self.canvas.setStrokeColor(colour)
        else:
            self.canvas.setStrokeGray(grey)
        self.canvas.setLineWidth(width)

    def shape(self, segments: Iterable[Segment], x: float, y: float, sx: float, sy: float) -> None:
        """Fill a path, scaled by `sx` and `sy`, with its origin at x and y."""
        path = self.canvas.beginPath()
        steps = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
        for verb, points in segments:
            numbers = [n for dx, dy in points for n in (x + dx * sx, y + dy * sy)]
            steps[verb](*numbers)  # type: ignore[operator]  # each has its own number of them
        self.canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)

    def _grey(self, colour: str) -> float | None:
        red, green, blue = bytes.fromhex(colour[1:])
        if self.in_colour and not red == green == blue:
            return None
        return (red + green + blue) / 765

    def _layer(self, layer: Layer) -> None:
        canvas = self.canvas
        match layer:
            case Lines(spans, colour, width, dashed):
                self.stroke(colour, width)
                canvas.setDash([DASH] if dashed else [])
                canvas.lines([(x1, -y1, x2, -y2) for x1, y1, x2, y2 in spans])
            case Boxes(spans, fill):
                self.fill(fill)
                for x1, y1, x2, y2 in spans:
                    canvas.rect(x1, -y2, x2 - x1, y2 - y1, stroke=0, fill=1)
            case Discs(centres, fill, outline, radius, width):
                self.fill(fill)
                self.stroke(outline, width)
                for x, y in centres:
                    canvas.circle(x, -y, radius, fill=1)
            case Labels(labels, colour, size) if self.font:
                self.fill(colour)
                canvas.setFont(self.font, size)
                for x, y, text in labels:
                    baseline = self.digits.baseline[text] if self.digits else BASELINE
                    canvas.drawCentredString(x, -y - baseline * size, text)
            case Labels(labels, colour, size) if self.digits:
                self.fill(colour)
                for x, y, text in labels:
                    self.shape(self.digits.outlines[text], x, -y, size, -size)
