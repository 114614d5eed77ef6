"""`verify` within a quota, for searches that try many puzzles and can skip a hard one."""

from __future__ import annotations

import math

from bridges_sat.model.checker import checked_solution
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import counts_of
from bridges_sat.sat.bounds import Bounds, tighten
from bridges_sat.sat.counting import quick_argument
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.quota import STEPS_PER_LANE, Quota
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.decided import decided


def two_solutions(puzzle: Puzzle, deadline: Deadline, quota: Quota) -> list[list[int]]:
    """The counts of two solutions, or of all where there are fewer. It may raise GaveUp."""
    if quota.left == math.inf:
        return [counts_of(puzzle, each) for each in decided(puzzle, deadline).solutions]
    quota.check()
    bounds = charged_bounds(puzzle, deadline, quota)
    if bounds is None or quick_argument(puzzle, bounds):
        return []
    search = Search(Encoding(puzzle, bounds), Solver(deadline))
    found: list[list[int]] = []
    while len(found) < 2 and (counts := search.find((), quota)) is not None:
        quota.spend(STEPS_PER_LANE * len(counts))
        checked_solution(puzzle, counts)
        found.append(counts)
        search.block(counts)
    return found


def other_solution(
    puzzle: Puzzle, bounds: Bounds, known: list[int], deadline: Deadline, quota: Quota
) -> list[int] | None:
    """The counts of another solution close to the known one, or None if that is the only one."""
    if not any(bounds.spare):
        return None
    search = Search(Encoding(puzzle, bounds), Solver(deadline))
    search.block(known)
    search.solver.prefer(search.encoding.literals(known))
    return search.find((), quota)


def charged_bounds(puzzle: Puzzle, deadline: Deadline, quota: Quota) -> Bounds | None:
    quota.spend(50 + STEPS_PER_LANE * len(puzzle.geometry.lanes))
    return tighten(puzzle, deadline)
