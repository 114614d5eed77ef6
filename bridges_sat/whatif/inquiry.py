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
from functools import partial
from itertools import chain, count
from operator import getitem

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds, largest_closing_clue
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.ranges import Limit, Ranges, with_clues

WARY = 4
ROUNDS = 25
"""So many candidates try the patience as much as one fruitless slice."""


class GaveUp(Exception):
    """A question has used up the solver's patience, and is left undecided."""


class PatientSolver(Solver):
    """Raises GaveUp after so many slices with no verdict, or so many candidates."""

    slices = rounds = math.inf

    def attempt(self, assumptions: Sequence[int] = ()) -> bool | None:
        if self.slices <= 0 or self.rounds <= 0:
            raise GaveUp
        verdict = super().attempt(assumptions)
        self.slices -= verdict is None
        self.rounds -= verdict is True
        return verdict


class Inquiry:
    def __init__(self, encoding: Encoding, deadline: Deadline) -> None:
        self.encoding = encoding
        self.solver = PatientSolver(deadline)
        self.search = Search(encoding, self.solver)
        self.wary = 0
        """For this many more questions, count first: counting has just answered one."""
        self.patience = math.inf
        """A question that would take more slices than this in one go raises GaveUp."""
        self._core: set[int] = set()
        self._phases = [_phases(encoding, lane) for lane in range(len(encoding.low))]

    def prefer(self, counts: Sequence[int]) -> None:
        self.solver.prefer([*chain.from_iterable(map(getitem, self._phases, counts))])

    def _ask(
        self,
        assumptions: list[int],
        near: Sequence[int] | None,
        ranges: Ranges,
        put: Callable[[], bool],
    ) -> list[int] | None:
        """`put` puts the same question to the ranges, and returns what they make of it."""
        self._core = set(assumptions)
        if near is not None:
            self.prefer(near)
        if not self.wary:
            with suppress(GaveUp):
                return self._ask_solver(assumptions, 1)
        with ranges.trial():
            if not put():
                return None
            if ranges.miscounted():
                self.wary = WARY
                return None
            puzzle, bounds = with_clues(ranges.puzzle, ranges.clues), ranges.bounds()
        if self.wary:
            self.wary -= 1
            with suppress(GaveUp):
                return self._ask_solver(assumptions, 1)
        patience = 2
        while patience <= self.patience:
            fresh = PatientSolver(self.solver.deadline)
            fresh.slices, fresh.rounds = patience, patience * ROUNDS
            search = Search(Encoding(puzzle, bounds), fresh, self.search.effort)
            if patience > 2:
                rng = random.Random(patience)
                fresh.prefer([rng.choice((v, -v)) for v in search.encoding.first_phases()])
            with suppress(GaveUp):
                return search.find()
            with suppress(GaveUp):
                return self._ask_solver(assumptions, patience)
            patience *= 2
        raise GaveUp

    def _ask_solver(self, assumptions: list[int], patience: int) -> list[int] | None:
        self.solver.slices, self.solver.rounds = patience, patience * ROUNDS
        counts = self.search.find(assumptions)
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


def _phases(encoding: Encoding, lane: int) -> list[list[int]]:
    """The literals of a lane, for each count."""
    low, spare, first = encoding.low[lane], encoding.spare[lane], encoding.first.get(lane, 0)
    return [
        [first + k if low + k < drawn else -first - k for k in range(spare)]
        for drawn in range(encoding.puzzle.rules.max_bridges + 1)
    ]


class LaneInquiry(Inquiry):
    """What if some lanes are limited?"""

    def __init__(self, puzzle: Puzzle, bounds: Bounds, deadline: Deadline) -> None:
        super().__init__(Encoding(puzzle, bounds), deadline)
        self.ranges = Ranges(puzzle, deadline, bounds)
        self.core: list[Limit] = []
        """After None: some of the limits, which can't hold together."""

    def find(self, limits: Sequence[Limit], near: Sequence[int] | None = None) -> list[int] | None:
        """The counts of a solution within the limits, like `near` if it can be, or None."""
        low, spare = self.encoding.low, self.encoding.spare
        for limit in limits:
            if max(limit.low, low[limit.lane]) > min(
                limit.high, low[limit.lane] + spare[limit.lane]
            ):
                self.core = [limit]
                return None
        literals = {limit: self.literals(limit) for limit in limits}
        assumptions = [each for some in literals.values() for each in some]
        counts = self._ask(assumptions, near, self.ranges, partial(self.ranges.limit, limits))
        if counts is None:
            self.core = [limit for limit in limits if self._core.intersection(literals[limit])]
        return counts


class ClueInquiry(Inquiry):
    """What if the islands had other clues, or none? Each clue in question has a selector."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        blank = with_clues(puzzle, [None] * len(puzzle.islands))
        super().__init__(Encoding(blank), deadline)
        self.ranges = Ranges(blank, deadline)
        self.fresh = count(self.encoding.variables + 1)
        self.core: list[int] = []
        """After None: some of the islands, whose clues can't hold together."""
        self._selectors: list[dict[int, int]] = [{} for _ in puzzle.islands]

    def find(self, clues: Mapping[int, int], near: Sequence[int] | None = None) -> list[int] | None:
        """The counts of a solution where these islands have these clues and all others `?`."""
        known = self._selectors
        selectors = [known[i].get(clue) or self.selector(i, clue) for i, clue in clues.items()]
        counts = self._ask(selectors, near, self.ranges, partial(self.ranges.give, clues.items()))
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
