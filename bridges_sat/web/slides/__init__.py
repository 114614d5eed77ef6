"""A page that is one file: a board, a list of captions, and a stepper that moves through them."""

from __future__ import annotations

import json
from collections.abc import Iterable
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.web import board

_FOLDER = Path(__file__).parent


class Caption(NamedTuple):
    heading: str
    text: str
    remark: str = ""


def slides_page(puzzle: Puzzle, title: str, captions: Iterable[Caption], **slides: object) -> str:
    """`slides` says what goes on the board for each caption: see page.js. It must hold no text,
    since it is written inside a script."""
    shown = {
        "width": puzzle.width,
        "height": puzzle.height,
        "islands": [{"cell": (row, column), "clue": clue} for row, column, clue in puzzle.islands],
        "lanes": [{"from": a, "to": b} for a, b in puzzle.geometry.lane_between],
    }
    return Template((_FOLDER / "page.html").read_text("utf-8")).substitute(
        title=escape(title or "Bridges"),
        style=board.style() + (_FOLDER / "page.css").read_text("utf-8"),
        captions="\n".join(map(_item, captions)),
        slides=json.dumps({"puzzle": shown, **slides}, separators=(",", ":")),
        script=board.script(board.FOR_STEPPING) + board.inlined(_FOLDER / "page.js"),
    )


def _item(caption: Caption) -> str:
    heading, text, remark = map(escape, caption)
    return f"<li><b>{heading}</b> <small>{remark}</small><p>{text}</p></li>"
