"""From signs in cells to bridges on lanes, and back."""

from collections.abc import Callable, Mapping

from bridges_sat.formats.text.signs import CROSS, Mark
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.grid import (
    Lane,
    Path,
    between,
    bridge_marks,
    lanes_of,
    lanes_through,
    open_crosses,
    touching,
    wide_between,
)
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer

__all__ = [
    "Lane",
    "Path",
    "between",
    "bridge_marks",
    "lanes_of",
    "lanes_through",
    "open_crosses",
    "read_marks",
    "touching",
    "wide_between",
]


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
