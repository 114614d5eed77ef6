"""A list of islands read as a board: which coordinate is the row, and where counting starts."""

import re
from collections.abc import Sequence

from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.labels import counts
from bridges_sat.formats.signs import HIGHEST_CLUE, is_number
from bridges_sat.formats.table import Cells, Island, Table, check_count
from bridges_sat.model.errors import PuzzleError

_COLUMN = r"(?:col(?:umn)?s?|x)"
_ROW = r"(?:rows?|lines?|y)"


def order_in(context: Context) -> str:
    """What a comment such as `# row, column, clue`, or the suffix `.xy`, puts first."""
    text = "\n".join(context.remarks).lower()
    if re.search(rf"\b{_ROW}[ ,;|]+{_COLUMN}[ ,;|)]+\w", text):
        return "row"
    is_xy = re.search(rf"\b{_COLUMN}[ ,;|]+{_ROW}[ ,;|)]+\w|[(.]xy\b(?!\.)", text)
    return "column" if is_xy or context.source.lower().endswith(".xy") else ""


def read(context: Context, table: Table, *, named: bool = False) -> Found:
    """Each row is two coordinates and a clue. If they are `named`, the row is the first."""
    islands = _islands(context, table, named)
    height, width = _stated_size(context, table.cells)
    order = "row" if named else _order(context, islands, height, width)
    if order == "column":
        islands = [(b, a, clue) for a, b, clue in islands]
    last_row, last_column = (max(island[axis] or 0 for island in islands) for axis in (0, 1))
    if (
        context.size
        and "height" not in context.settings
        and (last_row > height or last_column > width)
    ):
        height, width = width, height  # a header does not say which side it gives first
    has_zero = any("0" in row[:2] for row in table.cells)
    first = 0 if has_zero or (named and last_row < height and last_column < width) else 1
    if first and last_row != height and last_column != width:
        context.note_once("no coordinate is 0, so they were counted from 1.")
    height, width = height or last_row + 1 - first, width or last_column + 1 - first
    islands = [(row - first, column - first, clue) for row, column, clue in islands]
    return context.found("islands", context.puzzle(height, width, islands))


def _islands(context: Context, table: Table, named: bool) -> list[Island]:
    rows = table.cells
    for number, row in enumerate(rows):
        if len(row) != 3:
            message = f"island {number + 1} of this list has {len(row)} numbers."
            raise table.error(f"{message} Give it two coordinates and a clue.", (number, 0))
        for at, cell in enumerate(row):
            is_good = is_number(cell) and (at < 2 or named or int(cell) <= HIGHEST_CLUE)
            if not is_good and (at, cell) != (2, "?"):
                what = "clue" if at == 2 else "coordinate"
                message = f"island {number + 1} of this list has {cell[:20]!r} for a {what}."
                raise table.error(f"{message} Give it two coordinates and a clue.", (number, at))
    islands = [(int(a), int(b), None if n == "?" else int(n)) for a, b, n in rows if n != "0"]
    check_count(len(islands))
    if not islands:
        raise PuzzleError("this list has no islands.")
    if len(islands) < len(rows):
        if not named and len(rows) != len({r[0] for r in rows}) * len({r[1] for r in rows}):
            number = next(number for number, row in enumerate(rows) if row[2] == "0")
            message = "this island has the clue 0. Put the clue last, or name the three numbers."
            raise table.error(message, (number, 2))
        context.note_once("the entries of the list with 0 for a clue were read as water.")
    return islands


def _stated_size(context: Context, cells: Cells) -> tuple[int, int]:
    """The height and the width, or 0 for a side that the text does not give."""
    settings, header = context.settings, list(context.size)
    said = [] if settings or header else context.commented_size()
    if said and all(a <= b for a, b in zip(sorted(extent(cells)), sorted(said), strict=True)):
        context.size = said
        return said[1], said[0]
    if "height" in settings or not header:
        side = settings.get("size", 0)
        return settings.get("height", side), settings.get("width", side)
    if len(cells) in (header[0], header[-1]):  # a count
        header.pop(-1 if header[-1] == len(cells) else 0)
    elif len(header) == 1 and header[0] < max(extent(cells)):
        raise PuzzleError(f"the header says {header[0]}, but {len(cells)} islands are listed.")
    return (header[:2][-1], header[0]) if header else (0, 0)


def extent(cells: Cells) -> tuple[int, int]:
    """The highest first coordinate, and the highest second."""
    return max(int(row[0]) for row in cells), max(int(row[1]) for row in cells)


def _order(context: Context, islands: Sequence[Island], height: int, width: int) -> str:
    """By a comment, by a size that fits one way only, or so that the list is in reading order."""
    context.order = order_in(context) or context.order
    if context.order:
        return context.order
    firsts, seconds = [island[0] for island in islands], [island[1] for island in islands]
    order = "row" if firsts == sorted(firsts) else "column"
    beyond = 0 in firsts or 0 in seconds
    a, b = max(firsts) + beyond, max(seconds) + beyond
    if (a <= height and b <= width) != (a <= width and b <= height):
        order = "row" if a <= height and b <= width else "column"
    other = "column" if order == "row" else "row"
    context.note_once(
        f"this was read as a list of islands, each with its {order} first and then its {other}. "
        f"To swap them, put '# {other}, {order}, clue' above it."
    )
    return order


def without_ids(table: Table) -> Table:
    """Of four numbers a row, drop a first or last that counts the rows, or a last that is all 0."""
    cells = table.cells
    if len(cells) < 2 or any(len(row) != 4 for row in cells):
        return table
    if counts([row[0] for row in cells], 2):
        return table.without(left=1)
    if counts([row[3] for row in cells], 2) or all(row[3] == "0" for row in cells):
        return table.without(right=3)
    return table


def are_apart(cells: Cells) -> bool:
    """Whether no two of these islands stand on one cell."""
    return len({tuple(row[:2]) for row in cells}) == len(cells)
