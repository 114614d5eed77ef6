"""Puzzles from a text, a stream, a file or a folder, in any format.

The `read_` functions yield each puzzle in turn, or its error, and at least one of either. Their
keywords are the fields of `ReadOptions`. `parse` and `load` raise the first error instead.
"""

import os
import re
import warnings
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO, Literal

from bridges_sat import formats
from bridges_sat.formats import MAX_BYTES, Entry, Item, ReadOptions, lone_grid, next_bytes
from bridges_sat.model.doubt import puzzle_in_doubt
from bridges_sat.model.errors import MissingExtra, PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.model.solution import Answer
from bridges_sat.puzzle_io import picture
from bridges_sat.puzzle_io.catalog import FORMATS, READABLE, format_named
from bridges_sat.support.folders import puzzle_files

Path = str | os.PathLike[str]
Size = tuple[int, int] | str
"""The width and the height, as a pair or as `WxH`."""


class ReadingWarning(UserWarning):
    """A note on how the input was read: what was assumed, or what was passed over."""


def parse(
    text: str, *, rules: Rules | None = None, format: str | None = None, size: Size | None = None
) -> Puzzle:
    """The one puzzle in a text of any format. `rules` override the text's own.

    Where the text has two readings, `format` or `size` picks one.
    """
    if isinstance(text, str) and not format and (puzzle := lone_grid(text, rules or CLASSIC)):
        return puzzle
    entry = _only_entry(text, rules=rules, format=format, size=size)
    _warn(entry)
    return entry.puzzle


def parse_answer(text: str, *, format: str | None = None, size: Size | None = None) -> Answer:
    """The bridges and crosses of a drawn grid or a saved game, whose puzzle `parse` gives."""
    entry = _only_entry(text, format=format, size=size, as_answer=True)
    _warn(entry)
    return entry.answer or Answer()


def load(
    path: Path,
    *,
    rules: Rules | None = None,
    format: str | None = None,
    size: Size | None = None,
    unsure: Literal["raise", "accept"] = "raise",
    pages: Container[int] | None = None,
) -> list[Puzzle]:
    """Every puzzle in a file, or in the files below a folder. `pages` are those of a PDF.

    Raises PuzzleError at the first bad one, and OSError like `open`. A picture that leaves its
    puzzle in doubt is a bad one, unless `unsure` is "accept", which takes the likeliest reading.
    """
    if unsure not in ("raise", "accept"):
        raise ValueError(f'unsure must be "raise" or "accept", not {unsure!r}')
    options: dict[str, Any] = {"rules": rules, "format": format, "size": size, "pages": pages}
    boardless: list[PuzzleError] = []
    if os.path.isdir(path):
        entries = list(_raising(read_folder(path, (), boardless.append, **options)))
    else:
        with open(path, "rb") as stream:
            entries = list(_raising(read_stream(stream, os.fspath(path), **options)))
    for entry in entries:
        if unsure == "raise" and puzzle_in_doubt(entry.doubts):
            doubts = " ".join(str(doubt) for doubt in entry.doubts if doubt.about != "bridge")
            way_out = 'Pass unsure="accept" to take the likeliest reading.'
            raise PuzzleError(f"{doubts} {way_out}", source=entry.label)
    for error in boardless:
        warnings.warn(str(error), ReadingWarning, stacklevel=2)
    for entry in entries:
        _warn(entry)
    return [entry.puzzle for entry in entries]


def read_text(text: str, source: str = "", **options: Any) -> Iterator[Item]:
    return formats.read_text(text, source, _checked(options))


def read_stream(stream: BinaryIO, source: str, **options: Any) -> Iterator[Item]:
    wanted = _checked(options)
    start = next_bytes(stream)
    if wanted.format == "picture" if wanted.format else picture.is_picture(start):
        yield from picture.read(start + stream.read(MAX_BYTES), source, wanted)
    else:
        yield from formats.read_bytes(stream, start, source, wanted)


def read_file(path: Path, **options: Any) -> Iterator[Item]:
    """A file that can't be opened, or needs a missing extra, is one more bad puzzle."""
    source = os.fspath(path)
    try:
        with open(path, "rb") as stream:
            yield from read_stream(stream, source, **options)
    except OSError as error:
        yield PuzzleError(f"can't read this file: {error.strerror or error}.", source=source)
    except MissingExtra as error:
        yield PuzzleError(str(error), source=source)


def read_folder(
    path: Path,
    outputs: Collection[str] = (),
    boardless: Callable[[PuzzleError], object] = lambda error: None,
    **options: Any,
) -> Iterator[Item]:
    """The files below a folder, in the order of their names, but for the folders `outputs`. The
    error of a picture with no board in it goes to `boardless`, and is not yielded."""
    folder, is_empty, named = os.fspath(path), True, options.pop("format", None)
    for file in puzzle_files(folder, outputs, passed_over(named)):
        if isinstance(file, PuzzleError):
            items: Iterable[Item] = [file]
        else:  # pictures and texts may share a folder, whatever format is named
            is_own_kind = named == "picture" or picture.has_its_suffix(file)
            items = read_file(file, format=None if is_own_kind else named, **options)
        for item in items:
            if isinstance(item, picture.NoBoard):
                boardless(item)
            else:
                is_empty = False
                yield item
    if is_empty:
        yield PuzzleError("this folder holds no puzzle files.", source=folder)


def size_named(size: Size) -> tuple[int, int]:
    """The width and the height of `7x9`, or of `7` for a square."""
    text = size if isinstance(size, str) else "x".join(map(str, size))
    sides = re.fullmatch(r"([1-9][0-9]{0,3})(?:[xX×]([1-9][0-9]{0,3}))?", text)
    if not sides:
        raise ValueError(f"a size is WIDTHxHEIGHT, such as 7x9, not {size!r}.")
    return int(sides[1]), int(sides[2] or sides[1])


def passed_over(named: str | None) -> tuple[str, ...]:
    """The suffixes of the files in a folder that are not read, where `--from` names a format."""
    unread = {suffix for format in FORMATS if not format.in_folders for suffix in format.suffixes}
    unread -= set(picture.PICTURE.suffixes)
    return tuple(unread.difference(format_named(named, READABLE).suffixes if named else ()))


def _checked(options: dict[str, Any]) -> ReadOptions:
    if options.get("size") is not None:
        options = options | {"size": size_named(options["size"])}
    wanted = ReadOptions(**options)
    if wanted.format:
        format_named(wanted.format, READABLE)
    return wanted


def _only_entry(text: str, **options: Any) -> Entry:
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a puzzle, not {type(text).__name__}")
    first, *more = _raising(islice(read_text(text, **options), 2))
    if more:
        raise PuzzleError(
            "the text holds more than one puzzle. Remove any blank line inside a grid, or use "
            "load() to read them all."
        )
    return first


def _raising(items: Iterable[Item]) -> Iterator[Entry]:
    for item in items:
        if isinstance(item, PuzzleError):
            raise item
        yield item


def _warn(entry: Entry) -> None:
    """Each warning points at the line that called `parse` or `load`."""
    for note in entry.notes:
        message = f"{entry.label}: {note}" if entry.label else note
        warnings.warn(message, ReadingWarning, stacklevel=3)
