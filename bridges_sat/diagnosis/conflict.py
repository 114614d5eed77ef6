"""A conflict: a minimal set of clues that can't all be met (a MUS, with a group for each clue).

Propagation or counting gives a small set cheaply, and deletion makes it minimal: each clue in turn
becomes `?`. If the rest is still impossible, the solver's core replaces the set. If not, the clue
is necessary, and model rotation from that solution shows that many others are too.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.bounds import Ranges
from bridges_sat.sat.counting import flow_argument, quick_argument, refuted_by_counting
from bridges_sat.sat.quota import STEPS_PER_LANE, GaveUp, Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.questions import COUNT_FIRST, ClueQuestions
from bridges_sat.whatif.witness import Witness


class ConflictSearch:
    """For an impossible puzzle. The clues of `islands` are always in conflict, and are a minimal
    set once `run` has ended. A run that was stopped can be resumed."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.clues = {island: clue for island, clue in enumerate(puzzle.clues) if clue}
        self.needed: set[int] = set()

    @property
    def islands(self) -> list[int]:
        return sorted(self.clues)

    def run(self, deadline: Deadline, quota: Quota) -> None:
        quota.check()
        lanes = len(self.puzzle.geometry.lanes)
        quota.spend(10 * STEPS_PER_LANE * lanes)
        counted = self._shrink_cheaply(deadline, quota)
        questions = ClueQuestions(self.puzzle, deadline, count_first=COUNT_FIRST if counted else 0)
        witness, retries = Witness(self.puzzle, []), Counter[int]()
        while untested := [island for island in self.clues if island not in self.needed]:
            quota.check()
            island = min(untested, key=retries.__getitem__)
            others = {i: clue for i, clue in self.clues.items() if i != island}
            try:
                counts = questions.find(
                    others, witness.counts, quota.part(questions.patience * 6 ** retries[island])
                )
            except GaveUp:  # Retry later: it may be easy once other clues are gone.
                retries[island] += 1
                continue
            if counts is None:
                self._keep(questions.core)
                continue
            witness.restart(counts)
            clues = [self.clues.get(i) for i in range(len(self.puzzle.islands))]
            for other, total in witness.rotate(clues, island, set(), deadline):
                if other not in self.needed:
                    quota.spend(STEPS_PER_LANE * lanes)
                    witness.check([*clues[:other], total, *clues[other + 1 :]])
                    self.needed.add(other)

    def _keep(self, islands: Sequence[int]) -> None:
        self.clues = {island: self.clues[island] for island in sorted(islands)}

    def _shrink_cheaply(self, deadline: Deadline, quota: Quota) -> bool:
        """Shrink the set with no SAT call. Returns whether that took a counting argument."""
        puzzle, ranges = self.puzzle, Ranges(self.puzzle, deadline)
        with ranges.trial():
            bounds = ranges.bounds() if ranges.add_clues(self.clues.items()) else None
        if bounds is None:
            self._keep(_quick_explain(ranges, self.islands, lambda: False))
            return False
        argument = quick_argument(puzzle, bounds) or flow_argument(puzzle, bounds, deadline)
        if argument is None or len(self.clues) < len(puzzle.clues) - puzzle.clues.count(None):
            return argument is not None
        # The argument's own islands are nearly all needed, so minimise only the others.
        geometry, counted = puzzle.geometry, set(argument.islands)
        for island in argument.islands:
            own = geometry.lanes_at[island]
            counted.update(geometry.across(lane, island) for lane in own if bounds.spare[lane])
        inside = [island for island in self.clues if island in counted]
        outside = [island for island in self.clues if island not in counted]

        def refuted() -> bool:
            quota.check()
            quota.spend(5 * STEPS_PER_LANE * len(geometry.lanes))
            return refuted_by_counting(ranges)

        ranges.add_clues((island, self.clues[island]) for island in inside)
        self._keep(inside + ([] if refuted() else _quick_explain(ranges, outside, refuted)))
        return True


def refuted_islands(puzzle: Puzzle, deadline: Deadline) -> list[int]:
    """A few islands whose clues propagation refutes, and those whose lanes that narrows.
    Empty if propagation finds no contradiction."""
    ranges, islands = Ranges(puzzle, deadline), list(range(len(puzzle.islands)))
    with ranges.trial():
        if ranges.add_clues(enumerate(puzzle.clues)):
            return []
    few = _quick_explain(ranges, islands, lambda: False)
    if ranges.add_clues((island, puzzle.clues[island]) for island in few):
        return islands
    touched, most = set(few), puzzle.rules.max_bridges
    for ends, low, high in zip(puzzle.geometry.lanes, ranges.low, ranges.high, strict=True):
        if low or high < most:
            touched.update(ends)
    return sorted(touched)


def _quick_explain(ranges: Ranges, islands: list[int], fails: Callable[[], bool]) -> list[int]:
    """Junker's QuickXplain. The clues of `islands`, added to `ranges`, give a contradiction or make
    `fails` true. It returns a minimal subset that still does."""
    if len(islands) <= 1:
        return islands

    def needed(among: list[int], given: list[int]) -> list[int]:
        with ranges.trial():
            consistent = ranges.add_clues((i, ranges.puzzle.clues[i]) for i in given)
            if not consistent or (given and fails()):
                return []
            return _quick_explain(ranges, among, fails)

    first, second = islands[: len(islands) // 2], islands[len(islands) // 2 :]
    from_second = needed(second, first)
    return needed(first, from_second) + from_second
