"""Writing the board as a file."""

from __future__ import annotations

import json
import re
from typing import NamedTuple

from bridges_sat import puzzle_io
from bridges_sat.api import solve
from bridges_sat.certificates import certify
from bridges_sat.model.doubt import puzzle_in_doubt
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Answer
from bridges_sat.publish.book import FAULTS, TITLE, BookRefused, book, printable
from bridges_sat.puzzle_io import Format
from bridges_sat.studio import links
from bridges_sat.studio.board import Board
from bridges_sat.studio.fields import Json, choice, optional
from bridges_sat.studio.pictures import doubts_in

EXPORTS = {format.name: format for format in puzzle_io.FORMATS if format.write} | {
    "artwork": puzzle_io.format_named("pdf"),
    "pdf": Format("book", "PDF with the answer", saved_as=".pdf", media_type="application/pdf"),
    "certificate": Format("certificate", "Certificate", saved_as=".certificate.json"),
    "link": Format("link", "Link to this studio", bridges=True),
    "draft": Format("draft", "Draft file, to open in any studio", saved_as=".draft.json"),
}
"""Here "pdf" is a book of one puzzle, so the format of that name is "artwork"."""
_VOUCHING = ("certificate", "book", "html")
"""These formats say that the puzzle is unique, or give its verdict."""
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
    """What the user should know about it, such as what it had to leave out."""


def exported(board: Board, request: Json, timeout: float) -> File:
    format, note = EXPORTS[choice(request, "format", EXPORTS)], None
    doubts = doubts_in(request)
    if puzzle_in_doubt(doubts) and format.name in _VOUCHING:
        raise PuzzleError("this needs a verdict, which waits for the doubts about the picture.")
    if doubts and format.name != "draft":
        note = "The picture is still in doubt. This holds the board as it was read."
    if format.name == "draft":
        content: str | bytes = _draft(board, optional(request, "reading", dict))
    elif format.name == "link":
        address = optional(request, "address", str) or ""
        content = address + links.fragment_of(board, _bridges(board, request, timeout))
    elif format.name == "certificate":
        content = _certificate(board, timeout)
    elif format.name == "book":
        title, note = printable(board.name)
        content = _book(board, title or TITLE, timeout)
    else:
        content = _written(board, format, request, timeout)
    stem = _NOT_A_WORD.sub("-", board.name.removesuffix(".txt")).strip("-")[:60] or "puzzle"
    suffix = _SUFFIXES.get(format.name, format.saved_as)
    return File(content, format.media_type, stem + suffix, note)


def _draft(board: Board, reading: Json | None) -> str:
    return json.dumps(board.to_json() | ({"reading": reading} if reading else {})) + "\n"


def _written(board: Board, format: Format, request: Json, timeout: float) -> str | bytes:
    given = {name: optional(request, name, kind) for name, kind in _STYLE.items()}
    options = {
        name: value
        for name, value in {**given, "timeout": timeout}.items()
        if name in format.options and value is not None
    }
    answer = _bridges(board, request, timeout)
    try:
        return puzzle_io.write(board.puzzle, format.name, answer, named=True, **options)
    except PuzzleError as error:  # the page has fields where the commands have flags
        raise PuzzleError(_STYLE_FLAG.sub(lambda m: m[1].replace("-", " "), str(error))) from None


def _bridges(board: Board, request: Json, timeout: float) -> Answer | None:
    which = choice(request, "bridges", ("none", "position", "solution"))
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
    return PuzzleError(f"time ran out before {goal}. `bridges-sat studio --timeout` allows more.")
