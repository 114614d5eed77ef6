"""Many "what if" questions about one board, put to one incremental solver as assumptions.

An assumption can leave a part of the board with sums that don't fit, and a SAT solver is very bad
at showing that. It may also lose itself in such a part when the answer lies elsewhere. So a
question that drags on is put to the counting arguments, and then in turn to a fresh solver and
to the old one, with twice the patience each time.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Effort
from bridges_sat.sat.bounds import Limit, Ranges, largest_closing_clue
from bridges_sat.sat.counting import miscounted
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline

Counts = list[int]

WARY = 4
ROUNDS = 25
"""So many candidates try the patience as much as one fruitless slice."""


class GaveUp(Exception):
    """A question has used up its budget, and is left undecided."""


@dataclass
class Budget:
    """The solver's slices that may still end undecided, and the candidates that it may find."""

    slices: float = math.inf
    rounds: float = math.inf


class BudgetSolver(Solver):
    def find(self, search: Search, assumptions: Sequence[int], budget: Budget) -> Counts | None:
        """`search.find`, for a search on this solver. It spends the budget, or raises GaveUp."""
        self._budget = budget
        return search.find(assumptions)

    def attempt(self, assumptions: Sequence[int] = ()) -> bool | None:
        if self._budget.slices <= 0 or self._budget.rounds <= 0:
            raise GaveUp
        verdict = super().attempt(assumptions)
        if verdict is None:
            self._budget.slices -= 1
        elif verdict:
            self._budget.rounds -= 1
        return verdict


class Questions:
    def __init__(self, ranges: Ranges, effort: Effort | None = None, wary: int = 0) -> None:
        self.ranges, self.encoding = ranges, Encoding(ranges.puzzle, ranges.bounds())
        self.solver = BudgetSolver(ranges.deadline)
        self.search = Search(self.encoding, self.solver, effort)
        self._wary = wary
        """For this many more questions, count first: counting has just answered one."""
        self._core: set[int] = set()

    def prefer(self, counts: Sequence[int]) -> None:
        self.solver.prefer(self.encoding.literals(counts))

    def _ask(self, assumptions: list[int], put: Callable[[], bool], most: float) -> Counts | None:
        """`put` puts the same question to the ranges, and returns what they make of it. A question
        that would take more slices than `most` in one go raises GaveUp."""
        self._core, ranges = set(assumptions), self.ranges
        if not self._wary:
            with suppress(GaveUp):
                return self._ask_solver(assumptions, 1)
        with ranges.trial():
            if not put():
                return None
            if miscounted(ranges):
                self._wary = WARY
                return None
            puzzle, bounds = ranges.puzzle.with_clues(ranges.clues), ranges.bounds()
        if self._wary:
            self._wary -= 1
            with suppress(GaveUp):
                return self._ask_solver(assumptions, 1)
        patience = 2
        while patience <= most:
            fresh = BudgetSolver(self.solver.deadline)
            search = Search(Encoding(puzzle, bounds), fresh, self.search.effort)
            if patience > 2:
                rng = random.Random(patience)
                fresh.prefer([rng.choice((v, -v)) for v in search.encoding.first_phases()])
            with suppress(GaveUp):
                return fresh.find(search, (), Budget(patience, patience * ROUNDS))
            with suppress(GaveUp):
                return self._ask_solver(assumptions, patience)
            patience *= 2
        raise GaveUp

    def _ask_solver(self, assumptions: list[int], patience: int) -> Counts | None:
        counts = self.solver.find(self.search, assumptions, Budget(patience, patience * ROUNDS))
        if counts is None:
            self._core = set(self.solver.core())
        return counts

    def literals(self, limit: Limit) -> list[int]:
        """What must be true for a limit that the bounds leave possible."""
        (lane, low, high), encoding = limit, self.encoding
        literals = [encoding.at_least(lane, low)] if low > encoding.low[lane] else []
        if high < encoding.low[lane] + encoding.spare[lane]:
            literals.append(-encoding.at_least(lane, high + 1))
        return literals


class LaneQuestions(Questions):
    """What if some lanes are limited?"""

    def __init__(self, ranges: Ranges, effort: Effort | None = None) -> None:
        """`ranges` has the puzzle's clues. Only what it has settled by now is taken out."""
        super().__init__(Ranges(ranges.puzzle, ranges.deadline, ranges.bounds()), effort)
        self.core: list[Limit] = []
        """After None: some of the limits, which can't hold together."""

    def find(self, limits: Sequence[Limit], near: Sequence[int]) -> Counts | None:
        """The counts of a solution within the limits, like `near` if it can be, or None."""
        low, high = self.ranges.low, self.ranges.high
        for limit in limits:
            if max(limit.low, low[limit.lane]) > min(limit.high, high[limit.lane]):
                self.core = [limit]
                return None
        literals = {limit: self.literals(limit) for limit in limits}
        assumptions = [each for some in literals.values() for each in some]
        self.prefer(near)
        counts = self._ask(assumptions, partial(self.ranges.limit, limits), math.inf)
        if counts is None:
            self.core = [limit for limit in limits if self._core.intersection(literals[limit])]
        return counts


class ClueQuestions(Questions):
    """What if the islands had other clues, or none? Each clue in question has a selector."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, wary: int = 0) -> None:
        blank = puzzle.with_clues([None] * len(puzzle.islands))
        super().__init__(Ranges(blank, deadline), wary=wary)
        self.core: list[int] = []
        """After None: some of the islands, whose clues can't hold together."""
        self._selectors: list[dict[int, int]] = [{} for _ in puzzle.islands]

    def find(
        self, clues: Mapping[int, int], near: Sequence[int], patience: float = math.inf
    ) -> Counts | None:
        """The counts of a solution where these islands have these clues and all others `?`."""
        selectors = [self.selector(island, clue) for island, clue in clues.items()]
        if near:
            self.prefer(near)
        counts = self._ask(selectors, partial(self.ranges.give, clues.items()), patience)
        if counts is None:
            self.core = [i for i, each in zip(clues, selectors, strict=True) if each in self._core]
        return counts

    def selector(self, island: int, clue: int) -> int:
        """The variable that gives an island a clue."""
        if known := self._selectors[island].get(clue):
            return known
        self.solver.deadline.check()
        selector = self._selectors[island][clue] = next(self.search.fresh)
        puzzle = self.encoding.puzzle
        self.solver.add_all([(-selector, *c) for c in self.encoding.clue_clauses(island, clue)])
        if clue <= largest_closing_clue(puzzle):
            for lane in puzzle.geometry.lanes_at[island]:
                if twin := self._selectors[puzzle.geometry.across(lane, island)].get(clue):
                    self.solver.add((-selector, -twin, -self.encoding.at_least(lane, clue)))
        return selector
