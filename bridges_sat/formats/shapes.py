"""What a table is, by its shape: a board, a board under labels, a board in one run, or a list.

Shape is widths, counts, names, and where the water is. Which clue an island has is no part of it,
so a misprint can't turn one reading into another. Only three patterns of numbers count as shape,
because clues don't fall into them by chance: labels that count up, a header that gives the size,
and a long run of coordinates in order. Where shape leaves two readings, the table is refused.
"""

import re
from collections.abc import Sequence, Sized
from dataclasses import replace
from itertools import pairwise, permutations
from math import isqrt

from bridges_sat.formats import grid, islands
from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.signs import BRIDGES, CLUES, HIGHEST_CLUE, WATER, is_number
from bridges_sat.formats.table import CHARACTERS, SPACED_CHARACTERS, Cells, Table
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import check_size

LONG_LIST = 9
"""So many rows are not in order by chance."""
_FEWEST_LABELS = 5
_SHORTEST_RUN = 25


def read(context: Context, table: Table, hint: str = "") -> Found:
    """`hint` is "islands" or "grid" where a name or a header has said which the table is."""
    is_settled = context.named or context.wide
    if context.named == "islands" or (hint == "islands" and not is_settled):
        return islands.read(context, islands.without_ids(_trimmed(table)))
    if not is_settled:
        if hint != "grid" and (listed := _as_list(context, table)):
            return islands.read(context, listed)
        table = _without_copy(context, _without_labels(context, table))
    table = grid.without_margins(context, table)
    if not is_settled or context.size or table.format == "matrix":
        table = _unrolled(context, table)
    if context.size:
        _check_size(context, table)
    return grid.read(context, table)


def has_two_readings(cells: Cells, separator: str) -> bool:
    """Whether a board, spelt as we write it, needs `# as written` above it to read back."""
    if _counts(cells[0]) or _counts([row[0] for row in cells]) or is_run(cells):
        return True
    if separator == CHARACTERS:
        return False
    bare = islands.without_ids(Table(cells, lambda row, column: (0, 0))).cells
    return _may_be_list(cells) or (len(cells) > 4 and _may_be_list(bare)) or _may_be_lanes(cells)


def two_readings(first: str, first_flag: str, second: str, second_flag: str) -> PuzzleError:
    return PuzzleError(
        f"this may be {first}, or {second}. Use {first_flag} for the first, or {second_flag} for "
        "the second."
    )


def fits(numbers: Sequence[int], height: int, width: int) -> bool:
    """Whether a header gives this size, one way round or the other."""
    return list(numbers) == [height] or (height, width) in permutations(numbers, 2)


def is_wanted(context: Context, height: int, width: int) -> bool:
    """Whether a header or `--size` gives this size."""
    return context.options.size == (width, height) or fits(context.size, height, width)


# A list of islands or of bridges, or a narrow board


