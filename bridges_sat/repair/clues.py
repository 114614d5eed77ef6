"""Few changes of clues that leave one solution, on islands that stay where they are.

The solver draws the solution, and the clues are read off it; a counter limits how many may differ
from the author's. If the draft allows a flip, the puzzle is ambiguous, and a clause forbids every
draft that allows the flip on the same grounds. Those clauses lose no unique puzzle, so when the
whole board is open and nothing is left under a limit, no fewer changes can do.

That is slow on a large board, or where many changes are needed. So it starts from a greedy fix, and
saves changes in ever larger windows of islands, with the lanes outside held as they are.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.repair.ambiguity import Ambiguity, grounds
from bridges_sat.repair.draft import Draft
from bridges_sat.repair.greedy import greedy_fix, with_unknowns_back
from bridges_sat.sat.bounds import Limit
from bridges_sat.sat.quota import STEPS_PER_LANE, GaveUp, Quota
from bridges_sat.sat.totalizer import add_totalizer
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.questions import ClueQuestions
from bridges_sat.whatif.witness import Flip, Witness

FIRST_WINDOW = 30
WHOLE_BOARD = 130
"""Up to this many islands, most of the quota goes to the whole board, which can give a proof."""
PROVABLE = 12
"""With more changes than this a proof is out of reach, and small windows get its share."""
GROWTH = 2
STEPS_IN_WINDOW = 6_000
"""The quota of one window, for each of its islands."""
STRIDE = 2
"""At first it tries to do without one change in so many."""


class ClueSearch:
    """No unique puzzle has fewer changes than `floor`. The islands in `added` are `?`, and each
    must be given a clue, which is its change."""

    def __init__(
        self,
        puzzle: Puzzle,
        keep: set[int],
        added: set[int],
        floor: int,
        deadline: Deadline,
        effort: Effort,
    ) -> None:
        self.puzzle, self.keep, self.added, self.deadline = puzzle, keep, added, deadline
        self.floor, self.everything = floor, range(len(puzzle.islands))
        self.witness, self.best = Witness(puzzle, []), Draft([], [])
        self.questions = questions = ClueQuestions(puzzle, deadline, effort)
        self.stays = [
            questions.selector(island, clue) if clue else next(questions.fresh)
            for island, clue in enumerate(puzzle.clues)
        ]
        questions.solver.add_all([self.stays[island]] for island in keep)
        questions.solver.add_all([-self.stays[island]] for island in added)
        self._counting = next(questions.fresh)

    def run(self, counts: list[int], quota: Quota) -> Iterator[Draft]:
        """Unique drafts, each no worse than the last, from a solution with the kept clues. To
        yield none proves that there is none. Only the search for the first may overdraw the quota.
        """
        puzzle, deadline = self.puzzle, self.deadline
        quota.spend(15 * STEPS_PER_LANE * len(counts))
        draft, unique = greedy_fix(puzzle, counts, self.keep, deadline, quota)
        first = draft if unique else self._redraw(draft, quota.overdraft(math.inf))
        if first is None:
            return
        yield first
        share = quota.part(quota.left / 4)
        self.best = with_unknowns_back(puzzle, first, self.added, deadline, share)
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
                self._raise_floor(share)
            yield self.best
        if self.floor < len(self.best.changed(puzzle, self.everything)):
            with suppress(GaveUp):
                yield from self._descend(self.everything, quota)
                self.floor = len(self.best.changed(puzzle, self.everything))

    def _redraw(self, draft: Draft, quota: Quota) -> Draft | None:
        """For the flips that greed leaves: redraw a window round each, and a larger one if that
        can't be done. None proves that no draft is unique."""
        lanes = self.puzzle.geometry.lanes
        while flips := self._ambiguity(draft, quota).flips():
            for flip in flips:
                self.witness.restart(draft.counts)
                if not self.witness.allows(flip):
                    continue
                self._forbid(flip)
                centre, size = (
                    [island for lane, _ in flip for island in lanes[lane]],
                    FIRST_WINDOW // 2,
                )
                while not (
                    redrawn := self._without_flips(draft, self._window(centre, size), quota)
                ):
                    if size >= len(self.everything):
                        return None
                    size *= GROWTH
                draft = redrawn
        return draft

    def _without_flips(self, near: Draft, window: list[int], quota: Quota) -> Draft | None:
        """A draft that is the same outside the window, and has no short flip inside it."""
        held, islands = self._hold(near, window), set(window)
        inside = [
            i for i, ends in enumerate(self.puzzle.geometry.lanes) if islands.issuperset(ends)
        ]
        while draft := self._draw(near, held, quota, fill=True):
            flips = self._ambiguity(draft, quota).short(inside)
            flips = [flip for flip in flips if all(lane in inside for lane, _ in flip)]
            if not flips:
                return draft
            for flip in flips:
                self._forbid(flip)
        return None

    def _sweeps(self, size: int, quota: Quota) -> Iterator[Draft]:
        """Try a window round each change that was not near the middle of an earlier one. Then the
        same with larger windows."""
        while size < len(self.everything):
            done: set[int] = set()
            for island in self.best.changed(self.puzzle, self.everything):
                if island not in done and quota.left > 0:
                    window = self._window([island], size)
                    done.update(window[: size // 3])
                    with suppress(GaveUp):
                        yield from self._descend(window, quota.part(size * STEPS_IN_WINDOW))
            size *= GROWTH

    def _descend(self, window: Sequence[int], quota: Quota) -> Iterator[Draft]:
        """Down to the fewest changes in the window, in long strides while those are easy."""
        changes = len(self.best.changed(self.puzzle, window))
        limits, held = self._counter(window, changes, quota), self._hold(self.best, window)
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

    def _raise_floor(self, quota: Quota) -> None:
        """Up from the floor, on the whole board, until it is met."""
        changes = len(self.best.changed(self.puzzle, self.everything))
        for limit in self._counter(self.everything, changes, quota)[self.floor :]:
            if self._improve(self.everything, limit, quota):
                return
            self.floor += 1

    def _improve(self, window: Sequence[int], assumptions: list[int], quota: Quota) -> bool:
        """Draw and forbid flips until a draft has none, which then becomes `best`."""
        lanes = sorted({lane for i in window for lane in self.puzzle.geometry.lanes_at[i]})
        near = self.best
        while draft := self._draw(near, assumptions, quota):
            flips = self._ambiguity(draft, quota).flips(lanes)
            if not flips:
                self.best = draft
                return True
            for flip in flips:
                quota.spend(25 * len(flip))
                self._forbid(flip)
            near = draft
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

    def _hold(self, draft: Draft, window: Collection[int]) -> list[int]:
        """The assumptions that hold all but a window as it is."""
        window, held = set(window), []
        for lane, ends in enumerate(self.puzzle.geometry.lanes):
            if not window.issuperset(ends):
                held += self.questions.encoding.limit_literals(
                    Limit(lane, draft.counts[lane], draft.counts[lane])
                )
        for island, clue in enumerate(draft.clues):
            if island not in window and self.puzzle.clues[island] is None:
                held.append(-self.stays[island] if clue else self.stays[island])
        return held

    def _counter(self, window: Sequence[int], size: int, quota: Quota) -> list[list[int]]:
        """Assumptions for "at most 0 changes in the window", "at most 1", up to `size` - 1.
        The counter before this one is switched off, so that it costs no more time."""
        if not size:
            return []
        quota.check()
        quota.spend(300 + 2 * len(window) * size + STEPS_PER_LANE * len(self.puzzle.geometry.lanes))
        self.questions.solver.add([-self._counting])
        self._counting = on = next(self.questions.fresh)
        changes = [-self.stays[island] for island in sorted(window)]
        return [[on, -more] for more in add_totalizer(self.questions.search, changes, size, on)]

    def _draw(
        self, near: Draft, assumptions: list[int], quota: Quota, *, fill: bool = False
    ) -> Draft | None:
        """With `fill`, only a `?` that is to be kept stays one."""
        solver, clues = self.questions.solver, self.puzzle.clues
        solver.prefer(self.stays)
        self.questions.prefer(near.counts)
        counts = self.questions.search.find(assumptions, quota)
        if counts is None:
            return None
        quota.spend(STEPS_PER_LANE * len(counts))
        model = solver.model()
        unknown = {i for i, own in enumerate(clues) if own is None and model[self.stays[i] - 1] > 0}
        return Draft.of(self.puzzle, counts, unknown & self.keep if fill else unknown)

    def _ambiguity(self, draft: Draft, quota: Quota) -> Ambiguity:
        self.witness.restart(draft.counts)
        return Ambiguity(self.puzzle, draft, self.witness, self.deadline, quota)

    def _forbid(self, flip: Flip) -> None:
        limits, unknown = grounds(self.witness, flip)
        literals = [
            literal for limit in limits for literal in self.questions.encoding.limit_literals(limit)
        ]
        self.questions.solver.add([-each for each in literals + [self.stays[i] for i in unknown]])
