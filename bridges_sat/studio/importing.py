"""Reading what is pasted, dropped or linked to. A long file is read a part at a time."""

from __future__ import annotations

import io
import json
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING

from bridges_sat import puzzle_io
from bridges_sat.model.errors import PuzzleError
from bridges_sat.puzzle_io import picture
from bridges_sat.studio import links
from bridges_sat.studio.board import Board
from bridges_sat.studio.fields import Json
from bridges_sat.studio.pictures import checked_reading, reading_json
from bridges_sat.studio.play import progress

if TYPE_CHECKING:
    from bridges_sat.vision import Reading

MOST_PUZZLES = 200
"""In one part."""


def read(data: bytes, query: Mapping[str, str], timeout: float) -> Json:
    """The puzzles of a file, or their errors, for as long as the query's `seconds` allow.

    Where there may be `more`, `next` is the `start` of the next part: how many pages of a picture
    have been read, or how many puzzles of a text. `name` is only a word for titles and messages.
    """
    source, format = query.get("name", ""), query.get("format") or None
    start, seconds = _number(query, "start"), _number(query, "seconds") or timeout
    end = time.monotonic() + min(seconds, timeout)
    try:
        if format in (None, "picture") and picture.is_picture(data[:12]):
            return _part_of_picture(data, source, start, end)
        own = None if format else _in_link(data) or _in_draft(data)
    except PuzzleError as error:
        own = _failure(error, source)
    items = [own] if own else _in_text(data, source, format)
    return _part_of_text(islice(items, start, None), start, end)


def _number(query: Mapping[str, str], key: str) -> int:
    text = query.get(key, "0")
    if not (text.isdecimal() and len(text) < 10):
        raise PuzzleError(f'"{key}" must be a whole number.')
    return int(text)


def _is_full(puzzles: list[Json], end: float) -> bool:
    return len(puzzles) >= MOST_PUZZLES or (bool(puzzles) and time.monotonic() > end)


def _part_of_text(items: Iterable[Json], start: int, end: float) -> Json:
    puzzles: list[Json] = []
    for item in items:
        if _is_full(puzzles, end):
            return {"puzzles": puzzles, "more": True, "next": start + len(puzzles)}
        puzzles.append(item)
    return {"puzzles": puzzles, "more": False}


def _part_of_picture(data: bytes, source: str, start: int, end: float) -> Json:
    pages, stem, puzzles = picture.page_count(data), PurePath(source).stem, []
    for page in range(start + 1, pages + 1):
        name = f"{stem or 'PDF'}, page {page}" if pages > 1 else stem
        for item in picture.readings(data, pages=[page]):
            if pages == 1 or not isinstance(item, picture.NoBoard):
                puzzles.append(_in_picture(item, name, source))
        if page < pages and _is_full(puzzles, end):
            return {"puzzles": puzzles, "more": True, "next": page, "pages": pages}
    if not puzzles and not start:
        raise PuzzleError("no board was found on any page of this PDF.")
    return {"puzzles": puzzles, "more": False}


def _in_link(data: bytes) -> Json | None:
    try:
        board = links.board_in(data.decode(errors="replace"))
    except PuzzleError as error:
        raise PuzzleError(f"this link can't be opened: {error.message}") from None
    return _found(board, to_play=True) if board else None


def _in_draft(data: bytes) -> Json | None:
    """A draft file holds more than its puzzle, and that may have no island yet."""
    try:
        draft = json.loads(data)
    except (ValueError, RecursionError):
        return None
    if not (isinstance(draft, dict) and {"version", "puzzle", "sketch"} <= draft.keys()):
        return None
    reading = draft.get("reading")
    return _found(Board.from_json(draft), reading=checked_reading(reading) if reading else None)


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
        yield _found(board, notes=item.notes)


def _in_picture(item: Reading | PuzzleError, name: str, source: str) -> Json:
    if isinstance(item, PuzzleError):
        return _failure(item, source)
    try:
        board = replace(Board.of(item.puzzle, item.answer), name=name)
    except PuzzleError as error:
        return _failure(error, source)
    return _found(board, page=item.page, reading=reading_json(item))


def _found(board: Board, **more: object) -> Json:
    return {"board": board.to_json(), "notes": [], "is_answer": progress(board)["solved"], **more}


def _failure(error: PuzzleError, source: str) -> Json:
    return {"error": str(PuzzleError(error.message, source=source or None))}
