"""One incremental PySAT solver, made safe to stop.

PySAT's `solve` installs a SIGINT handler that jumps out of the solver and corrupts it, so that it
may later report a false UNSAT. `solve_limited(expect_interrupt=True)` installs none, and releases
the GIL. So the search runs in short slices, and Ctrl-C and the deadline take effect between them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

import pysat.solvers
import pysolvers

from bridges_sat.sat.encode import Clause, Encoding
from bridges_sat.sat.tuning import TUNED, Tuning
from bridges_sat.support.deadline import Deadline

BACKENDS = {
    "Minisat22": ("minisat22_add_cl", "minisat"),
    "Glucose4": ("glucose41_add_cl", "glucose"),
}
"""CaDiCaL is not here, because it has no `expect_interrupt`."""
PROOF_BACKEND = "Glucose4"

SLICE_CLAUSES = 20_000
SLICE_CONFLICTS = 2_000
SLICE_PROPAGATIONS = 1_000_000


class Solver:
    """With `proof`, it writes a DRAT proof in which every added clause is an input."""

    def __init__(self, deadline: Deadline, tuning: Tuning = TUNED, *, proof: bool = False) -> None:
        self.deadline, self.tuning = deadline, tuning
        name = PROOF_BACKEND if proof else tuning.backend
        self._solver = getattr(pysat.solvers, name)(with_proof=proof)
        self._model: list[int] = []
        self.add: Callable[[Clause], object] = self._solver.add_clause
        # PySAT's wrapper nearly doubles the cost of a clause, so call its C function, if any.
        function, handle = BACKENDS[name]
        with suppress(AttributeError):
            self.add = partial(getattr(pysolvers, function), getattr(self._solver, handle))

    def load(self, encoding: Encoding) -> None:
        """Add an encoding's clauses. Setting the phases also makes every variable known."""
        self.add_all(encoding.clauses())
        phases = encoding.first_phases()
        self.prefer(phases if self.tuning.phases else [-abs(literal) for literal in phases])

    def add_all(self, clauses: Iterable[Clause]) -> None:
        added = map(self.add, clauses)
        while len(list(islice(added, SLICE_CLAUSES))) == SLICE_CLAUSES:
            self.deadline.check()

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
        self._solver.prop_budget(SLICE_PROPAGATIONS + 5 * self._solver.nof_vars())
        verdict: bool | None = self._solver.solve_limited(assumptions, expect_interrupt=True)
        self._model = self._solver.get_model() if verdict else []
        return verdict

    def model(self) -> list[int]:
        """After True: `v` or `-v` at index `v - 1`, up to the last variable that it has seen."""
        return self._model

    def core(self) -> list[int]:
        """After False: assumptions that can't hold together. Empty if none is needed."""
        return self._solver.get_core() or []

    def proof(self) -> list[str]:
        lines: list[str] = self._solver.get_proof()
        return lines
