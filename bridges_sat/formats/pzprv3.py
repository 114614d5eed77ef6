"""`pzprv3`: the files of puzz.link. Clues, then the links between cells, across and down.

A link is placed as in a wide grid: the one to the right of the cell (r, c) is at (2r, 2c + 1).
"""

import re
from dataclasses import replace

from bridges_sat.formats.answers import read_marks
from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.lines import Lines
from bridges_sat.formats.signs import CROSS, is_number, number_rows, plain
from bridges_sat.formats.table import MAX_TEXT_SIDE, Row, Table, cut, too_large
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.grid import Mark, lanes_through, open_crosses, wide_between
from bridges_sat.model.puzzle import Puzzle, check_size
from bridges_sat.model.solution import Answer

_EXTRA = r"\s*(?:info|history):"
_ADVICE = "Write a number for a clue, '-' for an unknown one and '.' for water."
_DAMAGED = "The file is damaged; save it again."


def _links(a: Cell, b: Cell) -> list[Cell]:
    return wide_between(a, b)[::2]


def starts_here(context: Context, text: str) -> bool:
    return text.startswith("pzprv3") and re.fullmatch(r"pzprv3(?:\.[0-9])?", text) is not None


def read(context: Context) -> Found:
    head, rows = _take(context.lines)
    if len(head) < 4 or not head[0][2].strip().startswith("pzprv3"):
        raise PuzzleError("a pzprv3 file opens with pzprv3, hashikake, the height and the width.")
    line, _, kind = head[1]
    if kind.strip() not in ("hashikake", "hashi", "bridges"):
        raise PuzzleError(f"this is a {kind.strip()[:40]!r} puzzle, not Bridges (hashikake).", line)
    height, width = map(_number, head[2:])
    check_size(height, width)
    across = height if width > 1 else 0
    if len(rows) not in (height, 2 * height + across - 1):
        raise PuzzleError(
            f"a board {height} high has {2 * height + across - 1} rows of clues and links, but "
            f"there are {len(rows)}. {_DAMAGED}",
            (rows or head)[-1][0],
        )
    clues = _table(rows[:height], width)
    clues = replace(clues, cells=[["?" if s == "-" else s for s in row] for row in clues.cells])
    puzzle = context.puzzle(height, width, clues.islands({"."}, _ADVICE))
    tables = (
        _table(rows[height : height + across], width - 1),
        _table(rows[height + across :], width),
    )
    return context.found("pzprv3", puzzle, _answer(puzzle, tables))


def _take(lines: Lines) -> tuple[list[Row], list[Row]]:
    """The four opening lines and the rows of numbers. What pzpr adds after them is passed over."""
    rows: list[Row] = []
    while (line := lines.peek()) is not None:
        line = plain(line)
        text = line.strip()
        if re.match(_EXTRA, text):
            _drop_extra(lines)
            continue
        if len(rows) > 1 and (text.startswith("pzprv3") or text[:1] not in "-.0123456789"):
            break
        if not text and _is_whole(rows) and not re.match(_EXTRA, lines.peek(1) or ""):
            break
        if text:
            rows.append((lines.number, 0, line))
        lines.drop()
        if len(rows) > 2 * MAX_TEXT_SIDE:
            raise lines.give_up(too_large("high", rows[0][0]))
    return rows[:4], rows[4:]


def _is_whole(rows: list[Row]) -> bool:
    """A board one cell wide has blank lines for its links across, so those need not end it."""
    if len(rows) < 4 or not is_number(rows[2][2].strip()):
        return len(rows) >= 4
    return len(rows) - 4 >= (2 if rows[3][2].strip() == "1" else 3) * int(rows[2][2]) - 1


def _drop_extra(lines: Lines) -> None:
    depth = 0
    while (line := lines.peek()) is not None and not line.startswith("pzprv3"):
        lines.drop()
        bare = re.sub(r'"(?:[^"\\]|\\.)*+"', "", line)
        depth += bare.count("{") - bare.count("}")
        if depth <= 0:
            break


def _number(row: Row) -> int:
    if not is_number(row[2].strip()):
        raise PuzzleError(f"this line must be the board's height or width. {_DAMAGED}", row[0], 1)
    return int(row[2])


def _table(rows: list[Row], width: int) -> Table:
    table = cut(rows, " ") if rows else Table([], lambda row, column: (0, None))
    for row, cells in enumerate(table.cells):
        if len(cells) != width:
            message = f"this row has {len(cells)} entries, but must have {width}. {_DAMAGED}"
            raise table.error(message, (row, min(len(cells) - 1, width)))
    return table


def _answer(puzzle: Puzzle, tables: tuple[Table, Table]) -> Answer | None:
    found: dict[Cell, Mark] = {}
    for down, table in enumerate(tables):
        for row, links in enumerate(table.cells):
            for column, link in enumerate(links):
                if link == "0":
                    continue
                if link not in ("1", "2", "-1"):
                    message = f"{link[:20]!r} is no link. Write 0, 1, 2, or -1 for a cross."
                    raise table.error(message, (row, column))
                cell = 2 * row + down, 2 * column + 1 - down
                found[cell] = CROSS if link == "-1" else (bool(down), int(link))
    crosses = {cell for cell, mark in found.items() if mark == CROSS}
    for cell, lanes in lanes_through(puzzle, _links, crosses).items():
        if not lanes:  # the site lets a player cross out open water, which says nothing
            del found[cell]

    def error(message: str, cell: Cell) -> PuzzleError:
        return tables[cell[0] % 2].error(message, (cell[0] // 2, cell[1] // 2))

    return read_marks(puzzle, found, _links, error)


def write(puzzle: Puzzle, answer: Answer | None) -> str:
    height, width = puzzle.height, puzzle.width
    answer = answer or Answer()
    if any(count > 2 for _, _, count in answer.bridges):
        raise PuzzleError("the pzprv3 format holds at most 2 bridges a lane. Use grid or json.")
    links = {cell: str(count) for a, b, count in answer.bridges for cell in _links(a, b)}
    links.update({_links(a, b)[0]: "-1" for a, b in open_crosses(answer)})
    rows = number_rows(puzzle, "pzprv3", ".", unknown="-")
    for down in (0, 1):
        rows += [
            [links.get((row, column), "0") for column in range(1 - down, 2 * width - 1, 2)]
            for row in range(down, 2 * height - 1, 2)
        ]
    body = "".join("".join(f"{cell} " for cell in row) + "\n" for row in rows)
    return f"pzprv3\nhashikake\n{height}\n{width}\n{body}"
