"""A minimal set of clues that can't hold together.

Propagation or counting gives a small set cheaply. Then each of its clues is turned to `?` in turn.
If the rest is still impossible, the solver's core takes its place. If not, the clue is needed, and
roaming from that solution shows that many others are needed too.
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


class Conflict:
    """For an impossible puzzle. The clues of `islands` are in conflict at every moment, and when
    `run` has ended they are a minimal set. A run that was stopped can be taken up again."""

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
        witness, put_off = Witness(self.puzzle, []), Counter[int]()
        while doubtful := [island for island in self.clues if island not in self.needed]:
            quota.check()
            island = min(doubtful, key=put_off.__getitem__)
            others = {i: clue for i, clue in self.clues.items() if i != island}
            try:
                counts = questions.find(
                    others, witness.counts, quota.part(questions.patience * 6 ** put_off[island])
                )
            except GaveUp:  # It may be easy, or gone, once other clues are out of the way.
                put_off[island] += 1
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
        """Returns whether it took a counting argument."""
        puzzle, ranges = self.puzzle, Ranges(self.puzzle, deadline)
        with ranges.trial():
            bounds = ranges.bounds() if ranges.add_clues(self.clues.items()) else None
        if bounds is None:
            self._keep(_explain(ranges, self.islands, lambda: False))
            return False
        argument = quick_argument(puzzle, bounds) or flow_argument(puzzle, bounds, deadline)
        if argument is None or len(self.clues) < len(puzzle.clues) - puzzle.clues.count(None):
            return argument is not None
        # The islands that are counted are nearly all needed. Look for those that shut them in.
        geometry, counted = puzzle.geometry, set(argument.islands)
        for island in argument.islands:
            own = geometry.lanes_at[island]
            counted.update(geometry.across(lane, island) for lane in own if bounds.spare[lane])
        inside = [island for island in self.clues if island in counted]
        outside = [island for island in self.clues if island not in counted]

        def holds() -> bool:
            quota.check()
            quota.spend(5 * STEPS_PER_LANE * len(geometry.lanes))
            return refuted_by_counting(ranges)

        ranges.add_clues((island, self.clues[island]) for island in inside)
        self._keep(inside + ([] if holds() else _explain(ranges, outside, holds)))
        return True


def refuted_islands(puzzle: Puzzle, deadline: Deadline) -> list[int]:
    """A few islands whose own clues and lanes contradict the bounds, if there are such."""
    ranges, islands = Ranges(puzzle, deadline), list(range(len(puzzle.islands)))
    with ranges.trial():
        if ranges.add_clues(enumerate(puzzle.clues)):
            return []
    few = _explain(ranges, islands, lambda: False)
    if ranges.add_clues((island, puzzle.clues[island]) for island in few):
        return islands
    touched, most = set(few), puzzle.rules.max_bridges
    for ends, low, high in zip(puzzle.geometry.lanes, ranges.low, ranges.high, strict=True):
        if low or high < most:
            touched.update(ends)
    return sorted(touched)


def _explain(ranges: Ranges, islands: list[int], fails: Callable[[], bool]) -> list[int]:
    """The few of these islands whose clues, on top of `ranges`, lead to a contradiction or make
    `fails` true, as all of them do. This is Junker's QuickXplain."""
    if len(islands) <= 1:
        return islands

    def needed(among: list[int], given: list[int]) -> list[int]:
        with ranges.trial():
            if not ranges.add_clues((i, ranges.puzzle.clues[i]) for i in given) or (
                given and fails()
            ):
                return []
            return _explain(ranges, among, fails)

    first, second = islands[: len(islands) // 2], islands[len(islands) // 2 :]
    from_second = needed(second, first)
    return needed(first, from_second) + from_second
