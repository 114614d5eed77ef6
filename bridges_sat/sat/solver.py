"""One incremental PySAT solver, made safe to stop.

PySAT's `solve` installs a SIGINT handler that jumps out of the solver and corrupts it, so that it
may later report a false UNSAT. `solve_limited(expect_interrupt=True)` installs none, and releases
the GIL. So the search runs in short slices, and Ctrl-C and the deadline take effect between them.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence

from pysat.solvers import Glucose4

from bridges_sat.deadline import Deadline
from bridges_sat.sat.encode import Clause as Clause

SLICE_CONFLICTS = 2_000
SLICE_PROPAGATIONS = 1_000_000


class Solver:
    """With `proof`, it writes a DRAT proof in which every added clause is an input."""

    def __init__(self, deadline: Deadline, *, proof: bool = False) -> None:
        self.deadline = deadline
        self._solver = Glucose4(with_proof=proof)

    def add(self, clause: Clause) -> None:
        self._solver.add_clause(clause)

    def add_all(self, clauses: Iterable[Clause]) -> None:
        deque(map(self._solver.add_clause, clauses), maxlen=0)

    def prefer(self, literals: Sequence[int]) -> None:
        """Set the phases: the values that the solver tries first."""
        self._solver.set_phases(literals)

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        """Whether there is a model. Raises OutOfTime; the solver can be used again after that."""
        while (verdict := self.attempt(assumptions)) is None:
            pass
        return verdict

    def attempt(self, assumptions: Sequence[int] = ()) -> bool | None:
        """Search for one slice. None is unknown."""
        self.deadline.check()
        self._solver.conf_budget(SLICE_CONFLICTS)
        self._solver.prop_budget(SLICE_PROPAGATIONS)
        verdict: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        return verdict

    def model(self) -> list[int]:
        """After True: `v` or `-v` at index `v - 1`, up to the last variable that it has seen."""
        model: list[int] = self._solver.get_model()
        return model

    def core(self) -> list[int]:
        """After False: assumptions that can't hold together. Empty if none is needed."""
        return self._solver.get_core() or []

    def proof(self) -> list[str]:
        lines: list[str] = self._solver.get_proof()
        return lines
