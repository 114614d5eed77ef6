"""The lazy loop: solve, find the groups, forbid them, and solve again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count
from operator import itemgetter

from bridges_sat.model.result import Effort
from bridges_sat.sat.cuts import Cut, GroupFinder, PlainCut
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.quota import STEPS_PER_LANE, Quota
from bridges_sat.sat.solver import SLICE_STEPS, Solver
from bridges_sat.sat.speedups import SpeedUps
from bridges_sat.sat.trace import round_of

OnCut = Callable[[Cut], None]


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
        on_cut: OnCut | None = None,
        finder: GroupFinder | None = None,
    ) -> None:
        self.encoding, self.solver = encoding, solver
        self.add = partial(_add, solver, on_cut)
        self.effort, self.finder = effort or Effort(), finder or GroupFinder(encoding)
        self.fresh = count(encoding.variables + len(self.finder.relaxation) + 1)
        solver.load(encoding, self.fresh)
        self.speedups = SpeedUps(self.finder, solver, self.fresh, self.add)
        passes = 1 if encoding.puzzle.rules.allow_loops else 3  # cycles take longer to find
        self.pass_steps = 50 + passes * STEPS_PER_LANE * len(encoding.lanes)
        self._charged = -2 * self.pass_steps  # the encoding is charged with the first slice

    def find(self, assumptions: Sequence[int] = (), quota: Quota | None = None) -> list[int] | None:
        """The bridge counts of a solution, which is then the solver's model. None is a proof that
        there is none under these assumptions; `solver.core()` says which of them clash. After
        GaveUp, when the quota runs out, the search can be used again."""
        quota = quota or Quota()
        self.speedups.begin(assumptions, quota)
        while self._solve(assumptions, quota):
            candidate = self.solver.model()
            cuts = self.finder.cuts(candidate)
            if self.effort.trace:
                self.effort.trace(round_of(self.effort.rounds, self.encoding, candidate, cuts))
            if not cuts:
                return self.encoding.counts(candidate)
            self.add(cuts)
            self.effort.cuts += len(cuts)
            self.effort.report(len(cuts))
            self.speedups.after_round(candidate, cuts)
        return None

    def quota(self, slices: int, rounds: int) -> Quota:
        """Enough for about so many undecided slices, and so many rounds."""
        return Quota(slices * SLICE_STEPS + rounds * self.pass_steps)

    def block(self, counts: Sequence[int]) -> None:
        """Never find this solution again."""
        self.solver.add(self.encoding.blocking_clause(counts))

    def _solve(self, assumptions: Sequence[int], quota: Quota) -> bool:
        """Whether there is a candidate. The solver works a slice at a time."""
        self.effort.rounds += 1
        while True:
            quota.check()
            verdict = self.solver.attempt(assumptions)
            steps = self.solver.tally(self.effort)
            quota.spend(steps - self._charged + self.pass_steps)
            self._charged = steps
            if verdict is not None:
                return verdict
            self.effort.report()
            self.speedups.after_slice()


def _add(solver: Solver, on_cut: OnCut | None, cuts: Iterable[Cut | PlainCut]) -> None:
    """Not a method, or `speedups` would hold its search, and a solver would outlive its use."""
    if on_cut:
        cuts = list(cuts)
        for cut in cuts:
            on_cut(Cut(*cut))
    solver.add_all(map(itemgetter(0), cuts))
