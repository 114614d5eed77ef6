"""The range of each lane under clues and limits that can be put on and taken off again.

It draws the conclusions of `sat.bounds.tighten`, a step at a time. Most of the "what if" questions
of a diagnosis end here, for the price of the few islands that they touch.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds, largest_closing_clue, plain_bounds
from bridges_sat.sat.counting import flow_argument, quick_argument
from bridges_sat.support.deadline import Deadline


class Limit(NamedTuple):
    """A lane is to take from `low` to `high` bridges."""

    lane: int
    low: int
    high: int


def with_clues(puzzle: Puzzle, clues: Iterable[int | None]) -> Puzzle:
    """The same islands with other clues."""
    islands = [(*cell, clue) for cell, clue in zip(puzzle.geometry.cells, clues, strict=True)]
    changed = replace(puzzle, islands=islands)  # type: ignore[arg-type]
    changed.__dict__["geometry"] = puzzle.geometry
    return changed


class Ranges:
    """With `bounds` it starts from those and the puzzle's clues, and otherwise from all `?`."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, bounds: Bounds | None = None) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.clues: list[int | None] = [*puzzle.clues] if bounds else [None] * len(puzzle.clues)
        low, spare = bounds or plain_bounds(puzzle)
        self.low = low.copy()
        self.high = [a + b for a, b in zip(low, spare, strict=True)]
        self._trail: list[tuple[int, int, int]] = []
        self._given: list[int] = []
        self._work: set[int] = set()

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Take back all that the block puts on. After a False, nothing else can be done."""
        lanes, clues = len(self._trail), len(self._given)
        try:
            yield
        finally:
            self._work.clear()
            for lane, low, high in reversed(self._trail[lanes:]):
                self.low[lane], self.high[lane] = low, high
            for island in self._given[clues:]:
                self.clues[island] = None
            del self._trail[lanes:], self._given[clues:]

    def limit(self, limits: Iterable[Limit]) -> bool:
        """False if the limits lead to a contradiction."""
        return all(self._narrow(*limit) for limit in limits) and self._propagate()

    def give(self, clues: Iterable[tuple[int, int | None]]) -> bool:
        """Give each (island, clue) to an island that has none. False on a contradiction."""
        geometry, shuts_off = self.puzzle.geometry, largest_closing_clue(self.puzzle)
        for island, clue in clues:
            self.clues[island] = clue
            self._given.append(island)
            self._work.add(island)
            if clue and clue <= shuts_off:
                for lane in geometry.lanes_at[island]:
                    twin = self.clues[geometry.across(lane, island)] == clue
                    if twin and not self._narrow(lane, 0, clue - 1):
                        return False
        return self._propagate()

    def span(self, island: int) -> range:
        """The totals that an island's lanes can add up to."""
        own = self.puzzle.geometry.lanes_at[island]
        return range(sum([self.low[i] for i in own]) or 1, sum([self.high[i] for i in own]) + 1)

    def bounds(self) -> Bounds:
        return Bounds(self.low.copy(), [b - a for a, b in zip(self.low, self.high, strict=True)])

    def miscounted(self) -> bool:
        """Whether a counting argument shows that nothing within the ranges is a solution."""
        puzzle, bounds = with_clues(self.puzzle, self.clues), self.bounds()
        return bool(quick_argument(puzzle, bounds) or flow_argument(puzzle, bounds, self.deadline))

    def _narrow(self, lane: int, low: int, high: int) -> bool:
        old_low, old_high = self.low[lane], self.high[lane]
        if low <= old_low:
            if high >= old_high:
                return True
            low = old_low
        elif high > old_high:
            high = old_high
        if low > high:
            return False
        geometry = self.puzzle.geometry
        self._trail.append((lane, old_low, old_high))
        self.low[lane], self.high[lane] = low, high
        self._work.update(geometry.lanes[lane])
        if low and not old_low:
            for other in geometry.crossed_by[lane]:
                if self.high[other] and not self._narrow(other, 0, 0):
                    return False
        return True

    def _propagate(self) -> bool:
        low, high, work, clues = self.low, self.high, self._work, self.clues
        lanes_at, most = self.puzzle.geometry.lanes_at, self.puzzle.rules.max_bridges
        self.deadline.check()
        while work:
            island = work.pop()
            clue, own = clues[island], lanes_at[island]
            need, slack = clue or 1, -(clue or 1)
            for lane in own:
                need -= low[lane]
                slack += high[lane]
            if not clue:
                need = most
            if need < 0 or slack < 0:
                return False
            tight = need if need < slack else slack
            if tight < most:
                for lane in own:
                    if high[lane] - low[lane] > tight and not self._narrow(
                        lane, high[lane] - slack, low[lane] + need
                    ):
                        return False
        return True
