"""A picture's labels in a chosen font, each centred by its bounding box."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bridges_sat.drawing.scene import BASELINE, Labels, Scene
from bridges_sat.drawing.style import Style
from bridges_sat.support import extras

if TYPE_CHECKING:
    from bridges_sat.drawing.faces import Face, Segment


class Digits:
    """Lengths are in ems. `purpose` is the subject of the error if the `print` extra is missing."""

    def __init__(self, picture: Scene, style: Style, purpose: str) -> None:
        extras.require("reportlab", "print", purpose)
        extras.require("fontTools", "print", purpose)
        from bridges_sat.drawing.faces import face

        layers = [layer for layer in picture.layers if isinstance(layer, Labels)]
        texts = {text for layer in layers for _, _, text in layer.items}
        self.characters = "".join(sorted(set("".join(texts))))
        self.face: Face = face(style.font)
        self.face.require_characters(self.characters)
        self.baseline = {text: self.face.middle(text) if style.font else BASELINE for text in texts}
        """How far below its centre each label's baseline lies."""
        self.outlines = {text: self._centred(text) for text in texts}
        """Each label as a path round its centre, with y running down."""

    def _centred(self, text: str) -> list[Segment]:
        half, baseline = self.face.advance(text) / 2, self.baseline[text]
        segments = self.face.outline(text)
        return [(verb, [(x - half, baseline - y) for x, y in points]) for verb, points in segments]
