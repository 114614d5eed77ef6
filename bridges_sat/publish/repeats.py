"""Puzzles that a reader would meet twice, even if turned, mirrored or moved on their grid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product

from bridges_sat.model.puzzle import Puzzle, Rules

Shape = tuple[tuple[int, int, int], ...]


def repeats(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    """A sentence for each puzzle that repeats an earlier one."""
    seen: dict[tuple[Shape, Rules], tuple[int, Shape]] = {}
    for index, puzzle in enumerate(puzzles):
        shapes = list(_shapes(puzzle))
        first, shape = seen.setdefault((min(shapes), puzzle.rules), (index, shapes[0]))
        if first != index:
            how = "" if shape == shapes[0] else ", turned or mirrored"
            yield f"puzzle {index + 1} repeats puzzle {first + 1}{how}."


def _shapes(puzzle: Puzzle) -> Iterator[Shape]:
    """The islands in all eight positions, the puzzle's own first, pushed to the top left."""
    upright = [(row, column, clue or 0) for row, column, clue in puzzle.islands]
    transposed = [(column, row, clue) for row, column, clue in upright]
    for islands, down, right in product((upright, transposed), (1, -1), (1, -1)):
        top = min(down * row for row, _, _ in islands)
        left = min(right * column for _, column, _ in islands)
        yield tuple(sorted((down * r - top, right * c - left, clue) for r, c, clue in islands))
