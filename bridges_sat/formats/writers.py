"""`grid` and `csv` as we write them, and what goes between the puzzles of one file.

Whether a board could be taken for something else follows from its shape, so the writers know
without reading their own text.
"""

from typing import NamedTuple

from bridges_sat.formats.quick import HIGHEST_BAND, NARROWEST_BAND
from bridges_sat.formats.shapes import has_two_readings
from bridges_sat.formats.signs import number_rows
from bridges_sat.model import grid
from bridges_sat.model.puzzle import CLASSIC, Puzzle
from bridges_sat.model.solution import Answer

_AS_WRITTEN = "# as written\n"


def write_grid(
    puzzle: Puzzle,
    answer: Answer | None,
    *,
    named: bool = False,
    wide: bool = False,
    unicode: bool = False,
) -> str:
    text = grid.write(puzzle, answer, named=named, wide=wide, unicode=unicode)
    if answer and answer.bridges:
        # Other people write `$` for two bridges, so it is four only where the rules allow that.
        has_four = puzzle.rules.max_bridges < 4 and any(n == 4 for _, _, n in answer.bridges)
        is_unclear = has_four or _could_be_copy(puzzle, answer)
    else:
        could_be = puzzle.height == 1 or puzzle.islands[0] in ((0, 0, 1), (0, 0, 10))  # for speed
        could_be = could_be or any((clue or 0) > 9 for _, _, clue in puzzle.islands)
        is_unclear = could_be and not wide and has_two_readings(grid.cells(puzzle), "")
    return _AS_WRITTEN * is_unclear + text


def _could_be_copy(puzzle: Puzzle, answer: Answer) -> bool:
    """Whether the board could be taken for a puzzle with its answer right below it."""
    half = puzzle.height // 2
    if half < 3 or any(a[0] < half for a, b, count in answer.bridges if count > 1 or a[0] < b[0]):
        return False
    cells = [island[:2] for island in puzzle.islands]
    return [(r + half, c) for r, c in cells if r < half] == [(r, c) for r, c in cells if r >= half]


def write_csv(puzzle: Puzzle) -> str:
    rows = number_rows(puzzle, "csv", "0")
    if puzzle.width == 1:  # with no comma in the file, 10 would read back as two cells
        rows = [[cell.replace(".", "0")] for (cell,) in grid.cells(puzzle)]
    is_strip = puzzle.height == 1 and puzzle.width >= NARROWEST_BAND
    is_unclear = is_strip or has_two_readings(rows, ",")
    return _AS_WRITTEN * is_unclear + "".join(",".join(row) + "\n" for row in rows)


class Outline(NamedTuple):
    """What the gap between two grids or tables of one file depends on."""

    width: int
    could_be_band: bool
    has_rules: bool

    @classmethod
    def of(cls, puzzle: Puzzle, answer: Answer | None) -> "Outline":
        is_low = puzzle.height <= HIGHEST_BAND and puzzle.width >= NARROWEST_BAND
        return cls(
            puzzle.width, is_low and not (answer and answer.bridges), puzzle.rules != CLASSIC
        )

    def gap_below(self, above: "Outline", *, is_second: bool) -> str:
        """Two blank lines keep a low board from being a band of the one above. A second rules line
        keeps the first from being the file's only one, which might be meant for all."""
        gap = "\n\n" if self.could_be_band and self.width == above.width else "\n"
        needs_rules = is_second and above.has_rules and not self.has_rules
        return gap + "# rules: classic\n" * needs_rules
