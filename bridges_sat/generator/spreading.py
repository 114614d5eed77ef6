"""Spreads a few islands evenly over a board that has room for many more.

The next island goes on the least crowded spot that can be joined: one on a bridge, which it splits,
or one with a clear way to an island. So the land first spreads to the edges, then fills in.
"""

from __future__ import annotations

import heapq
import math
from random import Random

from bridges_sat.generator.sea import ISLAND, RIM, Sea
from bridges_sat.support.deadline import Deadline

_NOISE = 0.35
"""Chance, beside crowding, in the choice of a spot. With none, the islands form a lattice."""
_EDGE = 2.0
"""The pull of an edge that has no island yet."""


class Spreading:
    def __init__(self, sea: Sea, islands: int, rng: Random) -> None:
        self._sea, self._islands = sea, islands
        height, width = sea.request.height, sea.request.width
        self._queue: list[tuple[float, int]] = []
        self._bare_rows, self._bare_columns = {0, height - 1}, {0, width - 1}
        self._crowding = [_NOISE * rng.random() for _ in sea.marks]
        area = sum(sea.shape) + width + height + 1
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
        sea = self._sea
        for spot in sea.islands:
            self._spread_from(spot)
        while self._queue and len(sea.islands) < self._islands:
            deadline.check()
            score, spot = heapq.heappop(self._queue)
            if score < self._score(spot):
                heapq.heappush(self._queue, (self._score(spot), spot))
                continue
            orbit = sea.orbit(spot)
            if len(sea.islands) + len(orbit) <= self._islands and all(map(sea.can_join, orbit)):
                for spot in orbit:
                    sea.settle(spot)
                    self._spread_from(spot)

    def _score(self, spot: int) -> float:
        row, column = self._sea.cell(spot)
        edges = [row in self._bare_rows, column in self._bare_columns].count(True)
        return self._crowding[spot] - _EDGE * edges

    def _spread_from(self, island: int) -> None:
        """A new island crowds the spots around it, and offers those in line with it."""
        sea = self._sea
        height, width = sea.request.height, sea.request.width
        row, column = sea.cell(island)
        self._bare_rows.discard(row)
        self._bare_columns.discard(column)
        for down, right, weight in self._kernel:
            if 0 <= row + down < height and 0 <= column + right < width:
                self._crowding[island + down * sea.stride + right] += weight
        for step in sea.steps:
            spot, reach = island + step, self._reach
            while reach and sea.marks[spot] not in (ISLAND, RIM):
                if sea.vacant[spot]:
                    heapq.heappush(self._queue, (self._score(spot), spot))
                if sea.shape[spot]:
                    reach -= 1
                spot += step
