"""One page, as it is drawn. Lengths are in points, from the left margin and the paper's foot."""

from __future__ import annotations

from dataclasses import dataclass

from bridges_sat.drawing.canvas import Painter
from bridges_sat.drawing.scene import INK, QUIET, Scene
from bridges_sat.publish.typesetting import LEFT, Type


@dataclass(frozen=True)
class Sheet:
    painter: Painter
    number: int
    left: float
    """The left margin, which differs between odd and even pages."""
    thin: float
    """The weight of rules and of the boards' borders."""

    def write(
        self,
        type: Type,
        x: float,
        y: float,
        text: str,
        size: float,
        align: float = LEFT,
        colour: str = INK,
    ) -> None:
        self.painter.fill(colour)
        type.draw(self.painter, self.left + x, y, text, size, align)

    def rule(self, y: float, width: float) -> None:
        self.painter.stroke(QUIET, self.thin)
        self.painter.canvas.line(self.left, y, self.left + width, y)

    def board(self, picture: Scene, x: float, y: float, scale: float, turned: bool = False) -> None:
        """With a border that keeps boards apart, and its top left corner at x and y."""
        canvas, thin = self.painter.canvas, self.thin
        width, height = picture.width * scale, picture.height * scale
        canvas.saveState()
        canvas.translate(self.left + x, y - (width if turned else 0))
        canvas.rotate(90 if turned else 0)
        self.painter.stroke(QUIET, thin)
        canvas.rect(thin / 2, -thin / 2, width - thin, thin - height)
        canvas.scale(scale, scale)
        self.painter.paint(picture)
        canvas.restoreState()

    def link(self, page: int, y: float, width: float, height: float) -> None:
        box = self.left, y, self.left + width, y + height
        self.painter.canvas.linkRect("", bookmark(page), box)


def bookmark(page: int) -> str:
    return f"page {page}"