def _as_list(context: Context, table: Table) -> Table | None:
    """The table as rows of two coordinates and a clue, or None if it is a board."""
    height, width = len(table.cells), len(table.cells[0])
    if (table.is_ours and table.format == "grid") or width > 6:
        return None
    if is_wanted(context, height, width) and (
        height == width or width != 3 or context.options.size
    ):
        return None
    trimmed = _trimmed(table)
    bare = islands.without_ids(trimmed) if height > 4 else trimmed
    if is_plainly_list(context, bare):
        return bare
    board = f"a board {width} cells wide", f"--from {table.format}"
    if _may_be_list(bare.cells):
        raise two_readings("a list of coordinates and clues", "--from islands", *board)
    is_long = height > 2 * width > 4 and all(
        row[-1:] not in ([], ["0"]) for row in map(list, bare.cells)
    )
    is_long = is_long and not table.is_ours and all(is_number(row[-1]) for row in bare.cells)
    has_no_water = table.separator == " " and not any("0" in row for row in table.cells)
    is_named = width > 3 and re.search(r"x1.*y1.*x2|xy\.solution", " ".join(context.remarks))
    if (
        is_long
        or is_named
        or (table.separator != CHARACTERS and _may_be_lanes(trimmed.cells, has_no_water))
    ):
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
    if not are_triples(cells) or (len(context.size) > 1 and fits(context.size, len(cells), 3)):
        return False
    if islands.order_in(context):
        return True
    return len(cells) > 1 and (
        bool(context.size)
        or max(islands.extent(cells)) > HIGHEST_CLUE
        or (table.is_tuples and len(cells) > 3)
        or _is_in_order(cells)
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


def _is_in_order(cells: Cells) -> bool:
    if len(cells) < LONG_LIST or not islands.are_apart(cells):
        return False
    return any(all(int(a[i]) <= int(b[i]) for a, b in pairwise(cells)) for i in (0, 1))


def _may_be_lanes(cells: Cells, has_no_water: bool = False) -> bool:
    """Whether each row could be `x1 y1 x2 y2`, with or without a count."""
    if len(cells) < 3 or not _are_numbers(cells, 4, 5):
        return False
    ends = [row[:4] for row in cells]
    if not any("0" not in pair for row in ends for pair in pairwise(row)):
        return False  # no islands touch, so it is a board
    if len(cells) >= LONG_LIST:
        return all((x1 == x2) != (y1 == y2) for x1, y1, x2, y2 in ends)
    # A short list is known by its zeros: the two ends share a coordinate, and the other grows.
    zeros = [[cell == "0" for cell in row] for row in ends]
    return (has_no_water or any(map(any, zeros))) and all(
        (x1 == x2 and not y2) or (y1 == y2 and not x2) for x1, y1, x2, y2 in zeros
    )


# Labels along the top or the side


def _counts(labels: Sequence[str], fewest: int = _FEWEST_LABELS) -> bool:
    """Whether cells count from 0, 1 or A. A ruler of single digits starts again after 9."""
    if len(labels) < fewest or labels[0] not in ("0", "1", "A", "a"):
        return False
    if labels[0].isalpha():
        return all(cell == chr(ord(labels[0]) + i) for i, cell in enumerate(labels[:26]))
    return all(cell in (str(i), str(i % 10)) for i, cell in enumerate(labels, int(labels[0])))


def _without_labels(context: Context, table: Table) -> Table:
    cells = table.cells
    if len(cells) < 2 or table.separator == SPACED_CHARACTERS or not all(cells):
        return table
    side = [row[0] for row in cells]
    has_corner = cells[0][0] == "" or (not is_number(cells[0][0]) and len(cells[0][0]) > 1)
    fewest = 2 if has_corner else _FEWEST_LABELS
    if _counts(cells[0][1:], fewest) and _counts(side[1:], fewest) and not table.is_ours:
        context.notes.append("the first row and column were read as labels, not as cells.")
        return table.without(top=1, left=1)
    for what, labels, top, left in (("row", cells[0], 1, 0), ("column", side, 0, 1)):
        is_lettered = labels[0].isalpha() and table.separator != CHARACTERS and top
        if not _counts(labels, 3 if is_lettered else _FEWEST_LABELS) or len(cells[-1]) <= left:
            if top and _counts(labels, 3) and table.separator == ",":
                context.notes.append(
                    "the first row counts the columns, but was read as clues. If it holds "
                    "headings, remove it; in pandas, write with header=False, index=False."
                )
            continue
        height, width = len(cells), len(cells[-1])
        if is_wanted(context, height, width) and not is_wanted(context, height - top, width - left):
            return table
        is_sure = is_lettered or (
            len(labels) > _FEWEST_LABELS and (not table.is_ours or (top and labels[0] == "0"))
        )
        if not (is_sure or is_wanted(context, height - top, width - left)):
            raise two_readings(
                f"a board whose first {what} holds labels",
                f"--size {width - left}x{height - top}",
                f"one whose first {what} holds clues",
                f"--from {table.format}",
            )
        context.notes.append(
            f"the first {what} was read as labels. If it holds clues, use --from {table.format}."
        )
        return table.without(top, left)
    return table


# An answer right below its puzzle


def _without_copy(context: Context, table: Table) -> Table:
    """Some solvers print the puzzle and then its answer, with nothing between them."""
    half = len(table.cells) // 2
    upper, lower = table.cells[:half], table.cells[half:]
    if half < 3 or len(lower) != half or not {*'|H"$│║'} & set().union(*lower):
        return table
    clues, copied = (
        {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row) if s in CLUES}
        for rows in (upper, lower)
    )
    if clues.keys() != copied.keys() or not BRIDGES.isdisjoint(set().union(*upper) - {"-"}):
        return table
    if clues != copied:
        row, column = min(cell for cell in clues if clues[cell] != copied[cell])
        raise table.error(
            "this clue differs from the one in the puzzle above.", (half + row, column)
        )
    context.notes.append("the upper rows were read as the puzzle, and the lower as its answer.")
    return table.without(top=half)


