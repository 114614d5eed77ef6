"""`has`: the header `WIDTH HEIGHT ISLANDS`, then rows of numbers with 0 for water.

A header whose three numbers are all right names the format, even above rows that are three wide.
Under `--from has` the count may be wrong. Any other header is left to `rows`.
"""

import re

from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.signs import CLUES, number_rows
from bridges_sat.model.puzzle import MAX_ISLANDS, MAX_SIDE, Puzzle, unchecked

HEADER = re.compile(r"([1-9][0-9]{0,3})\s+([1-9][0-9]{0,3})\s+([1-9][0-9]{0,5})")


def read(context: Context) -> Found | None:
    header = HEADER.fullmatch(context.line().strip())
    if not header or context.named not in (None, "has") or context.wide:
        return None
    width, height, count = map(int, header.groups())
    if max(width, height) > MAX_SIDE or count > MAX_ISLANDS:
        return None
    cells: list[str] = []
    for row in range(1, height + 1):
        cells += context.line(row).split(None, width)
        if len(cells) != row * width:
            return None
    found, is_named = len(cells) - cells.count("0"), context.named == "has"
    if (found != count and not is_named) or not CLUES.keys() >= set(cells) - {"0"}:
        return None
    if not 0 < found <= MAX_ISLANDS:
        return None
    below = context.line(1 + height).strip()
    is_next = HEADER.fullmatch(below) and (width != 3 or is_named or "  " in context.line(height))
    goes_on = len(below.split()) == width and not is_next
    if goes_on and re.match("[0-9?]", below):
        return None
    if found != count:
        context.notes.append(f"the header does not count the {found} islands that there are.")
    context.lines.drop(1 + height)
    islands = [(i // width, i % width, CLUES[cell]) for i, cell in enumerate(cells) if cell != "0"]
    return context.found("has", context.puzzle(height, width, islands, make=unchecked))


def write(puzzle: Puzzle) -> str:
    rows = [" ".join(f"{cell:>2}" for cell in row) for row in number_rows(puzzle, "has", "0")]
    return "\n".join([f"{puzzle.width} {puzzle.height} {len(puzzle.islands)}", *rows, ""])
