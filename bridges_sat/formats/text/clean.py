"""Boards spelt as we write them, where the shape alone rules out any other reading. Most input is
such, and is spared loading and trying the other readers. Each gives None for anything else."""

from collections.abc import Iterator
from itertools import chain, compress, cycle, repeat

from bridges_sat.formats.text.afterthoughts import labelled_sides
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.looks import CLEAN_ROW, NARROWEST_BAND
from bridges_sat.model.puzzle import MAX_ISLANDS, MAX_SIDE, Puzzle, Rules, unchecked
from bridges_sat.support.patterns import pattern

_ROW = pattern("[.1-9]+", "2.2")
_BLOCK = pattern(r"(?:[.1-9]++\n)++[.1-9]*+", "2.2\n...\n2.2")
_SLASHED = pattern(r"(?=.*\.)[.1-9]++(?:/[.1-9]++)++", "2.2/.../2.2")
_CSV_ROW = pattern("[0-8](?:,[0-8])++", "2,0,2")
_HAS_HEADER = pattern(r" *([1-9][0-9]{0,3})[ \t]+([1-9][0-9]{0,3})[ \t]+([0-9]{1,6})\s*", "7 7 12")
_HAS_ROW = pattern(r"(?:[ \t]*+[0-8](?![0-9]))++\s*", " 2  0  2")
_CLUES = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))


def lone_grid(text: str, rules: Rules) -> Puzzle | None:
    """A text that is one block of clues and dots and nothing else, as most given to `parse` are."""
    if len(text) > MAX_ISLANDS or not _BLOCK.fullmatch(text) or ".." not in text:
        return None
    rows = text.split()
    height, width = len(rows), len(rows[0])
    if height < 2 or "." not in rows[0] or not _is_board(rows):
        return None
    puzzle = unchecked(height, width, _islands(rows), rules, "")
    return puzzle if puzzle.islands and not labelled_sides(puzzle) else None


def grid(context: Context) -> Entry | None:
    line = context.lines.peek() or ""
    if _SLASHED.fullmatch(line):
        return _entry(context, "grid", line.split("/"), ".", 1)
    rows = context.lines.run(_ROW.fullmatch)
    if not rows or not CLEAN_ROW.fullmatch(rows[0]) or not _is_alone(context, rows, len(rows[0])):
        return None
    return _entry(context, "grid", rows, ".", len(rows))


def csv(context: Context) -> Entry | None:
    texts = context.lines.run(_CSV_ROW.fullmatch)
    rows = [text[::2] for text in texts]
    if not rows or not _is_alone(context, texts, len(rows[0])) or _may_be_no_cells(context, rows):
        return None
    return _entry(context, "csv", rows, "0", len(rows))


def _may_be_no_cells(context: Context, rows: list[str]) -> bool:
    """Whether the first row may be headings or a size, or each row an island."""
    width = len(rows[0])
    if width < 3 or rows[0].startswith(("012", "123")):
        return True
    if width > 4 or (1 < len(rows) < 4 and not context.is_first):
        return False
    return not all("0" in column for column in zip(*rows, strict=False))


def has(context: Context) -> Entry | None:
    lines = context.lines
    header = _HAS_HEADER.fullmatch(lines.peek() or "")
    if not header:
        return None
    width, height, islands = map(int, header.groups())
    rows = ["".join(text.split()) for text in lines.run(_HAS_ROW.fullmatch, 1)]
    if width < 5 or len(rows) != height or len(rows[0]) != width or lines.peek(height + 1):
        return None
    if width * height - "".join(rows).count("0") != islands:
        return None
    return _entry(context, "has", rows, "0", height + 1)


def _is_alone(context: Context, rows: list[str], width: int) -> bool:
    """Whether these rows are a whole block, and no band of a larger board."""
    lines, height = context.lines, len(rows)
    if lines.peek(height) or (height == 1 and width > 8):
        return False
    if height >= width or (width < NARROWEST_BAND and not context.is_first):
        return True
    below = lines.peek(height + 1)
    return below is None or below.startswith("# name:") or context.has_low_boards


def _entry(context: Context, format: str, rows: list[str], water: str, taken: int) -> Entry | None:
    signs = "".join(rows)
    if context.wide or not _is_board(rows):
        return None
    if not 0 < len(signs) - signs.count(water) <= MAX_ISLANDS:
        return None
    context.lines.drop(taken)
    puzzle = context.puzzle(len(rows), len(rows[0]), _islands(rows), make=unchecked)
    return context.entry(format, puzzle)


def _is_board(rows: list[str]) -> bool:
    return max(len(rows), len(rows[0])) <= MAX_SIDE and len(set(map(len, rows))) == 1


def _islands(rows: list[str]) -> Iterator[tuple[int, int, int]]:
    clues, width = "".join(rows).encode().translate(_CLUES), len(rows[0])
    row_of = chain.from_iterable(map(repeat, range(len(rows)), repeat(width)))
    columns = compress(cycle(range(width)), clues)
    return zip(compress(row_of, clues), columns, clues.replace(b"\0", b""), strict=False)
