"""Reading a typed grid: a character a cell, perhaps wide, spaced or with bridges drawn in."""

from bridges_sat.errors import PuzzleError
from bridges_sat.geometry import Cell
from bridges_sat.puzzle import place
from bridges_sat.text import marks
from bridges_sat.text.entry import Context, Entry
from bridges_sat.text.signs import BOX_ACROSS, BOX_DOWN, BRIDGES, CLUE_SIGNS, MARKS, WATER
from bridges_sat.text.spacing import Spacing, dashes_join_islands, signs_in, table_of, take_rows
from bridges_sat.text.table import Row, Table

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
    table, spacing = table_of(context, rows, signs)
    drawn = _marks_in_use(context, table, spacing, signs)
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
    lane = marks.touching(puzzle) if answer and not context.wide else None
    if lane:
        context.notes.append(
            f"the islands at {place(lane[0])} and {place(lane[1])} touch, so this grid can't "
            "show a bridge between them. The wide format can."
        )
    boxed = signs & set(BOX_ACROSS + BOX_DOWN + "·")
    return context.entry("unicode" if boxed else "wide" if context.wide else "grid", puzzle, answer)


def _marks_in_use(context: Context, table: Table, spacing: Spacing, signs: set[str]) -> set[str]:
    """The signs of this grid that are bridges or crosses."""
    drawn = signs & MARKS.keys()
    certain = context.wide or bool(drawn & BRIDGES - {"-"})
    if "-" in drawn and not (certain or signs & WATER - _zero(table) or spacing is Spacing.SPACES):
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
    if not signs:
        return []
    rows = enumerate(table.cells)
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
