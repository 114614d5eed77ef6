"""The grid while islands are placed on it, each joined by a bridge to an earlier one.

Bridges never cross, so a connected solution exists. A *spot* is a cell's index in one flat list
with a frame round the board, so that a walk in any direction needs no test for the edge. A *step*
is the difference between the indices of two adjacent spots.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from bridges_sat.generator.request import Request
from bridges_sat.model.geometry import Cell

WATER, ISLAND, ACROSS, DOWN, FRAME = range(5)


class IslandMap:
    def __init__(self, request: Request, rng: Random) -> None:
        self.request, self._rng = request, rng
        self.stride = stride = request.width + 2
        self.steps = (1, stride, -1, -stride)
        self.diagonals = (stride + 1, stride - 1, -stride + 1, -stride - 1)
        frame, row = [FRAME] * stride, [FRAME, *[WATER] * request.width, FRAME]
        self.marks = frame + row * request.height + frame
        self.islands: list[int] = []
        self.clues: dict[int, int] = {}
        """The clues that the template fixes."""
        if request.template:
            self.clues = {self.spot(cell): n for cell, n in request.template.given.items() if n}
            self.shape = [False] * len(self.marks)
            for cell in (*request.template.free, *request.template.given):
                self.shape[self.spot(cell)] = True
        else:
            self.shape = [mark == WATER for mark in self.marks]
        self.vacant = self.shape[:]
        """The spots that may still take an island: in the shape, and beside no island."""

    def spot(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, spot: int) -> Cell:
        return spot // self.stride - 1, spot % self.stride - 1

    def orbit(self, spot: int) -> list[int]:
        """A spot and its image under the symmetry, or nothing if they can't both take an island."""
        spots = [self.spot(cell) for cell in self.request.orbit(self.cell(spot))]
        fits = self.vacant[spot] and self.vacant[spots[-1]] and spots[-1] - spot not in self.steps
        return spots if fits else []

    def distance_to_island(self, spot: int, step: int) -> int:
        """How far it is to an island over open water. 0 if there is none that takes a bridge."""
        marks, end = self.marks, spot + step
        while marks[end] == WATER:
            end += step
        if marks[end] != ISLAND or (
            end in self.clues and len(self.bridge_steps(end)) >= self.clues[end]
        ):
            return 0
        return (end - spot) // step

    def can_join(self, spot: int) -> bool:
        return self.marks[spot] != WATER or any(
            self.distance_to_island(spot, step) for step in self.steps
        )

    def sides_outside(self, spot: int) -> int:
        """How many of a spot's four neighbours are outside the shape."""
        return [self.shape[spot + step] for step in self.steps].count(False)

    def bare_spots(self) -> list[int]:
        return [spot for spot, inside in enumerate(self.shape) if inside and self.is_bare(spot)]

    def is_bare(self, spot: int) -> bool:
        """Whether no island is on this spot or on any of the eight round it."""
        marks, stride = self.marks, self.stride
        return not (
            ISLAND in marks[spot - 1 : spot + 2]
            or ISLAND in marks[spot - stride - 1 : spot - stride + 2]
            or ISLAND in marks[spot + stride - 1 : spot + stride + 2]
        )

    def add_joined(self, spot: int, step: int | None = None) -> None:
        """Put an island here. It splits the bridge that it is on, or else gets one in the direction
        `step`, or else to an island nearby, if any is in sight."""
        if self.marks[spot] == WATER:
            if step is None:
                ways = [way for way in self.steps if self.distance_to_island(spot, way)]
                step = min(ways, key=lambda way: self._cost(spot, way), default=None)
            if step is not None:
                self.bridge(spot, step)
        self.add(spot)

    def bridge(self, spot: int, step: int) -> None:
        for distance in range(1, self.distance_to_island(spot, step)):
            self.marks[spot + distance * step] = ACROSS if abs(step) == 1 else DOWN

    def add(self, spot: int) -> None:
        """Put an island here, and draw no bridge."""
        self.marks[spot] = ISLAND
        self.islands.append(spot)
        self.vacant[spot] = False
        for step in self.steps:
            self.vacant[spot + step] = False

    def remove(self, spot: int) -> None:
        """Take an island away. A bridge that ran straight through it stays."""
        self.islands.remove(spot)
        self.marks[spot] = WATER
        for step, mark in (1, ACROSS), (self.stride, DOWN):
            if self.marks[spot - step] == self.marks[spot + step] == mark:
                self.marks[spot] = mark

    def bridge_steps(self, spot: int) -> list[int]:
        """The directions in which an island has a bridge."""
        marks = (ACROSS, DOWN, ACROSS, DOWN)
        pairs = zip(self.steps, marks, strict=True)
        return [step for step, mark in pairs if self.marks[spot + step] == mark]

    def bridges(self) -> Iterator[tuple[Cell, Cell]]:
        for spot in self.islands:
            for step, mark in (1, ACROSS), (self.stride, DOWN):
                end = spot + step
                while self.marks[end] == mark:
                    end += step
                if end != spot + step and self.marks[end] == ISLAND:
                    yield self.cell(spot), self.cell(end)

    def _cost(self, spot: int, step: int) -> float:
        return self.distance_to_island(spot, step) * self._rng.uniform(1, 2)