# Every cell in one run


def is_run(cells: Sequence[Sized], shortest: int = _SHORTEST_RUN) -> bool:
    """Whether a table is one row that could be all the cells of a square."""
    count = len(cells[0])
    return len(cells) == 1 and count >= shortest and isqrt(count) ** 2 == count


def _unrolled(context: Context, table: Table) -> Table:
    """A table of one row or one column, cut into rows where a size or a square number says so."""
    cells = table.cells
    if len(cells) > 1 and any(len(row) != 1 for row in cells):
        return table
    run = cells[0] if len(cells) == 1 else [row[0] for row in cells]
    if not context.size and len(run) > _SHORTEST_RUN and all(map(is_number, run[:2])):
        sides = [int(side) for side in run[:2]]
        if sides[0] * sides[1] == len(run) - 2:  # the size comes first
            context.size = sides
            return _unrolled(context, table.without(left=2) if cells[0][1:] else table.without(2))
    width = _width_of_run(context, len(run))
    if not width and is_run(cells, 9 if table.format == "matrix" else _SHORTEST_RUN):
        if not BRIDGES.difference("-").isdisjoint(run):
            return table
        width = isqrt(len(run))
        if table.is_ours:
            one_row = "a board of one row", f"--from {table.format}"
            raise two_readings("a square board on one line", f"--size {width}x{width}", *one_row)
        context.note_once(f"the {len(run)} cells of one line were read as a square board.")
    if not width and table.format == "matrix" and len(run) > 8 and WATER.intersection(run):
        raise PuzzleError(f"these {len(run)} cells make no square. Use --size WIDTHxHEIGHT.")
    if not width:
        return table
    return replace(
        table,
        cells=[run[start : start + width] for start in range(0, len(run), width)],
        locate=lambda row, column: table.locate(*divmod(row * width + column, len(cells[0]))),
    )


def _width_of_run(context: Context, count: int) -> int:
    """The width that a stated size gives so many cells, or 0."""
    named = context.settings.get("width", 0), context.settings.get("height", 0)
    for width, height in (context.options.size or (0, 0), named):
        if width * height == count:
            return width
    sides = context.size * 2 if len(context.size) == 1 else context.size[:2]
    if len(sides) < 2 or sides[0] * sides[1] != count or 1 in sides:
        return 0
    a, b = sides
    if a != b:
        raise two_readings(f"{a} wide", f"--size {a}x{b}", f"{b} wide", f"--size {b}x{a}")
    return a


def _check_size(context: Context, table: Table) -> None:
    height, width = table.shape()
    if len(context.size) > 1:
        check_size(*context.size[:2])
    count = sum(cell in CLUES for row in table.cells for cell in row)
    if fits(context.size, height, width) or context.size == [count] or context.wide:
        if table.format == "has" and count not in context.size:
            context.notes.append(f"the header does not count the {count} islands that there are.")
        return
    said = f"the header says {' '.join(map(str, context.size))!r}"
    message = f"{said}, but the board is {width} wide and {height} high."
    if context.named != "has":
        way_out = ", or use --from has to go by the rows" * (len(context.size) == 3)
        raise PuzzleError(f"{message} Mend the header or the rows{way_out}.")
    context.notes.append(f"{message} The rows were taken.")
