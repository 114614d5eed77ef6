"""A picture's digits in a chosen font, each centred on its point by its own ink."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bridges_sat.drawing.scene import BASELINE, Labels, Scene
from bridges_sat.drawing.style import Style
from bridges_sat.support import extras

if TYPE_CHECKING:
    from bridges_sat.drawing.faces import Face, Stroke


class Digits:
    """Lengths are shares of the type size."""

    def __init__(self, picture: Scene, style: Style, purpose: str) -> None:
        extras.require("reportlab", "print", purpose)
        extras.require("fontTools", "print", purpose)
        from bridges_sat.drawing.faces import face

        layers = [layer for layer in picture.layers if isinstance(layer, Labels)]
        texts = {text for layer in layers for _, _, text in layer.items}
        self.characters = "".join(sorted(set("".join(texts))))
        self.face: Face = face(style.font)
        self.face.require(self.characters)
        self.drop = {text: self.face.middle(text) if style.font else BASELINE for text in texts}
        """How far below its point each label's baseline lies."""
        self.outlines = {text: self._centred(text) for text in texts}
        """Each label as a path round its point, with y running down."""

    def _centred(self, text: str) -> list[Stroke]:
        half, drop = self.face.advance(text) / 2, self.drop[text]
        strokes = self.face.outline(text)
        return [(verb, [(x - half, drop - y) for x, y in points]) for verb, points in strokes]
