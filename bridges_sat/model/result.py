"""What a search reports."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from bridges_sat.model.geometry import Cell
from bridges_sat.model.solution import Answer, Solution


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
    """`rounds` counts requests to the SAT solver, or the backtracker's choices. The fields after
    `cuts` are summed over all the solvers that were used, and `clauses` includes the cuts."""

    seconds: float = 0.0
    rounds: int = 0
    cuts: int = 0
    variables: int = 0
    clauses: int = 0
    conflicts: int = 0
    decisions: int = 0
    propagations: int = 0


Lanes = tuple[tuple[Cell, Cell], ...]


@dataclass(frozen=True)
class Round:
    """A candidate, and its groups from the largest down. Some lane of each of the `cuts` must be
    used, and some lane of each of the `loops` unused. With neither, it is a solution."""

    number: int
    candidate: Answer
    groups: tuple[tuple[Cell, ...], ...]
    cuts: tuple[Lanes, ...]
    loops: tuple[Lanes, ...]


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
    """False where the limit, time or memory stopped the count: there are, or may be, more."""
    timed_out: bool

    @property
    def in_words(self) -> str:
        """The count, with "at least" where it is not exact."""
        from decimal import Decimal  # `str` refuses an int of over 4,300 digits

        return f"{'' if self.exact else 'at least '}{Decimal(self.count)}"


@dataclass
class Effort:
    """An engine's running totals."""

    progress: Callable[[int, int], None] | None = None
    trace: Callable[[Round], object] | None = None
    rounds: int = 0
    cuts: int = 0
    variables: int = 0
    clauses: int = 0
    conflicts: int = 0
    decisions: int = 0
    propagations: int = 0

    def stats(self, seconds: float) -> Stats:
        work = self.conflicts, self.decisions, self.propagations
        return Stats(seconds, self.rounds, self.cuts, self.variables, self.clauses, *work)

    def report(self, groups: int = 0) -> None:
        """Tell the caller the rounds so far, and the groups still to be joined (0: not known)."""
        if self.progress:
            self.progress(self.rounds, groups)
