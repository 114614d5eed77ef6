"""From signs in cells to bridges on lanes, and back."""

from collections.abc import Callable, Mapping

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.solution import Answer
from bridges_sat.text.signs import CROSS, Mark

Lane = tuple[Cell, Cell]
Path = Callable[[Cell, Cell], list[Cell]]
"""The cells of the text that the lane between two islands runs through."""


def between(a: Cell, b: Cell) -> list[Cell]:
    if a[0] == b[0]:
        return [(a[0], column) for column in range(a[1] + 1, b[1])]
    return [(row, a[1]) for row in range(a[0] + 1, b[0])]


def wide_between(a: Cell, b: Cell) -> list[Cell]:
    return between((2 * a[0], 2 * a[1]), (2 * b[0], 2 * b[1]))


def lanes_of(puzzle: Puzzle) -> list[Lane]:
    cells = puzzle.geometry.cells
    return [(cells[a], cells[b]) for a, b in puzzle.geometry.lanes]


def touching(puzzle: Puzzle) -> Lane | None:
    """The first two islands that have no water between them."""
    return next(((a, b) for a, b in lanes_of(puzzle) if b[0] - a[0] + b[1] - a[1] == 1), None)


def lanes_through(puzzle: Puzzle, path: Path, cells: set[Cell]) -> dict[Cell, list[Lane]]:
    through: dict[Cell, list[Lane]] = {cell: [] for cell in cells}
    if not cells:
        return through
    for lane in lanes_of(puzzle):
        for cell in cells.intersection(path(*lane)):
            through[cell].append(lane)
    return through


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


def bridge_marks(answer: Answer, path: Path, format: str) -> dict[Cell, Mark]:
    marks: dict[Cell, Mark] = {}
    for a, b, count in answer.bridges:
        cells = path(a, b)
        if not cells or not marks.keys().isdisjoint(cells):
            why = "it crosses another" if cells else "the islands touch"
            raise PuzzleError(
                f"the {format} format can't show the bridge from {place(a)} to {place(b)}, "
                f"because {why}. Use {'' if cells else 'wide, '}pzprv3 or json."
            )
        marks.update(dict.fromkeys(cells, (a[1] == b[1], count)))
    return marks


def open_crosses(answer: Answer) -> list[Lane]:
    """A drawing has room for one thing on a lane, and the bridge comes first."""
    bridged = {(a, b) for a, b, _ in answer.bridges}
    return [lane for lane in answer.crosses if lane not in bridged]
