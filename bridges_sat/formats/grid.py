"""`grid`: a character a cell. `wide` and `unicode` are its variants, and are read here too."""

from __future__ import annotations

from bridges_sat.errors import PuzzleError
from bridges_sat.formats import marks
from bridges_sat.formats.comments import rules_line
from bridges_sat.formats.entry import Context, Entry
from bridges_sat.formats.layout import Layout, dashes_join_islands, signs_in, table_of, take_rows
from bridges_sat.formats.signs import (
    ACROSS,
    BOX_ACROSS,
    BOX_DOWN,
    BRIDGES,
    CLUE_SIGNS,
    DOWN,
    MARKS,
    WATER,
    check_clues,
)
from bridges_sat.formats.table import Row, Table
from bridges_sat.geometry import Cell
from bridges_sat.puzzle import Puzzle, place
from bridges_sat.solution import Answer

_ADVICE = "Write 1-9 or A-G for a clue, ? for an unknown one and '.' for water."
_CLEAN = frozenset(CLUE_SIGNS + ".")
_BLANK = WATER | {" "}


def read(context: Context) -> Entry:
    return read_rows(context, take_rows(context))


def read_rows(context: Context, rows: list[Row]) -> Entry:
    signs = signs_in(rows)
    if "." in signs and signs <= _CLEAN and not context.wide:
        table = Table.of_signs(rows)
        return context.entry("grid", context.puzzle(*table.shape(), table.islands(".", _ADVICE)))
    _refuse_dividers(rows, signs)
    table, layout = table_of(context, rows, signs)
    drawn = _marks_in_use(context, table, layout, signs)
    if diagonals := signs & set("/\\\u2571\u2572"):
        cell = min(_cells_with(table, diagonals), default=(0, 0))
        raise table.error("a bridge can't run diagonally. Draw it across or down.", cell)
    try:
        height, width = table.shape(wide=context.wide)
    except PuzzleError as ragged:
        if ragged.column:  # a stray character is the likelier cause, and the better message
            table.islands(_BLANK | drawn | {"-"}, _ADVICE)
        raise
    islands = table.islands(_BLANK | drawn | {"-"}, _ADVICE)
    if context.wide:
        height, width, islands = _narrowed(table, islands)
    puzzle = context.puzzle(height, width, islands)
    found = {(r, c): MARKS[table.cells[r][c]] for r, c in _cells_with(table, drawn)}
    path = marks.wide_between if context.wide else marks.between
    answer = marks.read_marks(puzzle, found, path, table.error)
    if answer and not context.wide and (lane := marks.touching(puzzle)):
        context.notes.append(
            f"the islands at {place(lane[0])} and {place(lane[1])} touch, so this grid can't "
            "show a bridge between them. The wide format can."
        )
    boxed = signs & set(BOX_ACROSS + BOX_DOWN + "·")
    return context.entry("unicode" if boxed else "wide" if context.wide else "grid", puzzle, answer)


def _marks_in_use(context: Context, table: Table, layout: Layout, signs: set[str]) -> set[str]:
    """The signs of this grid that are bridges or crosses."""
    drawn = signs & MARKS.keys()
    certain = context.wide or bool(drawn & BRIDGES - {"-"})
    if "-" in drawn and not (certain or signs & WATER - _zero(table) or layout is Layout.SPACES):
        could_be_bridges = dashes_join_islands([text for _, _, text in table.rows])
        if not (context.as_answer and could_be_bridges):
            drawn.remove("-")
            if context.as_answer or could_be_bridges:
                context.note_once("'-' was read as water, not as a bridge.")
    if not (certain or context.as_answer or "-" in drawn):
        drawn.discard("x")  # more likely a slip than a cross
    return drawn


