"""A table read as a board: which signs are water, which are clues, and which are bridges."""

import re
from collections.abc import Set
from dataclasses import replace

from bridges_sat.formats.answers import read_marks
from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.signs import BRIDGES, CLUES, CROSS, HIGHEST_CLUE, MARKS, OTHER_DOWN, WATER
from bridges_sat.formats.table import SPACED_CHARACTERS, Table
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.grid import Mark, between, touching, wide_between
from bridges_sat.model.puzzle import place

_ADVICE = "Write 1-9 or A-G for a clue, '?' for an unknown one and '.' for water."
_COUNTS = ("one bridge", "two bridges", "three bridges", "four bridges")


def read(context: Context, table: Table) -> Found:
    signs: set[str] = set().union(*table.cells)
    water = _water(context, table, signs)
    marks = _marks(context, signs - water, water)
    _refuse_strays(table, signs - water - marks.keys())
    height, width = table.shape("0" if "0" in signs else ".", wide=context.wide)
    islands = table.islands(water | marks.keys(), _ADVICE)
    if context.wide:
        _check_wide(table, [island[:2] for island in islands])
        height, width = (height + 1) // 2, (width + 1) // 2
        islands = [(row // 2, column // 2, clue) for row, column, clue in islands]
    puzzle = context.puzzle(height, width, islands)
    if not marks:
        return context.found(table.format, puzzle)
    drawn = {
        (row, column): marks[sign]
        for row, cells in enumerate(table.cells)
        for column, sign in enumerate(cells)
        if sign in marks
    }
    if not context.wide and (lane := touching(puzzle)):
        context.notes.append(
            f"the islands at {place(lane[0])} and {place(lane[1])} touch, so this grid can't show "
            "a bridge between them. A grid under '# wide' can."
        )
    answer = read_marks(puzzle, drawn, wide_between if context.wide else between, table.error)
    return context.found(table.format, puzzle, answer)


def _water(context: Context, table: Table, signs: Set[str]) -> Set[str]:
    """The usual signs for water. On a board that has none, the one sign that is not a clue."""
    if table.separator == SPACED_CHARACTERS:
        what = (
            "spaces and blank lines"
            if not all("".join(r).strip() for r in table.cells)
            else "spaces"
        )
        context.notes.append(f"{what} were read as water. Write '.' for water to be sure.")
    if water := signs & {*WATER, "", " "}:
        return water
    others = {sign for sign in signs if sign not in CLUES and not sign.isdigit()}
    if len(others) != 1 or context.wide:
        return set()
    (sign,) = others
    if sign in BRIDGES and MARKS[sign][0]:
        return set()
    if sign in MARKS and _only_between_islands(table, sign):
        if context.options.as_answer or context.as_written or sign not in "-x":
            return set()
        context.notes.append(f"{sign!r} was read as water, not as part of an answer.")
    elif sign not in MARKS and (
        sum(row.count(sign) for row in table.cells) < 2 or (len(sign) > 1 and sign != "-1")
    ):
        return set()  # a slip, and no water
    return others


def _only_between_islands(table: Table, sign: str) -> bool:
    return not any(sign in (row[0], row[-1]) for row in table.cells if row)


def _marks(context: Context, signs: Set[str], water: Set[str]) -> dict[str, Mark]:
    """The signs for bridges and crosses. The rules decide those that people use in two ways."""
    marks = {sign: MARKS[sign] for sign in signs if sign in MARKS}
    other = {sign: (True, OTHER_DOWN[sign]) for sign in signs if sign in OTHER_DOWN}
    is_drawing = context.options.as_answer or not signs.isdisjoint([*BRIDGES, *other])
    if not (is_drawing or context.wide or context.as_written):
        return {sign: CROSS for sign in marks if sign == "×"}
    most = context.rules().max_bridges
    has_double = (True, 2) in marks.values()  # two signs on one board never mean the same
    if "#" in other and (most > 2 or has_double):
        other["#"] = (True, 3)
    if "$" in marks and most < 4 and not (has_double or context.as_written):
        other["$"] = (True, 2)
    if "E" in signs and most < 4 and (signs & {"#", '"'} or water & {"0", " "}):
        other["E"] = (False, 3)
    for sign, (down, count) in sorted(other.items()):
        context.note_once(
            f"{sign!r} was read as {_COUNTS[count - 1]} {'down' if down else 'across'}, by the "
            f"rules in force. For another number, write {'| H ! $' if down else '- = ~ %'} for 1 "
            "to 4, under '# rules: max-bridges=4'."
        )
    return marks | other


def _refuse_strays(table: Table, signs: Set[str]) -> None:
    """Signs that deserve a better message than "not a clue or water"."""
    takes_any_clue = table.is_ours or table.format in ("has", "janko")
    for sign in sorted(signs, key=lambda sign: (sign != ">", sign)):
        if sign in ("/", "\\"):
            message = "a bridge can't run diagonally. Draw it across or down."
        elif set(sign) == {">"} and all(row[:1] and row[0][:1] == ">" for row in table.cells):
            message = "these rows are quoted, as in a mail. Remove the '>' before each."
        elif sign in (";", "<", ">", "@"):
            message = (
                f"{sign!r} is not a clue or water. If this was copied from Tatham's Bridges, give "
                "its game ID, or write A-G for :;<=>?@."
            )
        elif (CLUES.get(sign) or 0) > HIGHEST_CLUE and not takes_any_clue:
            message = f"{sign} is too high for a clue. For bridges, write - = across and | H down."
        elif table.separator == " " and re.search(r"[._·].|.[._·]", sign):
            message = (
                "this row has spaces between some cells only. Write '.' for water, and put spaces "
                "between every two cells or none. Put boards one below the other."
            )
            row = next((row for row, cells in enumerate(table.cells) if len(cells) > 1), 0)
            raise table.error(message, (row, 1))
        else:
            continue
        row = next(row for row, cells in enumerate(table.cells) if sign in cells)
        raise table.error(message, (row, table.cells[row].index(sign)))


def _check_wide(table: Table, islands: list[tuple[int, int]]) -> None:
    for row, column in islands:
        if row % 2 or column % 2:
            message = "a wide grid has its islands in rows and columns 1, 3, 5 and so on."
            raise table.error(f"{message} Move this one, or remove '# wide'.", (row, column))
    if not (len(table.cells) % 2 and len(table.cells[0]) % 2):
        raise PuzzleError("a wide grid has an odd number of rows and columns. Add water.")


def without_margins(context: Context, table: Table) -> Table:
    """A spreadsheet's empty cells. They are a margin where water is written out, and else water."""
    cells = table.cells
    signs: set[str] = set().union(*cells)
    if isinstance(cells[0], str) or "" not in signs:
        return table
    if signs.isdisjoint(WATER) and ("-" not in signs or signs & BRIDGES != {"-"}):
        width = max(map(len, cells))
        if any(len(row) < width for row in cells):
            context.notes.append("the rows differ in length; the short ones were ended with water.")
        return replace(table, cells=[[*row, *[""] * (width - len(row))] for row in cells])
    filled = [number for number, row in enumerate(cells) if any(row)]
    if gap := set(range(filled[0], filled[-1])).difference(filled):
        raise table.error(
            "this empty row may be water or the gap between two puzzles. Fill it with 0, or make "
            "it a blank line.",
            (min(gap), 0),
        )
    used = {column for row in cells for column, cell in enumerate(row) if cell}
    if min(used):
        context.notes.append("the empty columns on the left were read as a margin.")
    table = replace(table, cells=cells[: filled[-1] + 1])
    table = table.without(filled[0], min(used), max(used) + 1)
    for number, row in enumerate(table.cells):
        if "" in row:
            context.note_once(
                f"an empty cell was read as water, at {place((number, row.index('')))}."
            )
            break
    return table
