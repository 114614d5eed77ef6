"""Seeded families of hard boards. Each takes a rough number of islands and a seed.

They aim at what a lazy SAT loop is bad at: sums that fail in one part of the board, and boards
with hardly a bridge to spare.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from bridges_sat.bench.boards import planted
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules

Family = Callable[[int, random.Random], Puzzle]


def _spaced(clues: Mapping[Cell, int | None], rules: Rules = CLASSIC) -> Puzzle:
    islands = [(2 * row, 2 * column, clue) for (row, column), clue in clues.items()]
    return Puzzle(max(islands)[0] + 1, max(i[1] for i in islands) + 1, islands, rules)


def _square(side: int, top: int = 0, left: int = 0) -> list[Cell]:
    return [(top + row, left + column) for row in range(side) for column in range(side)]


def _side(islands: float) -> int:
    return max(4, 2 * round(math.sqrt(islands) / 2))


def rooms(number: int, doors: int, islands: int, rng: random.Random) -> Puzzle:
    """Square rooms down a diagonal. Each door is a row of islands that both rooms reach, and the
    clues at some doors are raised, so that a few boards are solvable."""
    side, clue = _side(islands / number), rng.choice((2, 3, 3))
    clues: dict[Cell, int] = {}
    for room in range(number):
        top, left = room * (side - doors), room * side
        clues |= dict.fromkeys(_square(side, top, left), clue)
        if room and rng.random() < 0.7:
            row = top + rng.randrange(doors)
            clues[row, left - 1] += 1
            clues[row, left] += 1
    return _spaced(clues)


def rooms_of_one_colour(islands: int, rng: random.Random) -> Puzzle:
    """Two rooms with many doors, all at islands of one colour, so that none can be used."""
    side, clue = _side(islands / 2), rng.choice((2, 3))
    cells = _square(side)
    cells += [(2 * row, side + column) for row, column in _square(side)]
    return _spaced(dict.fromkeys(cells, clue))


def thin_room(islands: int, rng: random.Random) -> Puzzle:
    """A room of 3s, and behind two doors a room of 2s with more dead ends than it can afford."""
    side = _side(islands / 2)
    thin = _square(side, side - 2, side)
    clues = dict.fromkeys(_square(side), 3) | dict.fromkeys(thin, 2)
    for colour in (0, 1):
        clues |= dict.fromkeys(rng.sample([cell for cell in thin if sum(cell) % 2 == colour], 2), 1)
    return _spaced(clues)


def lattice(rules: Rules, islands: int, rng: random.Random) -> Puzzle:
    """One clue everywhere, but for a few pairs of islands of unlike colour that lack one."""
    side = _side(islands)
    clue = rng.choice([c for c in (2, 3, 4) if c <= 2 * rules.max_bridges])
    clues = dict.fromkeys(_square(side), clue)
    pairs = rng.choice((0, 1, 2, side))
    for colour in (0, 1):
        for cell in rng.sample([cell for cell in clues if sum(cell) % 2 == colour], pairs):
            clues[cell] -= 1
    return _spaced(clues, rules)


def open_lattice(rules: Rules, islands: int, rng: random.Random) -> Puzzle:
    """One clue everywhere, but for a few `?`."""
    cells = _square(_side(islands))
    clues: dict[Cell, int | None] = dict.fromkeys(cells, rng.choice((2, 3, 4)))
    return _spaced(clues | dict.fromkeys(rng.sample(cells, rng.randint(1, 6))), rules)


def holed_lattice(islands: int, rng: random.Random) -> Puzzle:
    """A tour of 2s round holes."""
    cells = _square(_side(islands))
    kept = rng.sample(cells, len(cells) * 9 // 10)
    return _spaced(dict.fromkeys(kept, 2))


def dense_tree(doubles: int, islands: int, rng: random.Random) -> Puzzle:
    """A random spanning tree on a board with no water."""
    side = _side(islands)
    clues, group = dict.fromkeys(_square(side), 0), {cell: [cell] for cell in _square(side)}
    lanes = [(a, b) for a in clues for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in clues]
    for a, b in rng.sample(lanes, len(lanes)):
        small, large = sorted((group[a], group[b]), key=len)
        if small is not large:
            large += small
            group |= dict.fromkeys(small, large)
            count = 2 if rng.randrange(100) < doubles else 1
            clues[a] += count
            clues[b] += count
    return Puzzle(side, side, [(*cell, clue) for cell, clue in clues.items()])


def near_tree(doubles: int, islands: int, rng: random.Random) -> Puzzle:
    return planted(islands, doubles, 0, rng.randrange(10**6))


def without_loops(family: Family, islands: int, rng: random.Random) -> Puzzle:
    return replace(family(islands, rng), rules=Rules(allow_loops=False))


def misprinted(family: Family, islands: int, rng: random.Random) -> Puzzle:
    """One clue up by one and another down, so that the total stays even."""
    puzzle = family(islands, rng)
    clues = [clue or 1 for clue in puzzle.clues]
    clues[rng.choice([i for i, clue in enumerate(clues) if clue > 1])] -= 1
    clues[rng.randrange(len(clues))] += 1
    return puzzle.with_clues(clues)


def unknowns(family: Family, share: int, islands: int, rng: random.Random) -> Puzzle:
    puzzle = family(islands, rng)
    return puzzle.with_clues(None if rng.randrange(100) < share else c for c in puzzle.clues)


FAMILIES: dict[str, Family] = {
    "two rooms": partial(rooms, 2, 1),
    "two rooms, two doors": partial(rooms, 2, 2),
    "two rooms, three doors": partial(rooms, 2, 3),
    "corridor": partial(rooms, 5, 1),
    "corridor, two doors": partial(rooms, 5, 2),
    "rooms of one colour": rooms_of_one_colour,
    "thin room": thin_room,
    "lattice": partial(lattice, CLASSIC),
    "lattice, one bridge": partial(lattice, Rules(max_bridges=1)),
    "lattice, three bridges": partial(lattice, Rules(max_bridges=3)),
    "lattice, no loops": partial(lattice, Rules(allow_loops=False)),
    "lattice, disconnected": partial(lattice, Rules(connected=False)),
    "lattice, forest": partial(lattice, Rules(allow_loops=False, connected=False)),
    "lattice with holes": holed_lattice,
    "dense tree": partial(dense_tree, 0),
    "dense tree, 5% doubles": partial(dense_tree, 5),
    **{f"{d}% doubles": partial(near_tree, d) for d in (0, 5, 10, 15)},
    "tree, no loops": partial(without_loops, partial(near_tree, 25)),
    "two rooms, no loops": partial(without_loops, partial(rooms, 2, 2)),
    "misprint, 10% doubles": partial(misprinted, partial(near_tree, 10)),
    "misprint, dense tree": partial(misprinted, partial(dense_tree, 0)),
    "misprint, dense, 10% doubles": partial(misprinted, partial(dense_tree, 10)),
    "30% unknown": partial(unknowns, partial(near_tree, 10), 30),
    "lattice, 2% unknown": partial(unknowns, partial(lattice, CLASSIC), 2),
    "few unknown, no loops": partial(open_lattice, Rules(allow_loops=False)),
    "few unknown, forest": partial(open_lattice, Rules(allow_loops=False, connected=False)),
    "rooms, 1% unknown": partial(unknowns, partial(rooms, 3, 1), 1),
}


def boards(family: str, islands: int, seeds: Iterable[int]) -> list[Puzzle]:
    make = FAMILIES[family]
    return [
        replace(
            make(islands, random.Random(f"{islands} {seed}")), name=f"{family} {islands} #{seed}"
        )
        for seed in seeds
    ]
