"""One page, as it is drawn. Lengths are in points, from the left margin and the paper's foot."""

from __future__ import annotations

from dataclasses import dataclass

from bridges_sat.drawing.canvas import Painter
from bridges_sat.drawing.scene import GREY, INK, Scene
from bridges_sat.publish.press import MIN_LINE_WEIGHT, with_minimums
from bridges_sat.publish.typesetting import LEFT, Typeface

HAIRLINE = 0.4


@dataclass(frozen=True)
class PageCanvas:
    painter: Painter
    number: int
    left: float
    """The left margin, which differs between odd and even pages."""
    is_paperback: bool

    @property
    def rule_weight(self) -> float:
        return MIN_LINE_WEIGHT if self.is_paperback else HAIRLINE

    def write(
        self,
        typeface: Typeface,
        x: float,
        y: float,
        text: str,
        size: float,
        align: float = LEFT,
        colour: str = INK,
    ) -> None:
        self.painter.fill(colour)
        typeface.draw(self.painter, self.left + x, y, text, size, align)

    def rule(self, y: float, width: float, colour: str = GREY) -> None:
        self.painter.stroke(colour, self.rule_weight)
        self.painter.canvas.line(self.left, y, self.left + width, y)

    def board(self, picture: Scene, x: float, y: float, scale: float, turned: bool = False) -> None:
        """Draw a scene in a border, with its top left corner at x and y."""
        canvas, border = self.painter.canvas, self.rule_weight
        width, height = picture.width * scale, picture.height * scale
        canvas.saveState()
        canvas.translate(self.left + x, y - (width if turned else 0))
        canvas.rotate(90 if turned else 0)
        self.painter.stroke(GREY, border)
        canvas.rect(border / 2, -border / 2, width - border, border - height)
        canvas.scale(scale, scale)
        self.painter.paint(with_minimums(picture, scale) if self.is_paperback else picture)
        canvas.restoreState()
