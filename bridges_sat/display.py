"""What `print` and a notebook show of a puzzle, an answer or a result.

Those values lie below the code that draws them, so the package attaches the methods from above.
"""

from __future__ import annotations

from bridges_sat.model import grid
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Count, Result
from bridges_sat.model.solution import Answer, board_of

MOST_DRAWN = 10_000
"""Islands. A notebook would choke on the picture of a larger board."""


def attach() -> None:
    for kind in (Puzzle, Answer, Result):
        for name, method in {"__str__": text, "_repr_html_": html, "_repr_svg_": picture}.items():
            setattr(kind, name, method)


def text(value: Puzzle | Answer | Result) -> str:
    if isinstance(value, Result):
        boards = "\n\n".join(map(text, value.solutions))
        return f"{_heading(value)}\n{boards}".rstrip()
    puzzle, answers = _board(value)
    try:
        return grid.write(puzzle, *answers).rstrip("\n") if puzzle else repr(value)
    except PuzzleError:  # a clue above what a grid can hold, say
        return repr(value)


def html(value: Puzzle | Answer | Result) -> str:
    from html import escape

    heading = f"<p>{escape(_heading(value))}</p>" if isinstance(value, Result) else ""
    return heading + (picture(value) or "") or f"<pre>{escape(repr(value))}</pre>"


def picture(value: Puzzle | Answer | Result) -> str | None:
    from bridges_sat.drawing import svg  # it would slow every start

    puzzle, answers = _board(value)
    return svg(puzzle, answers) if puzzle and len(puzzle.islands) <= MOST_DRAWN else None


def _heading(result: Result) -> str:
    """The status, and what a subclass has found, if that is a word or a number."""
    found = {name: getattr(result, name, None) for name in ("error", "count", "grade", "score")}
    if isinstance(result, Count):
        found["count"] = result.in_words
    return ", ".join([result.status, *(f"{k}: {v}" for k, v in found.items() if v is not None)])


def _board(value: Puzzle | Answer | Result) -> tuple[Puzzle | None, list[Answer]]:
    if isinstance(value, Puzzle):
        return value, []
    answers: list[Answer] = [*value.solutions] if isinstance(value, Result) else [value]
    return board_of(answers[0]) if answers else None, answers
