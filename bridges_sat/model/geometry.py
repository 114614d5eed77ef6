"""Lanes and crossings, computed once for a puzzle.

A lane is the straight stretch between two neighbouring islands. Two lanes that share a cell are
a crossing. Islands are numbered in reading order, and lanes in the order of their second island.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

Cell = tuple[int, int]


class Geometry:
    """Treat every field as read-only: one Geometry serves all who use the puzzle."""

    cells: Sequence[Cell]
    """The cell of each island."""
    lanes: Sequence[tuple[int, int]]
    """The two islands of each lane, the upper or left one first."""
    lanes_at: Sequence[Sequence[int]]
    """The lanes of each island: left, up, right, down, as far as it has them."""
    crossed_by: Sequence[Sequence[int]]
    """The lanes that cross each lane."""

    def __init__(self, cells: Sequence[Cell], width: int) -> None:
        """One sweep in reading order. A lane across waits in each column that it passes over,
        and is crossed by the lane down that the next island in that column ends."""
        lanes: list[tuple[int, int]] = []
        lanes_at: list[list[int]] = []
        crossed_by: list[list[int]] = []
        above = [-1] * width
        waiting: list[list[int]] = [[] for _ in range(width)]
        uncrossed: list[int] = []  # shared, since most lanes of a full board are
        lane = 0
        last_row = last_column = -1
        for island, (row, column) in enumerate(cells):
            own = []
            if row == last_row:
                lanes.append((island - 1, island))
                crossed_by.append([] if column - last_column > 1 else uncrossed)
                lanes_at[-1].append(lane)
                own.append(lane)
                if column - last_column > 1:
                    for passed in waiting[last_column + 1 : column]:
                        passed.append(lane)
                lane += 1
            upper = above[column]
            if upper >= 0:
                lanes.append((upper, island))
                crossed_by.append(waiting[column] or uncrossed)
                for across in waiting[column]:
                    crossed_by[across].append(lane)
                lanes_at[upper].append(lane)
                own.append(lane)
                lane += 1
            if waiting[column]:
                waiting[column] = []
            above[column] = island
            lanes_at.append(own)
            last_row, last_column = row, column
        self.cells, self.lanes, self.lanes_at, self.crossed_by = cells, lanes, lanes_at, crossed_by

    @cached_property
    def crossings(self) -> Sequence[tuple[int, int]]:
        """Each pair of lanes that cross, once."""
        return [(a, b) for a, others in enumerate(self.crossed_by) for b in others if a < b]

    @cached_property
    def island_at(self) -> dict[Cell, int]:
        return {cell: island for island, cell in enumerate(self.cells)}

    @cached_property
    def lane_between(self) -> dict[tuple[Cell, Cell], int]:
        """The lane between two cells, the upper or left one first."""
        return {self.ends(lane): lane for lane in range(len(self.lanes))}

    def ends(self, lane: int) -> tuple[Cell, Cell]:
        a, b = self.lanes[lane]
        return self.cells[a], self.cells[b]

    def across(self, lane: int, island: int) -> int:
        """The island at the other end of a lane."""
        a, b = self.lanes[lane]
        return a + b - island

    def clusters(self, lanes: Iterable[int]) -> Iterator[list[int]]:
        """These lanes, in clusters that share no island and no crossing with one another."""
        left = dict.fromkeys(lanes)
        while left:
            cluster = [left.popitem()[0]]
            for lane in cluster:
                a, b = self.lanes[lane]
                for other in (*self.lanes_at[a], *self.lanes_at[b], *self.crossed_by[lane]):
                    if other in left:
                        del left[other]
                        cluster.append(other)
            yield cluster
