"""Effort that is counted, not timed, so that a bounded search gives the same result on every run.

The unit is a step, weighted to take about a microsecond on a laptop, so one quota can cover many
searches and the Python between them. Running out of it proves nothing.
"""

from __future__ import annotations

import math

PROPAGATIONS_PER_STEP = 8
STEPS_PER_CONFLICT = 12
STEPS_PER_LANE = 2
"""For each pass of Python over the open lanes: to encode them, or to find a candidate's groups."""


class GaveUp(Exception):
    """A search has used up its quota, and is left undecided."""


class Quota:
    """What is spent on a `part` is spent on the whole too."""

    def __init__(self, steps: float = math.inf, whole: Quota | None = None) -> None:
        self.left, self._whole = steps, whole

    def part(self, steps: float) -> Quota:
        return Quota(min(steps, self.left), self)

    def overdraft(self, steps: float) -> Quota:
        """A part that is granted even if the whole has less left, for work that must be done."""
        return Quota(steps, self)

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self._whole:
            self._whole.spend(steps)

    def check(self) -> None:
        if self.left <= 0:
            raise GaveUp
