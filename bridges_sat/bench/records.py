"""What is measured."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bridges_sat.model.solution import Answer

OURS = "bridges-sat"
"""The SAT engine as it comes. The others' times are given as multiples of its own."""
WANTED = {"solve": 1, "verify": 2}
"""The kinds of work, and how many solutions each looks for."""


class Outcome(StrEnum):
    OK = "ok"
    TIMEOUT = "timeout"
    WRONG = "wrong"
    CRASH = "crash"
    SKIPPED = "skipped"
    """The puzzle can't be written in the format that an outside program takes."""


class Attempt(NamedTuple):
    """One contestant on one puzzle. Its answers are not checked yet."""

    outcome: Outcome
    seconds: float
    answers: Sequence[Answer] = ()
    cpu_seconds: float | None = None
    peak_mib: float | None = None
    detail: str = ""


class Record(NamedTuple):
    """A row of the results."""

    set: str
    number: int
    """The puzzle's place in its set, from 1."""
    puzzle: str
    islands: int
    work: str
    solver: str
    timed: str
    """`call`, or `process` for an outside program, whose start-up is on the clock."""
    outcome: Outcome
    found: int | None
    """The number of solutions that it gave, if it finished."""
    seconds: float
    cpu_seconds: float | None
    peak_mib: float | None
    cap: float
    detail: str = ""

    @property
    def is_ok(self) -> bool:
        return self.outcome is Outcome.OK

    @property
    def is_fault(self) -> bool:
        return self.outcome in (Outcome.WRONG, Outcome.CRASH)

    @property
    def cost(self) -> float:
        """Anything but a right answer counts as the cap, so that failing quickly wins nothing."""
        return self.seconds if self.is_ok else self.cap
