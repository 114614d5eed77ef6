"""Why a solution is not the only one: the flips that it allows, and what each of them rests on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Limit, tighten
from bridges_sat.solution import counts_of
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.decided import decided
from bridges_sat.whatif.reach import cut_off_side
from bridges_sat.whatif.witness import Flip, Witness

REACH = 40


def short_flips(
    puzzle: Puzzle, witness: Witness, lanes: Collection[int], deadline: Deadline
) -> Iterator[Flip]:
    """Flips within these lanes that take no search to find. The witness solves the puzzle."""
    bounds = tighten(puzzle, deadline)
    assert bounds, "the witness is a solution"
    low, high = witness.counts.copy(), witness.counts.copy()
    for lane in lanes:
        low[lane], high[lane] = bounds.low[lane], bounds.low[lane] + bounds.spare[lane]
    covered: set[int] = set()
    for lane in lanes:
        if lane not in covered:
            for flip in witness.flips_through(lane, 1, low, high, REACH):
                if witness.allows(flip):
                    covered.update(lane for lane, _ in flip)
                    yield flip
                    break


def searched_flips(puzzle: Puzzle, witness: Witness, deadline: Deadline) -> list[Flip]:
    """Some flips of the witness, which solves the puzzle. There are none only if it is unique."""
    flips: list[Flip] = []
    for solution in decided(puzzle, deadline).solutions:
        if parts := witness.flips_to(counts_of(puzzle, solution)):
            flips += [part for part in parts if witness.allows(part)] or [sum(parts, ())]
    return sorted(flips, key=len)


def grounds(witness: Witness, flip: Flip) -> tuple[list[Limit], list[int]]:
    """Limits that the witness keeps to, and `?` islands. Any solution within those limits allows
    this flip too, whatever its clues are, as long as those islands are still `?`."""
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
            for step in witness.way(*geometry.lanes[lane]):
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
                for other in _fence(witness, lane):
                    after_flip(other, 0, 0)
    for lane, by in flip:
        counts[lane] -= by
    limits = [Limit(lane, low, high) for lane, (low, high) in ranges.items()]
    return limits, [island for island, by in totals.items() if by]


def _fence(witness: Witness, lane: int) -> list[int]:
    """Empty lanes that keep this used one off every loop: those round one side of it."""
    side = cut_off_side(witness.geometry, witness.counts, lane)
    links = (link for island in sorted(side) for link in witness.links[island])
    return [step for step, other in links if step != lane and other not in side]
