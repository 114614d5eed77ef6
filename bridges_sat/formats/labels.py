"""Rows and columns that are no part of the board: labels, and a copy of it above its answer."""

from collections.abc import Sequence

from bridges_sat.formats.context import Context
from bridges_sat.formats.signs import BRIDGES, CLUES, is_number
from bridges_sat.formats.sizes import is_wanted, two_readings
from bridges_sat.formats.table import CHARACTERS, SPACED_CHARACTERS, Table

_FEWEST_LABELS = 5


def counts(labels: Sequence[str], fewest: int = _FEWEST_LABELS) -> bool:
    """Whether cells count from 0, 1 or A. A ruler of single digits starts again after 9."""
    if len(labels) < fewest or labels[0] not in ("0", "1", "A", "a"):
        return False
    if labels[0].isalpha():
        return all(cell == chr(ord(labels[0]) + i) for i, cell in enumerate(labels[:26]))
    return all(cell in (str(i), str(i % 10)) for i, cell in enumerate(labels, int(labels[0])))


def without_labels(context: Context, table: Table) -> Table:
    cells = table.cells
    if len(cells) < 2 or table.separator == SPACED_CHARACTERS or not all(cells):
        return table
    side = [row[0] for row in cells]
    has_corner = cells[0][0] == "" or (not is_number(cells[0][0]) and len(cells[0][0]) > 1)
    fewest = 2 if has_corner else _FEWEST_LABELS
    if counts(cells[0][1:], fewest) and counts(side[1:], fewest) and not table.is_ours:
        context.notes.append("the first row and column were read as labels, not as cells.")
        return table.without(top=1, left=1)
    for what, labels, top, left in (("row", cells[0], 1, 0), ("column", side, 0, 1)):
        is_lettered = labels[0].isalpha() and table.separator != CHARACTERS and top
        if not counts(labels, 3 if is_lettered else _FEWEST_LABELS) or len(cells[-1]) <= left:
            if top and counts(labels, 3) and table.separator == ",":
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


def without_copy(context: Context, table: Table) -> Table:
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
