"""Spreads a few islands evenly over a board that has room for many more.

The next island goes on the least crowded spot that can be joined: one on a bridge, which it splits,
or one with a clear way to an island. So the land first spreads to the edges, then fills in.
"""

from __future__ import annotations

import heapq
import math
from random import Random

from bridges_sat.generator.island_map import FRAME, ISLAND, IslandMap
from bridges_sat.support.deadline import Deadline

_NOISE = 0.35
"""Random noise added to each spot's crowding. With none, the islands form a lattice."""
_EDGE = 2.0
"""The bonus for a spot on an edge that has no island yet."""


class Spreading:
    def __init__(self, grid: IslandMap, islands: int, rng: Random) -> None:
        self._grid, self._islands = grid, islands
        height, width = grid.request.height, grid.request.width
        self._queue: list[tuple[float, int]] = []
        self._empty_rows, self._empty_columns = {0, height - 1}, {0, width - 1}
        self._crowding = [_NOISE * rng.random() for _ in grid.marks]
        area = sum(grid.shape) + width + height + 1
        spacing = max(math.sqrt(area / islands), max(width, height) / islands)
        self._reach = math.ceil(2 * spacing)
        radius = math.ceil(1.5 * spacing)
        self._kernel = [
            (down, right, 1 - math.hypot(down, right) / (1.5 * spacing))
            for down in range(-min(radius, height), min(radius, height) + 1)
            for right in range(-min(radius, width), min(radius, width) + 1)
            if math.hypot(down, right) < 1.5 * spacing
        ]

    def fill(self, deadline: Deadline) -> None:
        grid = self._grid
        for spot in grid.islands:
            self._spread_from(spot)
        while self._queue and len(grid.islands) < self._islands:
            deadline.check()
            score, spot = heapq.heappop(self._queue)
            if score < self._score(spot):
                heapq.heappush(self._queue, (self._score(spot), spot))
                continue
            orbit = grid.orbit(spot)
            if len(grid.islands) + len(orbit) <= self._islands and all(map(grid.can_join, orbit)):
                for spot in orbit:
                    grid.add_joined(spot)
                    self._spread_from(spot)

    def _score(self, spot: int) -> float:
        row, column = self._grid.cell(spot)
        edges = [row in self._empty_rows, column in self._empty_columns].count(True)
        return self._crowding[spot] - _EDGE * edges

    def _spread_from(self, island: int) -> None:
        """A new island crowds the spots around it, and queues those in line with it."""
        grid = self._grid
        height, width = grid.request.height, grid.request.width
        row, column = grid.cell(island)
        self._empty_rows.discard(row)
        self._empty_columns.discard(column)
        for down, right, weight in self._kernel:
            if 0 <= row + down < height and 0 <= column + right < width:
                self._crowding[island + down * grid.stride + right] += weight
        for step in grid.steps:
            spot, reach = island + step, self._reach
            while reach and grid.marks[spot] not in (ISLAND, FRAME):
                if grid.vacant[spot]:
                    heapq.heappush(self._queue, (self._score(spot), spot))
                if grid.shape[spot]:
                    reach -= 1
                spot += step
