"""`verify` within a budget, for searches that try many puzzles and can pass over a hard one."""

from __future__ import annotations

import math

from bridges_sat.checker import checked_solution
from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds, tighten
from bridges_sat.sat.counting import quick_argument
from bridges_sat.sat.encode import Encoding
from bridges_sat.solution import counts_of
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.budget import STEPS_A_LANE, Budget, BudgetSearch
from bridges_sat.whatif.decided import decided


def two_solutions(puzzle: Puzzle, deadline: Deadline, budget: Budget) -> list[list[int]]:
    """The counts of two solutions, or of all where there are fewer. It may raise GaveUp."""
    if budget.left == math.inf:
        return [counts_of(puzzle, each) for each in decided(puzzle, deadline).solutions]
    budget.check()
    bounds = charged_bounds(puzzle, deadline, budget)
    if bounds is None or quick_argument(puzzle, bounds):
        return []
    search = BudgetSearch(Encoding(puzzle, bounds), deadline, None)
    found: list[list[int]] = []
    while len(found) < 2 and (counts := search.find((), budget)) is not None:
        budget.spend(STEPS_A_LANE * len(counts))
        checked_solution(puzzle, counts)
        found.append(counts)
        search.loop.block(counts)
    return found


def other_solution(
    puzzle: Puzzle, bounds: Bounds, known: list[int], deadline: Deadline, budget: Budget
) -> list[int] | None:
    """The counts of a solution like the known one, or None if that is the only one."""
    if not any(bounds.spare):
        return None
    search = BudgetSearch(Encoding(puzzle, bounds), deadline, None)
    search.loop.block(known)
    search.solver.prefer(search.encoding.literals(known))
    return search.find((), budget)


def charged_bounds(puzzle: Puzzle, deadline: Deadline, budget: Budget) -> Bounds | None:
    budget.spend(50 + STEPS_A_LANE * len(puzzle.geometry.lanes))
    return tighten(puzzle, deadline)
