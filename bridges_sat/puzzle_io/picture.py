"""`picture`: a screenshot, a photo or a PDF. `bridges_sat.vision` does the reading."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from bridges_sat.formats import MAX_BYTES, Entry, Item, ReadOptions
from bridges_sat.model import grid
from bridges_sat.model.errors import MissingExtra, PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.model.result import Status
from bridges_sat.puzzle_io.format import Format
from bridges_sat.support.extras import require

if TYPE_CHECKING:
    from bridges_sat.vision import Reading

Read = TypeVar("Read")

_SECONDS_A_SOLVE = 2
_PAGE_RANGE = re.compile(r"([0-9]{1,5})(?:-([0-9]{0,5}))?")  # "9", "3-5" or "7-"
_LAST_PAGE = 99_999
_SUFFIXES = ".png .jpg .jpeg .webp .heic .heif .avif .gif .bmp .tif .tiff .pdf"
_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1", b"avif", b"avis")
MAY_BE_MISREAD = (
    "as read, this board has no solution. The reading may be at fault, so compare it with the "
    "picture. To correct it, save it with `bridges-sat convert`, or open the picture in the studio."
)


class NoBoard(PuzzleError):
    """A sound picture or PDF with no board in it, which fails nothing in a folder."""


def is_picture(start: bytes) -> bool:
    """By the first 12 bytes of a file."""
    return (
        start.startswith(_STARTS)
        or start.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"%PDF-")
        or (start[:4], start[8:12]) == (b"RIFF", b"WEBP")
        or (start[:2], start[6:10]) == (b"BM", bytes(4))
        or (start[4:8] == b"ftyp" and start[8:12] in _HEIF_BRANDS)
    )


def has_its_suffix(path: str) -> bool:
    return path.lower().endswith(PICTURE.suffixes)


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:12]


def page_numbers(text: str) -> frozenset[int]:
    """The pages that a text such as `3-5,9` names. `7-` runs to the end."""
    numbers: set[int] = set()
    for part in text.replace(" ", "").split(","):
        found = _PAGE_RANGE.fullmatch(part)
        first = int(found[1]) if found else 0
        last = first if not found or found[2] is None else int(found[2] or _LAST_PAGE)
        if not 1 <= first <= last:
            raise ValueError(f"{part!r} is no page or range of pages. Write them as in 3-5,9.")
        numbers.update(range(first, last + 1))
    return frozenset(numbers)


def page_count(data: bytes) -> int:
    """1 for a picture. Raises PuzzleError for a damaged PDF."""
    if not is_pdf(data):
        return 1
    with _importing_vision():
        from bridges_sat.vision import pdf
    return pdf.page_count(data)


def thumbnail(data: bytes, page: int, side: int) -> bytes:
    """A page of a PDF, counted from 1, as a JPEG with so many pixels on its longer side."""
    with _importing_vision():
        from bridges_sat.vision import decoding, pdf
    return decoding.jpeg(pdf.thumbnail(data, page, side))


def readings(
    data: bytes,
    rules: Rules | None = None,
    pages: Container[int] | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Iterator[Reading | PuzzleError]:
    """Each board or its error, page by page, and at least one of either. `progress` gets the
    pages done and their total. Raises MissingExtra."""
    return _by_page(data, pages, progress, partial(map, partial(_read_page, data, rules)))


def read(data: bytes, source: str, options: ReadOptions) -> Iterator[Item]:
    """One of several boards is labelled by its page and its place on it, as `book.pdf:3#2`."""
    rules = options.rules
    if options.rule_flags:
        rules = replace(rules or CLASSIC, **options.rule_flags)
    work = partial(_page_entries, data, rules, source)

    def each(numbers: list[int]) -> Iterator[list[Item]]:
        if options.jobs == 1 or len(numbers) == 1:
            return map(work, numbers)
        from bridges_sat.support.workers import ordered_map  # slow to import

        return ordered_map(work, numbers, _lost_page, options.jobs)

    items = _by_page(data, options.pages, options.progress, each)
    head = list(islice(items, 2))
    for item in chain(head, items):
        if isinstance(item, PuzzleError):
            yield type(item)(item.message, source=source)
        elif len(head) > 1:
            yield replace(item, source=source)
        else:
            puzzle = replace(item.puzzle, name=source)
            yield replace(item, puzzle=puzzle, label=source, source=source)


def _by_page(
    data: bytes,
    pages: Container[int] | None,
    progress: Callable[[int, int], object] | None,
    each: Callable[[list[int]], Iterable[Sequence[Read | PuzzleError]]],
) -> Iterator[Read | PuzzleError]:
    """`each` reads the pages with these numbers."""
    try:
        if len(data) > MAX_BYTES:
            raise PuzzleError(f"the file is over {MAX_BYTES >> 20} MiB. Shrink or split it.")
        count = page_count(data)
    except PuzzleError as error:
        yield error
        return
    numbers = [n for n in range(1, count + 1) if pages is None or not is_pdf(data) or n in pages]
    if not numbers:
        yield PuzzleError(f"the PDF ends at page {count:,}, before those that were asked for.")
        return
    is_empty = True
    for done, items in enumerate(each(numbers), 1):
        if progress:
            progress(done, len(numbers))
        is_empty = is_empty and not items
        yield from items
    if is_empty:
        where = "picture" if not is_pdf(data) else "PDF" if pages is None else "part of the PDF"
        yield NoBoard(
            f"no board was found in this {where}. It should show the whole board, with clues "
            "that are sharp enough to read."
        )


def _read_page(data: bytes, rules: Rules | None, number: int) -> list[Reading | PuzzleError]:
    try:
        with _importing_vision():
            from bridges_sat.vision import read_pdf_page, read_picture
        if not is_pdf(data):
            return read_picture(data, _solvable, rules)
        items = read_pdf_page(data, number, _solvable, rules)
    except MissingExtra:
        raise
    except PuzzleError as error:
        items = [error]
    except MemoryError:
        items = [PuzzleError("memory ran out while the picture was read. Scale it down.")]
    except (ArithmeticError, ValueError, IndexError) as error:  # some degenerate geometry
        items = [PuzzleError(f"the picture could not be read ({type(error).__name__}: {error}).")]
    prefix = f"on page {number}, " if is_pdf(data) else ""
    return [
        PuzzleError(prefix + item.message) if isinstance(item, PuzzleError) else item
        for item in items
    ]


def _page_entries(data: bytes, rules: Rules | None, source: str, number: int) -> list[Item]:
    return [
        item if isinstance(item, PuzzleError) else _entry(item, f"{source}:{number}#{place}")
        for place, item in enumerate(_read_page(data, rules, number), 1)
    ]


def _lost_page(number: int, error: Exception) -> list[Item]:
    from concurrent.futures import BrokenExecutor

    if not isinstance(error, BrokenExecutor):
        raise error
    return [PuzzleError(f"on page {number}, the process that was reading it died.")]


@contextmanager
def _importing_vision() -> Iterator[None]:
    """Its libraries are an extra, and slow to import."""
    try:
        yield
    except ModuleNotFoundError as error:
        require(str(error.name), "vision", "Reading a picture")
        raise


def _solvable(puzzle: Puzzle) -> bool | None:
    from bridges_sat.api import solve

    result = solve(puzzle, timeout=_SECONDS_A_SOLVE)
    return None if result.status == Status.UNKNOWN else bool(result.solutions)


def _entry(reading: Reading, label: str) -> Entry:
    puzzle, answer = replace(reading.puzzle, name=label), reading.answer
    size = f"{puzzle.width} wide and {puzzle.height} high, with {len(puzzle.islands)} islands"
    try:
        shown = grid.write(puzzle, answer)
    except PuzzleError:  # bridges that cross
        shown = grid.write(puzzle)
    notes = [f"read this board, {size}:\n{shown.rstrip()}", *map(str, reading.doubts)]
    if reading.solvable is False:
        notes.append(MAY_BE_MISREAD)
    drawn = answer if answer.bridges or answer.crosses else None
    return Entry(puzzle, drawn, label, "picture", tuple(notes), doubts=reading.doubts)


PICTURE = Format("picture", "Picture or PDF", tuple(_SUFFIXES.split()))
