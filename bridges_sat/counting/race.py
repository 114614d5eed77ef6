"""List solutions and sweep the board in turns, until either has them all.

Listing costs in proportion to the solutions, and the sweep to the states on its frontier. Neither
is known beforehand. The turns are counted, not timed, so a seed always draws the same solution.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bridges_sat.api import Run
from bridges_sat.counting.order import best_order, straight_order
from bridges_sat.counting.remainder import Remainder
from bridges_sat.counting.sweep import Sweep, TooWide
from bridges_sat.diagnosis.open_lanes import OpenLaneSearch
from bridges_sat.model.solution import Solution, counts_of
from bridges_sat.sat.bounds import tighten
from bridges_sat.support.deadline import Deadline, OutOfTime

HEAD_START = 20
"""Solutions that are listed first. They take about as long as preparing a sweep."""
STATES_PER_SOLUTION = 1_000
"""The sweep gets through about this many states while one solution is listed."""
SWEEP_SHARE = 20
"""With no limit, listing seldom wins, and the sweep gets this many times its share."""
MOST_LISTED = 10_000
"""With no limit, listing stops here once the sweep has met its cap on memory."""
NARROW = 200
"""States a step, up to which the bounds alone are a good enough start."""

Outcome = TypeVar("Outcome")


class _ListingEnded(Exception):
    pass


class Race:
    """`listed` is called with each solution that `run` lists, up to `limit` if there is one."""

    def __init__(
        self, run: Run, limit: int | None, listed: Callable[[Solution], object] = lambda _: None
    ) -> None:
        self._run, self._limit, self._listed = run, limit, listed
        self._turn = STATES_PER_SOLUTION * (1 if limit else SWEEP_SHARE)
        self._credit = 0

    def finish(self, use: Callable[[Sweep], Outcome]) -> Outcome | None:
        """What `use` makes of the sweep. None where the outcome is whatever `run` has listed."""
        try:
            for _ in range(HEAD_START):
                self._list_one()
            if self._run.may_sweep and (plan := self._plan()):
                with suppress(TooWide):
                    return use(Sweep(*plan, self._worked))
            while self._limit or self._run.found < MOST_LISTED or not self._run.may_sweep:
                self._list_one()
        except OutOfTime:
            self._run.timed_out = True
        except _ListingEnded:
            pass
        return None

    def _plan(self) -> tuple[Remainder, list[int]] | None:
        """What to sweep, and in which order. None if listing up to the limit would be quicker."""
        run, puzzle = self._run, self._run.puzzle
        bounds = tighten(puzzle, run.deadline)
        assert bounds, "the puzzle has solutions"
        left = Remainder(puzzle, [range(n, n + k + 1) for n, k in zip(*bounds, strict=True)])
        listing = run.deadline.elapsed / run.found * min(self._limit or sys.maxsize, sys.maxsize)
        remaining = run.deadline.remaining
        deadline = Deadline(listing if remaining is None else min(listing, remaining))
        try:
            if straight_order(left).states > NARROW * len(left.open_at):
                lanes = OpenLaneSearch(
                    puzzle, [counts_of(puzzle, found) for found in run.first_two]
                )
                lanes.run(deadline)
                left = Remainder(puzzle, [sorted(counts) for counts in lanes.seen])
            return left, best_order(left, deadline).islands
        except OutOfTime:
            run.deadline.check()
            return None

    def _worked(self, states: int) -> None:
        self._run.deadline.check()
        self._credit += states
        while self._credit >= self._turn:
            self._credit -= self._turn
            self._list_one()

    def _list_one(self) -> None:
        solution = self._run.next()
        if solution is None or (self._limit and self._run.found > self._limit):
            raise _ListingEnded
        self._listed(solution)
