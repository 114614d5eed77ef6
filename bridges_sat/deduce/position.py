"""What is known so far: bounds on each lane, and the groups that the sure bridges make.

Every change goes on a trail, so that an assumption is taken back in the time that it took to make.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bridges_sat.model.geometry import Geometry
from bridges_sat.model.puzzle import Rules

Change = tuple[int, int, int]
"""A lane, and the fewest and the most bridges that it can hold."""

UNLIMITED = 1_000_000
"""The need of a `?`: more than any lanes hold, so that it is never full."""


class Fault(Enum):
    TOO_MANY = auto()
    TOO_FEW = auto()
    CUT_OFF = auto()
    CROSSING = auto()
    LOOP = auto()


class Conflict(NamedTuple):
    """A broken rule. `site` is a lane for a crossing or a loop, and otherwise an island."""

    fault: Fault
    site: int


class Position:
    def __init__(self, geometry: Geometry, clues: Sequence[int | None], rules: Rules) -> None:
        self.geometry, self.clues, self.rules = geometry, clues, rules
        self.lanes, self.lanes_at = geometry.lanes, geometry.lanes_at
        self.neighbours = [
            [(lane, geometry.across(lane, island)) for lane in lanes]
            for island, lanes in enumerate(self.lanes_at)
        ]
        """Each island's lanes, with the neighbour at the other end."""
        self.need = need = [clue or UNLIMITED for clue in clues]
        """How many more bridges each island takes."""
        self.low = [0] * len(self.lanes)
        self.high = high = [min(rules.max_bridges, need[a], need[b]) for a, b in self.lanes]
        self.slack = [
            sum([high[lane] for lane in lanes]) - (clue or 1)
            for lanes, clue in zip(self.lanes_at, clues, strict=True)
        ]
        """By how much the room on an island's lanes exceeds its clue."""
        self.undecided = [len(lanes) for lanes in self.lanes_at]
        """How many open lanes each island has: those whose bounds have not met."""

        # A group is named by its root island. These three hold for roots only.
        self.size = [1] * len(clues)
        self.exits = [set(lanes) for lanes in self.lanes_at]
        """The open lanes that leave a group."""
        self.unfilled = [{island} for island in range(len(clues))]
        """The islands of a group that are not full."""
        self._parent = list(range(len(clues)))

        # Where techniques should look. Changes add to these lists, and the engine reads them.
        self.touched = list(range(len(clues)))
        """Islands with a lane that changed."""
        self.drawn: list[int] = []
        """Lanes that got their first bridge, and that other lanes cross."""
        self.inner: list[int] = []
        """Under no-loops, lanes whose two ends came into one group."""
        self.trail: list[tuple[int, int, int, int, int]] = []
        """For each change: the lane, and its bounds and the groups of its two ends before."""

    def group(self, island: int) -> int:
        parent = self._parent
        while parent[island] != island:
            island = parent[island]
        return island

    def members(self, island: int) -> list[int]:
        """The islands of an island's group. This walks the group, so techniques don't."""
        found, seen = [island], {island}
        for member in found:
            for lane, other in self.neighbours[member]:
                if self.low[lane] and other not in seen:
                    seen.add(other)
                    found.append(other)
        return found

    def open_at(self, island: int) -> list[int]:
        low, high = self.low, self.high
        return [lane for lane in self.lanes_at[island] if low[lane] < high[lane]]

    def open_lanes(self) -> list[int]:
        return [lane for lane, low in enumerate(self.low) if low < self.high[lane]]

    def apply(self, changes: Sequence[Change]) -> Conflict | None:
        """Narrow open lanes, and say which rule that breaks, if any."""
        conflict = None
        for lane, low, high in changes:
            conflict = self._narrow(lane, low, high) or conflict
        return conflict

    def _narrow(self, lane: int, low: int, high: int) -> Conflict | None:
        a, b = ends = self.lanes[lane]
        was_low, was_high = self.low[lane], self.high[lane]
        self.low[lane], self.high[lane] = low, high
        self.touched += ends
        need, slack, exits, unfilled = self.need, self.slack, self.exits, self.unfilled
        group_a, group_b = self.group(a), self.group(b)
        self.trail.append((lane, was_low, was_high, group_a, group_b))
        conflict = None
        if low == high:
            self.undecided[a] -= 1
            self.undecided[b] -= 1
        if high < was_high:
            slack[a] -= was_high - high
            slack[b] -= was_high - high
            if not high:
                exits[group_a].discard(lane)
                exits[group_b].discard(lane)
        if low > was_low:
            need[a] -= low - was_low
            need[b] -= low - was_low
            if need[a] <= 0:
                unfilled[group_a].discard(a)
            if need[b] <= 0:
                unfilled[group_b].discard(b)
            if not was_low:
                conflict = self._draw(lane, group_a, group_b)
                group_a = group_b = self._parent[group_a]

        if need[a] < 0 or need[b] < 0:
            return Conflict(Fault.TOO_MANY, a if need[a] < 0 else b)
        if slack[a] < 0 or slack[b] < 0:
            return Conflict(Fault.TOO_FEW, a if slack[a] < 0 else b)
        if not conflict and self.rules.connected:
            if not (exits[group_a] and unfilled[group_a]) and self.size[group_a] < len(need):
                return Conflict(Fault.CUT_OFF, a)
            if not (exits[group_b] and unfilled[group_b]) and self.size[group_b] < len(need):
                return Conflict(Fault.CUT_OFF, b)
        return conflict

    def _draw(self, lane: int, large: int, small: int) -> Conflict | None:
        """A lane's first bridge joins two groups."""
        if large != small:
            if self.size[large] < self.size[small]:
                large, small = small, large
            if not self.rules.allow_loops:
                self.inner += sorted(self.exits[large] & self.exits[small])
            self._parent[small] = large
            self.size[large] += self.size[small]
            # A lane between the two is in both sets, and drops out. Doing this again undoes it.
            self.exits[large] ^= self.exits[small]
            self.unfilled[large] ^= self.unfilled[small]
        elif not self.rules.allow_loops:
            return Conflict(Fault.LOOP, lane)
        if self.geometry.crossed_by[lane]:
            self.drawn.append(lane)
        for other in self.geometry.crossed_by[lane]:
            if self.low[other]:
                return Conflict(Fault.CROSSING, lane)
        return None

    def undo(self, length: int) -> None:
        """Take back changes until the trail has this length."""
        need, slack, exits, unfilled = self.need, self.slack, self.exits, self.unfilled
        while len(self.trail) > length:
            lane, was_low, was_high, group_a, group_b = self.trail.pop()
            a, b = self.lanes[lane]
            low, high = self.low[lane], self.high[lane]
            self.low[lane], self.high[lane] = was_low, was_high
            if low == high:
                self.undecided[a] += 1
                self.undecided[b] += 1
            slack[a] += was_high - high
            slack[b] += was_high - high
            if not was_low and group_a != group_b:
                if low:
                    large = self._parent[group_a]
                    small = group_b if large == group_a else group_a
                    self._parent[small] = small
                    self.size[large] -= self.size[small]
                    exits[large] ^= exits[small]
                    unfilled[large] ^= unfilled[small]
                elif not high:
                    exits[group_a].add(lane)
                    exits[group_b].add(lane)
            if low > was_low:
                need[a] += low - was_low
                need[b] += low - was_low
                if need[a] > 0:
                    unfilled[group_a].add(a)
                if need[b] > 0:
                    unfilled[group_b].add(b)
