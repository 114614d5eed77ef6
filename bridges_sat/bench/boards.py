"""Seeded boards with a planted solution."""

from __future__ import annotations

import math
import random

from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle

LAND = 0.35
DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def planted(islands: int, doubles: int, loops: int, seed: int = 0) -> Puzzle:
    """A tree grows from the centre of a square: pick an island, a direction and a length of 1 to
    4, and add an island there if the way is free. Then `loops`% more lanes are added where they
    cross nothing, `doubles`% of all are doubled, and the clues are read off."""
    rng = random.Random(f"{islands} {doubles} {loops} {seed}")
    side = math.ceil(math.sqrt(islands / LAND))
    while (tree := _grow(rng, islands, side)) is None:
        side += 1
    taken, lanes = tree
    clues = dict.fromkeys(sorted({cell for lane in lanes for cell in lane}), 0)
    geometry = Puzzle(side, side, [(*cell, None) for cell in clues]).geometry
    unused = sorted(set(geometry.lane_between) - set(lanes))
    wanted = len(lanes) + len(lanes) * loops // 100
    for a, b in rng.sample(unused, len(unused)):
        if len(lanes) < wanted and taken.isdisjoint(way := _way(a, b)[:-1]):
            taken.update(way)
            lanes.append((a, b))
    doubled = rng.sample(lanes, len(lanes) * doubles // 100)
    for a, b in lanes + doubled:
        clues[a] += 1
        clues[b] += 1
    name = f"n{islands}_doubles{doubles}_loops{loops:02}_{seed}"
    return Puzzle(side, side, [(*cell, clue) for cell, clue in clues.items()], name=name)


def _grow(
    rng: random.Random, islands: int, side: int
) -> tuple[set[Cell], list[tuple[Cell, Cell]]] | None:
    """The cells and lanes of a tree, or None where the square filled up first."""
    tips = [(side // 2, side // 2)]
    taken = set(tips)
    lanes: list[tuple[Cell, Cell]] = []

    def is_free(cell: Cell) -> bool:
        return min(cell) >= 0 and max(cell) < side and cell not in taken

    while tips and len(lanes) < islands - 1:
        index = rng.randrange(len(tips))
        row, column = start = tips[index]
        down, right = rng.choice(DIRECTIONS)
        length = rng.randint(1, 4)
        end = (row + down * length, column + right * length)
        if all(map(is_free, way := _way(start, end))):
            taken.update(way)
            tips.append(end)
            lanes.append((min(start, end), max(start, end)))
        elif not any(is_free((row + r, column + c)) for r, c in DIRECTIONS):
            tips[index] = tips[-1]
            tips.pop()
    return (taken, lanes) if tips else None


def _way(start: Cell, end: Cell) -> list[Cell]:
    """The cells after `start`, up to and with `end`."""
    rows, columns = end[0] - start[0], end[1] - start[1]
    length = abs(rows + columns)
    return [
        (start[0] + rows * step // length, start[1] + columns * step // length)
        for step in range(1, length + 1)
    ]
