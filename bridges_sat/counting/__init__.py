"""The number of solutions, and a solution drawn uniformly at random.

`race` chooses between listing the solutions and `sweep`, which counts them without listing.
"""

from __future__ import annotations

from dataclasses import replace
from random import Random

from bridges_sat.api import COUNT_LIMIT, Progress, Run, Trace
from bridges_sat.counting.race import Race
from bridges_sat.counting.sweep import Sweep
from bridges_sat.model.checker import checked_solution
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Count
from bridges_sat.model.solution import Solution
from bridges_sat.sat.tuning import TUNED

TOO_WIDE = "This board has too many solutions to list, and counting them would take over 1 GiB."


def count(
    puzzle: Puzzle,
    *,
    limit: int | None = COUNT_LIMIT,
    timeout: float | None = None,
    engine: str = "sat",
    progress: Progress | None = None,
    trace: Trace | None = None,
    solver: str = TUNED.solver,
    cardinality: str = TUNED.cardinality,
    connectivity: str = TUNED.connectivity,
) -> Count:
    """Count solutions up to `limit`, or with None all of them. The keywords are `solve`'s."""
    if limit is not None and limit < 1:
        raise ValueError(f"limit must be 1 or more, or None, not {limit}")
    run = Run(puzzle, timeout, engine, progress, trace, solver, cardinality, connectivity)
    total = Race(run, limit).finish(Sweep.count)
    if total is None:
        return run.counted(limit)
    shown = min(total, limit or total)
    return replace(run.counted(limit), count=shown, exact=shown == total)


def sample(
    puzzle: Puzzle, seed: int | None = None, *, timeout: float | None = None
) -> Solution | None:
    """One solution, each as likely as any other, or None if there is none.

    Raises TimeoutError or MemoryError where that can't be done.
    """
    run = Run(puzzle, timeout)
    drawn = draw(run, seed)
    if run.timed_out:
        raise TimeoutError("time ran out before a solution could be drawn fairly.")
    if drawn is None and run.found:
        raise MemoryError(TOO_WIDE)
    return drawn


def draw(run: Run, seed: int | None) -> Solution | None:
    """None where there is no solution, or where time or memory ran out."""
    random = Random(seed)
    kept: Solution | None = None

    def keep_fairly(solution: Solution) -> None:
        nonlocal kept
        if random.randrange(run.found) == 0:  # reservoir sampling
            kept = solution

    counts = Race(run, None, keep_fairly).finish(lambda sweep: sweep.draw(random))
    if counts is not None:
        return checked_solution(run.puzzle, counts)
    return kept if run.exhausted else None
