"""The counts that each lane takes over all solutions: the backbone, and what lies outside it.

Each count of each lane needs a solution that has it, or a proof that none does. Flips give most of
the solutions, and failed-literal probing most of the proofs. The solver is asked about the rest.
"""

from __future__ import annotations

from collections.abc import Sequence

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.bounds import Limit, Ranges
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.questions import LaneQuestions
from bridges_sat.whatif.witness import Witness

REACH = 60
"""The islands that the search for one flip may visit."""


class OpenLaneSearch:
    """For each lane, `seen` holds counts that some solution has, and `least` a count that all
    solutions reach. Both are still right if `run` is stopped."""

    def __init__(self, puzzle: Puzzle, solutions: Sequence[Sequence[int]]) -> None:
        self.puzzle = puzzle
        self.seen = [set(counts) for counts in zip(*solutions, strict=True)]
        self.least = [0] * len(self.seen)
        self.witness = Witness(puzzle, solutions[0])

    def run(self, deadline: Deadline) -> None:
        ranges = Ranges(self.puzzle, deadline)
        ranges.add_own_clues()
        self.least = ranges.low
        lanes = [lane for lane, low in enumerate(ranges.low) if low < ranges.high[lane]]
        for lane in lanes:
            self._probe(ranges, lane)
        while self._flip(ranges, lanes):
            pass
        undecided, patience = [(lane, n) for lane in lanes for n in self._unseen(ranges, lane)], 3
        while undecided:
            undecided, patience = self._ask(ranges, undecided, patience), 4 * patience

    def _ask(
        self, ranges: Ranges, undecided: list[tuple[int, int]], patience: int
    ) -> list[tuple[int, int]]:
        """Ask whether each lane can have its count. Returns those that ran over their quota,
        which the solutions and proofs of the others may answer."""
        questions, postponed = None, []
        for lane, count in undecided:
            if count in self._unseen(ranges, lane):
                self._flip(ranges, [lane])
            if count not in self._unseen(ranges, lane):
                continue
            questions = questions or LaneQuestions(ranges)
            quota = Quota(patience * questions.patience)
            try:
                counts = questions.find([Limit(lane, count, count)], self.witness.counts, quota)
            except GaveUp:
                postponed.append((lane, count))
                continue
            if counts is None:
                self._rule_out(ranges, lane, count)
            else:
                self.witness.restart(counts)
                self._record()
        return postponed

    def _unseen(self, ranges: Ranges, lane: int) -> list[int]:
        seen = self.seen[lane]
        return [n for n in range(ranges.low[lane], ranges.high[lane] + 1) if n not in seen]

    def _probe(self, ranges: Ranges, lane: int) -> None:
        for count in self._unseen(ranges, lane):
            with ranges.trial():
                possible = ranges.limit([Limit(lane, count, count)])
            if not possible:
                self._rule_out(ranges, lane, count)

    def _rule_out(self, ranges: Ranges, lane: int, count: int) -> None:
        if count == ranges.low[lane]:
            ranges.limit([Limit(lane, count + 1, ranges.high[lane])])
        elif count == ranges.high[lane]:
            ranges.limit([Limit(lane, ranges.low[lane], count - 1)])

    def _flip(self, ranges: Ranges, lanes: list[int]) -> bool:
        """Flip each of these lanes to a count that it has not had, where that is easy. A lane is
        held once it has a new count, so that one call of the checker serves all the flips."""
        witness, low, high, flipped = self.witness, ranges.low.copy(), ranges.high.copy(), False
        for lane in lanes:
            ranges.deadline.check()
            for sign in (1, -1):
                if witness.counts[lane] + sign in self.seen[lane]:
                    continue
                flips = witness.flips_through(lane, sign, low, high, REACH)
                for changed, _ in next((f for f in flips if witness.allows(f, keep=True)), ()):
                    flipped, count = True, witness.counts[changed]
                    if count not in self.seen[changed]:
                        low[changed] = high[changed] = count
        if flipped:
            self._record()
        return flipped

    def _record(self) -> None:
        self.witness.check()
        for seen, count in zip(self.seen, self.witness.counts, strict=True):
            seen.add(count)
