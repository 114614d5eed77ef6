"""Solve, verify and count: the same verdicts from either engine."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice

from bridges_sat.deadline import Deadline, OutOfTime
from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Count, Effort, Result, Stats, Status
from bridges_sat.rules import checked_solution
from bridges_sat.solution import Solution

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
    deadline, effort = Deadline(timeout), Effort(progress)
    found, timed_out = 0, False
    try:
        # One more than the limit tells "exactly that many" from "at least that many".
        for _ in islice(_solutions(puzzle, engine, deadline, effort), limit + 1):
            found += 1
    except OutOfTime:
        timed_out = True
    exact = found <= limit and not timed_out
    return Count(min(found, limit), exact, _stats(deadline, effort), timed_out)


def verdicts(
    puzzle: Puzzle, timeout: float | None, engine: str, progress: Progress | None
) -> Iterator[Result]:
    """The result of `solve` as soon as it is known, and then, if it is solved, that of `verify`."""
    deadline, effort = Deadline(timeout), Effort(progress)
    search = _solutions(puzzle, engine, deadline, effort)
    found: tuple[Solution, ...] = ()
    try:
        found += tuple(islice(search, 1))
        if found:
            yield Result(Status.SOLVED, found, _stats(deadline, effort))
            found += tuple(islice(search, 1))
        status = (Status.IMPOSSIBLE, Status.UNIQUE, Status.MULTIPLE)[len(found)]
    except OutOfTime:
        status = Status.SOLVED if found else Status.UNKNOWN
    yield Result(status, found, _stats(deadline, effort))


def _solutions(
    puzzle: Puzzle, engine: str, deadline: Deadline, effort: Effort
) -> Iterator[Solution]:
    if engine == "sat":
        from bridges_sat.sat.engine import solutions
    elif engine == "backtrack":
        from bridges_sat.backtrack import solutions
    else:
        raise ValueError(f"engine must be 'sat' or 'backtrack', not {engine!r}")
    return (checked_solution(puzzle, counts) for counts in solutions(puzzle, deadline, effort))


def _stats(deadline: Deadline, effort: Effort) -> Stats:
    return Stats(deadline.elapsed, effort.rounds, effort.cuts)
