"""`has`: the header `WIDTH HEIGHT ISLANDS`, then rows of numbers with 0 for water."""

from __future__ import annotations

from bridges_sat.formats import headed
from bridges_sat.formats.entry import Context, Entry
from bridges_sat.formats.signs import token_rows
from bridges_sat.puzzle import Puzzle


def read(context: Context) -> Entry:
    return headed.read(context, 3)


def write(puzzle: Puzzle) -> str:
    rows = [" ".join(f"{cell:>2}" for cell in row) for row in token_rows(puzzle, "has", "0")]
    return "\n".join([f"{puzzle.width} {puzzle.height} {len(puzzle.islands)}", *rows, ""])
