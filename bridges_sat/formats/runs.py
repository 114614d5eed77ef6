"""A board with every cell in one run, on one line or one a line."""

from collections.abc import Sequence, Sized
from dataclasses import replace
from math import isqrt

from bridges_sat.formats.context import Context
from bridges_sat.formats.signs import BRIDGES, WATER, is_number
from bridges_sat.formats.sizes import two_readings
from bridges_sat.formats.table import Table
from bridges_sat.model.errors import PuzzleError

_SHORTEST_RUN = 25


def is_run(cells: Sequence[Sized], shortest: int = _SHORTEST_RUN) -> bool:
    """Whether a table is one row that could be all the cells of a square."""
    count = len(cells[0])
    return len(cells) == 1 and count >= shortest and isqrt(count) ** 2 == count


def unrolled(context: Context, table: Table) -> Table:
    """A table of one row or one column, cut into rows where a size or a square number says so."""
    cells = table.cells
    if len(cells) > 1 and any(len(row) != 1 for row in cells):
        return table
    run = cells[0] if len(cells) == 1 else [row[0] for row in cells]
    if not context.size and len(run) > _SHORTEST_RUN and all(map(is_number, run[:2])):
        sides = [int(side) for side in run[:2]]
        if sides[0] * sides[1] == len(run) - 2:  # the size comes first
            context.size = sides
            return unrolled(context, table.without(left=2) if cells[0][1:] else table.without(2))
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
