"""A preface, from a plain text file."""

from __future__ import annotations

import os
import re

from bridges_sat.formats import text_of
from bridges_sat.model.errors import PuzzleError

MAX_LENGTH = 100_000
WRAPPED_LENGTHS = range(50, 101)
"""The lengths of line that a text has if it was wrapped by hand or by an editor."""


def read_preface(path: str | os.PathLike[str]) -> list[list[str]]:
    """The paragraphs, which blank lines separate, each as its lines."""
    try:
        with open(path, "rb") as file:
            text = text_of(file)
    except PuzzleError:  # its message is about puzzles
        text = None
    if text is None or text.startswith("{\\rtf"):
        problem = "a preface must be plain text. Save it as a .txt file."
    elif len(text) > MAX_LENGTH:
        problem = f"a preface can have at most {MAX_LENGTH:,} characters."
    elif not text.strip():
        problem = "the preface is empty."
    else:
        return _paragraphs([line.strip() for line in text.splitlines()])
    raise PuzzleError(problem, source=os.fspath(path))


def _paragraphs(lines: list[str]) -> list[list[str]]:
    """In wrapped text a full line runs on into the next. A short one ends where it is."""
    is_wrapped = max(map(len, lines)) in WRAPPED_LENGTHS
    text = "".join(x + (" " if is_wrapped and len(x) in WRAPPED_LENGTHS else "\n") for x in lines)
    blocks = re.split(r"[ \n]\n+", text.strip())
    return [block.splitlines() for block in blocks]
