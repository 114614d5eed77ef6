"""Lists of islands that say what they are, by headings or by their punctuation.

    x,y,value        (0, 0): 3        island 0 0 3        board[0][0] = 3;
    0,0,3            (2, 0): 3        island 2 0 3        board[0][2] = 3;

Bare numbers are found by `rows`, and lists inside brackets by `search`.
"""

import re
from collections.abc import Callable

from bridges_sat.formats import islands, looks
from bridges_sat.formats.comments import is_directive
from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.fields import BOARD, ISLAND, island_fields
from bridges_sat.formats.table import Row, Table, check_count, cut
from bridges_sat.model.errors import PuzzleError

_LABELLED = (
    r"(?:- )?([A-Za-z_]+(?:[0-9]+(?=:))?)?[\s:=(\[]*+([0-9]+)([\s,;|c\]\[]++)([0-9]+)"
    r"([\s,;|:=)\]>-]++)([0-9]+|\?)[\s);,.]*"
)


def read_headed(context: Context) -> Found:
    (names, separator), line = looks.headings(context.line()), context.lines.number
    fields = island_fields(names)
    context.lines.drop()

    def is_island(text: str) -> bool:
        is_as_wide = text.count(separator) >= len(names) - 1 and re.search("[0-9]", text)
        return looks.is_row(text.strip()) or bool(is_as_wide)

    rows = _take(context, is_island)
    if not fields or not fields[2]:
        raise PuzzleError("the headings must name two coordinates and a clue.", line)
    rows = [row for row in rows if row[2].strip(' \t,;|"-')]
    if not rows:
        raise PuzzleError("no islands stand right below these headings.", line)
    table, columns = cut(rows, separator), [names.index(name) for name in fields]
    cells = [["".join(row[i : i + 1]) for i in columns] for row in table.cells]
    records = Table(cells, lambda row, column: table.locate(row, columns[column]))
    return islands.read(context, records, named=True)


def is_labelled(text: str) -> bool:
    """Whether a line is three numbers, with a word or punctuation that no row of a board has."""
    match = len(text) < 100 and re.fullmatch(_LABELLED, text.strip())
    if not match:
        return False
    word = match[1]
    if not word:
        first, second = match[3].strip(), match[5].strip()
        return "," not in second if first == "," else (first, second) == ("", ":")
    is_fact, is_cell = f"{word}(" in text, f"{word}[" in text and BOARD.search(word)
    return not is_fact and bool(ISLAND.search(word) or is_cell or word in ("N", "I", "n", "r"))


def read_labelled(context: Context) -> Found:
    first = context.line().strip()
    rows = _take(context, lambda text: is_labelled(text) or text.strip()[:3] == first[:3])
    cells = []
    for line, _, text in rows:
        if not (match := re.fullmatch(_LABELLED, text.strip())):
            raise PuzzleError("this line is not an island like those above.", line, 1)
        cells.append(match.group(2, 4, 6))
    table = Table(cells, lambda row, column: (rows[row][0], None))
    return islands.read(context, table, named=bool(re.match(r"r[0-9]|\w+\[", first)))


def _take(context: Context, is_island: Callable[[str], bool]) -> list[Row]:
    """The lines of a list, past any blank lines and comments that open no other puzzle."""
    rows: list[Row] = []
    ahead = 0
    while ahead < 20 and context.lines.peek(ahead) is not None:
        line = looks.without_remark(context.line(ahead))
        if looks.is_comment(context, ahead):
            if is_directive(line) or BOARD.search(line):
                break
        elif line.strip():
            if looks.is_end_mark(line.strip()) or not is_island(line):
                break
            rows.append((context.lines.number + ahead, 0, line))
            context.lines.drop(ahead + 1)
            check_count(len(rows) // 16)  # a list may give the cells of water too
            ahead = -1
        ahead += 1
    return rows
