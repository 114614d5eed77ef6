"""`janko`: the puzzles of janko.at, in blocks `begin`, `problem`, `solution` and `end`.

Its short form, rows under `ROWS COLS`, is read by `blocks`.
"""

import re

from bridges_sat.formats.answers import read_marks
from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.lines import Lines
from bridges_sat.formats.looks import FENCES
from bridges_sat.formats.signs import is_number, number_rows, plain
from bridges_sat.formats.table import MAX_TEXT_SIDE, Row, cut, too_large
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.grid import between, bridge_marks, one_line, touching
from bridges_sat.model.puzzle import Puzzle, check_size, place
from bridges_sat.model.solution import Answer

_START = r"(?i)\[?(?:begin|setup|problem)\]?$|(?:size|rows|cols)[ =]+[0-9]+$|puzzle[ =]+hashi"
_BLOCKS = ("begin", "setup", "problem", "solution", "moves", "end")
_MARKS = {"1": (False, 1), "2": (False, 2), "a": (True, 1), "b": (True, 2)}
_SIGNS = {mark: sign for sign, mark in _MARKS.items()}


def starts_here(context: Context, text: str) -> bool:
    """`Problem` or `Size 7` may as well be the title of a grid."""
    if len(text) > 40 or not re.match(_START, text):
        return False
    if (text.islower() and text.strip("[]").isalpha()) or text.lower() in ("begin", "[begin]"):
        return True
    return any(context.line(ahead).strip(" []").lower() == "problem" for ahead in range(1, 30))


def read(context: Context) -> Found:
    blocks = _take_blocks(context.lines)
    size = _settings(context, blocks["setup"])
    if not blocks.get("problem"):
        raise PuzzleError("the block 'problem' is missing or empty. Put the rows of clues there.")
    table = cut(blocks["problem"], " ")
    advice = "Write a number for a clue, '?' for an unknown one and '-' for water."
    puzzle = context.puzzle(*table.shape("-"), table.islands({"-", ".", "0", "_"}, advice))
    if not size.items() <= {("rows", puzzle.height), ("cols", puzzle.width)}:
        raise PuzzleError(
            f"the problem has {puzzle.height} rows and {puzzle.width} columns, which is not the "
            "size given above it. Mend the size or the rows.",
            blocks["problem"][0][0],
        )
    rows = blocks.get("solution")
    return context.found("janko", puzzle, _answer(context, puzzle, rows) if rows else None)


def _take_blocks(lines: Lines) -> dict[str, list[Row]]:
    blocks: dict[str, list[Row]] = {"setup": []}
    rows = blocks["setup"]
    start = lines.number
    while (line := lines.peek()) is not None:
        text = plain(line).strip()
        word = text.strip("[]").lower()
        again = "problem" in blocks and word in ("begin", "setup", "problem")
        if again or (text.startswith(FENCES) and lines.number > start):
            break
        lines.drop()
        if word == "end":
            break
        if word in _BLOCKS:
            rows = blocks.setdefault("setup" if word == "begin" else word, [])
        elif text and text[0] != "#":
            rows.append((lines.number - 1, 0, line if rows is blocks["setup"] else plain(line)))
            if len(rows) >= MAX_TEXT_SIDE:
                raise lines.give_up(too_large("high", start))
    return blocks


def _settings(context: Context, rows: list[Row]) -> dict[str, int]:
    """Take the title and the author, and give the rows and columns as far as they are set."""
    size: dict[str, int] = {}
    for line, _, text in rows:
        key, value = re.findall(r"([^\s=]*)[\s=]*(.*)", text.strip())[0]
        key = key.lower()
        if key == "puzzle" and not re.search("(?i)hashi|bridge|brücke", value):
            raise PuzzleError(f"this is a {value[:40]!r} puzzle, not Bridges (hashi).", line)
        if key == "title":
            context.title = context.title or one_line(value)
        elif key == "author":
            context.author = context.author or one_line(value)
        elif key in ("size", "rows", "cols"):
            if not is_number(value):
                raise PuzzleError(f"'{key}' must be followed by a whole number.", line)
            size.update(dict.fromkeys(["rows", "cols"] if key == "size" else [key], int(value)))
    check_size(size.get("rows", 1), size.get("cols", 1))
    return size


def _answer(context: Context, puzzle: Puzzle, rows: list[Row]) -> Answer | None:
    table = cut(rows, " ")
    if table.shape("-") != (puzzle.height, puzzle.width):
        raise PuzzleError("the solution must be the same size as the problem.", rows[0][0])
    found = {}
    for row, signs in enumerate(table.cells):
        for column, sign in enumerate(signs):
            if sign in ("-", ".") or (row, column) in puzzle.geometry.island_at:
                continue
            if sign not in _MARKS:
                message = f"{sign[:20]!r} is no bridge. Write 1 or 2 across, a or b down, or '-'."
                raise table.error(message, (row, column))
            found[row, column] = _MARKS[sign]
    if lane := touching(puzzle):
        context.notes.append(
            f"the islands at {place(lane[0])} and {place(lane[1])} touch, so the solution can't "
            "show a bridge between them."
        )
    return read_marks(puzzle, found, between, table.error)


def write(puzzle: Puzzle, answer: Answer | None) -> str:
    height, width = puzzle.height, puzzle.width
    size = [f"size {width}"] if height == width else [f"rows {height}", f"cols {width}"]
    lines = ["begin", "puzzle hashi", *size, "problem"]
    lines += map(" ".join, number_rows(puzzle, "janko", "-"))
    if answer is not None and answer.bridges:
        if any(count > 2 for _, _, count in answer.bridges):
            raise PuzzleError("the janko format holds at most 2 bridges a lane. Use grid or json.")
        rows = [["-"] * width for _ in range(height)]
        for (row, column), mark in bridge_marks(answer, between, "janko").items():
            rows[row][column] = _SIGNS[mark]
        lines += ["solution", *map(" ".join, rows)]
    return "\n".join([*lines, "end", ""])
