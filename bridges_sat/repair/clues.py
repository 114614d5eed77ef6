"""The fewest changes of clues that leave one solution, with the islands where they are.

This is counterexample-guided search. The solver proposes bridges, the clues are read off them, and
a totalizer limits how many may differ from the author's. If the proposal allows a flip, it is
ambiguous, and a clause forbids every proposal that meets the conditions for that flip. No such
clause excludes a unique puzzle, so UNSAT on the whole board proves that the limit is too low.

That is slow on a large board, or where many changes are needed. So it starts from a greedy fix, and
improves it by large neighbourhood search: in ever larger windows of islands, with the lanes outside
held as they are.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.repair.ambiguity import Ambiguity, flip_conditions
from bridges_sat.repair.greedy import greedy_fix, restore_unknowns
from bridges_sat.repair.proposal import Proposal
from bridges_sat.sat.bounds import Limit
from bridges_sat.sat.quota import STEPS_PER_LANE, GaveUp, Quota
from bridges_sat.sat.totalizer import add_totalizer
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.questions import ClueQuestions
from bridges_sat.whatif.witness import Flip, Witness

FIRST_WINDOW = 30
"""Islands in the smallest window. Each sweep multiplies that by `GROWTH`."""
GROWTH = 2
WHOLE_BOARD = 130
"""Up to this many islands, most of the quota goes to the whole board, which can give a proof."""
PROVABLE = 12
"""With more changes than this a proof is out of reach, so its quota goes to small windows."""
STEPS_PER_WINDOW_ISLAND = 6_000
"""The quota of one window, for each of its islands."""
STRIDE = 2
"""The first limit tried saves one change in this many."""


class ClueSearch:
    """No unique puzzle has fewer changes than `lower_bound`. The islands in `added` are `?`, and
    each must be given a clue, which is its change."""

    def __init__(
        self,
        puzzle: Puzzle,
        keep: set[int],
        added: set[int],
        lower_bound: int,
        deadline: Deadline,
        effort: Effort,
    ) -> None:
        self.puzzle, self.keep, self.added, self.deadline = puzzle, keep, added, deadline
        self.lower_bound, self.everything = lower_bound, range(len(puzzle.islands))
        self.all_found_up_to = 0
        """Every unique puzzle with at most this many changes has been yielded."""
        self.witness, self.best = Witness(puzzle, []), Proposal([], [])
        self.questions = questions = ClueQuestions(puzzle, deadline, effort)
        self.unchanged = [
            questions.selector(island, clue) if clue else next(questions.fresh)
            for island, clue in enumerate(puzzle.clues)
        ]
        """For each island, the literal for "it keeps the author's clue"."""
        questions.solver.add_all([self.unchanged[island]] for island in keep)
        questions.solver.add_all([-self.unchanged[island]] for island in added)
        self._totalizer_on = next(questions.fresh)

    def run(self, counts: list[int], quota: Quota) -> Iterator[Proposal]:
        """Unique proposals, each no worse than the last. `counts` is a solution that meets the
        kept clues. If it yields none, there is none. Only the first may overdraw the quota."""
        puzzle, deadline = self.puzzle, self.deadline
        quota.spend(15 * STEPS_PER_LANE * len(counts))
        greedy, unique = greedy_fix(puzzle, counts, self.keep, deadline, quota)
        first = greedy if unique else self._remove_ambiguities(greedy, quota.overdraft(math.inf))
        if first is None:
            return
        yield first
        share = quota.part(quota.left / 4)
        self.best = restore_unknowns(puzzle, first, self.added, deadline, share)
        yield self.best
        small = len(self.everything) <= WHOLE_BOARD
        dense = 3 * len(self.best.changed(puzzle, self.everything)) > len(self.everything)
        size = FIRST_WINDOW // 2 if dense else FIRST_WINDOW
        yield from self._sweeps(size, quota.part(quota.left * 0.3) if small else quota)
        share = quota.part(quota.left * 0.7)
        if len(self.best.changed(puzzle, self.everything)) > PROVABLE:
            yield from self._sweeps(FIRST_WINDOW // 2, share)
        else:
            with suppress(GaveUp):
                self._raise_lower_bound(share)
            yield self.best
        if self.lower_bound < len(self.best.changed(puzzle, self.everything)):
            with suppress(GaveUp):
                yield from self._minimise(self.everything, quota)
                self.lower_bound = len(self.best.changed(puzzle, self.everything))

    def alternatives(self, quota: Quota) -> Iterator[Proposal]:
        """After `run`: other unique proposals with no more changes. Where the whole board is too
        hard, it varies only the window round the first change. It may raise GaveUp."""
        changed = self.best.changed(self.puzzle, self.everything)
        whole = len(self.everything) <= WHOLE_BOARD and len(changed) <= PROVABLE
        window = self._window(changed[:1], len(self.everything) if whole else FIRST_WINDOW // 2)
        most = len(set(changed).intersection(window))
        assumptions = self._hold_outside(self.best, window)
        if most < len(window):
            assumptions += self._change_limits(window, most + 1, quota)[most]
        while True:
            # It has one solution, so to block that is to block its clues.
            self.questions.solver.add([-each for each in self._hold_outside(self.best, ())])
            if not self._improve(window, assumptions, quota):
                break
            quota.spend(8 * STEPS_PER_LANE * len(self.best.counts))  # the caller verifies it
            yield self.best
        self.all_found_up_to = most if whole else 0

    def _remove_ambiguities(self, proposal: Proposal, quota: Quota) -> Proposal | None:
        """Re-solve the area around each ambiguity that the greedy pass left, in ever larger
        windows. None proves that no proposal is unique."""
        lanes = self.puzzle.geometry.lanes
        while flips := self._ambiguity(proposal, quota).flips():
            for flip in flips:
                self.witness.restart(proposal.counts)
                if not self.witness.allows(flip):
                    continue
                self._forbid(flip)
                centre = [island for lane, _ in flip for island in lanes[lane]]
                size = FIRST_WINDOW // 2
                while not (new := self._without_flips(proposal, self._window(centre, size), quota)):
                    if size >= len(self.everything):
                        return None
                    size *= GROWTH
                proposal = new
        return proposal

    def _without_flips(self, near: Proposal, window: list[int], quota: Quota) -> Proposal | None:
        """A proposal that is the same outside the window, and has no short flip inside it."""
        held, islands = self._hold_outside(near, window), set(window)
        inside = [
            i for i, ends in enumerate(self.puzzle.geometry.lanes) if islands.issuperset(ends)
        ]
        while proposal := self._propose(near, held, quota, fill=True):
            flips = self._ambiguity(proposal, quota).short(inside)
            flips = [flip for flip in flips if all(lane in inside for lane, _ in flip)]
            if not flips:
                return proposal
            for flip in flips:
                self._forbid(flip)
        return None

    def _sweeps(self, size: int, quota: Quota) -> Iterator[Proposal]:
        """Minimise a window round each change, but skip those near the middle of an earlier window.
        Then do the same with larger windows."""
        while size < len(self.everything):
            done: set[int] = set()
            for island in self.best.changed(self.puzzle, self.everything):
                if island not in done and quota.left > 0:
                    window = self._window([island], size)
                    done.update(window[: size // 3])
                    with suppress(GaveUp):
                        yield from self._minimise(
                            window, quota.part(size * STEPS_PER_WINDOW_ISLAND)
                        )
            size *= GROWTH

    def _minimise(self, window: Sequence[int], quota: Quota) -> Iterator[Proposal]:
        """Lower the limit on changes in the window, by several at a time while that is easy."""
        changes = len(self.best.changed(self.puzzle, window))
        limits, held = (
            self._change_limits(window, changes, quota),
            self._hold_outside(self.best, window),
        )
        stride = changes
        while changes:
            stride = max(1, min(stride, changes // STRIDE))
            share = quota.part(quota.left / 2) if stride > 1 else quota
            try:
                saved = self._improve(window, held + limits[changes - stride], share)
            except GaveUp:
                quota.check()
                saved = False
            if saved:
                quota.spend(8 * STEPS_PER_LANE * len(self.best.counts))  # the caller verifies it
                yield self.best
                changes = len(self.best.changed(self.puzzle, window))
            elif stride > 1:
                stride //= 2
            else:
                return

    def _raise_lower_bound(self, quota: Quota) -> None:
        """Raise the limit from the lower bound, on the whole board, until a proposal meets it."""
        changes = len(self.best.changed(self.puzzle, self.everything))
        for limit in self._change_limits(self.everything, changes, quota)[self.lower_bound :]:
            if self._improve(self.everything, limit, quota):
                return
            self.lower_bound += 1

    def _improve(self, window: Sequence[int], assumptions: list[int], quota: Quota) -> bool:
        """Propose, and forbid the flips, until a proposal has none. That becomes `best`."""
        lanes = sorted({lane for i in window for lane in self.puzzle.geometry.lanes_at[i]})
        near = self.best
        while proposal := self._propose(near, assumptions, quota):
            flips = self._ambiguity(proposal, quota).flips(lanes)
            if not flips:
                self.best = proposal
                return True
            for flip in flips:
                quota.spend(25 * len(flip))
                self._forbid(flip)
            near = proposal
        return False

    def _window(self, centre: Iterable[int], size: int) -> list[int]:
        """The islands nearest to some, along lanes. At the board's size it is the whole board."""
        if size >= len(self.everything):
            return list(self.everything)
        window = list(dict.fromkeys(centre))
        seen, size = set(window), max(size, len(window))
        for island in window:
            for _, other in self.witness.links[island]:
                if other not in seen and len(window) < size:
                    seen.add(other)
                    window.append(other)
        return window

    def _hold_outside(self, proposal: Proposal, window: Collection[int]) -> list[int]:
        """The assumptions that hold all but a window as it is."""
        window, held = set(window), []
        for lane, ends in enumerate(self.puzzle.geometry.lanes):
            if not window.issuperset(ends):
                held += self.questions.encoding.limit_literals(
                    Limit(lane, proposal.counts[lane], proposal.counts[lane])
                )
        for island, clue in enumerate(proposal.clues):
            if island not in window and self.puzzle.clues[island] is None:
                held.append(-self.unchanged[island] if clue else self.unchanged[island])
        return held

    def _change_limits(self, window: Sequence[int], size: int, quota: Quota) -> list[list[int]]:
        """Assumptions for "at most 0 changes in the window", "at most 1", up to `size` - 1.
        The previous totalizer is switched off, so that it costs no more time."""
        if not size:
            return []
        quota.check()
        quota.spend(300 + 2 * len(window) * size + STEPS_PER_LANE * len(self.puzzle.geometry.lanes))
        self.questions.solver.add([-self._totalizer_on])
        self._totalizer_on = on = next(self.questions.fresh)
        changes = [-self.unchanged[island] for island in sorted(window)]
        return [[on, -more] for more in add_totalizer(self.questions.search, changes, size, on)]

    def _propose(
        self, near: Proposal, assumptions: list[int], quota: Quota, *, fill: bool = False
    ) -> Proposal | None:
        """A proposal with the phases of `near`. With `fill`, each `?` not in `keep` gets a clue."""
        solver, clues = self.questions.solver, self.puzzle.clues
        solver.prefer(self.unchanged)
        self.questions.prefer(near.counts)
        counts = self.questions.search.find(assumptions, quota)
        if counts is None:
            return None
        quota.spend(STEPS_PER_LANE * len(counts))
        model = solver.model()
        unknown = {
            i for i, own in enumerate(clues) if own is None and model[self.unchanged[i] - 1] > 0
        }
        return Proposal.of(self.puzzle, counts, unknown & self.keep if fill else unknown)

    def _ambiguity(self, proposal: Proposal, quota: Quota) -> Ambiguity:
        self.witness.restart(proposal.counts)
        return Ambiguity(self.puzzle, proposal, self.witness, self.deadline, quota)

    def _forbid(self, flip: Flip) -> None:
        limits, unknown = flip_conditions(self.witness, flip)
        literals = [
            literal for limit in limits for literal in self.questions.encoding.limit_literals(limit)
        ]
        self.questions.solver.add(
            [-each for each in literals + [self.unchanged[i] for i in unknown]]
        )
