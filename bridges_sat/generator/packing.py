"""Fills a board until no island fits, growing outwards from the islands that are there.

Each island proposes the spots in line with it. Proposals are taken in weighted random order: each
gets an exponential delay, whose rate is its weight. The weight is high for a short bridge, for a
spot diagonal to an island or on a template's outline, and for a bridge that runs beside another:

    o---o . o        The two long bridges run a cell apart, and their ends
    . o-----o        make diagonals. That is what fills a board.
"""

from __future__ import annotations

import heapq
import math
from random import Random

from bridges_sat.generator.island_map import ACROSS, DOWN, ISLAND, WATER, IslandMap
from bridges_sat.generator.style import Style
from bridges_sat.support.deadline import Deadline

_PROPOSALS_A_DIRECTION = 5
_OUTLINE_SHARE = 0.8
"""The chance that a spot on a template's outline is reserved for an island."""
# The factors of a proposal's weight:
_BORDER = 2.0
"""On the board's border. It is overfilled, and then thinned out to the style's share."""
_EMPTY_LINE = 5.0
"""In a row or column with no island yet, if the style wants one in each."""
_OUTLINE = 20.0
"""On a reserved spot of a template's outline, which is what shows its shape."""
_BESIDE = 1.3
"""For each cell in which the bridge would run beside another."""
_OVER_WATER = 0.6
"""For each cell outside the template's shape that the bridge would pass over."""


class Packing:
    def __init__(self, grid: IslandMap, style: Style, length_decay: float, rng: Random) -> None:
        """`length_decay` is the weight of a bridge relative to one that is a cell shorter."""
        self._grid, self._style, self._length_decay, self._rng = grid, style, length_decay, rng
        self._proposals: list[tuple[float, int, int]] = []
        """A heap of (time due, spot, step back to the island that proposed it)."""
        self._outline: set[int] = set()
        self._empty_rows = set(range(grid.request.height))
        self._empty_columns = set(range(grid.request.width))
        rows, columns = (0, grid.request.height - 1), (0, grid.request.width - 1)
        self._corners = {grid.spot((row, column)) for row in rows for column in columns}

    def fill(self, deadline: Deadline) -> None:
        grid = self._grid
        if grid.request.template:
            self._reserve_outline()
        if not grid.islands:
            vacant = sorted(self._outline) or [n for n, free in enumerate(grid.vacant) if free]
            for spot in grid.orbit(self._rng.choice(vacant)):
                grid.add_joined(spot)
        for spot in grid.islands:
            self._propose(spot, 0.0)
        self._grow(deadline)
        for spot in sorted(self._outline):
            self._add_one_of([spot], deadline)
        # Long bridges wall off patches of water. An island on such a bridge opens its patch up.
        for spot in grid.bare_spots():
            if grid.is_bare(spot):
                around = [spot + step for step in (*grid.steps, *grid.diagonals)]
                self._add_one_of([spot, *self._rng.sample(around, 8)], deadline)
        if grid.request.template:  # a part of the shape may be in line with no island so far
            for spot in grid.bare_spots():
                if grid.is_bare(spot):
                    self._add(grid.orbit(spot), None, 0.0)
                    self._grow(deadline)

    def _reserve_outline(self) -> None:
        """Reserve spots for islands all along a template's outline, its corners first."""
        grid, random = self._grid, self._rng.random
        outline = [
            spot for spot, free in enumerate(grid.vacant) if free and grid.sides_outside(spot)
        ]
        for spot in sorted(outline, key=lambda spot: -grid.sides_outside(spot) - 1.2 * random()):
            for kept in grid.orbit(spot) if random() < _OUTLINE_SHARE else []:
                self._outline.add(kept)
                for step in grid.steps:
                    grid.vacant[kept + step] = False

    def _add_one_of(self, spots: list[int], deadline: Deadline) -> None:
        grid = self._grid
        for spot in spots:
            if grid.vacant[spot] and grid.orbit(spot) and all(map(grid.can_join, grid.orbit(spot))):
                self._add(grid.orbit(spot), None, 0.0)
                self._grow(deadline)
                return

    def _grow(self, deadline: Deadline) -> None:
        grid = self._grid
        while self._proposals:
            due, spot, back = heapq.heappop(self._proposals)
            if grid.vacant[spot] and grid.distance_to_island(spot, back):
                deadline.check()
                orbit = grid.orbit(spot)
                if all(map(grid.can_join, orbit[1:])):
                    self._add(orbit, back, due)

    def _add(self, orbit: list[int], back: int | None, now: float) -> None:
        for spot in orbit:
            self._grid.add_joined(spot, back if spot == orbit[0] else None)
        for spot in orbit:
            self._propose(spot, now)

    def _propose(self, island: int, now: float) -> None:
        grid, random = self._grid, self._rng.random
        marks = grid.marks
        row, column = grid.cell(island)
        self._empty_rows.discard(row)
        self._empty_columns.discard(column)
        for step in grid.steps:
            side, parallel = (grid.stride, ACROSS) if abs(step) == 1 else (1, DOWN)
            spot, rate, proposed = island + step, 1.0, 0
            while marks[spot] == WATER and proposed < _PROPOSALS_A_DIRECTION:
                if spot != island + step and parallel in (marks[spot - side], marks[spot + side]):
                    rate *= _BESIDE
                spot += step
                if grid.vacant[spot]:
                    wait = -math.log(1 - random()) / (rate * self._weight(spot))
                    heapq.heappush(self._proposals, (now + wait, spot, -step))
                if grid.shape[spot]:
                    rate, proposed = rate * self._length_decay, proposed + 1
                else:
                    rate = max(rate * _OVER_WATER, 0.01)

    def _weight(self, spot: int) -> float:
        grid = self._grid
        weight = 1.0
        for step in grid.diagonals:
            if grid.marks[spot + step] == ISLAND:
                weight *= self._style.diagonals
        if grid.request.template:
            return weight * _OUTLINE if spot in self._outline else weight
        if self._style.every_line:
            row, column = grid.cell(spot)
            if row in self._empty_rows or column in self._empty_columns:
                weight *= _EMPTY_LINE
        if spot in self._corners:
            return weight * self._style.corners
        return weight * _BORDER if grid.sides_outside(spot) else weight
