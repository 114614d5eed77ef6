"""Many puzzles, one result each."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from functools import partial

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Result, Status
from bridges_sat.puzzle_io import parse
from bridges_sat.support.workers import describe_failure, ordered_map


def batch(
    function: Callable[[Puzzle], Result],
    puzzles: Iterable[Puzzle | str],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Result]:
    """Yield `function(puzzle)` for each puzzle or puzzle text, in order, reading as it goes.

    `function` is `solve`, `verify`, or a `functools.partial` of one. Bad text, an exception
    or a dead worker gives that puzzle the status error. The work runs on `executor`, whose number
    of workers `jobs` then tells; or on `jobs` processes; or, by default, in this one.

    Workers don't run the caller's script, so it needs no `__main__` guard. If none can be started,
    this raises OSError.
    """
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be 1 or more, not {jobs}")
    work = partial(_one, function)
    if executor is None and (jobs or 1) == 1:
        return map(work, puzzles)
    return ordered_map(work, puzzles, _failed, jobs or os.cpu_count() or 1, executor)


def _one(function: Callable[[Puzzle], Result], puzzle: Puzzle | str) -> Result:
    try:
        return function(parse(puzzle) if isinstance(puzzle, str) else puzzle)
    except PuzzleError as error:
        return Result(Status.ERROR, error=str(error))
    except Exception as error:
        return _failed(puzzle, error)


def _failed(_: Puzzle | str, error: Exception) -> Result:
    return Result(Status.ERROR, error=describe_failure(error))
