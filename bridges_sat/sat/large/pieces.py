"""A piece of a large board: some lanes open again, and all the others held as they are."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from bridges_sat.geometry import Cell
from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.encode import Encoding


def reopen(
    puzzle: Puzzle, bounds: Bounds, counts: list[int], lanes: set[int], islands: Sequence[int]
) -> Encoding:
    """The clues of `islands`, with `lanes` free unless a held bridge crosses them."""
    crossed_by = puzzle.geometry.crossed_by
    low, spare = counts.copy(), [0] * len(counts)
    for lane in lanes:
        low[lane] = bounds.low[lane]
        for other in crossed_by[lane]:
            if counts[other] and other not in lanes:
                break
        else:
            spare[lane] = bounds.spare[lane]
    return Encoding(puzzle, Bounds(low, spare), islands)


def islands_round(puzzle: Puzzle, centre: Cell, wanted: int) -> list[int]:
    """The `wanted` islands nearest to a cell, the nearest first."""
    cells, (row, column) = puzzle.geometry.cells, centre
    radius = int(wanted**0.5) + 1
    while True:
        square: list[int] = []
        for r in range(max(0, row - radius), min(puzzle.height, row + radius + 1)):
            start = bisect_left(cells, (r, column - radius))
            square += range(start, bisect_left(cells, (r, column + radius + 1), start))
        if len(square) >= min(wanted * 1.25, len(cells)):
            square.sort(key=lambda i: (cells[i][0] - row) ** 2 + (cells[i][1] - column) ** 2)
            return square[:wanted]
        radius += radius // 3 + 1


def lanes_within(puzzle: Puzzle, bounds: Bounds, islands: Sequence[int]) -> set[int]:
    """The open lanes with both ends among the islands."""
    inside, geometry = set(islands), puzzle.geometry
    return {
        lane
        for island in islands
        for lane in geometry.lanes_at[island]
        if bounds.spare[lane] and inside.issuperset(geometry.lanes[lane])
    }
