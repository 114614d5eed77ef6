"""A first candidate for a large board, in time linear in its size.

One solver takes quadratic time over this, since every restart reassigns the whole board. So go
down the board in bands of rows, with a small solver for each. It looks some rows ahead, and where
it fails all the same, the rows above are opened again, twice as many each time.
"""

from __future__ import annotations

from bridges_sat.deadline import Deadline
from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.pieces import reopen
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.tuning import Tuning

ROWS_AHEAD = 7
SLICES = 3


def first_candidate(
    puzzle: Puzzle, bounds: Bounds, deadline: Deadline, tuning: Tuning
) -> list[int] | None:
    """Counts that meet every clue and cross nowhere. None only means that it gave up."""
    lanes, lanes_at = puzzle.geometry.lanes, puzzle.geometry.lanes_at
    size = len(lanes_at)
    rows = len({row for row, _ in puzzle.geometry.cells})
    ahead = min(ROWS_AHEAD * size // rows, 2 * tuning.band)
    counts = bounds.low.copy()
    done = back = 0
    while done < size:
        start, end = max(0, done - back), min(size, done + tuning.band + ahead)
        # A long lane down is judged with the island at its far end.
        far = {lanes[lane][1] for island in range(start, end) for lane in lanes_at[island]}
        islands = sorted(far.union(range(start, end)))
        free = {lane for i in islands for lane in lanes_at[i] if lanes[lane][0] >= start}
        encoding = reopen(puzzle, bounds, counts, free, islands)
        solver = Solver(deadline, tuning)
        solver.load(encoding)
        if any(solver.attempt() for _ in range(SLICES)):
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
