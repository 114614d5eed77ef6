"""Reading what is pasted or dropped."""

from __future__ import annotations

import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from bridges_sat import puzzle_io
from bridges_sat.model.errors import PuzzleError
from bridges_sat.puzzle_io.picture import is_picture, readings
from bridges_sat.studio.board import Board
from bridges_sat.studio.fields import Json
from bridges_sat.studio.pictures import reading_json
from bridges_sat.support.deadline import Deadline, OutOfTime

MOST_PUZZLES = 200
"""Of a file that holds more, only the first are offered."""


def read(data: bytes, source: str, format: str | None, timeout: float) -> Json:
    """Each puzzle of a file, or its error. `source` is only a word for titles and messages."""
    as_picture = format in (None, "picture") and is_picture(data[:12])
    items = _in_picture(data, source) if as_picture else _in_text(data, source, format)
    deadline = Deadline(timeout)
    puzzles: list[Json] = []
    for item in items:
        if len(puzzles) == MOST_PUZZLES or (puzzles and _is_over(deadline)):
            return {"puzzles": puzzles, "more": True}
        puzzles.append(item)
    return {"puzzles": puzzles, "more": False}


def _is_over(deadline: Deadline) -> bool:
    try:
        deadline.check()
    except OutOfTime:
        return True
    return False


def _in_text(data: bytes, source: str, format: str | None) -> Iterator[Json]:
    for item in puzzle_io.read_stream(io.BytesIO(data), source, format=format):
        if isinstance(item, PuzzleError):
            yield {"error": str(item)}
            continue
        try:
            board = Board.of(item.puzzle, item.answer)
        except PuzzleError as error:
            yield _failure(error, item.label)
            continue
        if source and board.name == item.label:  # it has no title of its own
            board = replace(board, name=item.label.replace(source, PurePath(source).stem, 1))
        yield {"board": board.to_json(), "notes": item.notes}


def _in_picture(data: bytes, source: str) -> Iterator[Json]:
    for item in readings(data):
        if isinstance(item, PuzzleError):
            yield _failure(item, source)
            continue
        try:
            board = replace(Board.of(item.puzzle, item.answer), name=PurePath(source).stem)
        except PuzzleError as error:
            yield _failure(error, source)
            continue
        yield {
            "board": board.to_json(),
            "notes": item.notes,
            "page": item.page,
            "reading": reading_json(item),
        }


def _failure(error: PuzzleError, source: str) -> Json:
    return {"error": str(PuzzleError(error.message, source=source or None))}
