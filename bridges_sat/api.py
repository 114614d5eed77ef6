"""Solve, verify and count: the same verdicts from either engine."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from itertools import islice

from bridges_sat.checker import checked_solution
from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Count, Effort, Result, Stats, Status
from bridges_sat.solution import Solution
from bridges_sat.support.deadline import Deadline, OutOfTime

ENGINES = ("sat", "backtrack")
COUNT_LIMIT = 1_000

Progress = Callable[[int, int], None]


def solve(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    engine: str = "sat",
    progress: Progress | None = None,
) -> Result:
    """Find one solution. The status is solved, impossible or unknown.

    `progress(rounds, groups)` is called as the search goes on.
    """
    return next(verdicts(puzzle, timeout, engine, progress))


def verify(
    puzzle: Puzzle,
    *,
    timeout: float | None = None,
    engine: str = "sat",
    progress: Progress | None = None,
) -> Result:
    """Decide between unique, multiple and impossible.

    Where time runs out, the status is solved if one solution was found, and otherwise unknown.
    """
    *_, last = verdicts(puzzle, timeout, engine, progress)
    return last


def count(
    puzzle: Puzzle,
    *,
    limit: int = COUNT_LIMIT,
    timeout: float | None = None,
    engine: str = "sat",
    progress: Progress | None = None,
) -> Count:
    """Count solutions, up to `limit`."""
    if limit < 1:
        raise ValueError(f"limit must be 1 or more, not {limit}")
    search, deadline, effort = _start(puzzle, timeout, engine, progress)
    first: list[Solution] = []
    found, timed_out = 0, False
    try:
        # One more than the limit tells "exactly that many" from "at least that many".
        for solution in islice(search, min(limit + 1, sys.maxsize)):
            found += 1
            if found <= 2:
                first.append(solution)
    except OutOfTime:
        timed_out = True
    return Count(
        _status(len(first), timed_out),
        tuple(first),
        _stats(deadline, effort),
        count=min(found, limit),
        exact=found <= limit and not timed_out,
        timed_out=timed_out,
    )


def verdicts(
    puzzle: Puzzle, timeout: float | None, engine: str, progress: Progress | None
) -> Iterator[Result]:
    """The result of `solve` as soon as it is known, and then, if it is solved, that of `verify`."""
    search, deadline, effort = _start(puzzle, timeout, engine, progress)
    found: tuple[Solution, ...] = ()
    try:
        found += tuple(islice(search, 1))
        if found:
            yield Result(Status.SOLVED, found, _stats(deadline, effort))
            found += tuple(islice(search, 1))
        timed_out = False
    except OutOfTime:
        timed_out = True
    yield Result(_status(len(found), timed_out), found, _stats(deadline, effort))


def _status(found: int, timed_out: bool) -> Status:
    if found > 1:
        return Status.MULTIPLE
    if timed_out:
        return Status.SOLVED if found else Status.UNKNOWN
    return Status.UNIQUE if found else Status.IMPOSSIBLE


def _start(
    puzzle: Puzzle, timeout: float | None, engine: str, progress: Progress | None
) -> tuple[Iterator[Solution], Deadline, Effort]:
    """Load the engine, and only then start the clock."""
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"expected a Puzzle, as from parse(text), not {type(puzzle).__name__}")
    solutions: Callable[[Puzzle, Deadline, Effort], Iterator[list[int]]]
    if engine == "sat":
        from bridges_sat.sat.engine import solutions
    elif engine == "backtrack":
        from bridges_sat.backtrack import solutions
    else:
        raise ValueError(f"engine must be 'sat' or 'backtrack', not {engine!r}")
    deadline, effort = Deadline(timeout), Effort(progress)
    found = (checked_solution(puzzle, counts) for counts in solutions(puzzle, deadline, effort))
    return found, deadline, effort


def _stats(deadline: Deadline, effort: Effort) -> Stats:
    return Stats(deadline.elapsed, effort.rounds, effort.cuts)
