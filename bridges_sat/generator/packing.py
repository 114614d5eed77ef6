"""Fills a board until no island fits, as a setter does: outwards from those that are there.

Each island offers the spots in line with it, and each offer falls due after a random wait. The
wait is short for a short bridge, for a spot that continues a diagonal or lies on the outline, and
for a bridge that would run beside another:

    o---o . o        The two long bridges run a cell apart, and their ends
    . o-----o        make diagonals. That is what fills a board.
"""

from __future__ import annotations

import heapq
import math
from random import Random

from bridges_sat.generator.sea import ACROSS, DOWN, ISLAND, WATER, Sea
from bridges_sat.generator.style import Style
from bridges_sat.support.deadline import Deadline

_OFFERS_A_DIRECTION = 5
_BORDER = 0.7
"""Spots on the border have fewer rivals, and would end up fuller than the middle."""
_OUTLINE = 20.0
"""A template's outline is what shows its shape."""
_TRACED = 0.8
_BESIDE = 1.3
_OVER_WATER = 0.6
"""For each cell outside the template's shape that a bridge would pass over."""


class Packing:
    def __init__(self, sea: Sea, style: Style, stretch: float, rng: Random) -> None:
        """`stretch` is how likely a bridge is, against one that is a cell shorter."""
        self._sea, self._style, self._stretch, self._rng = sea, style, stretch, rng
        self._offers: list[tuple[float, int, int]] = []
        """When each is due, its spot, and the direction back to the island that made it."""
        self._outline: set[int] = set()
        rows, columns = (0, sea.request.height - 1), (0, sea.request.width - 1)
        self._corners = {sea.spot((row, column)) for row in rows for column in columns}

    def fill(self, deadline: Deadline) -> None:
        sea = self._sea
        if sea.request.template:
            self._trace()
        if not sea.islands:
            vacant = sorted(self._outline) or [n for n, free in enumerate(sea.vacant) if free]
            for spot in sea.orbit(self._rng.choice(vacant)):
                sea.settle(spot)
        for spot in sea.islands:
            self._offer(spot, 0.0)
        self._grow(deadline)
        for spot in sorted(self._outline):
            self._settle_one_of([spot], deadline)
        # Long bridges wall off patches of water. An island on such a bridge opens its patch up.
        for spot in sea.lonely_spots():
            if sea.is_lonely(spot):
                around = [spot + step for step in (*sea.steps, *sea.diagonals)]
                self._settle_one_of([spot, *self._rng.sample(around, 8)], deadline)
        if sea.request.template:  # a part of the shape may be in line with no island so far
            for spot in sea.lonely_spots():
                if sea.is_lonely(spot):
                    self._settle(sea.orbit(spot), None, 0.0)
                    self._grow(deadline)

    def _trace(self) -> None:
        """Keep spots for islands all along a template's outline, its corners first."""
        sea, random = self._sea, self._rng.random
        outline = [spot for spot, free in enumerate(sea.vacant) if free and sea.outside(spot)]
        for spot in sorted(outline, key=lambda spot: -sea.outside(spot) - 1.2 * random()):
            for kept in sea.orbit(spot) if random() < _TRACED else []:
                self._outline.add(kept)
                for step in sea.steps:
                    sea.vacant[kept + step] = False

    def _settle_one_of(self, spots: list[int], deadline: Deadline) -> None:
        sea = self._sea
        for spot in spots:
            if sea.vacant[spot] and sea.orbit(spot) and all(map(sea.can_join, sea.orbit(spot))):
                self._settle(sea.orbit(spot), None, 0.0)
                self._grow(deadline)
                return

    def _grow(self, deadline: Deadline) -> None:
        sea = self._sea
        while self._offers:
            due, spot, back = heapq.heappop(self._offers)
            if sea.vacant[spot] and sea.reaches(spot, back):
                deadline.check()
                orbit = sea.orbit(spot)
                if all(map(sea.can_join, orbit[1:])):
                    self._settle(orbit, back, due)

    def _settle(self, orbit: list[int], back: int | None, now: float) -> None:
        for spot in orbit:
            self._sea.settle(spot, back if spot == orbit[0] else None)
        for spot in orbit:
            self._offer(spot, now)

    def _offer(self, island: int, now: float) -> None:
        sea, random = self._sea, self._rng.random
        marks = sea.marks
        for step in sea.steps:
            side, parallel = (sea.stride, ACROSS) if abs(step) == 1 else (1, DOWN)
            spot, rate, offers = island + step, 1.0, 0
            while marks[spot] == WATER and offers < _OFFERS_A_DIRECTION:
                if spot != island + step and parallel in (marks[spot - side], marks[spot + side]):
                    rate *= _BESIDE
                spot += step
                if sea.vacant[spot]:
                    wait = -math.log(1 - random()) / (rate * self._appeal(spot))
                    heapq.heappush(self._offers, (now + wait, spot, -step))
                if sea.shape[spot]:
                    rate, offers = rate * self._stretch, offers + 1
                else:
                    rate = max(rate * _OVER_WATER, 0.01)

    def _appeal(self, spot: int) -> float:
        sea = self._sea
        appeal = 1.0
        for step in sea.diagonals:
            if sea.marks[spot + step] == ISLAND:
                appeal *= self._style.diagonals
        if sea.request.template:
            return appeal * _OUTLINE if spot in self._outline else appeal
        if spot in self._corners:
            return appeal * self._style.corners
        return appeal * _BORDER if sea.outside(spot) else appeal
