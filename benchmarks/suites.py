"""The sets of puzzles that a run covers."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, product
from pathlib import Path

from benchmarks.families import boards
from bridges_sat import ReadingWarning, generate, load
from bridges_sat.bench import sets
from bridges_sat.bench.boards import planted
from bridges_sat.bench.sets import Sets


def seeded(sizes: Sequence[int], seed: int) -> Sets:
    """Fewer boards as the size grows."""
    each = [sets.seeded([size], seed, 5 if size < 1000 else 1) for size in sizes]
    return {name: puzzles for one in each for name, puzzles in one.items()}


def stand_ins(seed: int, boards: int) -> Sets:
    """For cllv, planted boards with its shares of doubles and loops. For Tatham's, our own."""
    recipes = cycle(product((25, 50, 75), (0, 5, 10, 15)))
    suites = {
        f"like cllv {size}": [planted(size, *next(recipes), seed + i) for i in range(boards)]
        for size in (100, 200, 300, 400)
    }
    levels = cycle(("easy", "medium", "hard"))
    made = [generate(13, 13, difficulty=next(levels), seed=seed + i) for i in range(boards)]
    return suites | {"like tatham": made}


def hard(families: Sequence[str], sizes: Sequence[int], seeds: range) -> Sets:
    return {f"{name} {size}": boards(name, size, seeds) for name in families for size in sizes}


def corpus(path: Path) -> Sets:
    """The puzzles of a file, or below a folder."""
    with warnings.catch_warnings(action="ignore", category=ReadingWarning):
        puzzles = [replace(puzzle, name=Path(puzzle.name).name) for puzzle in load(path)]
    return sets.grouped(path.resolve().stem, puzzles)
