"""Rows that are not simply one a line: all on one line, inside a frame, or between numbers."""

import re

from bridges_sat.formats import looks
from bridges_sat.formats.context import Context
from bridges_sat.formats.signs import value
from bridges_sat.formats.table import MAX_TEXT_SIDE, Row, Table, cut, has_water, too_large
from bridges_sat.model.errors import PuzzleError

FRAME = re.compile(r"[+┌╔][-─═]|[|│║]")


def take(context: Context) -> Table | None:
    """The table that starts at the next line, if it has one of these layouts."""
    first, below = (looks.without_remark(context.line(ahead)) for ahead in (0, 1))
    if "/" in first and not re.search("[,;\t]", first):
        is_slip = looks.is_row(below.strip()) and not looks.stands_alone(below, first)
        if not is_slip or looks.stands_alone(first, below):
            context.lines.drop()
            return cut(_split(first, "/", context.lines.number - 1))
    if context.wide or context.as_written:
        return None
    if FRAME.match(first.lstrip()):
        return _framed(context)
    return _sized_run(context, first.strip()) or (None if context.named else _numbered(context))


def rows_on_one_line(row: Row) -> Table | None:
    """Three rows or more, with `;`, `,`, `|` or a space between them."""
    line, _, text = row
    for sign in ";,| ":
        rows = _split(text.strip(), sign, line) if text.count(sign) > 1 else []
        if len(rows) > 2 and all(len(value(text)) > 2 for _, _, text in rows):
            widths = {looks.width_of(text)[0] for _, _, text in rows}
            if len(widths) == 1 and min(widths) > 2:
                return cut(rows)
    return None


def _split(text: str, sign: str, line: int) -> list[Row]:
    rows, offset = [], 0
    is_padded = sign != "/" or " / " in text[:10_000]
    for row in text.rstrip().removesuffix(sign).split(sign, MAX_TEXT_SIDE):
        indent = len(row) - len(row.lstrip()) if is_padded else 0
        rows.append((line, offset + indent, row[indent:].rstrip()))
        offset += len(row) + 1
    return rows


def _sized_run(context: Context, text: str) -> Table | None:
    """The size and then every cell, as in `3x3:303000101` or `3;;3;;303000101`."""
    run = re.match(r"([0-9]{1,4})(;;|x|[ ,;])([0-9]{1,4})[ ,;:]+([0-9.]{9,})(;.*)?$", text)
    if not run or int(run[1]) * int(run[3]) != len(run[4]):
        return None
    context.size = [int(run[1]), int(run[3])]
    if run[2] in (";;", "x"):  # these give the width first
        context.settings = {"width": int(run[1]), "height": int(run[3])}
    if (run[5] or "").strip(";"):
        context.note_once("what follows the cells on their line was not read.")
    context.lines.drop()
    return cut([(context.lines.number - 1, run.start(4), run[4])])


def _framed(context: Context) -> Table:
    """Rows inside a frame of `+`, `-` and `|`, or with a line between all cells, as in Markdown."""
    rows, first = [], context.lines.number
    is_ruled = "┬" in context.line()
    while (text := context.line().strip()).startswith(tuple("+|┌│├└╔║╠╚")):
        if not re.fullmatch(r"[+┌├└╔╠╚].*|(?:\| ?:?-{3,}:? ?)+\|", text):
            inside = text[1:-1].replace("│", "|") if is_ruled else text[1:-1]
            rows.append((context.lines.number, context.line().index(text) + 1, inside))
        context.lines.drop()
        if len(rows) >= MAX_TEXT_SIDE:
            raise context.lines.give_up(too_large("high", first))
    if not rows:
        raise PuzzleError("this frame holds no rows.")
    return cut(rows)


def _numbered(context: Context) -> Table | None:
    """Spaced rows with column numbers on top and row numbers at the side, as our reports have."""
    top, below = context.line(), context.line(1).split()
    if not re.match(r"\s*(?:0 +1|1 +2|1$)", top) or below[:1] != top.split()[:1]:
        return None
    labels, first, margin = top.split(), int(below[0]), top.find(below[0])
    is_report = context.line(1).find(below[0]) + 2 < margin < 8
    if not is_report and (len(below) != len(labels) + 1 or len(labels) < 2):
        return None
    rows: list[Row] = []
    ahead, is_marked = 1, labels != [str(first + i) for i in range(len(labels))]
    while len(rows) < MAX_TEXT_SIDE:
        # Where islands touch, a report has a line between every two rows.
        skip = is_report and not context.line(ahead)[: margin - 1].strip()
        if context.line(ahead + skip).split()[:1] != [str(first + len(rows))]:
            break
        is_marked = is_marked or (skip and bool(context.line(ahead).strip()))
        rows.append((context.lines.number + ahead + skip, 0, context.line(ahead + skip)))
        ahead += 1 + skip
    texts = [text for _, _, text in rows]
    goes_on = looks.is_row(context.line(ahead).strip()) and "  " not in context.line(ahead).strip()
    if goes_on or (not is_report and (is_marked or not has_water(texts))):
        return None
    context.lines.drop(ahead)
    display_only = r"[\[*:]|[-=~%─═┅┉x]{2}|x[|H!$│║┇┋]"
    if is_marked or not rows or (is_report and re.search(display_only, "".join(texts))):
        raise PuzzleError(
            "this is a numbered board from a report, with signs that are only for display. Give "
            "the puzzle itself, or a grid as `solve` and `convert` write it."
        )
    context.notes.append("the numbers on top and at the side were read as labels, not as cells.")
    context.named = "grid"  # so nothing more is taken for labels
    return cut(rows, " ").without(left=1)
