"""Many "what if" questions about one board, put to one incremental solver as assumptions.

An assumption can leave a part of the board with sums that don't fit, and a SAT solver is very bad
at showing that. So a question that drags on is put to the counting arguments as well.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count
from operator import getitem

from bridges_sat.authoring.ranges import Limit, Ranges, with_clues
from bridges_sat.deadline import Deadline
from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver

PATIENT_ROUNDS = 25


class GaveUp(Exception):
    """A question has used up the solver's `patience`, and is left undecided."""


class _Miscounted(Exception):
    pass


class _CountingSolver(Solver):
    """Calls `doubt` once for a question: after a fruitless slice, or after many rounds."""

    doubt: Callable[[], bool] | None = None
    rounds = 0
    patience = math.inf
    """How many more slices may end without a verdict."""

    def attempt(self, assumptions: Sequence[int] = ()) -> bool | None:
        verdict = super().attempt(assumptions)
        self.rounds += 1
        if self.doubt and (verdict is None or (verdict and self.rounds > PATIENT_ROUNDS)):
            doubt, self.doubt = self.doubt, None
            if doubt():
                raise _Miscounted
        if verdict is None:
            self.patience -= 1
            if self.patience <= 0:
                raise GaveUp
        return verdict


class Inquiry:
    def __init__(self, encoding: Encoding, deadline: Deadline) -> None:
        self.encoding = encoding
        self.solver = _CountingSolver(deadline)
        self.search = Search(encoding, self.solver)
        self._core: set[int] = set()
        self._phases = [_phases(encoding, lane) for lane in range(len(encoding.low))]
        self.wary = False
        """Count first. It is set once counting has answered a question."""

    def ask(
        self,
        assumptions: list[int],
        near: Sequence[int] | None,
        doubt: Callable[[], bool] | None = None,
    ) -> list[int] | None:
        """The counts of a solution, like `near` if it can be, or None if there is none. `doubt`
        says whether counting refutes the assumptions."""
        if near is not None:
            self.solver.prefer([*chain.from_iterable(map(getitem, self._phases, near))])
        self.solver.doubt, self.solver.rounds = None if self.wary else doubt, 0
        try:
            if self.wary and doubt and doubt():
                raise _Miscounted
            counts = self.search.find(assumptions)
        except _Miscounted:
            self._core, self.wary = set(assumptions), True
            return None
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

        def doubt() -> bool:
            with self.ranges.trial():
                return not self.ranges.limit(limits) or self.ranges.miscounted()

        literals = {limit: self.literals(limit) for limit in limits}
        counts = self.ask([each for some in literals.values() for each in some], near, doubt)
        if counts is None:
            self.core = [limit for limit in limits if self._core.intersection(literals[limit])]
        return counts


class ClueInquiry(Inquiry):
    """What if the islands had other clues, or none? Each clue in question has a selector."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        blank = with_clues(puzzle, [None] * len(puzzle.islands))
        super().__init__(Encoding(blank), deadline)
        self.fresh = count(self.encoding.variables + 1)
        self.core: list[int] = []
        """After None: some of the islands, whose clues can't hold together."""
        self._selectors: list[dict[int, int]] = [{} for _ in puzzle.islands]

    def find(self, clues: Mapping[int, int], near: Sequence[int] | None = None) -> list[int] | None:
        """The counts of a solution where these islands have these clues and all others `?`."""

        def doubt() -> bool:
            ranges = Ranges(self.encoding.puzzle, self.solver.deadline)
            return not ranges.give(clues.items()) or ranges.miscounted()

        known = self._selectors
        selectors = [known[i].get(clue) or self.selector(i, clue) for i, clue in clues.items()]
        counts = self.ask(selectors, near, doubt)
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
        if puzzle.rules.connected and len(puzzle.islands) > 2 and clue <= puzzle.rules.max_bridges:
            for lane in puzzle.geometry.lanes_at[island]:
                if twin := self._selectors[puzzle.geometry.across(lane, island)].get(clue):
                    self.solver.add((-selector, -twin, -self.encoding.at_least(lane, clue)))
        return selector
