"""Places islands evenly, each joined to those before it, so that a connected answer exists.

The next island goes on the least crowded cell that can be joined: one on a bridge, which it splits,
or one with a clear way to an island nearby. So the land first spreads to the edges, then fills in.
"""

from __future__ import annotations

import heapq
import math
from random import Random
from typing import NamedTuple

from bridges_sat.authoring.generate.request import Request, Symmetry
from bridges_sat.geometry import Cell
from bridges_sat.support.deadline import Deadline

_ISLAND, _ACROSS, _DOWN = "o-|"
_DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))

_NOISE = 0.35
"""Chance, beside crowding, in the choice of a cell. With none, the islands form a lattice."""
_EDGE = 2.0
"""The pull of an edge that has no island yet."""


class Placing(NamedTuple):
    cells: list[Cell]
    """In reading order."""
    joined: set[tuple[Cell, Cell]]
    """The lanes of a tree that joins all the islands and crosses nowhere."""


def place_islands(
    request: Request, islands: int, rng: Random, deadline: Deadline
) -> Placing | None:
    """Up to `islands` islands, fewer if the board fills up. None if they miss an edge.

    Bridges can wall off a patch of water. On a small board that shows, so it gets several tries.
    """
    tries = max(1, min(5, 250 // islands))
    placings = filter(None, [_grow(request, islands, rng, deadline) for _ in range(tries)])
    return min(placings, key=lambda at: (-len(at.cells), _emptiness(at, request)), default=None)


def _emptiness(placing: Placing, request: Request) -> int:
    """How many squares of open water there are, of 3x3 cells and more."""
    land, total = set(placing.cells), 0
    above = [0] * (request.width + 1)
    for row in range(request.height):
        sides = [0]  # of the largest empty square that ends at each cell
        for column in range(request.width):
            side = 1 + min(sides[column], above[column], above[column + 1])
            sides.append(0 if (row, column) in land else side)
        total += sum(side - 2 for side in sides if side > 2)
        above = sides
    return total


def _grow(request: Request, islands: int, rng: Random, deadline: Deadline) -> Placing | None:
    sea = _Sea(request, islands, rng)
    sea.settle(_first_cells(request, islands, rng))
    while sea.queue and len(sea.cells) < islands:
        deadline.check()
        score, cell = heapq.heappop(sea.queue)
        if score < sea.score(cell):
            heapq.heappush(sea.queue, (sea.score(cell), cell))
        elif len(sea.cells) + len(request.orbit(cell)) <= islands:
            sea.settle(request.orbit(cell))
    return None if sea.bare_rows or sea.bare_columns else Placing(sorted(sea.cells), sea.joined())


def _first_cells(request: Request, islands: int, rng: Random) -> list[Cell]:
    """A start that is joined up and has the symmetry."""
    height, width = request.height, request.width
    if request.symmetry is Symmetry.NONE:
        return [(rng.choice((0, height - 1)), rng.randrange(width))]
    if request.symmetry is Symmetry.ROTATIONAL and islands % 2:
        return [(height // 2, width // 2)]
    top = max(0, (height - 3) // 2 - rng.randrange(3))
    left = max(0, (width - 3) // 2 - rng.randrange(3))
    bottom, right = height - 1 - top, width - 1 - left
    if request.symmetry is Symmetry.MIRROR:
        return request.orbit((rng.randrange(height), width // 2 if islands % 2 else left))
    return [(top, left), (top, right), (bottom, right), (bottom, left)]


class _Sea:
    def __init__(self, request: Request, islands: int, rng: Random) -> None:
        self.height, self.width, self.rng = request.height, request.width, rng
        self.cells: list[Cell] = []
        self.queue: list[tuple[float, Cell]] = []
        self.bare_rows, self.bare_columns = {0, self.height - 1}, {0, self.width - 1}
        self._taken: dict[Cell, str] = {}
        self._crowding = [
            [_NOISE * rng.random() for _ in range(self.width)] for _ in range(self.height)
        ]
        area = (self.width + 1) * (self.height + 1)
        spacing = max(math.sqrt(area / islands), max(self.width, self.height) / islands)
        self._reach = math.ceil(2 * spacing)
        radius = math.ceil(1.5 * spacing)
        self._kernel = [
            (down, right, 1 - math.sqrt(down * down + right * right) / (1.5 * spacing))
            for down in range(-min(radius, self.height), min(radius, self.height) + 1)
            for right in range(-min(radius, self.width), min(radius, self.width) + 1)
            if math.sqrt(down * down + right * right) < 1.5 * spacing
        ]

    def score(self, cell: Cell) -> float:
        row, column = cell
        edges = [row in self.bare_rows, column in self.bare_columns].count(True)
        return self._crowding[row][column] - _EDGE * edges

    def settle(self, cells: list[Cell]) -> None:
        """Make islands of all these cells, or of none."""
        added: list[Cell] = []
        split: dict[Cell, str] = {}
        for cell in cells:
            marks = self._marks_to_join(cell)
            if marks is None:
                self._taken |= split
                for new in added:
                    del self._taken[new]
                return
            added += [new for new in marks if new not in self._taken]
            split |= {old: self._taken[old] for old in marks if old in self._taken}
            self._taken |= marks
        for cell in cells:
            self._spread_from(cell)

    def _marks_to_join(self, cell: Cell) -> dict[Cell, str] | None:
        taken, (row, column) = self._taken, cell
        around = [(row + down, column + right) for down, right in _DIRECTIONS]
        if _ISLAND in map(taken.get, [cell, *around]):
            return None
        if cell in taken or not taken:
            return {cell: _ISLAND}
        ways = []
        for down, right in _DIRECTIONS:
            way: dict[Cell, str] = {}
            for distance in range(1, max(self._reach, 8) + 1):
                passed = row + down * distance, column + right * distance
                if passed in taken:
                    if taken[passed] == _ISLAND:
                        ways.append(way)
                    break
                way[passed] = _DOWN if down else _ACROSS
        return {cell: _ISLAND} | self.rng.choice(ways) if ways else None

    def _spread_from(self, cell: Cell) -> None:
        """A new island crowds the cells around it, and offers those in line with it."""
        row, column = cell
        height, width, crowding = self.height, self.width, self._crowding
        self.cells.append(cell)
        self.bare_rows.discard(row)
        self.bare_columns.discard(column)
        for down, right, weight in self._kernel:
            if 0 <= row + down < height and 0 <= column + right < width:
                crowding[row + down][column + right] += weight
        for down, right in _DIRECTIONS:
            for distance in range(2, self._reach + 1):
                r, c = seen = row + down * distance, column + right * distance
                if not (0 <= r < height and 0 <= c < width) or self._taken.get(seen) == _ISLAND:
                    break
                heapq.heappush(self.queue, (self.score(seen), seen))

    def joined(self) -> set[tuple[Cell, Cell]]:
        pairs = set()
        for cell in self.cells:
            for down, right, mark in (0, 1, _ACROSS), (1, 0, _DOWN):
                end = cell[0] + down, cell[1] + right
                if self._taken.get(end) == mark:
                    while self._taken[end] == mark:
                        end = end[0] + down, end[1] + right
                    pairs.add((cell, end))
        return pairs
