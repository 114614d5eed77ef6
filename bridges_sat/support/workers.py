"""Map a function over a stream on worker processes: in order, in bounded memory, and so that a
worker's death costs only the item that killed it."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from bridges_sat.support.processes import Processes

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

CHUNK_SECONDS = 0.05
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

    It runs on `executor`, which is left open. Without one, or once it is broken, it runs
    on `jobs` processes of its own.
    """
    stream, own = iter(items), Processes(jobs)

    def submit(chunk: list[Item]) -> Future[tuple[list[Outcome], float]]:
        task = partial(_run_chunk, function, chunk)
        if executor is not None:
            with suppress(BrokenExecutor):
                return executor.submit(task)
        return own.submit(task)

    def run_alone(item: Item) -> Outcome:
        own.wait_for(future := submit([item]))
        try:
            return future.result()[0][0]
        except Exception as error:
            return failed(item, error)

    pending: deque[tuple[list[Item], Future[tuple[list[Outcome], float]]]] = deque()
    size = 1
    try:
        while True:
            while len(pending) < 3 * jobs and (chunk := list(islice(stream, size))):
                pending.append((chunk, submit(chunk)))
            if not pending:
                return
            chunk, future = pending.popleft()
            own.wait_for(future)
            try:
                outcomes, seconds = future.result()
            except Exception:
                # One at a time, only the guilty item fails again.
                yield from map(run_alone, chunk)
                continue
            fitting = int(CHUNK_SECONDS * len(chunk) / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, LARGEST_CHUNK))
            yield from outcomes
    finally:
        for _, future in pending:
            future.cancel()
        own.close()


def _run_chunk(
    function: Callable[[Item], Outcome], chunk: list[Item]
) -> tuple[list[Outcome], float]:
    start = time.perf_counter()
    return [function(item) for item in chunk], time.perf_counter() - start


def describe_failure(error: Exception) -> str:
    if isinstance(error, BrokenExecutor):
        return "the worker process died on this puzzle, perhaps for lack of memory."
    return f"the work on this puzzle failed: {type(error).__name__}: {error}"
