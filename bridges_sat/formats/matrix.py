"""Boards copied from source code: a list of quoted rows, or a nested list of numbers."""

import re
from bisect import bisect
from itertools import islice

from bridges_sat.errors import PuzzleError
from bridges_sat.formats.format import Format
from bridges_sat.support.patterns import pattern
from bridges_sat.text import typed
from bridges_sat.text.blocks import peek_block, take
from bridges_sat.text.brackets import STRING, take_bracketed, too_deep
from bridges_sat.text.entry import Context, Entry
from bridges_sat.text.looks import Opening, is_mostly_board
from bridges_sat.text.one_line import has_link
from bridges_sat.text.signs import WATER, plain
from bridges_sat.text.table import MAX_TEXT_SIDE, Row, Table, check_height, too_large

_START = pattern(
    r"(?:[A-Za-z][\w\[\]<>.:, ]{0,80}=[\w\[\]. ]{0,40}?|[\w.]*array(?=\())?"
    r"""(?:[\[{(]\s*)++(?:$|["']|-?[0-9]+(?:\.0+)?\s*[,\]}]|[0-9]+ +[0-9]|None|null)""",
    "board = [[2, 0",
)
_QUOTED_ROW = pattern(r"""(["'])[^"',;\t]{3,}\1,?""", '"2.2",')
_CELL = pattern(r"""[^\s,"']+|""|''|" "|' '""", "2", "''")
_STRAY = pattern(r"[^\s,;\[\]{}()]", "x")
_COMMENT = pattern(r"(?m)(?:#|//)[^\n\"']*$", "// top")
_ASSIGNED = pattern(r"""(?:[^="'\n]*+=)?(?:[\w. ]|\[\])*+""", "board = new int[][]")
_TOO_DEEP = pattern(r"(?:[\[{(]\s*){20}", "[" * 20)
_NESTED = pattern(r"\s*\(?[\[{(]\s*[\[{(]", "([[")
_NEXT_BOARD = pattern(r"[\]})]\s*[\]})]\s*,?\s*[\[{(]", "]], [")
_ROW = pattern(r"[\[{(][^\[\]{}()]*+[\]})]", "[2, 0, 2]")
_DECIMALS, _NEWLINE = pattern(r"\.0+\b", "2.0"), pattern("\n", "\n")
_WATER = WATER | {"-", "None", "null", '""', "''", '" "', "' '"}
_ADVICE = "Write a number for a clue and 0 for water."


class _Text:
    def __init__(self, text: str, line: int) -> None:
        self.text, self._line = text, line
        self._starts = [0, *(end.end() for end in _NEWLINE.finditer(text))]

    def row(self, start: int, text: str) -> Row:
        index = bisect(self._starts, start) - 1
        return self._line + index, start - self._starts[index], text

    def refuse_stray(self, start: int, end: int) -> None:
        """Only punctuation may stand between rows."""
        if stray := _STRAY.search(self.text, start, end):
            line, offset, _ = self.row(stray.start(), "")
            message = f"{stray[0]!r} is outside the rows of this list. Check quotes and brackets."
            raise PuzzleError(message, line, offset + 1)

    def rows(self, row: re.Pattern[str], start: int) -> list[Row]:
        """What `row` finds, without its first and last character."""
        rows = []
        for match in islice(row.finditer(self.text, start), MAX_TEXT_SIDE):
            self.refuse_stray(start, match.start())
            rows.append(self.row(match.start() + 1, match[0][1:-1]))
            start = match.end()
        check_height(rows)
        self.refuse_stray(start, len(self.text))
        if not rows:
            raise PuzzleError("this list has no rows.")
        return rows


def _recognise(opening: Opening) -> object:
    quoted = _QUOTED_ROW.fullmatch(opening.bare) and is_mostly_board(opening.bare[1:-1])
    return _START.match(opening.text) or (quoted and not has_link(opening.text))


def read(context: Context) -> Entry:
    lines = context.lines
    line = lines.number
    if plain(lines.peek() or "").lstrip()[0] in "\"'":
        rows, end = peek_block(lines)
        take(context, rows, max(end, 1))
        return _quoted(context, _Text("\n".join(row[2] for row in rows), line), 0)
    code = _COMMENT.sub("", plain(take_bracketed(lines)))
    assigned = _ASSIGNED.match(code)
    start = assigned.end() if assigned else 0
    if _TOO_DEEP.search(code, start, start + 1000):
        raise too_deep(line)
    if sum(code.count(c, start) for c in "[{(") != sum(code.count(c, start) for c in "]})"):
        check_height(range(code.count("[", start)))
        raise PuzzleError("the brackets of this list don't match. Is it cut short?")
    text = _Text(code, line)
    nested = _NESTED.match(code, start)
    if not nested and ('"' in code or "'" in code):
        return _quoted(context, text, start)
    if _NEXT_BOARD.search(code):
        raise PuzzleError("this list holds several boards. Put each in a list of its own.")
    rows = text.rows(_ROW, start)
    if any(row[2].count(",") > MAX_TEXT_SIDE for row in rows):
        raise too_large("wide")
    table = Table(rows, [_cells(row[2]) for row in rows], _CELL)
    return context.entry("grid", context.puzzle(*table.shape("0"), table.islands(_WATER, _ADVICE)))


def _cells(row: str) -> list[str]:
    if '"' in row or "'" in row:
        return _CELL.findall(row)
    return _DECIMALS.sub("", row).replace(",", " ").split(None, MAX_TEXT_SIDE)


def _quoted(context: Context, text: _Text, start: int) -> Entry:
    rows = text.rows(STRING, start)
    return typed.read_rows(context, [(n, at, r.replace('\\"', '"').rstrip()) for n, at, r in rows])


FORMATS = [Format(
    "matrix", "A list of rows", recognise=_recognise, read=read,
)]  # fmt: skip
