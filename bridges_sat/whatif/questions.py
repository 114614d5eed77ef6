"""Many "what if" questions about one board, put to one incremental solver as assumptions.

An assumption can leave a part of the board with sums that don't fit, and a SAT solver is very bad
at showing that. For limits on lanes the loop counts again by itself. It can't for clues, which it
does not know. So a slow question about clues goes to the counting arguments, and then alternately
to a fresh loop with those clues and to the old one, with twice the quota each time.
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from contextlib import suppress

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.sat.bounds import Limit, Ranges, largest_closing_clue
from bridges_sat.sat.counting import refuted_by_counting
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline

Counts = list[int]

COUNT_FIRST = 4
"""After counting has answered a question, so many more go to counting before the solver."""
PATIENCE = 15_000
PATIENCE_PER_LANE = 50
"""The steps that a question gets at first: about one slice, or 25 rounds."""


class Questions:
    def __init__(self, ranges: Ranges, effort: Effort | None) -> None:
        self.ranges, self.encoding = ranges, Encoding(ranges.puzzle, ranges.bounds())
        self.search = Search(self.encoding, Solver(ranges.deadline), effort)
        self.solver, self.fresh = self.search.solver, self.search.fresh
        self.patience = PATIENCE + PATIENCE_PER_LANE * len(self.encoding.lanes)

    def prefer(self, counts: Sequence[int]) -> None:
        self.solver.prefer(self.encoding.literals(counts))


class LaneQuestions(Questions):
    """What if some lanes are limited?"""

    def __init__(self, ranges: Ranges, effort: Effort | None = None) -> None:
        """`ranges` has the puzzle's clues. Only what it has settled by now is taken out."""
        super().__init__(Ranges(ranges.puzzle, ranges.deadline, ranges.bounds()), effort)
        self.core: list[Limit] = []
        """After None: some of the limits, which can't hold together."""

    def find(self, limits: Sequence[Limit], near: Sequence[int], quota: Quota) -> Counts | None:
        """The counts of a solution within the limits, close to `near` if possible, or None."""
        low, high = self.ranges.low, self.ranges.high
        for limit in limits:
            if max(limit.low, low[limit.lane]) > min(limit.high, high[limit.lane]):
                self.core = [limit]
                return None
        quota.check()
        quota.spend(2 * len(limits))
        literals = {limit: self.encoding.limit_literals(limit) for limit in limits}
        self.prefer(near)
        counts = self.search.find([each for some in literals.values() for each in some], quota)
        if counts is None:
            core = set(self.solver.core())
            self.core = [limit for limit in limits if core.intersection(literals[limit])]
        return counts


class ClueQuestions(Questions):
    """What if the islands had other clues, or none? Each clue in question has a selector."""

    def __init__(
        self, puzzle: Puzzle, deadline: Deadline, effort: Effort | None = None, count_first: int = 0
    ) -> None:
        super().__init__(Ranges(puzzle.with_clues([None] * len(puzzle.islands)), deadline), effort)
        self.core: list[int] = []
        """After None: some of the islands, whose clues can't hold together."""
        self._selectors: list[dict[int, int]] = [{} for _ in puzzle.islands]
        self._count_first = count_first

    def find(self, clues: Mapping[int, int], near: Sequence[int], quota: Quota) -> Counts | None:
        """The counts of a solution where these islands have these clues and all others `?`."""
        quota.check()
        self.core, ranges = list(clues), self.ranges
        if near:
            self.prefer(near)
        if not self._count_first:
            with suppress(GaveUp):
                return self._ask_solver(clues, quota.part(self.patience))
        quota.spend(10 * len(ranges.low))
        with ranges.trial():
            if not ranges.add_clues(clues.items()):
                return None
            if refuted_by_counting(ranges):
                self._count_first = COUNT_FIRST
                return None
            puzzle, bounds = ranges.puzzle.with_clues(ranges.clues), ranges.bounds()
        if self._count_first:
            self._count_first -= 1
            with suppress(GaveUp):
                return self._ask_solver(clues, quota.part(self.patience))
        patience = 2 * self.patience
        while quota.left > 0:
            fresh = Search(Encoding(puzzle, bounds), Solver(ranges.deadline), self.search.effort)
            if patience > 2 * self.patience:
                rng = random.Random(patience)
                fresh.solver.prefer([rng.choice((v, -v)) for v in fresh.encoding.first_phases()])
            with suppress(GaveUp):
                return fresh.find((), quota.part(patience))
            with suppress(GaveUp):
                return self._ask_solver(clues, quota.part(patience))
            patience *= 2
        raise GaveUp

    def _ask_solver(self, clues: Mapping[int, int], quota: Quota) -> Counts | None:
        selectors = {island: self.selector(island, clue) for island, clue in clues.items()}
        counts = self.search.find(list(selectors.values()), quota)
        if counts is None:
            core = set(self.solver.core())
            self.core = [island for island, each in selectors.items() if each in core]
        return counts

    def selector(self, island: int, clue: int) -> int:
        """The variable that gives an island a clue."""
        if known := self._selectors[island].get(clue):
            return known
        self.solver.deadline.check()
        selector = self._selectors[island][clue] = next(self.fresh)
        puzzle = self.encoding.puzzle
        self.solver.add_all([(-selector, *c) for c in self.encoding.clue_clauses(island, clue)])
        if clue <= largest_closing_clue(puzzle):
            for lane in puzzle.geometry.lanes_at[island]:
                if twin := self._selectors[puzzle.geometry.across(lane, island)].get(clue):
                    self.solver.add((-selector, -twin, -self.encoding.at_least(lane, clue)))
        return selector
