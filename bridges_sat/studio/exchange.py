"""In and out: reading what is pasted or dropped, generating, and exporting."""

from __future__ import annotations

import io
import re
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bridges_sat import formats
from bridges_sat.api import solve
from bridges_sat.authoring.certify import certify
from bridges_sat.authoring.generate import GenerationError, generate
from bridges_sat.errors import PuzzleError
from bridges_sat.export import holds_bridges, write
from bridges_sat.formats import Entry
from bridges_sat.publish.book import FAULTS, TITLE, BookRefused, book
from bridges_sat.result import Status
from bridges_sat.solution import Answer
from bridges_sat.studio.board import Board, check_size
from bridges_sat.studio.fields import Json, choice, field, optional

MOST_PUZZLES = 200
"""Of a file that holds more, only the first are offered."""
_NOT_A_WORD = re.compile(r"\W+")  # the ": " of "No 7: Monday"


class Export(NamedTuple):
    title: str
    suffix: str
    media_type: str = "text/plain"


_DESCRIBED = {
    "grid": Export("Text grid", "txt"),
    "wide": Export("Wide text grid", "txt"),
    "unicode": Export("Box drawing", "txt"),
    "puzzlink": Export("puzz.link URL", "txt"),
    "pzprv3": Export("puzz.link file (pzprv3)", "pzprv3"),
    "tatham": Export("Tatham game ID", "txt"),
    "tatham-save": Export("Tatham saved game", "sav"),
    "janko": Export("Janko", "janko"),
    "has": Export("Benchmark file (has)", "has"),
    "csv": Export("CSV", "csv"),
    "json": Export("JSON", "json"),
    "svg": Export("SVG picture", "svg", "image/svg+xml"),
    "png": Export("PNG picture", "png", "image/png"),
    "pdf": Export("PDF with the answer", "pdf", "application/pdf"),
    "dimacs": Export("DIMACS clauses", "cnf"),
    "certificate": Export("Certificate", "certificate.json"),
}
EXPORTS = _DESCRIBED | {f: Export(f, "txt") for f in formats.WRITABLE if f not in _DESCRIBED}
WITH_BRIDGES = [
    name for name in EXPORTS if name not in ("pdf", "certificate") and holds_bridges(name)
]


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
        content = write(board.puzzle, format, _bridges(board, wish, timeout), named=True)
    stem = _NOT_A_WORD.sub("-", board.name.removesuffix(".txt")).strip("-")[:60] or "puzzle"
    return content, EXPORTS[format].media_type, f"{stem}.{EXPORTS[format].suffix}"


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
