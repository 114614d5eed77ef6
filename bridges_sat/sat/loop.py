"""The lazy loop: solve, find the groups, forbid them, and solve again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count

from bridges_sat.result import Effort
from bridges_sat.sat.cuts import Cut, GroupFinder
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.steering import Steering


class Search:
    """One puzzle in one incremental solver.

    Callers may add clauses of their own to `solver` between calls, with helper variables from
    `fresh`. Cuts follow from the rules alone, so they hold under any assumptions.
    """

    def __init__(
        self,
        encoding: Encoding,
        solver: Solver,
        effort: Effort | None = None,
        on_cut: Callable[[Cut], None] | None = None,
        finder: GroupFinder | None = None,
    ) -> None:
        self.encoding, self.solver, self.on_cut = encoding, solver, on_cut
        self.effort, self.finder = effort or Effort(), finder or GroupFinder(encoding)
        self.fresh = count(encoding.variables + 1)
        solver.load(encoding)

    def find(self, assumptions: Sequence[int] = ()) -> list[int] | None:
        """The bridge counts of a solution, which is then the solver's model. None is a proof that
        there is none under these assumptions; `solver.core()` says which of them clash."""
        steering = Steering(self.encoding, self.finder, self.solver)
        while self.solve(assumptions):
            if not self.cut_off(steering):
                return self.encoding.counts(self.solver.model())
            self.effort.report(len(steering.cuts))
        return None

    def solve(self, assumptions: Sequence[int]) -> bool:
        """The first half of a round: whether there is a candidate."""
        self.effort.rounds += 1
        return self.solver.solve(assumptions)

    def cut_off(self, steering: Steering) -> bool:
        """The second half: add the cuts that the candidate breaks. False if it is a solution."""
        candidate = self.solver.model()
        cuts = self.finder.cuts(candidate)
        if cuts:
            self.add(cuts)
            self.add(steering.absorb(candidate, cuts))
        return bool(cuts)

    def add(self, cuts: list[Cut]) -> None:
        self.effort.cuts += len(cuts)
        for cut in cuts:
            self.solver.add(cut.clause)
            if self.on_cut:
                self.on_cut(cut)

    def block(self, counts: Sequence[int]) -> None:
        """Never find this solution again."""
        self.solver.add(self.encoding.blocking_clause(counts))
