"""Rows under a line of two or three numbers, which is a header or else the first row.

3 3 4        3 3          2 3 2
2 0 2        2 - 2        0 0 0
0 0 0        - - -        2 0 2
2 0 2        2 - 2
has          janko        no header
"""

from bridges_sat.formats.text import typed
from bridges_sat.formats.text.blocks import blank_lines, peek_block, take
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.looks import HEADER
from bridges_sat.formats.text.signs import BRIDGES, WATER, plain
from bridges_sat.formats.text.spacing import dashes_join_islands, signs_in
from bridges_sat.formats.text.table import MAX_TEXT_SIDE, Row, Table
from bridges_sat.formats.text.water import with_dots
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, check_size
from bridges_sat.support.patterns import pattern

_ONE_CELL = pattern(r"\s*(?:.|[1-9][0-9]{1,2})", "-", " 12")
_WATER = WATER | {"-"}


def read(context: Context, numbers: int | None = None) -> Entry:
    """`numbers` is the length of the header, where the caller has named the format."""
    lines = context.lines
    text = plain(lines.peek() or "").partition(" #")[0].strip()
    header = [int(word) for word in text.split()] if HEADER.fullmatch(text) else []
    if numbers and len(header) != numbers:
        rows, end = peek_block(lines)
        take(context, rows, max(end, 1))
        return context.entry(context.format or "", board(context, rows))
    rows, end = _peek_body(context, header)
    rows = with_dots(context, rows)
    if not numbers and not _is_header(context, header, rows):
        return typed.read(context)
    take(context, rows, max(end, 1))
    check_size(header[0], header[1])
    signs = signs_in(rows)
    if (
        signs & BRIDGES - {"-"}
        or signs >= {".", "-"}
        or (context.as_answer and signs >= {"0", "-"})
    ):  # a drawn grid
        entry = typed.read_rows(context, rows)
        puzzle, answer = entry.puzzle, entry.answer
    else:
        puzzle, answer = board(context, rows, one_column=1 in header[:2]), None
    _compare(context, header, puzzle)
    return context.entry("has" if len(header) == 3 else "janko", puzzle, answer)


def board(context: Context, rows: list[Row], *, one_column: bool = True) -> Puzzle:
    """Rows of tokens. Without `one_column`, rows that have no spaces are a sign a cell."""
    if not rows:
        raise PuzzleError("the rows of the board are missing. Put them below this line.")
    rows = with_dots(context, rows)
    table = Table.of_tokens(rows)
    if all(len(cells) == 1 for cells in table.cells) and not (one_column and _are_cells(rows)):
        table = Table.of_signs(rows)
    water = "-" if any("-" in text for _, _, text in rows) else "0"
    height, width = table.shape(water)
    advice = f"Write a number for a clue, ? for an unknown one and '{water}' for water."
    return context.puzzle(height, width, table.islands(_WATER, advice))


def _are_cells(rows: list[Row]) -> bool:
    return all(_ONE_CELL.fullmatch(text) for _, _, text in rows)


def _width(row: Row) -> int:
    tokens = row[2].split(None, MAX_TEXT_SIDE)
    return len(tokens) if len(tokens) > 1 else len(tokens[0])


def _peek_body(context: Context, header: list[int]) -> tuple[list[Row], int]:
    """Files may be joined with nothing between them, so the next header ends the rows too."""
    lines = context.lines
    start = 1 + blank_lines(lines, 1)
    rows, end = peek_block(lines, start, min(max(header[:2]) + 1, MAX_TEXT_SIDE))
    height = header[1] if len(header) == 3 else header[0]
    for i, (line, _, text) in enumerate(rows):
        tokens = text.split(None, 3)
        if i and len(tokens) == len(header) and HEADER.fullmatch(text.strip()):
            same_width = len(rows[0][2].split(None, 3)) == len(header)
            if i == height or (not same_width and i in header[:2]):
                return rows[:i], line - lines.number
    return peek_block(lines, start) if len(rows) > max(header[:2]) else (rows, end if rows else 1)


def _is_header(context: Context, header: list[int], rows: list[Row]) -> bool:
    if not rows:
        return max(header) > 99
    signs = signs_in(rows)
    if signs & BRIDGES - {"-"} and not signs & WATER:
        return False
    tokens = len(rows[0][2].split(None, 3))
    widths = {_width(rows[0]), _width(rows[-1])}
    if tokens == 1 and 1 in header[:2] and _are_cells(rows) and len(rows) in header[:2]:
        widths = {1}
    fits = len(widths) == 1 and sorted([len(rows), *widths]) == sorted(header[:2])
    texts = [text for _, _, text in rows]
    are_bridges = not fits and dashes_join_islands(texts) and " -" not in "".join(texts)
    watered = bool(signs & WATER) or ("-" in signs and not are_bridges)
    adjacent = rows[0][0] == context.lines.number + 1
    unpadded = [context.lines.peek() or " ", *(texts if len(header) == 2 else [])]  # has pads rows
    is_loose = any(text[0] == " " or "  " in text.rstrip() for text in unpadded)
    if not watered and (is_loose or (len(header) == 2 and not adjacent)):
        return False  # spaces are water
    if not fits and not (watered and adjacent):
        return False
    if watered and tokens != len(header):
        return True
    in_order = header[:2] == ([*widths, len(rows)] if len(header) == 3 else [len(rows), *widths])
    if in_order or max(header) > 16 or (fits and tokens != len(header)):
        context.note_once(
            "the first line was read as a header. If it is a row of the board, use --from grid."
        )
        return True
    format = "has" if len(header) == 3 else "janko"
    context.note_once(
        f"the first line was read as a row of the board. If it is a header, use --from {format}."
    )
    return False


def _compare(context: Context, header: list[int], puzzle: Puzzle) -> None:
    found = f"the board is {puzzle.width} wide and {puzzle.height} high"
    said = " ".join(map(str, header))
    fits = sorted(header[:2]) == sorted([puzzle.height, puzzle.width])
    if len(header) == 2 and not fits:
        raise PuzzleError(f"the header says '{said}', but {found}. Mend the header or the rows.")
    if len(header) == 3 and not (fits and header[2] == len(puzzle.islands)):
        context.notes.append(
            f"the header says '{said}', but {found}, with {len(puzzle.islands)} islands. "
            "The rows were taken as they are."
        )
