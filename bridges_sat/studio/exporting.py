"""Writing the board as a file."""

from __future__ import annotations

import re
from typing import NamedTuple

from bridges_sat import puzzle_io
from bridges_sat.api import solve
from bridges_sat.certificates import certify
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Answer
from bridges_sat.publish.book import FAULTS, TITLE, BookRefused, book, printable
from bridges_sat.puzzle_io import Format
from bridges_sat.studio.board import Board
from bridges_sat.studio.fields import Json, choice, optional

EXPORTS = {format.name: format for format in puzzle_io.FORMATS if format.write} | {
    "artwork": puzzle_io.format_named("pdf"),
    "pdf": Format("book", "PDF with the answer", saved_as=".pdf", media_type="application/pdf"),
    "certificate": Format("certificate", "Certificate", saved_as=".certificate.json"),
}
"""Here "pdf" is a book of one puzzle, so the format of that name is "artwork"."""
_SUFFIXES = {"tatham-save": ".sav", "janko": ".janko"}
"""Those that the programs which open these files look for."""
_STYLE = {"width": str, "line_weight": str, "outline": bool, "grid": bool, "background": bool}
"""A picture's options, but for `font`: that is a path, and a request names no file."""
_NOT_A_WORD = re.compile(r"\W+")  # the ": " of "No 7: Monday"
_STYLE_FLAG = re.compile(r"--(width|line-weight)")  # "a larger --width"


class File(NamedTuple):
    content: str | bytes
    media_type: str
    name: str
    note: str | None
    """What the file had to leave out."""


def exported(board: Board, wish: Json, timeout: float) -> File:
    format, note = EXPORTS[choice(wish, "format", EXPORTS)], None
    if format.name == "certificate":
        content: str | bytes = _certificate(board, timeout)
    elif format.name == "book":
        title, note = printable(board.name)
        content = _book(board, title or TITLE, timeout)
    else:
        content = _written(board, format, wish, timeout)
    stem = _NOT_A_WORD.sub("-", board.name.removesuffix(".txt")).strip("-")[:60] or "puzzle"
    suffix = _SUFFIXES.get(format.name, format.saved_as)
    return File(content, format.media_type, stem + suffix, note)


def _written(board: Board, format: Format, wish: Json, timeout: float) -> str | bytes:
    given = {name: optional(wish, name, kind) for name, kind in _STYLE.items()}
    options = {
        name: value
        for name, value in {**given, "timeout": timeout}.items()
        if name in format.options and value is not None
    }
    answer = _bridges(board, wish, timeout)
    try:
        return puzzle_io.write(board.puzzle, format.name, answer, named=True, **options)
    except PuzzleError as error:  # the page has fields where the commands have flags
        raise PuzzleError(_STYLE_FLAG.sub(lambda m: m[1].replace("-", " "), str(error))) from None


def _bridges(board: Board, wish: Json, timeout: float) -> Answer | None:
    which = choice(wish, "bridges", ("none", "position", "solution"))
    if which != "solution":
        return board.position if which == "position" else None
    result = solve(board.puzzle, timeout=timeout)
    if result.status is Status.IMPOSSIBLE:
        raise PuzzleError("the puzzle has no solution. Export it without bridges.")
    if not result.solutions:
        raise _out_of_time("a solution was found")
    return result.solutions[0]


def _certificate(board: Board, timeout: float) -> str:
    text = certify(board.puzzle, timeout=timeout).text
    if text is None:
        raise _out_of_time("the verdict was proved")
    return text


def _book(board: Board, title: str, timeout: float) -> bytes:
    try:
        return book([board.puzzle], title=title, timeout=timeout)
    except BookRefused as error:
        ((_, _, status),) = error.refused
        raise PuzzleError(f"this puzzle {FAULTS[status]}, so it is not fit to print.") from None


def _out_of_time(goal: str) -> PuzzleError:
    return PuzzleError(f"time ran out before {goal}. Start the studio with a longer --timeout.")
