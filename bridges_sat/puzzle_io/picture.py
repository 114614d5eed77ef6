"""`picture`: a screenshot, a photo or a PDF. `bridges_sat.vision` does the reading."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING

from bridges_sat.formats import MAX_BYTES, Entry, Item, ReadOptions
from bridges_sat.model import grid
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.model.result import Status
from bridges_sat.puzzle_io.format import Format
from bridges_sat.support.extras import require

if TYPE_CHECKING:
    from bridges_sat.vision import Reading

_SECONDS_A_SOLVE = 2
_SUFFIXES = ".png .jpg .jpeg .webp .heic .heif .avif .gif .bmp .tif .tiff .pdf"
_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1", b"avif", b"avis")
MAY_BE_MISREAD = (
    "as read, this board has no solution. The reading may be at fault, so compare it with the "
    "picture. To correct it, save it with `bridges-sat convert`, or open the picture in the studio."
)


def is_picture(start: bytes) -> bool:
    """By the first 12 bytes of a file."""
    return (
        start.startswith(_STARTS)
        or start.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"%PDF-")
        or (start[:4], start[8:12]) == (b"RIFF", b"WEBP")
        or (start[:2], start[6:10]) == (b"BM", bytes(4))
        or (start[4:8] == b"ftyp" and start[8:12] in _HEIF_BRANDS)
    )


def readings(data: bytes, rules: Rules | None = None) -> Iterator[Reading | PuzzleError]:
    """Each board, with the solver to settle doubts. Raises MissingExtra."""
    try:
        from bridges_sat.vision import read_picture
    except ModuleNotFoundError as error:
        require(str(error.name), "vision", "Reading a picture")
        raise

    if len(data) > MAX_BYTES:
        return iter([PuzzleError(f"the file is over {MAX_BYTES >> 20} MiB. Shrink or split it.")])
    return read_picture(data, _solvable, rules)


def _solvable(puzzle: Puzzle) -> bool | None:
    from bridges_sat.api import solve

    result = solve(puzzle, timeout=_SECONDS_A_SOLVE)
    return None if result.status == Status.UNKNOWN else bool(result.solutions)


def read(data: bytes, source: str, options: ReadOptions) -> Iterator[Item]:
    """One of several boards is labelled by its page and its place on it, as `book.pdf:3#2`."""
    rules = options.rules
    if options.rule_flags:
        rules = replace(rules or CLASSIC, **options.rule_flags)
    items = readings(data, rules)
    head = list(islice(items, 2))
    page = number = 0
    for item in chain(head, items):
        if isinstance(item, PuzzleError):
            yield PuzzleError(item.message, source=source)
            continue
        page, number = item.page, number + 1 if item.page == page else 1
        yield _entry(item, f"{source}:{page}#{number}" if len(head) > 1 else source)


def _entry(reading: Reading, label: str) -> Entry:
    puzzle, answer = replace(reading.puzzle, name=label), reading.answer
    size = f"{puzzle.width} wide and {puzzle.height} high, with {len(puzzle.islands)} islands"
    try:
        shown = grid.write(puzzle, answer)
    except PuzzleError:  # bridges that cross
        shown = grid.write(puzzle)
    notes = [f"read this board, {size}:\n{shown.rstrip()}", *reading.notes]
    notes += map(str, reading.doubts)
    if reading.solvable is False:
        notes.append(MAY_BE_MISREAD)
    drawn = answer if answer.bridges or answer.crosses else None
    return Entry(puzzle, drawn, label, "picture", tuple(notes), doubts=reading.doubts)


PICTURE = Format("picture", "Picture or PDF", tuple(_SUFFIXES.split()), in_folders=False)
