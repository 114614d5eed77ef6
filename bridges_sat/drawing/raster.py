"""Painting a scene with Pillow. Needs the `print` extra.

Pillow has no anti-aliasing, and supersampling a whole board would take many times its memory. So
straight lines are snapped to pixels, and each other shape is supersampled once, as a small mask,
and then stamped wherever it occurs.
"""

from __future__ import annotations

import io
import math

from PIL import Image, ImageDraw, ImageFont

from bridges_sat.drawing.digits import Digits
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
)

SUPERSAMPLING = 4


def rasterize(
    picture: Scene, scale: float, dpi: float, digits: Digits | None, background: bool
) -> bytes:
    """A PNG file with `scale` pixels per scene unit."""
    size = int(picture.width * scale + 1e-6), int(picture.height * scale + 1e-6)
    image = Image.new("RGB", size, PAPER) if background else Image.new("RGBA", size)
    painter = _Painter(image, scale, digits)
    for layer in picture.layers:
        painter.paint(layer)
    stream = io.BytesIO()
    image.save(stream, "PNG", dpi=(dpi, dpi), compress_level=3)
    return stream.getvalue()


class _Painter:
    def __init__(self, image: Image.Image, scale: float, digits: Digits | None) -> None:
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
            self.stamp(self.diagonal(x2 - x1, y2 - y1, width), colour, (x1 + x2) / 2, (y1 + y2) / 2)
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

    def stamp(self, mask: Image.Image, colour: str, x: float, y: float) -> None:
        corner = self.pixels(x) - mask.width // 2, self.pixels(y) - mask.height // 2
        self.image.paste(colour, corner, mask)

    def blank(self, reach: float) -> tuple[Image.Image, float, float]:
        """An empty supersampled mask, its centre, and its pixels per scene unit."""
        half = (self.pixels(reach) + 1) * SUPERSAMPLING
        return Image.new("L", (2 * half, 2 * half)), half, self.scale * SUPERSAMPLING

    def disc(self, radius: float) -> Image.Image:
        mask, middle, scale = self.blank(radius)
        near, far = middle - radius * scale, middle + radius * scale - 1
        ImageDraw.Draw(mask).ellipse((near, near, far, far), fill=255)
        return mask.reduce(SUPERSAMPLING)

    def diagonal(self, dx: float, dy: float, width: float) -> Image.Image:
        mask, middle, scale = self.blank(max(abs(dx), abs(dy)) / 2 + width)
        ends = [(middle + side * dx * scale, middle + side * dy * scale) for side in (-0.5, 0.5)]
        ImageDraw.Draw(mask).line(ends, fill=255, width=round(width * scale))
        return mask.reduce(SUPERSAMPLING)

    def label(self, text: str, size: float) -> Image.Image:
        mask, middle, scale = self.blank(size * (len(text) + 1) / 3)
        pixels = max(1, size * scale)
        font, baseline = ImageFont.load_default(pixels), BASELINE
        if self.digits:
            font, baseline = (
                ImageFont.truetype(self.digits.face.path, pixels),
                self.digits.baseline[text],
            )
        baseline = middle + baseline * size * scale
        ImageDraw.Draw(mask).text((middle, baseline), text, fill=255, font=font, anchor="ms")
        return mask.reduce(SUPERSAMPLING)
