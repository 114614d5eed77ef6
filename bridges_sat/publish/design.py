"""What all pages of a book share: its words and its type, and the frame that they stand in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bridges_sat.drawing.lengths import MM
from bridges_sat.drawing.scene import QUIET
from bridges_sat.publish.paper import FOOT, HEAD, Frame, Paper
from bridges_sat.publish.sheet import Sheet
from bridges_sat.publish.typesetting import CENTRE, LEFT, RIGHT, Types
from bridges_sat.publish.words import Words

UNDER_HEAD = 7 * MM
SMALL = 9


class Page(NamedTuple):
    draw: Callable[[Sheet], None]
    head: str | None = None
    """A page without a running head has no number either."""


BLANK = Page(lambda sheet: None)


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

    def head_and_number(self, sheet: Sheet, head: str) -> None:
        """In a paperback the section and the number are on the outer side, for thumbing through."""
        frame, (plain, _, own), is_bound = self.frame, self.types, self.paper.is_bound
        outer, inner = (LEFT, RIGHT) if is_bound and sheet.number % 2 == 0 else (RIGHT, LEFT)
        head = plain.cut(head, SMALL, frame.width / 2)
        title = own.cut(self.title, SMALL, frame.width - max(60, plain.width(head, SMALL) + 15))
        rule = frame.top - HEAD
        y = rule + (5 if is_bound else 6)
        sheet.write(own, inner * frame.width, y, title, SMALL, inner, QUIET)
        sheet.write(plain, outer * frame.width, y, head, SMALL, outer, QUIET)
        sheet.rule(rule, frame.width)
        side, y = outer if is_bound else CENTRE, frame.bottom + 2
        sheet.write(plain, side * frame.width, y, str(sheet.number), SMALL, side, QUIET)
