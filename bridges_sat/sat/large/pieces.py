"""A piece of a large board: some lanes open again, and all the others held as they are."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.cuts import GroupFinder, View
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.sat.solver import SLICE_STEPS, Solver
from bridges_sat.sat.tuning import Tuning
from bridges_sat.support.deadline import Deadline

ROUNDS = 50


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


@dataclass
class Workshop:
    """What every piece of one board shares."""

    puzzle: Puzzle
    bounds: Bounds
    deadline: Deadline
    effort: Effort
    tuning: Tuning
    last: Search | None = None

    def search(self, piece: Encoding, view: View | None, near: Sequence[int] = ()) -> Search:
        """A piece's own lazy loop, which starts from the literals `near`."""
        solver = Solver(self.deadline, self.tuning)
        search = Search(piece, solver, self.effort, finder=GroupFinder(piece, view))
        solver.prefer([*near, *search.finder.excuses.values()])
        if self.last and self.last.speedups.parents and view and view.links:  # as the last did
            search.speedups.use_parents(near)
        self.last = search
        return search


def grant(search: Search, wishes: list[int], slices: int) -> list[int] | None:
    """The counts of a piece, with as many of these literals true as come easily, the first ones
    for choice. None only means that it gave up."""
    while True:
        try:
            counts = search.find(wishes, Quota(slices * SLICE_STEPS + ROUNDS * search.pass_steps))
        except GaveUp:
            if not wishes:
                return None
            wishes = wishes[: len(wishes) // 2]
            continue
        if counts is not None or not search.solver.core():
            return counts
        last = max(search.solver.core(), key=wishes.index)
        wishes = [wish for wish in wishes if wish != last]
