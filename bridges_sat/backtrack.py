"""A second engine, which shares nothing with the SAT engine but the geometry.

Depth-first search over the bounds of each lane. After every choice it propagates clues and
crossings, and gives up a branch in which a group has no way out or a forbidden loop has closed.
It branches at the island with the fewest ways left, weighted by how often that island has failed.
The stack and the undo trail are lists, so no recursion limit applies.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.support.deadline import Deadline


def solutions(puzzle: Puzzle, deadline: Deadline, effort: Effort) -> Iterator[list[int]]:
    """The bridge counts of every solution, each once. It ends only when no more exist."""
    if None not in puzzle.clues and sum(clue or 0 for clue in puzzle.clues) % 2:
        return
    state = _State(puzzle, deadline)
    choices: list[tuple[int, int]] = []  # the trail's length before each choice, and its lane
    alive = state.propagate()
    while True:
        deadline.check()
        if alive and (lane := state.choose()) is not None:
            effort.rounds += 1
            effort.report()
            choices.append((len(state.trail), lane))
            alive = state.narrow(lane, state.low[lane] + 1, state.high[lane]) and state.propagate()
            continue
        if alive:
            yield state.low.copy()
        if not choices:
            return
        mark, lane = choices.pop()
        state.undo(mark)
        alive = state.narrow(lane, state.low[lane], state.low[lane]) and state.propagate()


class _State:
    """The bounds of each lane, and the groups that the lanes in use make."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.deadline = deadline
        self.geometry, self.clues, self.rules = puzzle.geometry, puzzle.clues, puzzle.rules
        islands, lanes = len(self.clues), len(self.geometry.lanes)
        self.low, self.high = [0] * lanes, [self.rules.max_bridges] * lanes
        self.trail: list[tuple[int, int, int, int]] = []  # lane, old bounds, the root it merged
        self.work = set(range(islands))
        self.failures = [1] * islands
        self.ways = [0] * islands
        self.stale = set(range(islands))
        # A union-find without path compression, so that it can be undone. A root holds the size
        # of its group, and how many ends of undecided lanes lie in it.
        self.parent = list(range(islands))
        self.size = [1] * islands
        self.exits = [len(own) for own in self.geometry.lanes_at]
        if self.rules.connected and islands > 2:
            for lane, (a, b) in enumerate(self.geometry.lanes):
                if (clue := self.clues[a]) and clue == self.clues[b]:  # a pair can't fill itself
                    self.narrow(lane, 0, min(clue - 1, self.high[lane]))

    def root(self, island: int) -> int:
        while self.parent[island] != island:
            island = self.parent[island]
        return island

    def narrow(self, lane: int, low: int, high: int) -> bool:
        """Set tighter bounds. False if that is a dead end; either way it can be undone."""
        old_low, old_high = self.low[lane], self.high[lane]
        if (low, high) == (old_low, old_high):
            return True
        if low > high:
            return False
        self.low[lane], self.high[lane] = low, high
        ends = self.geometry.lanes[lane]
        self.work.update(ends)
        if old_low or (high and not low):
            self.trail.append((lane, old_low, old_high, -1))
            return True
        a, b = self.root(ends[0]), self.root(ends[1])
        self.exits[a] -= 1
        self.exits[b] -= 1
        if self.size[a] < self.size[b]:
            a, b = b, a
        merges = low > 0 and a != b
        self.trail.append((lane, old_low, old_high, b if merges else -1))
        if merges:
            self.parent[b] = a
            self.size[a] += self.size[b]
            self.exits[a] += self.exits[b]
            b = a
        elif low and not self.rules.allow_loops:
            return False
        if self.is_isolated(a) or self.is_isolated(b):
            return False
        return not low or all(
            self.narrow(other, self.low[other], 0) for other in self.geometry.crossed_by[lane]
        )

    def is_isolated(self, root: int) -> bool:
        return self.rules.connected and not self.exits[root] and self.size[root] < len(self.size)

    def undo(self, mark: int) -> None:
        self.work.clear()
        while len(self.trail) > mark:
            lane, low, high, merged = self.trail.pop()
            if merged >= 0:
                root, self.parent[merged] = self.parent[merged], merged
                self.size[root] -= self.size[merged]
                self.exits[root] -= self.exits[merged]
            if not low and (self.low[lane] or not self.high[lane]):
                for end in self.geometry.lanes[lane]:
                    self.exits[self.root(end)] += 1
            self.low[lane], self.high[lane] = low, high
            self.stale.update(self.geometry.lanes[lane])

    def propagate(self) -> bool:
        """Narrow every lane to what the clues at its ends allow."""
        low, high = self.low, self.high
        while self.work:
            self.deadline.check()
            island = self.work.pop()
            self.stale.add(island)
            own, clue = self.geometry.lanes_at[island], self.clues[island]
            slack = sum([high[lane] for lane in own]) - (clue or 1)
            need = clue - sum([low[lane] for lane in own]) if clue else self.rules.max_bridges
            alive = need >= 0 and slack >= 0
            for lane in own:
                if alive and high[lane] - low[lane] > min(need, slack):
                    least, most = high[lane] - slack, low[lane] + need
                    alive = self.narrow(lane, max(low[lane], least), min(high[lane], most))
            if not alive:
                self.failures[island] += 1
                return False
        return True

    def choose(self) -> int | None:
        """An open lane of the most constrained island, preferably an unused one."""
        low, high, lanes_at = self.low, self.high, self.geometry.lanes_at
        for island in self.stale:
            own, clue = lanes_at[island], self.clues[island]
            widths = tuple([high[lane] - low[lane] for lane in own])
            self.ways[island] = _ways(widths, clue and clue - sum([low[lane] for lane in own]))
        self.stale.clear()
        scores = [(w / self.failures[i], i) for i, w in enumerate(self.ways) if w > 1]
        if not scores:
            return None
        open_lanes = [lane for lane in lanes_at[min(scores)[1]] if low[lane] < high[lane]]
        return min(open_lanes, key=low.__getitem__)


@cache
def _ways(widths: tuple[int, ...], need: int | None) -> int:
    options = product(*(range(width + 1) for width in widths))
    return sum(need is None or sum(option) == need for option in options)
