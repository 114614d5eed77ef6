"""The lazy loop: solve, find the groups, forbid them, and solve again."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from bridges_sat.result import Effort
from bridges_sat.sat.cuts import Cut, Network
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.steering import Best


class Search:
    """One puzzle in one incremental solver.

    Callers may add clauses of their own to `solver` between calls, with helper variables above
    `encoding.variables`. Cuts follow from the rules alone, so they hold under any assumptions.
    """

    def __init__(
        self,
        encoding: Encoding,
        solver: Solver,
        effort: Effort | None = None,
        on_cut: Callable[[Cut], None] | None = None,
    ) -> None:
        self.encoding, self.solver, self.on_cut = encoding, solver, on_cut
        self.effort = effort or Effort()
        self.network = Network(encoding)
        solver.load(encoding)

    def find(self, assumptions: Sequence[int] = ()) -> list[int] | None:
        """The bridge counts of a solution, which is then the solver's model. None is a proof that
        there is none under these assumptions; `solver.core()` says which of them clash."""
        solver, best, rounds = self.solver, None, 0
        while True:
            rounds += 1
            self.effort.rounds += 1
            if not solver.solve(assumptions):
                return None
            candidate = solver.model()
            cuts = self.network.cuts(candidate)
            if not cuts:
                return self.encoding.counts(candidate)
            self.add(cuts)
            if best:
                self.add(best.absorb(candidate, cuts))
                solver.prefer(best.model)
            elif rounds >= solver.tuning.steer_after:
                best = Best(self.encoding, self.network, solver.deadline, candidate, cuts)
            self.effort.report(len(best.cuts if best else cuts))

    def add(self, cuts: list[Cut]) -> None:
        self.effort.cuts += len(cuts)
        for cut in cuts:
            self.solver.add(cut.clause)
            if self.on_cut:
                self.on_cut(cut)

    def block(self, counts: Sequence[int]) -> None:
        """Never find this solution again."""
        self.solver.add(self.encoding.blocking_clause(counts))
