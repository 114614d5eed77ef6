"""The progress line on a terminal. Nothing loads or prints until the work has taken a while."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

DELAY = 0.5
TICK = 0.1


class Meter:
    """One line on stderr: a bar over a batch, or else the time, with the rounds of a search.

    A thread of its own draws it, so that it moves even while the work reports nothing. `total` is
    called on yet another, since counting a batch means reading it.
    """

    _pages = ""
    """How far a PDF has been read, which whichever meter is on the screen shows."""

    def __init__(
        self, total: Callable[[], int | None] = lambda: None, word: str = "Working"
    ) -> None:
        self._total, self._word, self._start = total, word, time.time()
        self._done, self._detail = 0, ""
        self._bar: Any = None
        self._visible = self._counting = False
        self._lock, self._closed = threading.Lock(), threading.Event()
        if sys.stderr.isatty():
            threading.Thread(target=self._tick, daemon=True).start()

    def advance(self) -> None:
        self._done += 1

    def searching(self, rounds: int, groups: int) -> None:
        """A `progress` callback for the library's calls."""
        self._detail = f"round {rounds}" + (f", {groups} groups to join" if groups else "")

    @classmethod
    def reading_pages(cls, done: int, total: int) -> None:
        cls._pages = f"page {done + 1} of {total}" if done < total else ""

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Make room for what the block prints."""
        with self._lock:
            if self._visible:
                self._bar.clear()
                self._visible = False
            yield

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            if self._bar is not None:
                self._bar.close()
            self._bar, self._visible = None, False

    def _tick(self) -> None:
        if self._closed.wait(DELAY):
            return
        from tqdm import tqdm

        tqdm.set_lock(threading.RLock())  # its default is a semaphore shared between processes
        while not self._closed.wait(TICK):
            with self._lock:
                if self._closed.is_set():
                    return
                if self._bar is None:
                    line = self._word + ": {elapsed}{postfix}"
                    self._bar = tqdm(leave=False, unit=" puzzles", bar_format=line)
                    self._bar.start_t = self._start
                if self._done and not self._counting:
                    self._bar.bar_format, self._counting = None, True
                    threading.Thread(target=self._count, args=[self._bar], daemon=True).start()
                self._bar.n, self._visible = self._done, True
                self._bar.set_postfix_str(self._detail or self._pages)

    def _count(self, bar: Any) -> None:
        bar.total = self._total()
