"""What all pages of a book share: its words and its type, and the frame that they stand in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from bridges_sat.drawing.canvas import Painter
from bridges_sat.drawing.lengths import MM
from bridges_sat.drawing.scene import INK, QUIET
from bridges_sat.publish.paper import FOOT, HEAD, Frame, Paper
from bridges_sat.publish.typesetting import CENTRE, LEFT, RIGHT, Types
from bridges_sat.publish.words import Words

UNDER_HEAD = 7 * MM
SMALL = 9


class Page(NamedTuple):
    draw: Callable[[Painter], None]
    """The origin is on the frame's left edge, at the foot of the paper."""
    head: str | None = None
    """A page without a running head has no number either."""


BLANK = Page(lambda painter: None)


@dataclass(frozen=True)
class Design:
    paper: Paper
    frame: Frame
    types: Types
    words: Words
    title: str
    author: str

    @property
    def top(self) -> float:
        """Of the body, which lies between the running head and the page number."""
        return self.frame.top - HEAD - UNDER_HEAD

    @property
    def bottom(self) -> float:
        return self.frame.bottom + FOOT

    def head_and_number(self, painter: Painter, head: str) -> None:
        """In a paperback the section and the number are on the outer side, for thumbing through."""
        canvas: Canvas = painter.canvas
        frame, (plain, _, own) = self.frame, self.types
        number, is_bound = canvas.getPageNumber(), self.paper.is_bound
        outer, inner = (LEFT, RIGHT) if is_bound and number % 2 == 0 else (RIGHT, LEFT)
        head = plain.cut(head, SMALL, frame.width / 2)
        title = own.cut(self.title, SMALL, frame.width - max(60, plain.width(head, SMALL) + 15))
        rule = frame.top - HEAD
        y = rule + (5 if is_bound else 6)
        painter.fill(QUIET)
        own.draw(canvas, inner * frame.width, y, title, SMALL, inner)
        plain.draw(canvas, outer * frame.width, y, head, SMALL, outer)
        side = outer if is_bound else CENTRE
        plain.draw(canvas, side * frame.width, frame.bottom + 2, str(number), SMALL, side)
        painter.stroke(QUIET, 0.75 if is_bound else 0.4)
        canvas.line(0, rule, frame.width, rule)
        painter.fill(INK)
