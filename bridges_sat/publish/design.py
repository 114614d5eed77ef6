"""What all pages of a book share: its words and its type, and the frame that they stand in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bridges_sat.drawing.lengths import MM
from bridges_sat.drawing.scene import GREY
from bridges_sat.publish.page_canvas import PageCanvas
from bridges_sat.publish.paper import FOOT, HEAD, Frame, Paper
from bridges_sat.publish.typesetting import CENTRE, LEFT, RIGHT, Typefaces
from bridges_sat.publish.words import Words

UNDER_HEAD = 7 * MM
SMALL = 9
"""The type size of running heads, page numbers and the boards' headings."""


class Page(NamedTuple):
    draw: Callable[[PageCanvas], None]
    head: str | None = None
    """A page without a running head has no number either."""


BLANK = Page(lambda canvas: None)


@dataclass(frozen=True)
class Design:
    paper: Paper
    frame: Frame
    typefaces: Typefaces
    words: Words
    title: str
    author: str
    grid: bool
    max_per_page: int = 6
    """For the puzzles whose number a page the user has left open."""

    @property
    def top(self) -> float:
        """Of the body, which lies between the running head and the page number."""
        return self.frame.top - HEAD - UNDER_HEAD

    @property
    def bottom(self) -> float:
        return self.frame.bottom + FOOT

    def head_and_number(self, canvas: PageCanvas, head: str) -> None:
        """In a paperback the section and the number are on the outer side, for thumbing through."""
        frame, is_paperback = self.frame, self.paper.is_paperback
        plain, _, display = self.typefaces
        outer, inner = (LEFT, RIGHT) if is_paperback and canvas.number % 2 == 0 else (RIGHT, LEFT)
        head = plain.cut(head, SMALL, frame.width / 2)
        title = display.cut(self.title, SMALL, frame.width - max(60, plain.width(head, SMALL) + 15))
        rule = frame.top - HEAD
        y = rule + (5 if is_paperback else 6)
        canvas.write(display, inner * frame.width, y, title, SMALL, inner, GREY)
        canvas.write(plain, outer * frame.width, y, head, SMALL, outer, GREY)
        canvas.rule(rule, frame.width)
        side, y = outer if is_paperback else CENTRE, frame.bottom + 2
        canvas.write(plain, side * frame.width, y, str(canvas.number), SMALL, side, GREY)
