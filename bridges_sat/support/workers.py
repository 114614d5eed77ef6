"""Map a function over a stream on worker processes: in order, in bounded memory, and so that a
worker's death costs only the item that killed it."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from functools import partial
from itertools import islice
from typing import TypeVar

from bridges_sat.support.processes import CannotStart, Pool, WorkerDied

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

CHUNK_SECONDS = 0.1
"""Items travel in chunks of about this much work, so that small ones don't drown in messages."""
LARGEST_CHUNK = 256


def ordered_map(
    function: Callable[[Item], Outcome],
    items: Iterable[Item],
    failed: Callable[[Item, Exception], Outcome],
    jobs: int,
    executor: Executor | None = None,
) -> Generator[Outcome, None, None]:
    """Yield `function(item)`, or `failed(item, error)`, for each item.

    It runs on `executor`, which is left open. Without one, or once that is broken or shut down,
    it runs on `jobs` processes of its own, and raises CannotStart if it can't have any.
    """
    stream, own = iter(items), Pool(jobs)

    def submit(chunk: list[Item]) -> Future[tuple[list[Outcome], float]]:
        nonlocal executor
        task = partial(_run_chunk, function, chunk)
        if executor is not None:
            try:
                return executor.submit(task)
            except Exception:  # each kind of executor has its own way to say that it is closed
                executor = None
        return own.submit(task)

    def run_alone(item: Item) -> Outcome:
        nonlocal executor
        try:
            return submit([item]).result()[0][0]
        except CannotStart:
            raise
        except Exception as error:
            if executor is None or _is_working(executor):
                return failed(item, error)
        executor = None
        return run_alone(item)

    pending: deque[tuple[list[Item], Future[tuple[list[Outcome], float]]]] = deque()
    size = 1
    try:
        while True:
            while len(pending) < 3 * jobs and (chunk := list(islice(stream, size))):
                pending.append((chunk, submit(chunk)))
            if not pending:
                return
            chunk, future = pending.popleft()
            try:
                outcomes, seconds = future.result()
            except Exception:
                # Retry the items one by one, so that only the one at fault fails.
                yield from map(run_alone, chunk)
                continue
            fitting = int(CHUNK_SECONDS * len(chunk) / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, LARGEST_CHUNK))
            yield from outcomes
    finally:
        for _, future in pending:
            future.cancel()
        own.close()


def _is_working(executor: Executor) -> bool:
    try:
        executor.submit(int).result()
    except Exception:
        return False
    return True


def _run_chunk(
    function: Callable[[Item], Outcome], chunk: list[Item]
) -> tuple[list[Outcome], float]:
    start = time.perf_counter()
    return [function(item) for item in chunk], time.perf_counter() - start


def describe_failure(error: Exception) -> str:
    if isinstance(error, WorkerDied):
        return "the worker process died on this puzzle, perhaps for lack of memory."
    return f"the work on this puzzle failed: {type(error).__name__}: {error}"
