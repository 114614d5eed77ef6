"""What was read from a picture."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bridges_sat.model.checker import broken_rules
from bridges_sat.model.doubt import Doubt
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.vision import imaging
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.sampling import Pyramid

Solvable = Callable[[Puzzle], bool | None]
"""Whether a puzzle has a solution, or None where that is not known in good time."""


@dataclass(frozen=True, eq=False)
class Reading:
    """One board of a picture."""

    puzzle: Puzzle
    answer: Answer
    """The bridges drawn so far."""
    doubts: tuple[Doubt, ...]
    solvable: bool | None
    page: int
    """Counting from 1."""
    picture: Array
    """The page or a part of it, upright, in RGB or grey. A large photo is scaled down."""
    pixel: Callable[[float, float], tuple[float, float]]
    """The x and y in `picture` of a row and a column, which may be fractions or off the board."""

    @property
    def is_answer(self) -> bool:
        """Whether the bridges solve the puzzle, as at the back of a book."""
        return not broken_rules(self.puzzle, self.answer)

    @property
    def centres(self) -> dict[Cell, tuple[float, float]]:
        """The x and y of each island."""
        return {cell: self.pixel(*cell) for cell in self.puzzle.geometry.cells}

    def straightened(self, side: int) -> Array:
        """The board from straight above, with cells of `side` pixels. It reaches from the middle
        of the cell at row -1, column -1 to that of the cell just past the last."""
        rows, columns = self.puzzle.height + 1, self.puzzle.width + 1
        # The middles of the cells, one more all round, are exact, and the rest is interpolated.
        across, down = np.arange(-1.5, columns), np.arange(-1.5, rows)
        coarse = np.array([[self.pixel(row, column) for column in across] for row in down]) - 0.5
        points = imaging.resized(coarse.astype(np.float32), side * len(down), side * len(across))
        step = math.dist(self.pixel(0, 0), self.pixel(0, 1)) / side
        seen = Pyramid(self.picture).at(points[side:-side, side:-side], step)
        return seen if seen.ndim == 3 else np.dstack([seen] * 3)
