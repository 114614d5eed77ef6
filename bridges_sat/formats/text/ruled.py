"""Rows between bars: a box drawn round the board, a ruled table, or a table in Markdown."""

from bridges_sat.formats.text import cells, typed
from bridges_sat.formats.text.ahead import line_at
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.signs import WATER, value
from bridges_sat.formats.text.table import MAX_TEXT_SIDE, Row, Table
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

_RULE = pattern(r"[+┌├└╔╠╚][-+= ─┬┼┴┐┤┘═╦╬╩╗╣╝]{2,}", "+---+")
_UNDER_HEADINGS = pattern(r"\|(?: *:?-{3,}:? *\|)+", "|---|:---:|")
_ROW = pattern(r"[|│║].*[|│║]", "| 3 | 0 |")


def read(context: Context) -> Entry | None:
    lines, ahead = context.lines, 0
    rows: list[Row] = []
    while ahead < 2 * MAX_TEXT_SIDE:
        line = line_at(lines, ahead)
        text = line.lstrip()
        if len(rows) == 1 and _UNDER_HEADINGS.fullmatch(text):
            if not any(sign.isdigit() or sign in WATER for sign in rows[0][2]):
                rows = []
        elif _ROW.fullmatch(text):
            indent = len(line) - len(text)
            rows.append((lines.number + ahead, indent + 1, text[1:-1].replace(text[0], "|")))
        elif not _RULE.fullmatch(text):
            break
        ahead += 1
    if not rows:
        return None
    lines.drop(ahead)
    if not all("|" in text for _, _, text in rows):
        if not any(WATER.intersection(text) for _, _, text in rows):
            rows = [(number, at, text.replace(" ", ".")) for number, at, text in rows]
        return typed.read_rows(context, rows)
    table = [[value(cell) for cell in text.split("|")] for _, _, text in rows]
    if cells.has_labels(table) or cells.may_be_headings(table):
        raise PuzzleError(
            "the first row of this table may be headings or clues. Remove any headings, or write "
            "the board as rows with '.' for water."
        )
    return cells.read_table(context, Table(rows, table, cells.DELIMITED["|"]), "grid")
