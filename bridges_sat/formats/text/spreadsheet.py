"""A spreadsheet's rows, with the labels, margins and empty cells that it leaves round a board."""

from bridges_sat.formats.text import lined
from bridges_sat.formats.text.bands import block_faults
from bridges_sat.formats.text.blocks import mind_gap
from bridges_sat.formats.text.cells import DELIMITED, has_labels, may_be_headings, read_table
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.lines import Lines
from bridges_sat.formats.text.looks import (
    FENCES,
    is_comment,
    is_end_mark,
    is_worded,
    without_remark,
)
from bridges_sat.formats.text.one_line import stands_alone
from bridges_sat.formats.text.signs import BRIDGES, WATER, plain, value
from bridges_sat.formats.text.table import MAX_TEXT_SIDE, Row, Table, too_large
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import MAX_SIDE
from bridges_sat.support.patterns import pattern

_HINT = pattern(r'\s*"?sep=([,;\t|])', "sep=;")  # Excel's
_WATER = WATER | {"-"}


def named_delimiter(lines: Lines) -> str:
    """Takes any `sep=` line."""
    named = _HINT.match(plain(lines.peek() or ""))
    if named:
        lines.drop()
    return named[1] if named else ""


def read(context: Context, delimiter: str) -> Entry:
    rows, delimiter = _take_rows(context, delimiter)
    if not rows:
        raise PuzzleError("this table has no rows.")
    cells = [_cells(row, delimiter) for row in rows]
    if not context.format and _has_size(context, cells):
        context.notes.append(
            "the first row was read as the size. If it holds clues, use --from csv."
        )
        rows, cells = rows[1:], cells[1:]
    left = 0
    labelled = has_labels(cells)
    if labelled:
        left = 0 if cells[0][0] else 1
        what = "row and column were" if left else "row was"
        context.notes.append(f"the first {what} read as labels, not as cells.")
        rows, cells = rows[1:], [row[left:] for row in cells[1:]]
    if any(not _WATER.isdisjoint(row) for row in cells) and not _has_inner_gaps(cells):
        rows, cells, margin = _without_margins(rows, cells)
        left += margin
        if margin:
            context.notes.append("the empty columns on the left were read as a margin.")
    else:
        cells = _evened(context, cells)
    table = Table([_from_cell(row, delimiter, left) for row in rows], cells, DELIMITED[delimiter])
    if not labelled and may_be_headings(cells):
        context.notes.append(
            "the first row counts the columns, but was read as clues. If it holds headings, "
            "remove it; in pandas, write with header=False, index=False."
        )
    is_band = len(cells) < min(4, len(cells[0]) - 2) and block_faults(
        cells, context.rules_in_force()
    )
    mind_gap(context, rows, len(cells[0]), doubtful=bool(is_band))
    return lined.read_cells(context, cells) or read_table(context, table, "csv")


def _take_rows(context: Context, delimiter: str) -> tuple[list[Row], str]:
    lines = context.lines
    first = plain(lines.peek() or "")
    if not delimiter:
        inside = first.rstrip("; ") if "," in first and first.count(";") == 1 else first
        delimiter = next((sign for sign in ";,\t" if sign in inside), ",")
    rows: list[Row] = []
    if delimiter == "\t":
        above = range(lines.number - min(context.empty_rows_above, MAX_SIDE), lines.number)
        rows = [(number, 0, "\t" * first.count("\t")) for number in above]
    start = lines.number
    while (line := lines.peek()) is not None:
        line = without_remark(plain(line))
        text = line.strip()
        ends = not line.strip(" ") or text.startswith(FENCES) or is_worded(text.lstrip('"'))
        ends = (
            ends
            or stands_alone(text)
            or (bool(rows) and delimiter not in text and is_end_mark(text, rows[-1][2]))
        )
        if (ends or (not text and delimiter != "\t")) and lines.number > start:
            break
        if not is_comment(text, rows[-1][2] if rows else lines.peek(1) or ""):
            rows.append((lines.number, 0, line))
        lines.drop()
        if len(rows) >= MAX_TEXT_SIDE:
            raise lines.give_up(too_large("high", start))
    if rows and delimiter == "," and rows[-1][2].rstrip().endswith(";"):  # an end mark
        rows = [(number, 0, line.rstrip("; ")) for number, _, line in rows]
    return rows, delimiter


def _cells(row: Row, delimiter: str) -> list[str]:
    line, _, text = row
    cells = text.split(delimiter, MAX_TEXT_SIDE)
    if len(cells) > MAX_SIDE + 1 and any(cells[MAX_SIDE + 1 :]):
        raise too_large("wide", line)
    return list(map(value, cells[: MAX_SIDE + 1]))


def _has_size(context: Context, cells: list[list[str]]) -> bool:
    """A spreadsheet fills a header's row with empty cells."""
    given = [cell for cell in cells[0] if cell]
    if (
        len(cells) < 4
        or len(given) > 3
        or cells[0][: len(given)] != given
        or len(given) >= len(cells[1])
    ):
        return False
    if set(given[:2]) != {str(len(cells) - 1), str(len(cells[1]))}:
        return False
    rules = context.rules_in_force()
    return block_faults(cells[1:], rules) < block_faults(cells, rules)


def _has_inner_gaps(cells: list[list[str]]) -> bool:
    """Whether empty cells are the water, and any dashes are bridges."""
    signs = {cell for row in cells for cell in row}
    return "" in signs and WATER.isdisjoint(signs) and not signs.isdisjoint(BRIDGES - {"-"})


def _evened(context: Context, cells: list[list[str]]) -> list[list[str]]:
    """Where water is empty, some programs leave it out at the end of a row, and others add some."""
    width = max(map(len, cells), default=0)
    if (
        width > 2
        and len(cells[-1]) == 1
        and {len(row) for row in cells[:-1]} == {width}
        and len(cells[-1][0]) > 1
    ):
        raise PuzzleError("the last line is no row like those above. Remove it.")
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
