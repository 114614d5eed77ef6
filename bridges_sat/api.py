"""Solve, verify and list: the same verdicts from either engine.

All take the same keywords. `progress(rounds, groups)` is called as the search goes on, and
`trace(round)` with each candidate. `solver`, `cardinality` and `connectivity` are for the SAT
engine, and change no verdict.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from itertools import islice

from bridges_sat.model.checker import checked_solution
from bridges_sat.model.puzzle import Puzzle, check_is_puzzle
from bridges_sat.model.result import Count, Effort, Result, Round, Stats, Status
from bridges_sat.model.solution import Solution
from bridges_sat.sat.choices import chosen
from bridges_sat.sat.tuning import TUNED
from bridges_sat.support.deadline import Deadline, OutOfTime

ENGINES = ("sat", "backtrack")
COUNT_LIMIT = 1_000

Progress = Callable[[int, int], None]
Trace = Callable[[Round], object]


def solve(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    engine: str = "sat",
    progress: Progress | None = None,
    trace: Trace | None = None,
    solver: str = TUNED.solver,
    cardinality: str = TUNED.cardinality,
    connectivity: str = TUNED.connectivity,
) -> Result:
    """Find one solution. The status is solved, impossible or unknown."""
    run = Run(puzzle, timeout, engine, progress, trace, solver, cardinality, connectivity)
    return next(run.verdicts())


def verify(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    engine: str = "sat",
    progress: Progress | None = None,
    trace: Trace | None = None,
    solver: str = TUNED.solver,
    cardinality: str = TUNED.cardinality,
    connectivity: str = TUNED.connectivity,
) -> Result:
    """Decide between unique, multiple and impossible.

    Where time runs out, the status is solved if one solution was found, and otherwise unknown.
    """
    run = Run(puzzle, timeout, engine, progress, trace, solver, cardinality, connectivity)
    *_, last = run.verdicts()
    return last


def solutions(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    engine: str = "sat",
    progress: Progress | None = None,
    trace: Trace | None = None,
    solver: str = TUNED.solver,
    cardinality: str = TUNED.cardinality,
    connectivity: str = TUNED.connectivity,
) -> Iterator[Solution]:
    """Every solution, each once, sought only when it is asked for. It ends only when there are no
    more. `timeout` runs from this call, and raises TimeoutError."""
    return _Listing(
        Run(puzzle, timeout, engine, progress, trace, solver, cardinality, connectivity)
    )


class Run:
    """One engine at work on one puzzle. The engine is loaded before the clock starts."""

    def __init__(
        self,
        puzzle: Puzzle,
        timeout: float | None = None,
        engine: str = "sat",
        progress: Progress | None = None,
        trace: Trace | None = None,
        solver: str = TUNED.solver,
        cardinality: str = TUNED.cardinality,
        connectivity: str = TUNED.connectivity,
    ) -> None:
        check_is_puzzle(puzzle)
        tuning = chosen(solver, cardinality, connectivity)
        self.puzzle, self._effort = puzzle, Effort(progress, trace)
        if engine == "sat":
            from bridges_sat.sat.engine import solutions as by_sat

            self.deadline = Deadline(timeout)
            self._counts = by_sat(puzzle, self.deadline, self._effort, tuning)
        elif engine == "backtrack":
            if trace or tuning != TUNED:
                raise ValueError("the backtracker has no solver, encoding or trace.")
            from bridges_sat.backtrack import solutions as by_backtracking

            self.deadline = Deadline(timeout)
            self._counts = by_backtracking(puzzle, self.deadline, self._effort)
        else:
            raise ValueError(f"engine must be 'sat' or 'backtrack', not {engine!r}")
        self.first_two: list[Solution] = []
        self.found = 0
        self.timed_out = False
        self.exhausted = False
        """Whether it is proved that there are no more solutions."""
        self.may_sweep = engine == "sat" and not trace
        """A second opinion, or a trace of every round, needs each solution to be listed."""

    def next(self) -> Solution | None:
        """None where there are no more, or where it has `timed_out`."""
        try:
            counts = next(self._counts, None)
        except OutOfTime:
            counts, self.timed_out = None, True
        if counts is None:
            self.exhausted = not self.timed_out
            return None
        solution = checked_solution(self.puzzle, counts)
        self.found += 1
        if self.found <= 2:
            self.first_two.append(solution)
        return solution

    def verdicts(self) -> Iterator[Result]:
        """The result of `solve` as soon as it is known, and then, if solved, that of `verify`."""
        if self.next():
            yield Result(Status.SOLVED, tuple(self.first_two), self._stats())
            self.next()
        yield Result(self.status(), tuple(self.first_two), self._stats())

    def up_to(self, limit: int) -> Iterator[Solution]:
        """One more is sought, to tell "exactly that many" from "at least that many"."""
        yield from islice(iter(self.next, None), min(limit, sys.maxsize))
        if self.found == limit:
            self.next()

    def counted(self, limit: int | None) -> Count:
        """What has been listed so far."""
        return Count(
            self.status(),
            tuple(self.first_two),
            self._stats(),
            count=min(self.found, limit or self.found),
            exact=self.exhausted,
            timed_out=self.timed_out,
        )

    def status(self) -> Status:
        if self.found > 1:
            return Status.MULTIPLE
        if self.timed_out:
            return Status.SOLVED if self.found else Status.UNKNOWN
        return Status.UNIQUE if self.found else Status.IMPOSSIBLE

    def _stats(self) -> Stats:
        return self._effort.stats(self.deadline.elapsed)


class _Listing(Iterator[Solution]):
    """Not a generator, which after an exception would end, and so say "there are no more"."""

    def __init__(self, run: Run) -> None:
        self._run, self._broken = run, False

    def __next__(self) -> Solution:
        if self._broken:
            raise RuntimeError(
                "this search was interrupted, so it is unknown whether there are more"
            )
        self._broken = True
        solution = self._run.next()
        self._broken = False
        if self._run.timed_out:
            raise TimeoutError("time ran out, so it is unknown whether there are more solutions")
        if solution is None:
            raise StopIteration
        return solution
