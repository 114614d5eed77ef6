"""The smallest interface: rows of text in, rows of text out."""

from collections.abc import Iterable

from bridges_sat.api import solve
from bridges_sat.model import grid
from bridges_sat.puzzle_io import parse


class Bridges:
    def solve(self, rows: Iterable[str]) -> list[str]:
        """The rows with a solution drawn in. Raises ValueError if there is none.

        Where a bridge joins two islands that touch, the rows come back in the `wide` format.
        """
        puzzle = parse(rows if isinstance(rows, str) else "\n".join(rows), format="grid")
        result = solve(puzzle)
        if not result.solutions:
            raise ValueError("the puzzle has no solution.")
        solution = result.solutions[0]
        if any(b[0] - a[0] + b[1] - a[1] == 1 for a, b, _ in solution.bridges):
            return grid.write(puzzle, solution, wide=True).splitlines()
        return ["".join(row) for row in grid.cells(puzzle, solution)]
