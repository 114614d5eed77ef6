"""`grid`: a character a cell. `wide` and `unicode` are its variants, and share its reader."""

from collections.abc import Iterator
from functools import partial

from bridges_sat.formats.format import Format
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.text import clean, marks
from bridges_sat.text.comments import name_line, rules_line
from bridges_sat.text.entry import Context, Entry, Part
from bridges_sat.text.looks import is_row
from bridges_sat.text.signs import ACROSS, BOX_ACROSS, BOX_DOWN, CLUE_SIGNS, DOWN, check_clues


def _read(context: Context) -> Entry | Iterator[Part]:
    from bridges_sat.formats.loose import loose
    from bridges_sat.text import numbered

    return loose(context) or numbered.read(context)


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
    puzzle: Puzzle,
    answer: Answer | None,
    *,
    named: bool = False,
    wide: bool = False,
    unicode: bool = False,
) -> str:
    wide = wide or needs_wide(puzzle, answer)
    head = (name_line(puzzle.name) if named else "") + ("# wide\n" if wide else "")
    rows = cells(puzzle, answer, wide=wide, unicode=unicode)
    return head + rules_line(puzzle.rules) + "".join("".join(row) + "\n" for row in rows)


GRID = Format(
    "grid", "Text grid", (".txt", ".grid"), recognise=is_row, also=("matrix",),
    read=lambda context: clean.grid(context) or _read(context), write=write,
    options=("named",), bridges=True, rules=True,
)  # fmt: skip
_VARIANT = GRID._replace(suffixes=(), recognise=None)
FORMATS = [
    GRID,
    _VARIANT._replace(name="wide", title="Wide text grid", write=partial(write, wide=True)),
    _VARIANT._replace(name="unicode", title="Box drawing", write=partial(write, unicode=True)),
]
