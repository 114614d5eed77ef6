"""Boards of single digits as we write them, which are most of what is read.

The general reader gives the same puzzles, as a test checks, and takes ten times as long.
"""

import re
from itertools import chain, compress, cycle, repeat

from bridges_sat.formats.context import Context, Found
from bridges_sat.model.puzzle import MAX_ISLANDS, MAX_SIDE, Puzzle, Rules, unchecked

NARROWEST_BAND, HIGHEST_BAND = 5, 4
"""Blocks of rows that are narrower, or higher, are not taken for the bands of one board."""
_GRID_ROW = re.compile("[.·1-9]+")
_CSV_ROW = re.compile("[0-9](?:,[0-9]){6,}")  # a narrower table may be a list
_BLOCK = re.compile(r"(?:[.1-9]++\n)++[.1-9]*+")
_CLUES = bytes.maketrans(b".123456789", bytes(range(10)))


def lone_grid(text: str, rules: Rules) -> Puzzle | None:
    """A text that is one such grid and nothing else."""
    return _board(text.split(), rules) if _BLOCK.fullmatch(text) else None


def read(context: Context) -> Found | None:
    """Such a board at the next line, unless the block below it may be a band of the same board."""
    lines, first = context.lines, context.lines.peek() or ""
    if context.wide or context.size or context.named == "islands":
        return None
    is_csv = first[1:2] == ","
    is_row = (_CSV_ROW if is_csv else _GRID_ROW).fullmatch
    rows, count = first.split("/", MAX_SIDE), 1
    if not all(map(is_row, rows)):
        return None
    while "/" not in first and count <= MAX_SIDE and is_row(row := lines.peek(count) or ""):
        rows.append(row)
        count += 1
    rows = [row[::2].replace("0", ".") if is_csv else row.replace("·", ".") for row in rows]
    is_low = count < len(rows[0]) and (count <= HIGHEST_BAND or context.opens_section)
    if "/" not in first and (lines.peek(count) or (is_low and lines.peek(count + 1))):
        return None
    puzzle = _board(rows, context.rules(), context.title, context.author)
    if not puzzle:
        return None
    lines.drop(count)
    return context.found("csv" if is_csv else "grid", puzzle)


def _board(rows: list[str], rules: Rules, name: str = "", author: str = "") -> Puzzle | None:
    """None unless the rows make a board, and the first can't be a header or labels."""
    height, width, signs = len(rows), len(rows[0]), "".join(rows)
    if not 1 < height <= MAX_SIDE or width > MAX_SIDE or len(set(map(len, rows))) > 1:
        return None
    if "." not in rows[0] or "123" in rows[0][:5] or "123" in signs[: 5 * width : width]:
        return None
    if not 0 < len(signs) - signs.count(".") <= MAX_ISLANDS:
        return None
    clues = signs.encode().translate(_CLUES)
    row_of = chain.from_iterable(map(repeat, range(height), repeat(width)))
    columns = compress(cycle(range(width)), clues)
    islands = zip(compress(row_of, clues), columns, clues.replace(b"\0", b""), strict=False)
    return unchecked(height, width, islands, rules, name, author)
