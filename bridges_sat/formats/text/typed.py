"""Reading a typed grid: a character a cell, perhaps wide, spaced or with bridges drawn in."""

from bridges_sat.formats.text import coded, copied, dialects, marks
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.signs import (
    BOX_ACROSS,
    BOX_DOWN,
    BRIDGES,
    CLUE_SIGNS,
    COPIED_SIGNS,
    MARKS,
    WATER,
    Mark,
    value,
)
from bridges_sat.formats.text.spacing import (
    Spacing,
    dashes_join_islands,
    signs_in,
    table_of,
    take_rows,
)
from bridges_sat.formats.text.table import Row, Table
from bridges_sat.formats.text.water import with_dots
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.solution import Answer

_ADVICE = "Write 1-9 or A-G for a clue, ? for an unknown one and '.' for water."
_CLEAN = frozenset(CLUE_SIGNS + ".")
_BLANK = WATER | {" "}


def read(context: Context) -> Entry:
    return read_rows(context, take_rows(context))


def read_rows(context: Context, rows: list[Row]) -> Entry:
    signs = signs_in(rows)
    is_copied = signs <= COPIED_SIGNS
    translated = copied.with_our_clues(context, rows, signs)
    is_his = bool(translated) or '"' in signs
    if translated or "." not in signs:
        rows = translated or with_dots(context, rows)
        signs = signs_in(rows)
    if (
        "." in signs
        and signs <= _CLEAN
        and not context.wide
        and not (context.as_answer and "E" in signs)
    ):
        table = Table.of_signs(rows)
        return context.entry("grid", context.puzzle(*table.shape(), table.islands(".", _ADVICE)))
    _refuse_dividers(rows, signs)
    table, spacing = table_of(context, rows, signs)
    if spacing is Spacing.TOKENS and any(len(cell) > 1 for row in table.cells for cell in row):
        table.cells = [list(map(value, row)) for row in table.cells]
        signs = set().union(*table.cells)
    if entry := coded.read(context, table.cells, set().union(*table.cells)):
        return entry
    dashes = bool(signs & WATER - _zero(table)) or spacing is Spacing.SPACES
    entry = read_table(context, table, signs, dashes_are_bridges=dashes)
    if not (is_copied and entry.answer) or context.wide:
        return entry
    context.notes += entry.notes
    answer = copied.with_full_counts(context, entry.puzzle, entry.answer, is_his)
    return context.entry(entry.format, entry.puzzle, answer)


def read_table(
    context: Context, table: Table, signs: set[str], *, dashes_are_bridges: bool
) -> Entry:
    """Cells that may have bridges drawn in."""
    foreign = dialects.foreign_bridges(table.cells, signs)
    drawn = foreign | _marks_in_use(context, table, signs, bool(foreign), dashes_are_bridges)
    if diagonals := signs & set("/\\\u2571\u2572"):
        cell = min(_cells_with(table, diagonals), default=(0, 0))
        raise table.error("a bridge can't run diagonally. Draw it across or down.", cell)
    if dialects.e_may_be_bridges(context, table.cells, signs) and _e_is_bridges(
        context, table, signs, drawn
    ):
        drawn |= {"E"} | (signs & {"-"})
        context.note_once(
            "'E' was read as three bridges across. For the clue 14, put "
            "'# rules: max-bridges=4' above the grid."
        )
    puzzle, answer = _board(context, table, drawn)
    lane = marks.touching(puzzle) if answer and not context.wide else None
    if lane:
        context.notes.append(
            f"the islands at {place(lane[0])} and {place(lane[1])} touch, so this grid can't "
            "show a bridge between them. The wide format can."
        )
    boxed = signs & set(BOX_ACROSS + BOX_DOWN + "·")
    return context.entry("unicode" if boxed else "wide" if context.wide else "grid", puzzle, answer)


def _e_is_bridges(context: Context, table: Table, signs: set[str], drawn: set[str]) -> bool:
    if dialects.e_is_foreign(context, signs):
        return True
    try:
        return bool(drawn or context.as_answer) and dialects.adds_up(
            *_board(context, table, drawn | {"E"})
        )
    except PuzzleError:
        return False


def _board(context: Context, table: Table, drawn: set[str]) -> tuple[Puzzle, Answer | None]:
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
    cells = _cells_with(table, drawn)
    path = marks.wide_between if context.wide else marks.between

    def bridges(meaning: dict[str, Mark]) -> Answer | None:
        found = {(r, c): meaning[table.cells[r][c]] for r, c in cells}
        return marks.read_marks(puzzle, found, path, table.error)

    return puzzle, dialects.settled(context, puzzle, drawn, bridges)


def _marks_in_use(
    context: Context, table: Table, signs: set[str], certain: bool, dashes_are_bridges: bool
) -> set[str]:
    """Those of our own signs in this grid that are bridges or crosses."""
    drawn = signs & MARKS.keys()
    certain = certain or context.wide or bool(drawn & BRIDGES - {"-"})
    if "-" in drawn and not (certain or dashes_are_bridges):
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
