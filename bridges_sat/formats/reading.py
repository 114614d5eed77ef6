"""Puzzles from a text, a stream or a file, in any format."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

from bridges_sat.formats.catalog import FORMATS
from bridges_sat.formats.walk import Item, walk
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.model.solution import Answer
from bridges_sat.text.clean import lone_grid
from bridges_sat.text.entry import Entry, Wishes
from bridges_sat.text.lines import (
    MAX_BYTES,
    first_bytes,
    pieces_of_stream,
    pieces_of_text,
)


def read_stream(
    stream: BinaryIO,
    source: str,
    *,
    format: str | None = None,
    rules: Rules | None = None,
    as_answer: bool = False,
    flags: Mapping[str, Any] = {},
) -> Iterator[Item]:
    """Each puzzle in turn, or its error; at least one of either. `rules` override the text's own.
    With `as_answer`, a grid's `-` is a bridge wherever it can be one. `flags` are the fields of
    Rules that the caller will override, by which doubtful signs are read."""
    start = first_bytes(stream)
    for binary in FORMATS:
        fits = format == binary.name if format else binary.recognise_bytes(start)
        if binary.read_bytes and fits:
            rules = replace(rules or CLASSIC, **flags) if flags else rules
            yield from binary.read_bytes(start + stream.read(MAX_BYTES), source, rules)
            return
    yield from walk(
        pieces_of_stream(stream, start), source, Wishes(format, rules, as_answer, flags)
    )


def read_text(
    text: str,
    source: str = "",
    *,
    format: str | None = None,
    rules: Rules | None = None,
    as_answer: bool = False,
    flags: Mapping[str, Any] = {},
) -> Iterator[Item]:
    return walk(pieces_of_text(text), source, Wishes(format, rules, as_answer, flags))


def read_file(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    rules: Rules | None = None,
    as_answer: bool = False,
    flags: Mapping[str, Any] = {},
) -> Iterator[Item]:
    """A file that can't be opened is one more bad puzzle."""
    source = os.fspath(path)
    try:
        with open(path, "rb") as stream:
            yield from read_stream(
                stream, source, format=format, rules=rules, as_answer=as_answer, flags=flags
            )
    except OSError as error:
        yield PuzzleError(f"can't read this file: {error.strerror or error}.", source=source)


def parse(text: str, *, rules: Rules | None = None, format: str | None = None) -> Puzzle:
    """The one puzzle in a text of any format. `rules` override the text's own."""
    puzzle = lone_grid(text, rules or CLASSIC) if isinstance(text, str) and not format else None
    return puzzle or _only(text, rules, format, as_answer=False).puzzle


def parse_answer(text: str, *, format: str | None = None) -> Answer:
    """The bridges and crosses of a drawn grid or a saved game, whose puzzle `parse` gives."""
    return _only(text, None, format, as_answer=True).answer or Answer()


def _only(text: str, rules: Rules | None, format: str | None, *, as_answer: bool) -> Entry:
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a puzzle, not {type(text).__name__}")
    items = read_text(text, format=format, rules=rules, as_answer=as_answer)
    first, *more = _entries(islice(items, 2))
    if more:
        raise PuzzleError(
            "the text holds more than one puzzle. Remove any blank line inside a grid, or use "
            "load() to read them all."
        )
    return first


def load(
    path: str | os.PathLike[str], *, rules: Rules | None = None, format: str | None = None
) -> list[Puzzle]:
    """Every puzzle in a file. Raises PuzzleError at the first bad one, and OSError like `open`."""
    with open(path, "rb") as stream:
        items = read_stream(stream, os.fspath(path), format=format, rules=rules)
        return [entry.puzzle for entry in _entries(items)]


def _entries(items: Iterable[Item]) -> Iterator[Entry]:
    for item in items:
        if isinstance(item, PuzzleError):
            raise item
        yield item
