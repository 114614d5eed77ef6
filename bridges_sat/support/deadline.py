"""Time limits and cancellation. Every long loop calls `Deadline.check`."""

from __future__ import annotations

import importlib
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_cancelled: ContextVar[Callable[[], bool] | None] = ContextVar("cancelled", default=None)


class OutOfTime(Exception):
    """The work was stopped. It proves nothing, and public calls report it as unknown."""


class Deadline:
    """A moment `timeout` seconds from now, or never."""

    def __init__(self, timeout: float | None = None) -> None:
        if timeout is not None and not timeout >= 0:
            raise ValueError(f"timeout must be 0 seconds or more, not {timeout}")
        self._start = time.perf_counter()
        self._limited = timeout is not None
        self._end = math.inf if timeout is None else self._start + timeout
        self._cancelled = _cancelled.get()

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._start

    @property
    def remaining(self) -> float | None:
        """Seconds left, fit to pass on as a `timeout`."""
        return max(0.0, self._end - time.perf_counter()) if self._limited else None

    def load(self, module: str) -> None:
        """Import a module, without counting the time that takes."""
        if module not in sys.modules:
            start = time.perf_counter()
            importlib.import_module(module)
            pause = time.perf_counter() - start
            self._start, self._end = self._start + pause, self._end + pause

    def check(self) -> None:
        if time.perf_counter() >= self._end or (self._cancelled and self._cancelled()):
            raise OutOfTime


@contextmanager
def cancel_when(cancelled: Callable[[], bool]) -> Iterator[None]:
    """Make every call inside the block run out of time as soon as `cancelled()` is true."""
    token = _cancelled.set(cancelled)
    try:
        yield
    finally:
        _cancelled.reset(token)
