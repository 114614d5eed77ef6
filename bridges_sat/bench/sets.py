"""The sets of puzzles that a run covers. Each is one group of rows in the table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from bridges_sat.bench.boards import planted
from bridges_sat.model.puzzle import CLASSIC, Puzzle

Sets = dict[str, list[Puzzle]]

MOST_SIZES = 6
FEWEST_OF_A_SIZE = 3


def seeded(sizes: Sequence[int], seed: int, each: int = 1) -> Sets:
    """For each size, `each` boards with 25, 50 and 75% double bridges, with and without loops."""
    recipes = list(product((25, 50, 75), (0, 5), range(seed, seed + each)))
    return {f"planted {size}": [planted(size, *recipe) for recipe in recipes] for size in sizes}


def grouped(name: str, puzzles: Sequence[Puzzle]) -> Sets:
    """Puzzles of only a few sizes are split by size, and those under other rules are set apart."""
    sizes = {len(puzzle.islands) for puzzle in puzzles}
    by_size = 1 < len(sizes) <= min(MOST_SIZES, len(puzzles) // FEWEST_OF_A_SIZE)
    sets: Sets = {}
    for puzzle in sorted(puzzles, key=lambda puzzle: len(puzzle.islands) * by_size):
        size = f" {len(puzzle.islands)}" if by_size else ""
        rules = "" if puzzle.rules == CLASSIC else " variants"
        sets.setdefault(name + size + rules, []).append(puzzle)
    return sets


def sample(puzzles: list[Puzzle], most: int | None) -> list[Puzzle]:
    """At most so many, evenly spread."""
    if most is None or len(puzzles) <= most:
        return puzzles
    return [puzzles[i * len(puzzles) // most] for i in range(most)]
