"""When the loop switches on each of its speed-ups.

Each costs more than a small solve, so each waits for a sign that it is needed: many groups without
a loop for `parents`, many rounds or many loops for `steering`, and much search for `recount`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from bridges_sat.sat.cuts import Cut, GroupFinder, PlainCut
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.parents import Parents
from bridges_sat.sat.quota import Quota
from bridges_sat.sat.solver import SLICE_CONFLICTS, SLICE_STEPS, Solver
from bridges_sat.sat.steering import Steering
from bridges_sat.sat.tuning import Tuning

if TYPE_CHECKING:
    from bridges_sat.sat.recount import Recount

SIMPLEX_STEPS = 25_000
"""What the simplex may spend for each slice of the search so far, and for 8 more."""
ROUNDS_PER_SLICE = 20
"""This many rounds count as one undecided slice."""
ISLANDS_PER_SLICE = 350
"""Counting again on this many islands costs about as much as one slice."""


def slices_before_recount(encoding: Encoding, tuning: Tuning) -> int:
    """Counting again is due after as much search as it costs."""
    return tuning.recount_after * (1 + len(encoding.islands) // ISLANDS_PER_SLICE)


class SpeedUps:
    def __init__(
        self,
        finder: GroupFinder,
        solver: Solver,
        fresh: Iterator[int],
        add: Callable[[Iterable[Cut | PlainCut]], None],
    ) -> None:
        self._finder, self._solver, self._fresh, self._add = finder, solver, fresh, add
        self.parents: Parents | None = None
        self._trees = 0
        """By how many the acyclic groups have outnumbered the other cuts."""
        self._recount: Recount | None = None
        self.begin((), Quota())

    def begin(self, assumptions: Sequence[int], quota: Quota) -> None:
        """A new question."""
        self._assumptions, self._quota, self._recounts = assumptions, quota, 0
        self._begun: int | None = None
        self._rounds = self._slices = 0
        self._steering: Steering | None = None
        self._due: float = slices_before_recount(self._finder.encoding, self._solver.tuning)

    def after_round(self, candidate: list[int], cuts: list[Cut]) -> None:
        tuning = self._solver.tuning
        if self.parents:
            self._add(self.parents.cuts(candidate, self._finder.groups))
        else:
            trees = self._finder.trees(candidate)
            if trees > 1 and self._finder.encoding.is_bare:
                trees = len(cuts)  # there, a group's second loop leaves another group without one
            self._trees += 2 * trees - len(cuts)
            if self._trees >= tuning.parents_after:
                self.use_parents()
        self._rounds += 1
        if self._steering:
            self._add(self._steering.absorb(candidate, cuts))
        elif not self.parents and self._rounds - self._trees >= tuning.steer_after:
            self._steering = Steering(self._finder, self._solver, candidate, cuts)
        self._recount_if_due()

    def after_slice(self) -> None:
        self._slices += 1
        self._recount_if_due()

    def use_parents(self, near: Sequence[int] = ()) -> None:
        """`near` is the literals of a candidate to start from."""
        self.parents, self._steering = Parents(self._finder, self._fresh), None
        self._add(self.parents.clauses())
        self._solver.prefer([*near, *self.parents.phases(near)])

    def _recount_if_due(self) -> None:
        """From the second time on, what the solver has proved counts too, and the simplex runs."""
        encoding, conflicts = self._finder.encoding, self._solver.conflicts()
        self._begun = conflicts if self._begun is None else self._begun
        by_conflicts = (conflicts - self._begun) / SLICE_CONFLICTS
        work = max(self._slices, by_conflicts) + self._rounds / ROUNDS_PER_SLICE
        if work < self._due or not encoding.is_whole:
            return
        from bridges_sat.sat.recount import Recount  # few solves need it, and start-up counts

        self._recount = self._recount or Recount(encoding, self._solver.deadline)
        proved = self._solver.proved(encoding.variables) if self._recounts else []
        quota = self._quota.part(SIMPLEX_STEPS * (8 + work) if self._recounts else 0)
        lemmas, solution = self._recount.run([*self._assumptions, *proved], quota)
        self._quota.spend(SLICE_STEPS * len(encoding.islands) / ISLANDS_PER_SLICE)
        self._add(lemmas)
        if solution:
            near, self._steering = encoding.literals(solution), None
            self._solver.prefer([*near, *(self.parents.phases(near) if self.parents else ())])
        self._recounts, self._due = self._recounts + 1, 3 * work
