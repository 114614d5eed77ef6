"""The counts that each lane takes over all solutions.

Each count of each lane needs a solution that has it, or a proof that none does. Flips give most
of the solutions and propagation most of the proofs. The solver is asked about the rest.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import tighten
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.inquiry import LaneInquiry
from bridges_sat.whatif.ranges import Limit, Ranges
from bridges_sat.whatif.sketch import Sketch

REACH = 60


class OpenLanes:
    """If `run` is stopped, `seen` still holds only what solutions have, and `least` only what
    every solution has."""

    def __init__(self, puzzle: Puzzle, solutions: Sequence[Sequence[int]]) -> None:
        self.puzzle = puzzle
        self.seen = [set(counts) for counts in zip(*solutions, strict=True)]
        self.least = [0] * len(self.seen)
        self.sketch = Sketch(puzzle, solutions[0])

    def run(self, deadline: Deadline) -> None:
        bounds = tighten(self.puzzle, deadline)
        assert bounds, "the puzzle has solutions"
        ranges = Ranges(self.puzzle, deadline, bounds)
        self.least = ranges.low
        lanes = [lane for lane, spare in enumerate(bounds.spare) if spare]
        for lane in lanes:
            self._probe(ranges, lane)
        for _ in range(2):
            for lane in lanes:
                deadline.check()
                self._flip(ranges, lane)
        inquiry = None
        for lane in lanes:
            for count in self._unseen(ranges, lane):
                self._flip(ranges, lane)
                if count not in self._unseen(ranges, lane):
                    continue
                inquiry = inquiry or LaneInquiry(self.puzzle, ranges.bounds(), deadline)
                counts = inquiry.find([Limit(lane, count, count)], self.sketch.counts)
                if counts is None:
                    self._rule_out(ranges, lane, count)
                else:
                    self.sketch.restart(counts)
                    self._note(lanes)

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

    def _flip(self, ranges: Ranges, lane: int) -> None:
        sketch = self.sketch
        for count in self._unseen(ranges, lane):
            while count not in self.seen[lane]:
                sign = 1 if count > sketch.counts[lane] else -1
                for flip in sketch.flips_through(lane, sign, ranges.low, ranges.high, REACH):
                    if sketch.allows(flip, keep=True):
                        self._note(changed for changed, _ in flip)
                        break
                else:
                    break

    def _note(self, lanes: Iterable[int]) -> None:
        seen, counts = self.seen, self.sketch.counts
        for lane in lanes:
            seen[lane].add(counts[lane])
