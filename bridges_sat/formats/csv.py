"""`csv`: a spreadsheet's cells, between commas, semicolons or tabs. Water is 0 or empty."""

from functools import lru_cache

from bridges_sat.errors import PuzzleError
from bridges_sat.formats.format import Format
from bridges_sat.puzzle import MAX_SIDE, Puzzle
from bridges_sat.support.patterns import pattern
from bridges_sat.text.blocks import mind_gap
from bridges_sat.text.entry import Context, Entry
from bridges_sat.text.looks import FENCES, Opening, has_clue_cells, is_comment, is_row, is_worded
from bridges_sat.text.one_line import stands_alone
from bridges_sat.text.signs import CLUE_SIGNS, WATER, check_clues, plain, token_rows
from bridges_sat.text.table import MAX_TEXT_SIDE, Row, Table, too_large

_HINT = pattern(r'\s*"?sep=([,;\t|])', "sep=;")  # Excel's
_NUMBER = pattern(r"([0-9]+)(?:[.,]0+)?(?:[Ee]\+?0+)?", "2.0", "2.00E+00")
_CLUE = pattern(r"[1-9?]|1[0-6]", "12")
_CELLS = {sign: pattern(f"(?:^|(?<=[{sign}]))[^{sign}]*", f"2{sign}0") for sign in ",;\t|"}
_WATER = WATER | {"-"}
_ADVICE = "Write a number for a clue, ? for an unknown one, and 0 or nothing for water."


def _recognise(opening: Opening) -> bool:
    text = opening.bare
    if text.removeprefix('"').startswith("sep=") or has_clue_cells(text):
        return not is_worded(opening.text)
    return ("," in text or ";" in text or _has_tabbed_cells(opening.line)) and is_row(opening)


def _has_tabbed_cells(line: str) -> bool:
    """Tabs between cells, as against a tab before or after a row."""
    cells = [cell.strip(' "') for cell in line[:10_000].split("\t")]
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and len(cells) > 1:
        return _CLUE.fullmatch(filled[0]) is not None
    return len(filled) > 1 and " " not in filled[0]


def read(context: Context) -> Entry:
    rows, delimiter = _take_rows(context)
    cells = [_cells(row, delimiter) for row in rows]
    left = 0
    labelled = _has_labels(cells)
    if labelled:
        left = 0 if cells[0][0] else 1
        what = "row and column were" if left else "row was"
        context.notes.append(f"the first {what} read as labels, not as cells.")
        rows, cells = rows[1:], [row[left:] for row in cells[1:]]
    if any(not _WATER.isdisjoint(row) for row in cells):
        rows, cells, margin = _without_margins(rows, cells)
        left += margin
        if margin:
            context.notes.append("the empty columns on the left were read as a margin.")
    else:
        cells = _evened(context, cells)
    if not rows:
        raise PuzzleError("this table has no rows.")
    table = Table([_from_cell(row, delimiter, left) for row in rows], cells, _CELLS[delimiter])
    puzzle = context.puzzle(*table.shape("0"), table.islands(_WATER | {""}, _ADVICE))
    if not labelled and _may_be_headings(cells):
        context.notes.append(
            "the first row counts the columns, but was read as clues. If it holds headings, "
            "remove it; in pandas, write with header=False, index=False."
        )
    mind_gap(context, rows, puzzle.width)
    return context.entry("csv", puzzle)


def _take_rows(context: Context) -> tuple[list[Row], str]:
    lines = context.lines
    first = plain(lines.peek() or "")
    if named := _HINT.match(first):
        delimiter = named[1]
        lines.drop()
    else:
        delimiter = next((sign for sign in ";," if sign in first), "\t" if "\t" in first else ",")
    rows: list[Row] = []
    if delimiter == "\t":
        above = range(lines.number - min(context.empty_rows_above, MAX_SIDE), lines.number)
        rows = [(number, 0, "\t" * first.count("\t")) for number in above]
    start = lines.number
    while (line := lines.peek()) is not None:
        line = plain(line)
        text = line.strip()
        ends = not line.strip(" ") or text.startswith(FENCES) or is_worded(text.lstrip('"'))
        ends = ends or stands_alone(text)
        if (ends or (not text and delimiter != "\t")) and lines.number > start:
            break
        if not is_comment(text, rows[-1][2] if rows else lines.peek(1) or ""):
            rows.append((lines.number, 0, line))
        lines.drop()
        if len(rows) >= MAX_TEXT_SIDE:
            raise lines.give_up(too_large("high", start))
    return rows, delimiter


