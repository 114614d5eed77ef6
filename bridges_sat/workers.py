"""Map a function over a stream on worker processes: in order, in bounded memory, and so that a
worker's death costs only the item that killed it."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from itertools import islice
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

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

    It runs on `executor`, which is left open, or else on `jobs` processes of its own.
    """
    stream = iter(items)
    pool = _Pool(function, jobs, executor)
    pending: deque[tuple[list[Item], Future[tuple[list[Outcome], float]]]] = deque()
    size = 1
    try:
        while True:
            while len(pending) < 3 * jobs and (chunk := list(islice(stream, size))):
                pending.append((chunk, pool.submit(chunk)))
            if not pending:
                return
            chunk, future = pending.popleft()
            try:
                outcomes, seconds = future.result()
            except Exception:
                # A broken pool fails every chunk in it. Alone, only the guilty item fails again.
                for _, other in pending:
                    other.exception()
                outcomes = [pool.run_alone(item, failed) for item in chunk]
            else:
                fitting = int(CHUNK_SECONDS * len(chunk) / max(seconds, 1e-6))
                size = max(1, min(fitting, 2 * size, LARGEST_CHUNK))
            yield from outcomes
    finally:
        for _, future in pending:
            future.cancel()
        pool.close()


class _Pool(Generic[Item, Outcome]):
    """An executor that is replaced by processes of our own whenever it is broken."""

    def __init__(
        self, function: Callable[[Item], Outcome], jobs: int, executor: Executor | None
    ) -> None:
        self.function, self.jobs, self.executor = function, jobs, executor
        self.own: tuple[Executor, Any] | None = None

    def submit(self, chunk: list[Item]) -> Future[tuple[list[Outcome], float]]:
        while True:
            if self.executor is None:
                listener, stopper = multiprocessing.Pipe(duplex=False)
                self.executor = ProcessPoolExecutor(self.jobs, None, _start_worker, (listener,))
                self.own = self.executor, (listener, stopper)
            try:
                return self.executor.submit(_run_chunk, self.function, chunk)
            except BrokenExecutor:
                self.close()

    def run_alone(self, item: Item, failed: Callable[[Item, Exception], Outcome]) -> Outcome:
        try:
            return self.submit([item]).result()[0][0]
        except Exception as error:
            return failed(item, error)

    def close(self) -> None:
        """Stop our own workers at once, even in the middle of a search."""
        if self.own:
            executor, (_, stopper) = self.own
            stopper.send_bytes(b"stop")
            executor.shutdown(cancel_futures=True)
        self.own = self.executor = None


def _run_chunk(
    function: Callable[[Item], Outcome], chunk: list[Item]
) -> tuple[list[Outcome], float]:
    start = time.perf_counter()
    return [function(item) for item in chunk], time.perf_counter() - start


def _start_worker(listener: Any) -> None:
    """Ctrl-C is the parent's business. A worker ends when told to, or when the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def watch() -> None:
        wait([listener, parent.sentinel] if parent else [listener])
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def describe_failure(error: Exception) -> str:
    if isinstance(error, BrokenExecutor):
        return "the worker process died on this puzzle, perhaps for lack of memory."
    return f"the work on this puzzle failed: {type(error).__name__}: {error}"
