"""A spaced grid with column numbers on top and row numbers at the side, as our reports show it.

   1  2  3
1  2  .  2
2  .  .  .
3  2  .  2
"""

from bridges_sat.formats.text import headed, typed
from bridges_sat.formats.text.blocks import peek_block, take
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.lines import Lines
from bridges_sat.formats.text.looks import HEADER, Opening, counts_columns
from bridges_sat.formats.text.signs import WATER, plain
from bridges_sat.formats.text.spacing import signs_in
from bridges_sat.formats.text.table import MAX_TEXT_SIDE, Row
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

_DISPLAY_ONLY = pattern(r"[\[\]*:]|[-=~%─═┅┉x]{2}|x[|H!$│║┇┋]", "[3]", "2 === 2")


def read(context: Context) -> Entry:
    """Any grid. A first line of numbers may be labels, a header or a row."""
    opening = Opening(context.lines, plain(context.lines.peek() or ""))
    top = opening.bare
    if context.format or context.wide:
        return typed.read(context)
    unlabelled = headed.read if HEADER.fullmatch(top) else typed.read
    if not counts_columns(opening):
        return unlabelled(context)
    columns = top.split()
    first, boards = int(columns[0]), columns.count(columns[0])
    rows, end = _peek_rows(context.lines, first)
    body = [_unnumbered(row) for row in rows if row[2].split(None, 1)[0].isdecimal()]
    signs = signs_in(body)
    widths = [len(text.split(None, MAX_TEXT_SIDE)) for _, _, text in body]
    marked = any(_DISPLAY_ONLY.search(text) for _, _, text in body)
    # Without a sign for water, only our own margin tells this from a grid with spaces for water.
    is_ours = bool(rows) and rows[0][2].find(columns[0]) + 2 < _indent(context.lines)
    if not (
        (is_ours or signs & WATER)
        and _counts(columns[: len(columns) // boards], first)
        and _counts(_numbers(rows), first)
        and (len(columns) in widths or (len(columns) > 1 and (marked or boards > 1)))
    ):
        return unlabelled(context)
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
        return typed.read_rows(context, body)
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
    return list(filter(str.isdecimal, (text.split(None, 1)[0] for _, _, text in rows)))


def _indent(lines: Lines) -> int:
    line = plain(lines.peek() or "")
    return len(line) - len(line.lstrip())


def _counts(labels: list[str], first: int) -> bool:
    return labels == [str(first + i) for i in range(len(labels))]


def _unnumbered(row: Row) -> Row:
    line, _, text = row
    cells = text.lstrip().lstrip("0123456789").lstrip()
    return line, len(text) - len(cells), cells
