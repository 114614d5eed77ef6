"""A second solution of a large board, sought near the first.

Most ambiguity is local, and finding it in a tile spares encoding the whole board.
"""

from __future__ import annotations

import random

from bridges_sat.result import Effort
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.large.pieces import islands_round, lanes_within, reopen
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.tuning import Tuning
from bridges_sat.support.deadline import Deadline


def nearby_solution(
    whole: Encoding, counts: list[int], deadline: Deadline, effort: Effort, tuning: Tuning
) -> list[int] | None:
    """Another solution that differs from this one within a small tile, if one turns up."""
    puzzle, bounds = whole.puzzle, Bounds(whole.low, whole.spare)
    tries = min(tuning.nearby_tries, len(whole.islands))
    for island in random.Random(0).sample(whole.islands, tries):
        islands = islands_round(puzzle, puzzle.geometry.cells[island], tuning.tile // 2)
        tile = reopen(puzzle, bounds, counts, lanes_within(puzzle, bounds, islands), islands)
        search = Search(tile, Solver(deadline, tuning), effort)
        search.solver.prefer(tile.literals(counts))
        search.block(counts)
        if (other := search.find()) is not None:
            return other
    return None
