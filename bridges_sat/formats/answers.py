"""From the signs in a drawing to bridges on lanes, and from one drawing of a board to another."""

from collections.abc import Callable, Mapping

from bridges_sat.formats.entry import Entry
from bridges_sat.formats.signs import CROSS
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.grid import Mark, Path, lanes_of, lanes_through
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.solution import Answer


def read_marks(
    puzzle: Puzzle,
    marks: Mapping[Cell, Mark],
    path: Path,
    error: Callable[[str, Cell], PuzzleError],
) -> Answer | None:
    """Every mark must be part of a whole bridge, or a cross that belongs to one lane."""
    if not marks:
        return None
    left = dict(marks)
    bridges = []
    for a, b in lanes_of(puzzle):
        cells = path(a, b)
        mark = left.get(cells[0]) if cells else None
        whole = mark and all(left.get(cell) == mark for cell in cells)
        if mark and whole and mark != CROSS and mark[0] == (a[1] == b[1]):
            bridges.append((a, b, mark[1]))
            for cell in cells:
                del left[cell]
    if broken := [cell for cell, mark in left.items() if mark != CROSS]:
        raise error(
            "this bridge is broken. Draw it straight from one island to the next, with the same "
            "sign all the way, and across no other bridge.",
            min(broken),
        )
    through = lanes_through(puzzle, path, set(left))
    crosses = {lanes[0] for lanes in through.values() if len(lanes) == 1}
    for cell, lanes in sorted(through.items()):
        if not lanes:
            raise error("this cross is not between two islands. Write water here.", cell)
        if crosses.isdisjoint(lanes):
            raise error("two lanes pass this cross. Move it to a cell that only one passes.", cell)
    return Answer(bridges, crosses)


def answer_for(puzzle: Puzzle, entry: Entry) -> Answer:
    """The bridges of `entry`, which must be the same board as `puzzle`, under any rules. It may
    have lost its margins, as where spaces are water, or be drawn with more room between cells."""
    other = entry.puzzle
    if (other.height, other.width) != (puzzle.height, puzzle.width):
        if other.clues == puzzle.clues and all(_is_scaled(other, puzzle, axis) for axis in (0, 1)):
            moved = dict(zip(other.geometry.cells, puzzle.geometry.cells, strict=True))
            drawn = entry.answer or Answer()
            bridges = [(moved[a], moved[b], count) for a, b, count in drawn.bridges]
            return Answer(bridges, [(moved[a], moved[b]) for a, b in drawn.crosses])
        fault = (
            f"the answer is {other.width} wide and {other.height} high, "
            f"but the puzzle is {puzzle.width} wide and {puzzle.height} high"
        )
    elif other.islands != puzzle.islands:
        cell = min(island[:2] for island in set(other.islands) ^ set(puzzle.islands))
        fault = (
            f"at {place(cell)} the answer has {_content(other, cell)}, "
            f"but the puzzle has {_content(puzzle, cell)}"
        )
    else:
        return entry.answer or Answer()
    raise PuzzleError(f"{fault}. Draw the answer on the same board.", source=entry.label or None)


def _is_scaled(drawn: Puzzle, puzzle: Puzzle, axis: int) -> bool:
    cells, own = drawn.geometry.cells, puzzle.geometry.cells
    steps = [
        (a[axis] - cells[0][axis], b[axis] - own[0][axis]) for a, b in zip(cells, own, strict=True)
    ]
    return any(all(a == scale * b for a, b in steps) for scale in (1, 2, 3, 4))


def _content(puzzle: Puzzle, cell: tuple[int, int]) -> str:
    island = puzzle.geometry.island_at.get(cell)
    return "no island" if island is None else f"the clue {puzzle.clues[island] or '?'}"
