"""Signs of life on a terminal. Nothing here loads or prints until the work has taken a while."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from typing import Any

DELAY = 0.4


class Meter:
    """One line on stderr: a bar over a batch, or the rounds of one long search.

    `total` is called on another thread, since counting a batch means reading it.
    """

    def __init__(self, total: Callable[[], int | None] = lambda: None) -> None:
        self._total = total
        self._due = time.monotonic() + DELAY if sys.stderr.isatty() else float("inf")
        self._done = 0
        self._bar: Any = None
        self._visible = False

    def advance(self) -> None:
        self._done += 1
        if self._bar is not None:
            self._visible |= bool(self._bar.update())
        elif time.monotonic() > self._due:
            self._open(unit=" puzzles", initial=self._done)
            threading.Thread(target=self._count, args=[self._bar], daemon=True).start()

    def searching(self, rounds: int, groups: int) -> None:
        """A `progress` callback for the library's calls."""
        if self._bar is None and time.monotonic() > self._due:
            self._open(bar_format="Searching: {elapsed}, round {n}{postfix}")
        if self._bar is not None:
            self._bar.set_postfix_str(f"{groups} groups to join" if groups else "", refresh=False)
            self._visible |= bool(self._bar.update(rounds - self._bar.n))

    def clear(self) -> None:
        """Make room for a line of text."""
        if self._visible:
            self._bar.clear()
            self._visible = False

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar, self._visible = None, False

    def _open(self, **style: Any) -> None:
        from tqdm import tqdm

        tqdm.set_lock(threading.RLock())  # its default is a semaphore shared between processes
        self._bar, self._visible = tqdm(leave=False, miniters=0, **style), True

    def _count(self, bar: Any) -> None:
        bar.total = self._total()
