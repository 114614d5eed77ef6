"""A first candidate for a large board, in time linear in its size.

One solver takes quadratic time over this, since every restart reassigns the whole board. So go
down the board in bands of rows, with a small solver for each. It looks some rows ahead, and where
it fails all the same, the rows above are opened again, twice as many each time. A lane that
reaches past the rows in view is left empty if it can be, since a wrong bridge there would show
too late to be taken back.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.large.pieces import islands_round, lanes_within, reopen
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.tuning import Tuning
from bridges_sat.support.deadline import Deadline

ROWS_AHEAD = 7
SLICES = 3


def first_candidate(
    puzzle: Puzzle, bounds: Bounds, deadline: Deadline, tuning: Tuning
) -> list[int] | None:
    """Counts that meet every clue and cross nowhere. None only means that it gave up."""
    lanes, size = puzzle.geometry.lanes, len(puzzle.islands)
    rows = len({row for row, _ in puzzle.geometry.cells})
    ahead = min(ROWS_AHEAD * size // rows, 2 * tuning.band)
    counts = bounds.low.copy()
    done = back = 0
    while done < size:
        start, end = max(0, done - back), min(size, done + tuning.band + ahead)
        islands, free = _band(puzzle, start, end)
        # After a failure, long bridges from further up are suspects: open the places they start.
        suspects = _long_bridges(puzzle, bounds, counts, start, ahead) if back else []
        for lane in suspects:
            top, bottom = lanes[lane]
            near = islands_round(puzzle, puzzle.geometry.cells[top], back // 8 + 1)
            place = [island for island in near if island < start]
            islands.update(place, (bottom,))
            free.update(
                lanes_within(puzzle, bounds, place), _ahead(puzzle, [bottom], start), [lane]
            )
        encoding = reopen(puzzle, bounds, counts, free, sorted(islands))
        solver = Solver(deadline, tuning)
        solver.load(encoding)
        unjudged = [
            -variable
            for lane, variable in encoding.first.items()
            if lanes[lane][0] < done + tuning.band
            and lanes[lane][1] >= end
            and not bounds.low[lane]
        ]
        if _solve(solver, unjudged):
            found = encoding.counts(solver.model())
            done, back = size if end == size else done + tuning.band, 0
            for lane in free:
                if lanes[lane][0] < done:
                    counts[lane] = found[lane]
        elif start:
            back = max(ahead, 2 * back)
        else:
            return None
    return counts


def _band(puzzle: Puzzle, start: int, end: int) -> tuple[set[int], set[int]]:
    """A band's islands and free lanes. A lane down is judged with the island at its far end."""
    lanes, lanes_at = puzzle.geometry.lanes, puzzle.geometry.lanes_at
    islands = {lanes[lane][1] for island in range(start, end) for lane in lanes_at[island]}
    islands.update(range(start, end))
    return islands, _ahead(puzzle, islands, start)


def _ahead(puzzle: Puzzle, islands: Iterable[int], start: int) -> set[int]:
    """The islands' lanes, but for those that come from before the island `start`."""
    lanes, lanes_at = puzzle.geometry.lanes, puzzle.geometry.lanes_at
    return {lane for island in islands for lane in lanes_at[island] if lanes[lane][0] >= start}


def _long_bridges(
    puzzle: Puzzle, bounds: Bounds, counts: list[int], start: int, ahead: int
) -> list[int]:
    """The lanes in use, though not forced, that reach the island `start` from far above."""
    lanes = puzzle.geometry.lanes
    return [
        lane
        for lane in compress(range(len(lanes)), counts)
        if lanes[lane][0] < start <= lanes[lane][1]
        and lanes[lane][1] - lanes[lane][0] > ahead
        and not bounds.low[lane]
    ]


def _solve(solver: Solver, wishes: list[int]) -> bool:
    """Whether a model turns up soon. A wish that stands in the way is dropped."""
    slices = 0
    while slices < SLICES and not (verdict := solver.attempt(wishes)):
        if verdict is None:
            slices += 1
        elif core := solver.core():
            wishes.remove(core[0])
        else:
            return False
    return slices < SLICES
