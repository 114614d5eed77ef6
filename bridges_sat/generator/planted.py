"""The planted solution: bridges that never cross and join all the islands, through every edit.

An edit adds a bridge to a lane or takes one off, and then restores the rules: it empties the lanes
that the bridge crosses, reconnects the islands, and gives fixed clues back their value. Changes go
on a trail, so that an edit can be tried, scored and undone.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random

from bridges_sat.generator.placement import Placement
from bridges_sat.generator.request import Request
from bridges_sat.generator.style import Style
from bridges_sat.model.geometry import Geometry
from bridges_sat.model.puzzle import CLASSIC, Puzzle
from bridges_sat.whatif.reach import cut_off_side
from bridges_sat.whatif.witness import Witness

_FIVES = 0.12
"""The share of the clues that may be 5 or more at no cost."""
_FLIP_REACH = 16
_LONG = 5
"""Few bridges in print pass over more cells than this."""
_MOST_CORRECTIONS = 8
"""The further lanes that an edit may change, to give the fixed clues back their value."""


class Planted:
    def __init__(self, placement: Placement, request: Request, style: Style, rng: Random) -> None:
        self.geometry = geometry = Geometry(placement.cells, request.width)
        self.rules, self.style, self._rng = request.rules, style, rng
        given = request.template.given if request.template else {}
        self.fixed = {geometry.island_at[cell]: clue for cell, clue in given.items() if clue}
        self.counts = [0] * len(geometry.lanes)
        self.clues = [0] * len(geometry.cells)
        self.trail: list[tuple[int, int]] = []
        """Each lane that changed, with its count before."""
        self.steps_tried = 0
        self._uncapped = [request.rules.max_bridges] * len(geometry.lanes)
        self._width, self._height = request.width, request.height
        ends = [geometry.ends(lane) for lane in range(len(geometry.lanes))]
        self.lengths = [b[0] - a[0] + b[1] - a[1] - 1 for a, b in ends]
        """The cells of water in each lane."""
        self._with_clue = [len(geometry.cells), *[0] * 4 * request.rules.max_bridges]
        self._high_clue = 3 * request.rules.max_bridges + 1
        """A 7 or an 8 gives much away, and is rare in print."""
        self._used_lanes = self._extra_bridges = self._covered_cells = self._too_long = 0
        for lane, pair in enumerate(ends):
            if pair in placement.joined:
                self.put(lane, 1)

    def would_flip(self, counts: Mapping[int, int]) -> bool:
        """Whether, with these counts, a short flip through one of their lanes would give a second
        solution. That takes far less time than the passes that would find it and mend it."""
        witness, empty = self._witness, [0] * len(self.counts)
        witness.restart(self.counts)
        for lane, count in counts.items():
            witness.counts[lane] = count
        return any(
            witness.allows(flip)
            for lane in counts
            for change in (1, -1)
            for flip in witness.flips_through(lane, change, empty, self._uncapped, _FLIP_REACH)
        )

    @cached_property
    def _witness(self) -> Witness:
        return Witness(self.puzzle(), self.counts)

    def puzzle(self) -> Puzzle:
        islands = [
            (*cell, clue) for cell, clue in zip(self.geometry.cells, self.clues, strict=True)
        ]
        return Puzzle(self._height, self._width, islands, self.rules)

    def style_error(self) -> float:
        """The weighted squared error of the solution's features against the style's targets."""
        style, islands, most = self.style, len(self.clues), self.rules.max_bridges
        doubles = self._extra_bridges - style.doubles * self._used_lanes * max(1, most / 2)
        loops = self._used_lanes - (islands - 1) - style.loops * islands
        cover = (
            self._covered_cells + islands - style.cover * self._width * self._height
            if style.cover
            else 0.0
        )
        ones = self._with_clue[1] - style.ones * islands
        twos = self._with_clue[2] - style.twos * islands
        squares = (
            8 * (doubles / max(1, most - 1)) ** 2
            + 40 * loops**2
            + (5 if cover < 0 else 1) * cover**2
        )
        if most == CLASSIC.max_bridges:
            fives = max(0.0, sum(self._with_clue[5:]) - _FIVES * islands)
            squares += 3 * ones**2 + 3 * twos**2 + 6 * fives**2
        high_clues = max(0.0, sum(self._with_clue[self._high_clue :]) - 0.01 * islands)
        return squares / islands + 0.3 * self._too_long + high_clues

    def put(self, lane: int, count: int) -> None:
        """Set a lane, whatever the rules say."""
        self.trail.append((lane, self.counts[lane]))
        self._put(lane, count)

    def undo(self, length: int) -> None:
        """Take back changes until the trail has this length."""
        while len(self.trail) > length:
            self._put(*self.trail.pop())

    def edit(self, lane: int, change: int, high: Sequence[int] | None = None) -> bool:
        """Add 1 or -1 to a lane, or change nothing and return False. `high` caps every lane."""
        start = len(self.trail)
        high = high or self._uncapped
        if self.step(lane, change, high) and self._keep_fixed_clues(start, high):
            return True
        self.undo(start)
        return False

    def random_edit(self, lane: int) -> bool:
        """An edit in a random direction."""
        return self.edit(lane, self._rng.choice((1, -1)) if self.counts[lane] else 1)

    def step(self, lane: int, change: int, high: Sequence[int] | None = None) -> bool:
        """Like `edit`, but with no regard for fixed clues."""
        self.steps_tried += 1
        start, count = len(self.trail), self.counts[lane]
        high = high or self._uncapped
        if not 0 <= count + change <= high[lane]:
            return False
        if count and count + change:
            self.put(lane, count + change)
            return True
        emptied = [lane] if count else [n for n in self.geometry.crossed_by[lane] if self.counts[n]]
        for other in emptied:
            self.put(other, 0)
        if count or self.rules.allow_loops or self.joins(lane):
            if not count:
                self.put(lane, 1)
            if all(self._rejoin(other, high) for other in emptied):
                return True
        self.undo(start)
        return False

    def joins(self, lane: int) -> bool:
        """Whether a lane is empty, and lies between two groups."""
        return not self.counts[lane] and bool(cut_off_side(self.geometry, self.counts, lane))

    def is_free(self, lane: int) -> bool:
        counts = self.counts
        return not counts[lane] and not any(counts[n] for n in self.geometry.crossed_by[lane])

    def wrong_clues(self, islands: Sequence[int]) -> list[int]:
        return [n for n in islands if n in self.fixed and self.clues[n] != self.fixed[n]]

    def correct_clue(self, island: int, high: Sequence[int] | None = None, avoid: int = -1) -> None:
        """Bring an island one bridge nearer its fixed clue, preferably via a free neighbour."""
        change = 1 if self.clues[island] < self.fixed[island] else -1

        def harm(lane: int) -> float:
            other = self.geometry.across(lane, island)
            off = (self.clues[other] - self.fixed[other]) * change if other in self.fixed else -0.5
            return off + self._rng.random() * 1.5

        for lane in sorted(self.geometry.lanes_at[island], key=harm):
            if lane != avoid and self.step(lane, change, high):
                return

    def _keep_fixed_clues(self, start: int, high: Sequence[int]) -> bool:
        if not self.fixed:
            return True
        for _ in range(_MOST_CORRECTIONS):
            ends = [end for lane, _ in self.trail[start:] for end in self.geometry.lanes[lane]]
            off = self.wrong_clues(ends)
            if not off:
                return True
            self.correct_clue(off[-1], high, avoid=self.trail[-1][0])
        return False

    def _rejoin(self, emptied: int, high: Sequence[int]) -> bool:
        """Where the loss of a lane has split the islands, join them another way."""
        geometry = self.geometry
        while side := cut_off_side(geometry, self.counts, emptied):
            ways = [
                way
                for island in sorted(side)
                for way in geometry.lanes_at[island]
                if high[way] and geometry.across(way, island) not in side
                if way != emptied and self.is_free(way)
            ]
            if not ways:
                lone = not all(self.clues[end] for end in geometry.lanes[emptied])
                return bool(self.fixed) and not self.rules.connected and not lone
            self.put(self._rng.choice(ways), 1)
        return True

    def _put(self, lane: int, count: int) -> None:
        before, self.counts[lane] = self.counts[lane], count
        for end in self.geometry.lanes[lane]:
            self._with_clue[self.clues[end]] -= 1
            self.clues[end] += count - before
            self._with_clue[self.clues[end]] += 1
        used = min(count, 1) - min(before, 1)
        self._used_lanes += used
        self._extra_bridges += count - before - used
        self._covered_cells += used * self.lengths[lane]
        self._too_long += used * max(0, self.lengths[lane] - _LONG)
