"""What a search reports."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from bridges_sat.solution import Solution


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    IMPOSSIBLE = "impossible"
    SOLVED = "solved"
    """One solution was found; uniqueness was not asked for, or time ran out on it."""
    UNKNOWN = "unknown"
    ERROR = "error"
    """In a batch only: the puzzle was bad input, or its worker died."""


@dataclass(frozen=True)
class Stats:
    """`rounds` counts calls of the SAT solver, or the backtracker's choices."""

    seconds: float = 0.0
    rounds: int = 0
    cuts: int = 0


@dataclass(frozen=True)
class Result:
    status: Status
    solutions: tuple[Solution, ...] = ()
    stats: Stats = Stats()
    error: str | None = None


@dataclass(frozen=True, kw_only=True)
class Count(Result):
    """A verdict with the first two solutions, and how many there are."""

    count: int
    exact: bool
    """False where the limit or the time stopped the count: there are, or may be, more."""
    timed_out: bool


@dataclass
class Effort:
    """An engine's running totals."""

    progress: Callable[[int, int], None] | None = None
    rounds: int = 0
    cuts: int = 0

    def report(self, groups: int = 0) -> None:
        """Tell the caller the rounds so far, and the groups still to be joined (0: not known)."""
        if self.progress:
            self.progress(self.rounds, groups)
