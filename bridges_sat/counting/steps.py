"""The sweep's steps, as far as clues and crossings go.

A step visits one island, and gives a count to each of its open lanes that has none yet. A *load* is
all that the later steps need to know of that: how many bridges each unvisited island has been
given, and which undecided lanes have been crossed. It is packed into an int, a few bits a slot, so
that a move is one addition.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from bridges_sat.counting.remainder import Remainder
from bridges_sat.counting.slots import Slots

SLOT_BITS = 5
"""An island has at most 16 bridges."""
SLOT = (1 << SLOT_BITS) - 1
_Slots = Slots[tuple[str, int]]


class Move(NamedTuple):
    change: int
    """What it adds to the load."""
    links: tuple[int, ...]
    """The links that it uses."""
    counts: tuple[int, ...]
    """For each of the step's lanes."""


class _Exit(NamedTuple):
    """A lane that a step decides. Each `shift` is that of a slot in the load."""

    domain: Sequence[int]
    crossed_shift: int
    crosses: int
    """The bits to set if it is used."""
    far_shift: int
    far_need: int
    far_least: int
    far_most: int
    """With this lane, the far island must have from `far_least` to `far_most` bridges."""
    far_is_unknown: bool


class Step(dict[int, list[Move]]):
    """The moves from a load are `step[load & step.mask]`. They are worked out on first use."""

    def __init__(self, left: Remainder, island: int, decided: set[int], slots: _Slots) -> None:
        self.lanes = [lane for lane in left.open_at[island] if lane not in decided]
        decided.update(self.lanes)
        self.links = [lane for lane in self.lanes if left.is_link(lane)]
        self._need, self._is_unknown = left.need(island), left.puzzle.clues[island] is None
        self.mask = 0

        def shift(kind: str, number: int) -> int:
            self.mask |= SLOT << SLOT_BITS * slots[kind, number]
            return SLOT_BITS * slots[kind, number]

        self._shift = shift("island", island)
        self._exits = []
        for lane in self.lanes:
            far = left.puzzle.geometry.across(lane, island)
            later = [left.domains[other] for other in left.open_at[far] if other not in decided]
            crossed = [other for other in left.crossing(lane) if other not in decided]
            way = _Exit(
                domain=left.domains[lane],
                crossed_shift=shift("lane", lane),
                crosses=sum(1 << shift("lane", other) for other in crossed),
                far_shift=shift("island", far),
                far_need=left.need(far),
                far_least=left.need(far) - sum(domain[-1] for domain in later),
                far_most=left.need(far) - sum(domain[0] for domain in later),
                far_is_unknown=left.puzzle.clues[far] is None,
            )
            self._exits.append(way)
        for key in [("island", island), *(("lane", lane) for lane in self.lanes)]:
            slots.release(key)

    def __missing__(self, load: int) -> list[Move]:
        need = self._need - (load >> self._shift & SLOT)
        moves = self[load] = [
            self._move(load, counts)
            for counts in product(*(_choices(way, load) for way in self._exits))
            if (sum(counts) >= need if self._is_unknown else sum(counts) == need)
        ]
        return moves

    def origins(self) -> defaultdict[int, list[int]]:
        """The changes of the moves so far, by the masked load that they lead to."""
        changes = defaultdict(list)
        for load, moves in self.items():
            for move in moves:
                changes[load + move.change].append(move.change)
        return changes

    def _move(self, load: int, counts: tuple[int, ...]) -> Move:
        after = load & ~(SLOT << self._shift)
        for way, count in zip(self._exits, counts, strict=True):
            after &= ~(SLOT << way.crossed_shift)
            if count:
                after |= way.crosses
                if not way.far_is_unknown:
                    after += count << way.far_shift
                elif way.far_need:  # of a `?`, all that matters is that it has a bridge
                    after |= 1 << way.far_shift
        used = (lane for lane, count in zip(self.lanes, counts, strict=True) if count)
        return Move(after - load, tuple(lane for lane in used if lane in self.links), counts)


def steps_along(left: Remainder, islands: Sequence[int]) -> list[Step]:
    decided: set[int] = set()
    slots: _Slots = Slots()
    return [Step(left, island, decided, slots) for island in islands]


def _choices(way: _Exit, load: int) -> list[int]:
    has, crossed = load >> way.far_shift & SLOT, load >> way.crossed_shift & 1
    return [
        count
        for count in way.domain
        if way.far_least <= has + count
        and (way.far_is_unknown or has + count <= way.far_most)
        and not (count and crossed)
    ]