def _refuse_dividers(rows: list[Row], signs: set[str]) -> None:
    """A line such as `---`, unless it can be a row of water."""
    for line, offset, text in rows:
        bare = text.replace(" ", "")
        if len(bare) < 3 or bare[0] not in "-=~*─═" or bare.strip(bare[0]):
            continue
        if bare[0] != "-" or signs & WATER - {"0"} or len(rows) == 1:
            raise PuzzleError(
                f"a line of {bare[0]!r} is not a row, and does not part two puzzles. Make it a "
                "blank line, or write '.' if it is water.",
                line,
                offset + text.index(bare[0]) + 1,
            )


def _zero(table: Table) -> set[str]:
    """`0` is no water sign where it is only part of a number, as in `10 - 4`."""
    return set() if any("0" in cells for cells in table.cells) else {"0"}


def _cells_with(table: Table, signs: set[str]) -> list[Cell]:
    rows = enumerate(table.cells) if signs else ()
    return [(r, c) for r, cells in rows for c, sign in enumerate(cells) if sign in signs]


def _narrowed(
    table: Table, islands: list[tuple[int, int, int | None]]
) -> tuple[int, int, list[tuple[int, int, int | None]]]:
    height, width = len(table.cells), len(table.cells[0])
    for row, column, _ in islands:
        if row % 2 or column % 2:
            raise table.error(
                "a wide grid has its islands in rows and columns 1, 3, 5 and so on. Move this "
                "one, or read the grid without '# wide'.",
                (row, column),
            )
    if not (height % 2 and width % 2):
        raise PuzzleError(
            f"a wide grid has an odd number of rows and of columns, but this one is {width} wide "
            f"and {height} high. Mend it, or read it without '# wide'."
        )
    return height // 2 + 1, width // 2 + 1, [(r // 2, c // 2, clue) for r, c, clue in islands]


def needs_wide(puzzle: Puzzle, answer: Answer | None) -> bool:
    """Whether there is an answer to show, and islands touch or its crosses need the room."""
    if answer is None:
        return False
    if marks.touching(puzzle) or (answer.crosses and not answer.bridges):
        return True
    return None in _cross_cells(puzzle, answer, marks.between)


def _cross_cells(puzzle: Puzzle, answer: Answer, path: marks.Path) -> list[Cell | None]:
    """For each cross, a cell near the middle of its lane that no other lane passes."""
    paths = [path(*lane) for lane in marks.open_crosses(answer)]
    through = marks.lanes_through(puzzle, path, {cell for cells in paths for cell in cells})
    own = [[cell for cell in cells if len(through[cell]) == 1] for cells in paths]
    return [cells[len(cells) // 2] if cells else None for cells in own]


def cells(
    puzzle: Puzzle, answer: Answer | None = None, *, wide: bool = False, unicode: bool = False
) -> list[list[str]]:
    """The board as rows of signs. In a wide one, the cell (r, c) is at (2r, 2c).

    Raises PuzzleError for a bridge that can't be shown. A cross that has no room is left out.
    """
    check_clues(puzzle, "grid", 16)
    step = 2 if wide else 1
    water, cross, *signs = ("·", "×", BOX_ACROSS, BOX_DOWN) if unicode else (".", "x", ACROSS, DOWN)
    width, height = step * (puzzle.width - 1) + 1, step * (puzzle.height - 1) + 1
    rows = [[water] * width for _ in range(height)]
    for row, column, clue in puzzle.islands:
        rows[step * row][step * column] = CLUE_SIGNS[clue or 0]
    if answer is not None:
        path = marks.wide_between if wide else marks.between
        for (row, column), (down, count) in marks.bridge_marks(answer, path, "grid").items():
            rows[row][column] = signs[down][count - 1]
        for row, column in filter(None, _cross_cells(puzzle, answer, path)):
            rows[row][column] = cross
    return rows


def write(
    puzzle: Puzzle, answer: Answer | None, *, wide: bool = False, unicode: bool = False
) -> str:
    wide = wide or needs_wide(puzzle, answer)
    rows = cells(puzzle, answer, wide=wide, unicode=unicode)
    return "# wide\n" * wide + rules_line(puzzle.rules) + "".join("".join(r) + "\n" for r in rows)
