"""A board whose cells are set apart, as in a spreadsheet or a nested list."""

from collections.abc import Sequence
from itertools import pairwise

from bridges_sat.formats.text import coded, typed
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.signs import BRIDGES, CLUES, OTHER_DOWN, WATER, value
from bridges_sat.formats.text.soundness import Islands
from bridges_sat.formats.text.table import MAX_TEXT_SIDE, Row, Table
from bridges_sat.formats.text.water import water_sign
from bridges_sat.support.patterns import pattern

DELIMITED = {sign: pattern(f"(?:^|(?<=[{sign}]))[^{sign}]*", f"2{sign}0") for sign in ",;\t|"}
_EMPTY = WATER | {"", "None", "null", "nil", "Nothing"}
_ADVICE = "Write a number for a clue, ? for an unknown one, and 0 or nothing for water."


def delimiter_of(text: str) -> str:
    # Tabs round a whole row are an indent, and round one cell are empty cells.
    inner = (text.strip() if len(text.strip()) > 2 else text.strip(" ")).rstrip(";,")[:1000]
    return next((sign for sign in ";,\t" if sign in inner or text.startswith(sign * 2)), "")


def split(text: str) -> list[str]:
    """The cells of a row in any spelling. A last delimiter is idle, unless cells are empty."""
    delimiter = delimiter_of(text)
    if delimiter:
        cells = [value(cell) for cell in text.rstrip(" ").split(delimiter, MAX_TEXT_SIDE)]
        cells[-1] = value(cells[-1].rstrip(";"))
        return cells[:-1] if not cells[-1] and all(cells[:-1]) else cells
    words = text.rstrip(";, ").split(None, MAX_TEXT_SIDE)
    return words if len(words) != 1 else list(words[0])


def islands_among(cells: Sequence[Sequence[str]]) -> Islands:
    """For weighing a reading: whatever is no clue is taken for water."""
    return [
        (r, c, CLUES[s]) for r, row in enumerate(cells) for c, s in enumerate(row) if s in CLUES
    ]


def read_rows(context: Context, rows: list[Row]) -> Entry:
    """Rows in any spelling."""
    delimiter = delimiter_of(rows[0][2])
    if delimiter:
        table = Table(rows, [split(text) for _, _, text in rows], DELIMITED[delimiter])
        return read_table(context, table, "csv")
    return typed.read_rows(context, [(line, at, text.rstrip(";, ")) for line, at, text in rows])


def read_table(context: Context, table: Table, format: str) -> Entry:
    signs: set[str] = set().union(*table.cells)
    if entry := coded.read(context, table.cells, signs):
        return entry
    water = signs & _EMPTY
    if not water and not signs <= CLUES.keys():
        water = {water_sign(context, table.cells) or "."}
    drawn = (signs - water) & {*BRIDGES, *OTHER_DOWN}
    if drawn == {"-"} and not ((context.as_answer or signs & water) and _dashes_join(table.cells)):
        drawn = set()
    if drawn or ("E" in signs and context.as_answer):
        table.cells = [["0" if sign in water else sign for sign in row] for row in table.cells]
        return typed.read_table(context, table, signs - water | {"0"}, dashes_are_bridges=True)
    shape = table.shape("0")
    return context.entry(format, context.puzzle(*shape, table.islands(water | {"-"}, _ADVICE)))


def _dashes_join(cells: Sequence[Sequence[str]]) -> bool:
    """Whether every run of `-` has an island at each end."""
    pairs = (pair for row in cells for pair in pairwise(["", *row, ""]) if "-" in pair)
    return all(sign == "-" or sign in CLUES for pair in pairs for sign in pair)


def has_labels(cells: list[list[str]]) -> bool:
    """`A,B,C` over the columns; or an empty corner, with numbers along the top and the side."""
    if len(cells) < 2 or len(cells[0]) < 3:
        return False
    top, side = cells[0], [row[0] for row in cells[1:]]
    letters = [chr(ord("A") + i) for i in range(min(len(top), 26))]
    if top[0]:
        return top[:26] == letters
    return (top[1:27] == letters[: len(top) - 1] or _counts(top[1:])) and _counts(side)


def may_be_headings(cells: list[list[str]]) -> bool:
    """Numbers from 0 or 1 along the top, perhaps after an empty corner."""
    top = cells[0] if cells[0][0] else cells[0][1:]
    counted = [str(i) for i in range(len(top) + 1)]
    return len(cells) > 1 and len(top) > 1 and top in (counted[:-1], counted[1:])


def _counts(labels: list[str]) -> bool:
    first = 0 if labels[0] == "0" else 1
    in_order = labels == [str(first + i) for i in range(len(labels))]
    return in_order and (first == 0 or len(labels) > 2)
