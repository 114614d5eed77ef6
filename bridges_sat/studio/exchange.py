"""In and out: reading what is pasted or dropped, generating, and exporting."""

from __future__ import annotations

import io
import re
from dataclasses import replace
from itertools import islice

from bridges_sat import formats
from bridges_sat.api import solve
from bridges_sat.authoring.certify import certify
from bridges_sat.authoring.generate import GenerationError, generate
from bridges_sat.errors import PuzzleError
from bridges_sat.formats import Entry
from bridges_sat.formats.format import Format
from bridges_sat.publish.book import FAULTS, TITLE, BookRefused, book
from bridges_sat.result import Status
from bridges_sat.solution import Answer
from bridges_sat.studio.board import Board, check_size
from bridges_sat.studio.fields import Json, choice, field, optional

MOST_PUZZLES = 200
"""Of a file that holds more, only the first are offered."""
_NOT_A_WORD = re.compile(r"\W+")  # the ": " of "No 7: Monday"
EXPORTS = {format.name: format for format in formats.FORMATS if format.write} | {
    "pdf": Format("pdf", "PDF with the answer", saved_as=".pdf", media_type="application/pdf"),
    "certificate": Format("certificate", "Certificate", saved_as=".certificate.json"),
}


def read(data: bytes, source: str, format: str | None) -> Json:
    """Each puzzle of a text, or its error. `source` is only a word for messages."""
    items = formats.read_stream(io.BytesIO(data), source, format=format)
    found = list(islice(items, MOST_PUZZLES + 1))
    return {"puzzles": list(map(_listed, found[:MOST_PUZZLES])), "more": len(found) > MOST_PUZZLES}


def _listed(item: Entry | PuzzleError) -> Json:
    if isinstance(item, PuzzleError):
        return {"error": str(item)}
    try:
        board = Board.of(item.puzzle, item.answer)
    except PuzzleError as error:
        return {"error": str(PuzzleError(error.message, source=item.label))}
    return {"board": board.to_json(), "notes": item.notes}


def generated(board: Board, wish: Json, timeout: float) -> Board:
    """A new puzzle under the rules of `board`."""
    width, height = field(wish, "width", int), field(wish, "height", int)
    check_size(height, width)
    difficulty = field(wish, "difficulty", str)
    try:
        puzzle = generate(
            width,
            height,
            difficulty=difficulty,
            islands=optional(wish, "islands", int),
            symmetry=field(wish, "symmetry", str),
            seed=optional(wish, "seed", str),
            rules=board.rules,
            timeout=timeout,
        )
    except GenerationError as error:
        raise PuzzleError(str(error)) from None
    return replace(Board.of(puzzle), name=f"{difficulty.capitalize()} {width}×{height}")


def exported(board: Board, wish: Json, timeout: float) -> tuple[str | bytes, str, str]:
    """The content, its media type, and a name for the file."""
    format = choice(wish, "format", EXPORTS)
    if format == "certificate":
        content: str | bytes = _certificate(board, timeout)
    elif format == "pdf":
        content = _pdf(board, timeout)
    else:
        content = formats.write(board.puzzle, format, _bridges(board, wish, timeout), named=True)
    stem = _NOT_A_WORD.sub("-", board.name.removesuffix(".txt")).strip("-")[:60] or "puzzle"
    return content, EXPORTS[format].media_type, f"{stem}{EXPORTS[format].saved_as}"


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


def _pdf(board: Board, timeout: float) -> bytes:
    try:
        return book([board.puzzle], title=board.name or TITLE, timeout=timeout)
    except BookRefused as error:
        ((_, _, status),) = error.refused
        raise PuzzleError(f"this puzzle {FAULTS[status]}, so it is not fit to print.") from None


def _out_of_time(goal: str) -> PuzzleError:
    return PuzzleError(f"time ran out before {goal}. Start the studio with a longer --timeout.")
