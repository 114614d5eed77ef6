"""A scene on a PDF page, through reportlab. Import this only where the `print` extra is there."""

from __future__ import annotations

from reportlab.pdfgen.canvas import Canvas

from bridges_sat.drawing.scene import BASELINE, DASH, Boxes, Discs, Labels, Layer, Lines, Scene


def paint(canvas: Canvas, picture: Scene, font: str) -> None:
    """Draw with the top left corner at the canvas's origin. A PDF's y runs upwards."""
    for layer in picture.layers:
        canvas.saveState()
        _paint_layer(canvas, layer, font)
        canvas.restoreState()


def _paint_layer(canvas: Canvas, layer: Layer, font: str) -> None:
    match layer:
        case Lines(spans, colour, width, dashed):
            canvas.setStrokeColor(colour)
            canvas.setLineWidth(width)
            canvas.setDash([DASH] if dashed else [])
            canvas.lines([(x1, -y1, x2, -y2) for x1, y1, x2, y2 in spans])
        case Boxes(spans, fill):
            canvas.setFillColor(fill)
            for x1, y1, x2, y2 in spans:
                canvas.rect(x1, -y2, x2 - x1, y2 - y1, stroke=0, fill=1)
        case Discs(centres, fill, outline, radius, width):
            canvas.setFillColor(fill)
            canvas.setStrokeColor(outline)
            canvas.setLineWidth(width)
            for x, y in centres:
                canvas.circle(x, -y, radius, fill=1)
        case Labels(labels, colour, size):
            canvas.setFillColor(colour)
            canvas.setFont(font, size)
            for x, y, text in labels:
                canvas.drawCentredString(x, -y - BASELINE * size, text)
