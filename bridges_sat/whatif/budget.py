"""Effort that is counted, not timed, so that a bounded search gives the same result on every run.

The unit is a step, which is weighed to take about a microsecond on a laptop. Running out of steps
proves nothing, just as running out of time does not.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from bridges_sat.result import Effort
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline

PROPAGATIONS_A_STEP = 8
STEPS_A_CONFLICT = 12
STEPS_A_LANE = 2
"""For each pass of Python over the open lanes: to encode them, or to find a candidate's groups."""


class GaveUp(Exception):
    """A budget is used up, and what it was for is left undecided."""


class Budget:
    """What is spent on a `part` is spent on the whole too."""

    def __init__(self, steps: float = math.inf, whole: Budget | None = None) -> None:
        self.left, self._whole = steps, whole

    def part(self, steps: float) -> Budget:
        return Budget(min(steps, self.left), self)

    def overdraft(self, steps: float) -> Budget:
        """A part that is granted even if the whole has less left, for work that must be done."""
        return Budget(steps, self)

    def spend(self, steps: float) -> None:
        self.left -= steps
        if self._whole:
            self._whole.spend(steps)

    def check(self) -> None:
        if self.left <= 0:
            raise GaveUp


class BudgetSearch:
    """The lazy loop on a solver that charges each of its slices to a budget."""

    def __init__(self, encoding: Encoding, deadline: Deadline, effort: Effort | None) -> None:
        self.encoding, self.solver = encoding, _ChargingSolver(deadline, encoding)
        self.loop = Search(encoding, self.solver, effort)

    def find(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        """As `Search.find`, or GaveUp. The search can be used again after that."""
        self.solver.charge_to(budget)
        return self.loop.find(assumptions)


class _ChargingSolver(Solver):
    def __init__(self, deadline: Deadline, encoding: Encoding) -> None:
        super().__init__(deadline)
        passes = 1 if encoding.puzzle.rules.allow_loops else 3  # loops take longer to find
        self._budget, self._pass = Budget(), 50 + passes * STEPS_A_LANE * len(encoding.lanes)
        self._charged = -2 * self._pass  # the encoding is charged with the first slice

    def charge_to(self, budget: Budget) -> None:
        self._budget = budget

    def attempt(self, assumptions: Sequence[int] = ()) -> bool | None:
        self._budget.check()
        verdict = super().attempt(assumptions)
        done = self._solver.accum_stats()
        steps = done["propagations"] // PROPAGATIONS_A_STEP + done["conflicts"] * STEPS_A_CONFLICT
        self._budget.spend(steps - self._charged + self._pass)
        self._charged = steps
        return verdict
