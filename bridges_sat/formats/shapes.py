"""What a table is, by its shape: a board, a board under labels, a board in one run, or a list.

Shape is widths, counts, names, and where the water is. Which clue an island has is no part of it,
so a misprint can't turn one reading into another. Only four patterns of numbers count as shape,
because clues don't fall into them by chance: labels that count up, a header that gives the size,
a long list of coordinates, and codes that run from island to island. Where shape leaves two
readings, the table is refused.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from bridges_sat.formats import grid, islands
from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.labels import counts, without_copy, without_labels
from bridges_sat.formats.runs import is_run, unrolled
from bridges_sat.formats.signs import CLUES, HIGHEST_CLUE, is_number
from bridges_sat.formats.sizes import check_header, fits, is_wanted, two_readings
from bridges_sat.formats.table import CHARACTERS, SPACED_CHARACTERS, Cells, Table
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell

LONG_LIST = 9
"""So many rows do not look like coordinates by chance."""


def read(context: Context, table: Table, hint: str = "") -> Found:
    """`hint` is "islands" or "grid" where a name or a header has said which the table is."""
    is_settled = context.named or context.wide
    if context.named == "islands" or (hint == "islands" and not is_settled):
        return islands.read(context, islands.without_ids(_trimmed(table)))
    if not is_settled:
        if hint != "grid" and (listed := _as_list(context, table)):
            return islands.read(context, listed)
        table = without_copy(context, without_labels(context, table))
        if _may_be_codes(table.cells):
            raise PuzzleError(
                "this may be an answer with codes for its bridges, or a board with high clues. For "
                "the first, write - = across and | H down. For the second, use "
                f"--from {table.format}."
            )
    table = grid.without_margins(context, table)
    if not is_settled or context.size or table.format == "matrix":
        table = unrolled(context, table)
    if context.size:
        check_header(context, table)
    return grid.read(context, table)


def has_two_readings(cells: Cells, separator: str) -> bool:
    """Whether a board, spelt as we write it, needs `# as written` above it to read back."""
    if counts(cells[0]) or counts([row[0] for row in cells]) or is_run(cells):
        return True
    is_digits = len(cells) == 1 < len(cells[0]) and "".join(cells[0]).isdigit()
    if _may_be_codes(cells) or (is_digits and separator == CHARACTERS):
        return True
    if separator == CHARACTERS:
        return False
    bare = islands.without_ids(Table(cells, lambda row, column: (0, 0))).cells
    return _may_be_list(cells) or (len(cells) > 4 and _may_be_list(bare)) or _may_be_lanes(cells)


def _as_list(context: Context, table: Table) -> Table | None:
    """The table as rows of two coordinates and a clue, or None if it is a board."""
    height, width = len(table.cells), len(table.cells[0])
    if (table.is_ours and table.format == "grid") or width > 6:
        return None
    # A lone number may as well count the lines of a list, and `3 N` may be a list's size.
    is_sure = context.options.size or (len(context.size) > 1 and (width != 3 or height == 3))
    if (is_sure or height == width != 3) and is_wanted(context, height, width):
        return None
    trimmed = _trimmed(table)
    bare = islands.without_ids(trimmed) if height > 4 else trimmed
    if is_plainly_list(context, bare):
        return bare
    board = f"a board {width} cells wide", f"--from {table.format}"
    if _may_be_list(bare.cells):
        raise two_readings("a list of coordinates and clues", "--from islands", *board)
    lasts = ["".join(row[-1:]) for row in bare.cells]
    is_coded = len(lasts) > 2 * width > 4 and "0" not in lasts and all(map(is_number, lasts))
    is_lanes = table.separator != CHARACTERS and _may_be_lanes(
        trimmed.cells, table.separator == " "
    )
    is_named = width > 3 and re.search(r"x1.*y1.*x2|xy\.solution", " ".join(context.remarks))
    if is_lanes or is_named or ((is_coded or _may_be_packed(table)) and not table.is_ours):
        raise PuzzleError(
            f"this may be a list of bridges or of coded islands, or {board[0]}. Such a list is not "
            f"read: give a line 'x y clue' for each island. If it is a board, use {board[1]}."
        )
    return None


def are_triples(cells: Cells) -> bool:
    """Whether each row could be two coordinates and a clue."""
    return _are_numbers(cells, 3) and all(row[2] != "0" for row in cells)


def is_plainly_list(context: Context, table: Table) -> bool:
    """Whether triples have a header or a comment that makes them a list, or numbers that do."""
    cells = table.cells
    is_sized = len(context.size) > 1 or len(cells) == 3
    if not are_triples(cells) or (is_sized and fits(context.size, len(cells), 3)):
        return False
    if islands.order_in(context):
        return True
    return len(cells) > 1 and (
        bool(context.size)
        or max(islands.extent(cells)) > HIGHEST_CLUE
        or (table.is_tuples and len(cells) > 3)
        or _lie_as_islands(table)
    )


def _trimmed(table: Table) -> Table:
    """Without the empty rows, and the empty last columns, that a spreadsheet may add."""
    if all(map(all, table.cells)) or not any(map(any, table.cells)):
        return table
    rows = [number for number, row in enumerate(table.cells) if any(row)]
    width = max(i for row in table.cells for i, cell in enumerate(row, 1) if cell)
    return replace(
        table,
        cells=[table.cells[number][:width] for number in rows],
        locate=lambda row, column: table.locate(rows[row], column),
    )


def _are_numbers(cells: Cells, *widths: int) -> bool:
    width = len(cells[0])
    return width in widths and all(len(row) == width and all(map(is_number, row)) for row in cells)


def _may_be_list(cells: Cells) -> bool:
    """Every island has a clue, so a list has a column with no 0. That is nearly always the last."""
    if len(cells) < 2 or not _are_numbers(cells, 3):
        return False
    columns = range(3) if len(cells) > 6 else [2]
    return any(all(row[column] != "0" for row in cells) for column in columns)


def _may_be_packed(table: Table) -> bool:
    """Whether each row of characters could be one island, spelt `C1 3`, `2.0.3` or `02003`."""
    if len(table.cells) < 2 or table.separator not in (CHARACTERS, SPACED_CHARACTERS):
        return False
    digits = r"\d{4}" if len(table.cells) >= LONG_LIST else r"0\d0\d"
    return any(
        all(re.fullmatch(place + r"[1-9] *", "".join(row)) for row in table.cells)
        for place in (r"[A-Za-z]\d+ +", r"\d\.\d\.", digits)
    )


def _lie_as_islands(table: Table) -> bool:
    """Whether many rows name cells that differ, and are in order or set out as islands are."""
    places = [(int(row[0]), int(row[1])) for row in table.cells]
    taken = set(places)
    if len(taken) < max(len(places), LONG_LIST):
        return False
    if len(places) >= 2 * LONG_LIST and not table.is_ours:
        return True
    firsts, seconds = ([place[axis] for place in places] for axis in (0, 1))
    if any(sorted(axis) in (axis, axis[::-1]) for axis in (firsts, seconds)):
        return True
    in_row, in_column = Counter(firsts), Counter(seconds)
    return all(
        in_row[a] + in_column[b] > 2 and taken.isdisjoint([(a + 1, b), (a, b + 1)])
        for a, b in places
    )


def _may_be_codes(cells: Cells) -> bool:
    """Whether the numbers over 8 run from island to island, as bridges coded 11, 12, 21, 22 do."""
    codes = {sign for sign in set().union(*cells) if (CLUES.get(sign) or 0) > 8}
    if len(codes) < 2:
        return False
    signs = {(r, c): s for r, row in enumerate(cells) for c, s in enumerate(row) if s in CLUES}
    ends = {cell for cell, sign in signs.items() if sign not in codes}

    def goes_on(cell: Cell, down: int, across: int) -> bool:
        sides = [(cell[0] + way * down, cell[1] + way * across) for way in (1, -1)]
        return all(side in ends or signs.get(side) == signs[cell] for side in sides)

    return all(ends.isdisjoint([(r + 1, c), (r, c + 1)]) for r, c in ends) and all(
        goes_on(cell, 1, 0) or goes_on(cell, 0, 1) for cell in signs.keys() - ends
    )


def _may_be_lanes(cells: Cells, is_spaced: bool = False) -> bool:
    """Whether each row could be `x1 y1 x2 y2`, with or without a count."""
    if len(cells) < 3 or not _are_numbers(cells, 4, 5):
        return False
    ends = [row[:4] for row in cells]
    if not any("0" not in pair for row in ends for pair in pairwise(row)):
        return False  # no islands touch, so it is a board
    if len(cells) >= LONG_LIST:
        return 5 * sum((x1 == x2) != (y1 == y2) for x1, y1, x2, y2 in ends) >= 4 * len(ends)
    # A short list is known by its zeros: the two ends share a coordinate, and the other grows.
    zeros = [[cell == "0" for cell in row] for row in ends]
    has_no_water = (is_spaced or len(cells[0]) == 5) and not any("0" in row for row in cells)
    return (has_no_water or any(map(any, zeros))) and all(
        (x1 == x2 and not y2) or (y1 == y2 and not x2) for x1, y1, x2, y2 in zeros
    )
