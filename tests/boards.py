"""Boards for tests: typed in, seeded at random, or from the shared data where it is there."""

import random
from pathlib import Path

import pytest

from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared/data is not here")

ALL_RULES = [
    Rules(most, loops, connected)
    for most in (1, 2, 3, 4)
    for loops in (True, False)
    for connected in (True, False)
]


def board(text, rules=CLASSIC):
    """A puzzle from `row/row/row`, without the readers."""
    rows = text.split("/")
    islands = [
        (r, c, None if sign == "?" else int(sign, 17))
        for r, row in enumerate(rows)
        for c, sign in enumerate(row)
        if sign != "."
    ]
    return Puzzle(len(rows), len(rows[0]), islands, rules)


def random_board(seed, rules=None, side=5, most_islands=9):
    """A small board whose clues are read off random bridges. Some then get unknown clues and
    some a misprint, so that unique, ambiguous and impossible ones all come up."""
    rng = random.Random(seed)
    rules = rules or (CLASSIC if rng.random() < 0.3 else rng.choice(ALL_RULES))
    height, width = rng.randint(2, side), rng.randint(2, side)
    cells = [(r, c) for r in range(height) for c in range(width)]
    cells = sorted(rng.sample(cells, min(len(cells), rng.randint(3, most_islands))))
    geometry = Puzzle(height, width, [(r, c, None) for r, c in cells]).geometry
    counts = [0] * len(geometry.lanes)
    group = list(range(len(cells)))
    for lane in rng.sample(range(len(counts)), len(counts)):
        a, b = (group[island] for island in geometry.lanes[lane])
        free = not any(counts[other] for other in geometry.crossed_by[lane])
        if free and (a != b or rng.random() < (0.6 if rules.allow_loops else 0.1)):
            counts[lane] = rng.randint(1, rules.max_bridges)
            group = [a if g == b else g for g in group]
    clues = [sum(counts[lane] for lane in lanes) for lanes in geometry.lanes_at]
    islands = [[r, c, clue] for (r, c), clue in zip(cells, clues, strict=True) if clue]
    islands = islands or [[*cells[0], 1]]
    if rng.random() < 0.25:
        for island in rng.choices(islands, k=2):
            island[2] = max(1, island[2] + rng.choice((-1, 1)))
    if rng.random() < 0.3:
        for island in rng.choices(islands, k=rng.randint(1, 3)):
            island[2] = None
    return Puzzle(height, width, map(tuple, islands), rules)


def misprinted(puzzle, rng):
    """The puzzle with one clue changed by one."""
    islands = list(puzzle.islands)
    index = rng.randrange(len(islands))
    row, column, clue = islands[index]
    islands[index] = (row, column, clue + (rng.choice((-1, 1)) if clue > 1 else 1))
    return Puzzle(puzzle.height, puzzle.width, islands, puzzle.rules)