def _cells(row: Row, delimiter: str) -> list[str]:
    line, _, text = row
    cells = text.split(delimiter, MAX_TEXT_SIDE)
    if len(cells) > MAX_SIDE + 1 and any(cells[MAX_SIDE + 1 :]):
        raise too_large("wide", line)
    return list(map(_value, cells[: MAX_SIDE + 1]))


@lru_cache(1024)
def _value(cell: str) -> str:
    """A cell without its quotes, and `2.0` as `2`."""
    cell = cell.strip().strip("\"'").strip()
    number = _NUMBER.fullmatch(cell)
    return number[1] if number else cell


def _has_labels(cells: list[list[str]]) -> bool:
    """`A,B,C` over the columns; or an empty corner, with numbers along the top and the side."""
    if len(cells) < 2 or len(cells[0]) < 3:
        return False
    top, side = cells[0], [row[0] for row in cells[1:]]
    letters = [chr(ord("A") + i) for i in range(min(len(top), 26))]
    if top[0]:
        return top[:26] == letters
    return (top[1:27] == letters[: len(top) - 1] or _counts(top[1:])) and _counts(side)


def _may_be_headings(cells: list[list[str]]) -> bool:
    """Numbers from 0 or 1 along the top, perhaps after an empty corner."""
    top = cells[0] if cells[0][0] else cells[0][1:]
    counted = [str(i) for i in range(len(top) + 1)]
    return len(cells) > 1 and len(top) > 1 and top in (counted[:-1], counted[1:])


def _counts(labels: list[str]) -> bool:
    first = 0 if labels[0] == "0" else 1
    in_order = labels == [str(first + i) for i in range(len(labels))]
    return in_order and (first == 0 or len(labels) > 2)


def _evened(context: Context, cells: list[list[str]]) -> list[list[str]]:
    """Where water is empty, some programs leave it out at the end of a row, and others add some."""
    width = max(map(len, cells), default=0)
    if any(len(row) < width for row in cells):
        context.notes.append("the rows differ in length, and the short ones were ended with water.")
        return [row + [""] * (width - len(row)) for row in cells]
    if width and not all(any(row[i] for row in cells) and any(cells[i]) for i in (0, -1)):
        context.note_once("the empty rows or columns at the edge were read as water.")
    return cells


def _without_margins(
    rows: list[Row], cells: list[list[str]]
) -> tuple[list[Row], list[list[str]], int]:
    """Where water is written out, the empty cells all round are not part of the board."""
    filled = [i for i, row in enumerate(cells) if any(row)]
    rows, cells = rows[filled[0] : filled[-1] + 1], cells[filled[0] : filled[-1] + 1]
    for row, content in zip(rows, cells, strict=True):
        if not any(content):
            raise PuzzleError(
                "this empty row may be water or the gap between two puzzles. Fill it with 0, or "
                "make it a blank line.",
                row[0],
                1,
            )
    left = min(next(i for i, cell in enumerate(row) if cell) for row in cells)
    right = max(next(i for i in range(len(row), 0, -1) if row[i - 1]) for row in cells)
    return rows, [row[left:right] for row in cells], left


def _from_cell(row: Row, delimiter: str, cell: int) -> Row:
    line, _, text = row
    rest = text.split(delimiter, cell)[-1]
    return line, len(text) - len(rest), rest


def write(puzzle: Puzzle) -> str:
    rows = token_rows(puzzle, "csv", "0")
    if puzzle.width == 1:  # with no comma in the file, 10 would read back as two cells
        check_clues(puzzle, "csv", 16)
        rows = [[cell if len(cell) == 1 else CLUE_SIGNS[int(cell)]] for (cell,) in rows]
    return "".join(",".join(row) + "\n" for row in rows)


FORMATS = [Format(
    "csv", "CSV", (".csv",), ".csv", recognise=_recognise, read=read, write=write,
)]  # fmt: skip
