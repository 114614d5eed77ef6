"""The fewest and the most bridges that each lane can take, and taking forced lanes out.

`Ranges` does what unit propagation would do on the plain encoding, with no clauses. Most printed
puzzles end here, and so do most "what if" questions. The others reach the solver much smaller.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import add, sub
from typing import NamedTuple

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support.deadline import Deadline


class Bounds(NamedTuple):
    """Lane `i` takes `low[i]` bridges, and up to `spare[i]` more. It is open if it has spare."""

    low: list[int]
    spare: list[int]

    def high(self) -> list[int]:
        return list(map(add, self.low, self.spare))


class Limit(NamedTuple):
    """A lane is to take from `low` to `high` bridges."""

    lane: int
    low: int
    high: int


def plain_bounds(puzzle: Puzzle) -> Bounds:
    lanes = len(puzzle.geometry.lanes)
    return Bounds([0] * lanes, [puzzle.rules.max_bridges] * lanes)


def needs(puzzle: Puzzle, bounds: Bounds) -> list[int]:
    """Each island's clue, or 1 for `?`, less the bridges that are forced."""
    need = [clue or 1 for clue in puzzle.clues]
    for (a, b), low in zip(puzzle.geometry.lanes, bounds.low, strict=True):
        if low:
            need[a] -= low
            need[b] -= low
    return need


def largest_closing_clue(puzzle: Puzzle) -> int:
    """Two neighbours with the same clue, up to this one, may not fill each other. 0 if all may."""
    return puzzle.rules.max_bridges if puzzle.rules.connected and len(puzzle.islands) > 2 else 0


def closed_pairs(puzzle: Puzzle) -> list[tuple[int, int]]:
    """Each (lane, count) where that count would fill both islands and so shut them off:

    2=2 . 3
    """
    clues, most = puzzle.clues, largest_closing_clue(puzzle)
    return [
        (lane, clue)
        for lane, (a, b) in enumerate(puzzle.geometry.lanes)
        if (clue := clues[a]) == clues[b] and clue is not None and clue <= most
    ]


def is_bare(puzzle: Puzzle) -> bool:
    """Whether the clues add up to just the n - 1 single bridges of a spanning tree."""
    clues, connected = puzzle.clues, puzzle.rules.connected
    return connected and all(clues) and sum(filter(None, clues)) == 2 * (len(clues) - 1)


def tighten(puzzle: Puzzle, deadline: Deadline, no_doubles: bool = False) -> Bounds | None:
    """Bounds that every solution keeps to, or None where some island can't be satisfied.
    `no_doubles` suits a bare tree, but gives bounds that `audit` can't find by unit propagation."""
    ranges = Ranges(puzzle, deadline)
    if no_doubles:
        ranges.high = [1] * len(ranges.high)
    return ranges.bounds() if ranges.add_own_clues() else None


class Ranges:
    """Bounds propagation with a trail, so that clues and limits can be added and retracted.

    With `bounds` it starts from those and the puzzle's clues, and otherwise from all `?`.
    """

    def __init__(self, puzzle: Puzzle, deadline: Deadline, bounds: Bounds | None = None) -> None:
        self.puzzle, self.deadline, self._geometry = puzzle, deadline, puzzle.geometry
        self.clues: list[int | None] = [*puzzle.clues] if bounds else [None] * len(puzzle.clues)
        low, spare = bounds or plain_bounds(puzzle)
        self.low, self.high = low.copy(), list(map(add, low, spare))
        self._trail: list[tuple[int, int, int]] = []
        self._given: list[int] = []
        self._work: set[int] = set()

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Retract all that the block adds. After a contradiction, the block must end."""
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

    def limit(self, limits: Iterable[tuple[int, int, int]]) -> bool:
        """Impose each `Limit`. False if they lead to a contradiction."""
        return all(self._narrow(*limit) for limit in limits) and self._propagate()

    def add_clues(self, clues: Iterable[tuple[int, int | None]]) -> bool:
        """Give each (island, clue) to an island that has none. False on a contradiction."""
        geometry, shuts_off = self._geometry, largest_closing_clue(self.puzzle)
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

    def add_own_clues(self) -> bool:
        """Give every island the puzzle's clue. No trial retracts this."""
        self.clues[:] = self.puzzle.clues
        self._work.update(range(len(self.clues)))
        for lane, count in closed_pairs(self.puzzle):
            self.high[lane] = min(self.high[lane], count - 1)
        return self._propagate()

    def span(self, island: int) -> range:
        """The totals that an island's lanes can add up to."""
        own = self._geometry.lanes_at[island]
        return range(sum([self.low[i] for i in own]) or 1, sum([self.high[i] for i in own]) + 1)

    def bounds(self) -> Bounds:
        return Bounds(self.low.copy(), list(map(sub, self.high, self.low)))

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
        self._trail.append((lane, old_low, old_high))
        self.low[lane], self.high[lane] = low, high
        self._work.update(self._geometry.lanes[lane])
        if low and not old_low:
            for other in self._geometry.crossed_by[lane]:
                if self.high[other] and not self._narrow(other, 0, 0):
                    return False
        return True

    def _propagate(self) -> bool:
        """An island's `need` is what it still lacks, and its `slack` is how many of the spare
        bridges around it go unused. No lane gains more than the need, or loses more than the
        slack."""
        low, high, work, clues = self.low, self.high, self._work, self.clues
        lanes_at, most = self._geometry.lanes_at, self.puzzle.rules.max_bridges
        narrow = self._narrow
        self.deadline.check()
        while work:
            island = work.pop()
            clue, own = clues[island], lanes_at[island]
            need = clue or 1
            slack = -need
            for lane in own:
                need -= low[lane]
                slack += high[lane]
            if not clue:
                need = most
            tight = need if need < slack else slack
            if tight < most:
                if tight < 0:
                    return False
                for lane in own:
                    least, greatest = low[lane], high[lane]
                    if greatest - least > tight and not narrow(
                        lane, greatest - slack, least + need
                    ):
                        return False
                work.discard(island)  # one pass is enough, until a neighbour changes something
        return True
