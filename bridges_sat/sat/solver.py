"""One incremental PySAT solver, made safe to stop.

PySAT's `solve` installs a SIGINT handler that jumps out of the solver and corrupts it, so that it
may later report a false UNSAT. `solve_limited(expect_interrupt=True)` installs none, and releases
the GIL. So the search runs in short slices, and Ctrl-C and the deadline take effect between them.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice
from typing import Any, cast

import pysat.solvers
import pysolvers

from bridges_sat.model.result import Effort
from bridges_sat.sat.encode import Clause, Encoding
from bridges_sat.sat.quota import PROPAGATIONS_PER_STEP, STEPS_PER_CONFLICT
from bridges_sat.sat.tuning import TUNED, Tuning
from bridges_sat.support.deadline import Deadline

NAMES = {k: v for k, v in vars(pysat.solvers.SolverNames).items() if not k.startswith("_")}
STOPPABLE = {
    "minisat22": ("Minisat22", "minisat22_add_cl", "minisat"),
    "glucose4": ("Glucose4", "glucose41_add_cl", "glucose"),
}
"""The solvers that run in this process: PySAT's class, its C function for a clause, and the
attribute that holds that function's first argument. Any other runs in a child process."""

PROOF_SOLVER = "glucose4"
PROOFS_HERE = sys.maxsize if sys.platform == "emscripten" else 100
"""PySAT leaks a C stream with each proof, and macOS and Windows allow only a few hundred. So later
proofs are written by child processes, which are replaced in time. A browser has none."""
_proofs = count()

SLICE_CLAUSES = 20_000
SLICE_CONFLICTS = 2_000
SLICE_PROPAGATIONS = 1_000_000
SLICE_STEPS = 60_000
"""About what an undecided slice is charged."""
SLICE_SECONDS = 0.25 if os.name == "nt" else None
"""On Windows PySAT can lose a budget, so there a timer ends the slice too."""


class Solver:
    """With `proof`, it writes a DRAT proof in which every added clause is an input."""

    def __init__(self, deadline: Deadline, tuning: Tuning = TUNED, *, proof: bool = False) -> None:
        self.deadline, self.tuning = deadline, tuning
        self._model: list[int] = []
        self._clauses = 0
        self._tallied = (0, 0, 0, 0, 0)
        self._solver: Any
        self._add: Callable[[Clause], object]
        name = PROOF_SOLVER if proof else tuning.solver
        self._is_here = name in STOPPABLE and not (proof and next(_proofs) >= PROOFS_HERE)
        if self._is_here:
            kind, function, handle = STOPPABLE[name]
            self._solver = getattr(pysat.solvers, kind)(with_proof=proof)
            self._add = self._solver.add_clause
            with suppress(AttributeError):  # PySAT's wrapper nearly doubles the cost of a clause
                self._add = partial(getattr(pysolvers, function), getattr(self._solver, handle))
        else:
            from bridges_sat.sat.child import ChildSolver

            self._solver = ChildSolver(NAMES[name][0], proof, deadline.check)
            self._add = self._solver.add_clause

    def load(self, encoding: Encoding, fresh: Iterator[int]) -> None:
        """Add an encoding's clauses. Setting the phases also makes every variable known."""
        self.add_all(encoding.clauses(self.tuning.cardinality, fresh))
        phases = encoding.first_phases()
        self.prefer(phases if self.tuning.phases else [-abs(literal) for literal in phases])

    def add(self, clause: Clause) -> None:
        self._add(clause)
        self._clauses += 1

    def add_all(self, clauses: Iterable[Clause]) -> None:
        added = map(self._add, clauses)
        while taken := len(list(islice(added, SLICE_CLAUSES))):
            self._clauses += taken
            if taken == SLICE_CLAUSES:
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
        propagations = SLICE_PROPAGATIONS + 5 * self._solver.nof_vars()
        return self._attempt(assumptions, SLICE_CONFLICTS, propagations)

    def _attempt(
        self, assumptions: Sequence[int], conflicts: int, propagations: int
    ) -> bool | None:
        self.deadline.check()
        self._solver.conf_budget(conflicts)
        self._solver.prop_budget(propagations)
        if SLICE_SECONDS and self._is_here:
            timer = threading.Timer(SLICE_SECONDS, self._solver.interrupt)
            timer.start()
            try:
                verdict = self._solver.solve_limited(assumptions, expect_interrupt=True)
            finally:
                timer.cancel()
                timer.join()
                self._solver.clear_interrupt()
        else:
            verdict = self._solver.solve_limited(assumptions, expect_interrupt=True)
        self._model = self._solver.get_model() if verdict else []
        return cast(bool | None, verdict)

    def proved(self, variables: int) -> list[int]:
        """Failed-literal probing: the literals of the first variables that are true in every model.
        Nothing where the solver can't be held to a budget of one conflict."""
        if SLICE_SECONDS or not self._is_here:
            return []
        literals = [sign * variable for variable in range(1, variables + 1) for sign in (1, -1)]
        return [literal for literal in literals if self._attempt([-literal], 1, 1) is False]

    def tally(self, effort: Effort) -> int:
        """Add the work since the last call to `effort`. Returns all the work so far, in steps."""
        done = self._solver.accum_stats()
        variables, clauses, conflicts, decisions, propagations = self._tallied
        size = max(0, self._solver.nof_vars()), self._clauses  # an empty MiniSat says -1
        self._tallied = *size, done["conflicts"], done["decisions"], done["propagations"]
        effort.variables += size[0] - variables
        effort.clauses += size[1] - clauses
        effort.conflicts += done["conflicts"] - conflicts
        effort.decisions += done["decisions"] - decisions
        effort.propagations += done["propagations"] - propagations
        return int(
            done["propagations"] // PROPAGATIONS_PER_STEP + done["conflicts"] * STEPS_PER_CONFLICT
        )

    def conflicts(self) -> int:
        return int(self._solver.accum_stats()["conflicts"])

    def model(self) -> list[int]:
        """After True: `v` or `-v` at index `v - 1`, up to the last variable that it has seen."""
        return self._model

    def core(self) -> list[int]:
        """After False: assumptions that can't hold together. Empty if none is needed."""
        return self._solver.get_core() or []

    def proof(self) -> list[str]:
        lines: list[str] = self._solver.get_proof()
        return lines
