"""A spaced grid with column numbers on top and row numbers at the side, as our reports show it.

   1  2  3
1  2  .  2
2  .  .  .
3  2  .  2
"""

from __future__ import annotations

import re

from bridges_sat.errors import PuzzleError
from bridges_sat.formats import grid, headed
from bridges_sat.formats.blocks import peek_block, take
from bridges_sat.formats.detect import HEADER
from bridges_sat.formats.entry import Context, Entry
from bridges_sat.formats.layout import signs_in
from bridges_sat.formats.lines import Lines
from bridges_sat.formats.signs import WATER, plain
from bridges_sat.formats.table import MAX_TEXT_SIDE, Row

_DISPLAY_ONLY = r"[\[\]*:]|[-=~%─═┅┉x]{2}|x[|H!$│║┇┋]"


def read(context: Context) -> Entry:
    """The first line counts from 0 or 1, but may yet be a header or a row."""
    top = plain(context.lines.peek() or "").partition(" #")[0].strip()
    columns = top.split()
    first, boards = int(columns[0]), columns.count(columns[0])
    rows, end = _peek_rows(context.lines, first)
    body = [_unnumbered(row) for row in rows if row[2].split(None, 1)[0].isdecimal()]
    signs = signs_in(body)
    widths = [len(text.split(None, MAX_TEXT_SIDE)) for _, _, text in body]
    marked = any(re.search(_DISPLAY_ONLY, text) for _, _, text in body)
    # Without a sign for water, only our own margin tells this from a grid with spaces for water.
    is_ours = bool(rows) and rows[0][2].find(columns[0]) + 2 < _indent(context.lines)
    if not (
        (is_ours or signs & WATER)
        and _counts(columns[: len(columns) // boards], first)
        and _counts(_numbers(rows), first)
        and (len(columns) in widths or (len(columns) > 1 and (marked or boards > 1)))
    ):
        return headed.read(context) if re.fullmatch(HEADER, top) else grid.read(context)
    take(context, [], end)
    if marked or boards > 1 or len(body) < len(rows):
        raise PuzzleError(
            "this is a numbered board from a report, with signs that are only for display. Give "
            "the puzzle itself, or a grid as `solve` and `convert` write it."
        )
    context.notes.append(
        "the numbers on top and at the side were read as labels, not as cells. If they are "
        "clues, use --from grid."
    )
    if signs & WATER and len(columns) > 1:
        return grid.read_rows(context, body)
    return context.entry("grid", headed.board(context, body))


def _peek_rows(lines: Lines, first: int) -> tuple[list[Row], int]:
    """Where islands touch, a report has a line between every two rows, which may be blank."""
    rows, end = peek_block(lines, 1)
    count = len(_numbers(rows))
    while rows and count < MAX_TEXT_SIDE and not (lines.peek(end) or "").strip():
        if not (lines.peek(end + 1) or "").lstrip().startswith(f"{first + count} "):
            break
        if rows[-1][0] - rows[0][0] != 2 * (count - 1):
            break
        more, end = peek_block(lines, end + 1)
        count += len(_numbers(more))
        rows += more
    return rows, end


def _numbers(rows: list[Row]) -> list[str]:
    return [word for _, _, text in rows if (word := text.split(None, 1)[0]).isdecimal()]


def _indent(lines: Lines) -> int:
    line = plain(lines.peek() or "")
    return len(line) - len(line.lstrip())


def _counts(labels: list[str], first: int) -> bool:
    return labels == [str(first + i) for i in range(len(labels))]


def _unnumbered(row: Row) -> Row:
    line, _, text = row
    cells = text.lstrip().lstrip("0123456789").lstrip()
    return line, len(text) - len(cells), cells
