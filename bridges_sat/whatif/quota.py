"""Effort that is counted, not timed, so that a bounded search gives the same result on every run.

The unit is a step, which is weighed to take about a microsecond on a laptop. So one quota can
cover many searches and the work between them. Running out of it proves nothing.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from bridges_sat.model.result import Effort
from bridges_sat.sat.budget import GaveUp
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline

PROPAGATIONS_A_STEP = 8
STEPS_A_CONFLICT = 12
STEPS_A_LANE = 2
"""For each pass of Python over the open lanes: to encode them, or to find a candidate's groups."""
RECOUNT_PASSES = 20
"""The loop counts again after a slice that ends undecided."""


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


class ChargedSearch:
    """The lazy loop on a solver that charges each of its slices to a quota."""

    def __init__(self, encoding: Encoding, deadline: Deadline, effort: Effort | None) -> None:
        self.encoding, self.solver = encoding, _ChargingSolver(deadline, encoding)
        self.loop = Search(encoding, self.solver, effort)

    def find(self, assumptions: Sequence[int], quota: Quota) -> list[int] | None:
        """As `Search.find`, or GaveUp. The search can be used again after that."""
        self.solver.charge_to(quota)
        return self.loop.find(assumptions)


class _ChargingSolver(Solver):
    def __init__(self, deadline: Deadline, encoding: Encoding) -> None:
        super().__init__(deadline)
        passes = 1 if encoding.puzzle.rules.allow_loops else 3  # loops take longer to find
        self._quota, self._pass = Quota(), 50 + passes * STEPS_A_LANE * len(encoding.lanes)
        self._charged = -2 * self._pass  # the encoding is charged with the first slice

    def charge_to(self, quota: Quota) -> None:
        self._quota = quota

    def attempt(self, assumptions: Sequence[int] = ()) -> bool | None:
        self._quota.check()
        verdict = super().attempt(assumptions)
        done = self._solver.accum_stats()
        steps = done["propagations"] // PROPAGATIONS_A_STEP + done["conflicts"] * STEPS_A_CONFLICT
        self._quota.spend(steps - self._charged + self._pass)
        if verdict is None:
            self._quota.spend(RECOUNT_PASSES * self._pass)
        self._charged = steps
        return verdict
