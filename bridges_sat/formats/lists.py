"""Boards copied from source code: a list of quoted rows, or a nested list of numbers."""

from __future__ import annotations

import re
from bisect import bisect
from itertools import islice

from bridges_sat.errors import PuzzleError
from bridges_sat.formats import grid
from bridges_sat.formats.blocks import peek_block, take
from bridges_sat.formats.brackets import STRING, take_bracketed, too_deep
from bridges_sat.formats.entry import Context, Entry
from bridges_sat.formats.signs import WATER, plain
from bridges_sat.formats.table import MAX_TEXT_SIDE, Row, Table, check_height, too_large

_CELL = r"""[^\s,"']+|""|''|" "|' '"""
_WATER = WATER | {"-", "None", "null", '""', "''", '" "', "' '"}
_ADVICE = "Write a number for a clue and 0 for water."


class _Text:
    def __init__(self, text: str, line: int) -> None:
        self.text, self._line = text, line
        self._starts = [0, *(end.end() for end in re.finditer("\n", text))]

    def row(self, start: int, text: str) -> Row:
        index = bisect(self._starts, start) - 1
        return self._line + index, start - self._starts[index], text

    def refuse_stray(self, start: int, end: int) -> None:
        """Only punctuation may stand between rows."""
        if stray := re.compile(r"[^\s,;\[\]{}()]").search(self.text, start, end):
            line, offset, _ = self.row(stray.start(), "")
            message = f"{stray[0]!r} is outside the rows of this list. Check quotes and brackets."
            raise PuzzleError(message, line, offset + 1)

    def rows(self, pattern: str, start: int) -> list[Row]:
        """What `pattern` finds, without its first and last character."""
        rows = []
        for match in islice(re.compile(pattern).finditer(self.text, start), MAX_TEXT_SIDE):
            self.refuse_stray(start, match.start())
            rows.append(self.row(match.start() + 1, match[0][1:-1]))
            start = match.end()
        check_height(rows)
        self.refuse_stray(start, len(self.text))
        if not rows:
            raise PuzzleError("this list has no rows.")
        return rows


def read(context: Context) -> Entry:
    lines = context.lines
    line = lines.number
    if plain(lines.peek() or "").lstrip()[0] in "\"'":
        rows, end = peek_block(lines)
        take(context, rows, max(end, 1))
        return _quoted(context, _Text("\n".join(row[2] for row in rows), line), 0)
    code = re.sub(r"(?:#|//)[^\n\"']*$", "", plain(take_bracketed(lines)), flags=re.MULTILINE)
    assigned = re.match(r"""(?:[^="'\n]*+=)?(?:[\w. ]|\[\])*+""", code)
    start = assigned.end() if assigned else 0
    if re.compile(r"(?:[\[{(]\s*){20}").search(code, start, start + 1000):
        raise too_deep(line)
    if sum(code.count(c, start) for c in "[{(") != sum(code.count(c, start) for c in "]})"):
        check_height(range(code.count("[", start)))
        raise PuzzleError("the brackets of this list don't match. Is it cut short?")
    text = _Text(code, line)
    nested = re.compile(r"\s*\(?[\[{(]\s*[\[{(]").match(code, start)
    if not nested and re.search("[\"']", code):
        return _quoted(context, text, start)
    if re.compile(r"[\]})]\s*[\]})]\s*,?\s*[\[{(]").search(code):
        raise PuzzleError("this list holds several boards. Put each in a list of its own.")
    rows = text.rows(r"[\[{(][^\[\]{}()]*+[\]})]", start)
    if any(row[2].count(",") > MAX_TEXT_SIDE for row in rows):
        raise too_large("wide")
    table = Table(rows, [_cells(row[2]) for row in rows], _CELL)
    return context.entry("grid", context.puzzle(*table.shape("0"), table.islands(_WATER, _ADVICE)))


def _cells(row: str) -> list[str]:
    if '"' in row or "'" in row:
        return re.findall(_CELL, row)
    return re.sub(r"\.0+\b", "", row).replace(",", " ").split(None, MAX_TEXT_SIDE)


def _quoted(context: Context, text: _Text, start: int) -> Entry:
    rows = text.rows(STRING, start)
    return grid.read_rows(context, [(n, at, r.replace('\\"', '"').rstrip()) for n, at, r in rows])
