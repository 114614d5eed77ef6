"""Why a solution is not the only one: the flips that it allows, and the conditions for each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.repair.proposal import Proposal
from bridges_sat.sat.bounds import Limit
from bridges_sat.sat.quota import Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.bounded import charged_bounds, other_solution
from bridges_sat.whatif.reach import cut_off_side
from bridges_sat.whatif.witness import Flip, Witness

REACH = 20
"""The islands that the search for one short flip may visit."""


class Ambiguity:
    """The flips of a proposal, whose counts the witness holds."""

    def __init__(
        self, puzzle: Puzzle, proposal: Proposal, witness: Witness, deadline: Deadline, quota: Quota
    ) -> None:
        self.puzzle, self.witness = puzzle.with_clues(proposal.clues), witness
        self.deadline, self.quota = deadline, quota
        bounds = charged_bounds(self.puzzle, deadline, quota)
        assert bounds, "the proposal is a solution"
        self.bounds = bounds

    def flips(self, lanes: Sequence[int] = ()) -> list[Flip]:
        """Some flips, through these lanes if that is easy. There are none only if it is unique."""
        return self.short(lanes or range(len(self.witness.counts))) or self.searched()

    def searched(self) -> list[Flip]:
        """The flips that lead to a second solution, which the solver finds."""
        witness = self.witness
        other = other_solution(self.puzzle, self.bounds, witness.counts, self.deadline, self.quota)
        if other is None:
            return []
        parts = witness.flips_to(other)
        return sorted(filter(witness.allows, parts), key=len) or [sum(parts, ())]

    def short(self, lanes: Sequence[int]) -> list[Flip]:
        """Flips that take no search to find."""
        witness, low, high = self.witness, self.bounds.low, self.bounds.high()
        flips, covered = [], set[int]()
        for lane in lanes:
            if lane not in covered and witness.counts[lane] < high[lane]:
                self.deadline.check()
                self.quota.spend(2 * REACH)
                cycles = witness.flips_through(lane, 1, low, high, REACH)
                if flip := next(filter(witness.allows, cycles), None):
                    covered.update(lane for lane, _ in flip)
                    flips.append(flip)
        return flips


def flip_conditions(witness: Witness, flip: Flip) -> tuple[list[Limit], list[int]]:
    """Sufficient conditions for a flip that the witness allows: limits on lanes, and islands that
    must be `?`. Every solution that meets them allows the flip too, whatever its clues are."""
    geometry, rules, counts = witness.geometry, witness.rules, witness.counts
    most, change = rules.max_bridges, dict(flip)
    ranges: dict[int, tuple[int, int]] = {}

    def after_flip(lane: int, low: int, high: int) -> None:
        by, (least, greatest) = change.get(lane, 0), ranges.get(lane, (0, most))
        ranges[lane] = max(least, low - by), min(greatest, high - by)

    totals: Counter[int] = Counter()
    for lane, by in flip:
        counts[lane] += by
        totals.update(dict.fromkeys(geometry.lanes[lane], by))
    for lane, by in flip:
        after_flip(lane, min(1, counts[lane]), most)
        if by > 0:
            for other in geometry.crossed_by[lane]:
                after_flip(other, 0, 0)
        elif rules.connected and not counts[lane]:
            for step in witness.path(*geometry.lanes[lane]):
                after_flip(step, 1, most)
        if not rules.allow_loops:  # A tree stays one if as many lanes are opened as are closed.
            if not counts[lane]:
                after_flip(lane, 0, 0)
            after_flip(lane, *((by + 1, most) if counts[lane] > by else (by, by)))
    if not rules.connected:
        for island in [island for island, by in totals.items() if by < 0]:
            after_flip(next(i for i in geometry.lanes_at[island] if counts[i]), 1, most)
        for lane, by in flip:  # A new loop would have to run through a lane that is opened.
            if counts[lane] == by and not rules.allow_loops:
                for other in _cut_lanes(witness, lane):
                    after_flip(other, 0, 0)
    for lane, by in flip:
        counts[lane] -= by
    limits = [Limit(lane, low, high) for lane, (low, high) in ranges.items()]
    return limits, [island for island, by in totals.items() if by]


def _cut_lanes(witness: Witness, lane: int) -> list[int]:
    """The other lanes that leave one side of this one. While they are empty, it is on no loop."""
    side = cut_off_side(witness.geometry, witness.counts, lane)
    links = (link for island in sorted(side) for link in witness.links[island])
    return [step for step, other in links if step != lane and other not in side]
