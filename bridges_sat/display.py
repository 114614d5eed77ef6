"""What `print` and a notebook show of a puzzle, an answer or a result."""

from __future__ import annotations

from html import escape

from bridges_sat.drawing import svg
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Result
from bridges_sat.model.solution import Answer, board_of
from bridges_sat.puzzle_io import write

MOST_DRAWN = 10_000
"""Islands. A notebook would choke on the picture of a larger board."""


def text(value: Puzzle | Answer | Result) -> str:
    if isinstance(value, Result):
        boards = "\n\n".join(map(text, value.solutions))
        return f"{_heading(value)}\n{boards}".rstrip()
    puzzle, answers = _board(value)
    try:
        return str(write(puzzle, "grid", *answers)).rstrip("\n") if puzzle else repr(value)
    except PuzzleError:  # a clue above what a grid can hold, say
        return repr(value)


def html(value: Puzzle | Answer | Result) -> str:
    heading = f"<p>{escape(_heading(value))}</p>" if isinstance(value, Result) else ""
    return heading + (picture(value) or "") or f"<pre>{escape(repr(value))}</pre>"


def picture(value: Puzzle | Answer | Result) -> str | None:
    puzzle, answers = _board(value)
    return svg(puzzle, answers) if puzzle and len(puzzle.islands) <= MOST_DRAWN else None


def _heading(result: Result) -> str:
    """The status, and what a subclass has found, if that is a word or a number."""
    found = {name: getattr(result, name, None) for name in ("error", "count", "grade", "score")}
    if not getattr(result, "exact", True):
        found["count"] = f"at least {found['count']}"
    return ", ".join([result.status, *(f"{k}: {v}" for k, v in found.items() if v is not None)])


def _board(value: Puzzle | Answer | Result) -> tuple[Puzzle | None, list[Answer]]:
    if isinstance(value, Puzzle):
        return value, []
    answers: list[Answer] = [*value.solutions] if isinstance(value, Result) else [value]
    return board_of(answers[0]) if answers else None, answers
