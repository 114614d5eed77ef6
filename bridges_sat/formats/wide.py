"""`wide`: a grid with a cell between every two rows and columns. `grid` reads it."""

from __future__ import annotations

from bridges_sat.formats import grid
from bridges_sat.puzzle import Puzzle
from bridges_sat.solution import Answer


def write(puzzle: Puzzle, answer: Answer | None) -> str:
    return grid.write(puzzle, answer, wide=True)
