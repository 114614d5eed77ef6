"""Many "what if" questions about one board, put to one incremental solver as assumptions.

An assumption can leave a part of the board with sums that don't fit, and a SAT solver is very bad
at showing that. It may also lose itself in such a part when the answer lies elsewhere. So a
question that drags on is put to the counting arguments, and then in turn to a fresh solver and
to the old one, with twice the patience each time.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Effort
from bridges_sat.sat.bounds import Limit, Ranges, largest_closing_clue
from bridges_sat.sat.budget import GaveUp
from bridges_sat.sat.counting import miscounted
from bridges_sat.sat.encode import Encoding
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.quota import ChargedSearch, Quota

Counts = list[int]

WARY = 4
PATIENCE = 15_000
PATIENCE_A_LANE = 50
"""The steps that a question gets at first: about one slice, or 25 rounds."""


class Questions:
    def __init__(self, ranges: Ranges, effort: Effort | None = None, wary: int = 0) -> None:
        self.ranges, self.encoding = ranges, Encoding(ranges.puzzle, ranges.bounds())
        self.search = ChargedSearch(self.encoding, ranges.deadline, effort)
        self.solver, self.fresh = self.search.solver, self.search.loop.fresh
        self.patience = PATIENCE + PATIENCE_A_LANE * len(self.encoding.lanes)
        self._wary = wary
        """For this many more questions, count first: counting has just answered one."""
        self._core: set[int] = set()

    def prefer(self, counts: Sequence[int]) -> None:
        self.solver.prefer(self.encoding.literals(counts))

    def _ask(self, assumptions: list[int], put: Callable[[], bool], quota: Quota) -> Counts | None:
        """`put` puts the same question to the ranges, and returns what they make of it."""
        quota.check()
        self._core, ranges = set(assumptions), self.ranges
        if not self._wary:
            with suppress(GaveUp):
                return self._ask_solver(assumptions, quota.part(self.patience))
        quota.spend(10 * len(ranges.low))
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
                return self._ask_solver(assumptions, quota.part(self.patience))
        patience = 2 * self.patience
        while quota.left > 0:
            fresh = ChargedSearch(
                Encoding(puzzle, bounds), ranges.deadline, self.search.loop.effort
            )
            if patience > 2 * self.patience:
                rng = random.Random(patience)
                fresh.solver.prefer([rng.choice((v, -v)) for v in fresh.encoding.first_phases()])
            with suppress(GaveUp):
                return fresh.find((), quota.part(patience))
            with suppress(GaveUp):
                return self._ask_solver(assumptions, quota.part(patience))
            patience *= 2
        raise GaveUp

    def _ask_solver(self, assumptions: list[int], quota: Quota) -> Counts | None:
        counts = self.search.find(assumptions, quota)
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

    def find(self, limits: Sequence[Limit], near: Sequence[int], quota: Quota) -> Counts | None:
        """The counts of a solution within the limits, like `near` if it can be, or None."""
        low, high = self.ranges.low, self.ranges.high
        for limit in limits:
            if max(limit.low, low[limit.lane]) > min(limit.high, high[limit.lane]):
                self.core = [limit]
                return None
        literals = {limit: self.literals(limit) for limit in limits}
        assumptions = [each for some in literals.values() for each in some]
        quota.spend(2 * len(limits))
        self.prefer(near)
        counts = self._ask(assumptions, partial(self.ranges.limit, limits), quota)
        if counts is None:
            self.core = [limit for limit in limits if self._core.intersection(literals[limit])]
        return counts


class ClueQuestions(Questions):
    """What if the islands had other clues, or none? Each clue in question has a selector."""

    def __init__(
        self, puzzle: Puzzle, deadline: Deadline, effort: Effort | None = None, wary: int = 0
    ) -> None:
        blank = puzzle.with_clues([None] * len(puzzle.islands))
        super().__init__(Ranges(blank, deadline), effort, wary)
        self.core: list[int] = []
        """After None: some of the islands, whose clues can't hold together."""
        self._selectors: list[dict[int, int]] = [{} for _ in puzzle.islands]

    def find(self, clues: Mapping[int, int], near: Sequence[int], quota: Quota) -> Counts | None:
        """The counts of a solution where these islands have these clues and all others `?`."""
        selectors = [self.selector(island, clue) for island, clue in clues.items()]
        if near:
            self.prefer(near)
        counts = self._ask(selectors, partial(self.ranges.give, clues.items()), quota)
        if counts is None:
            self.core = [i for i, each in zip(clues, selectors, strict=True) if each in self._core]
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
