"""The sets of puzzles that a run covers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, product
from pathlib import Path

from benchmarks.boards import planted
from benchmarks.families import boards
from bridges_sat import Puzzle, PuzzleError, generate, load
from bridges_sat.model.puzzle import CLASSIC
from bridges_sat.support.folders import puzzle_files

Suites = dict[str, list[Puzzle]]

MOST_SIZES = 6


def seeded(sizes: Sequence[int], seed: int) -> Suites:
    """For each size, boards with 25, 50 and 75% doubles: fewer of them as the size grows."""
    return {
        f"planted {size}": [
            planted(size, doubles, loops, seed + i)
            for doubles in (25, 50, 75)
            for loops in (0, 5)
            for i in range(5 if size < 1000 else 1)
        ]
        for size in sizes
    }


def stand_ins(seed: int, boards: int) -> Suites:
    """For cllv, planted boards with its shares of doubles and loops. For Tatham's, our own."""
    recipes = cycle(product((25, 50, 75), (0, 5, 10, 15)))
    suites = {
        f"like cllv {size}": [planted(size, *next(recipes), seed + i) for i in range(boards)]
        for size in (100, 200, 300, 400)
    }
    levels = cycle(("easy", "medium", "hard"))
    made = [generate(13, 13, difficulty=next(levels), seed=seed + i) for i in range(boards)]
    return suites | {"like tatham": made}


def hard(families: Sequence[str], sizes: Sequence[int], seeds: range) -> Suites:
    return {f"{name} {size}": boards(name, size, seeds) for name in families for size in sizes}


def corpus_puzzles(path: Path) -> list[Puzzle]:
    puzzles = []
    for file in puzzle_files(str(path)) if path.is_dir() else [str(path)]:
        if isinstance(file, PuzzleError):
            raise file
        puzzles += load(file)
    return puzzles


def corpus(path: Path) -> Suites:
    """The puzzles of a file, or below a folder. A corpus with only a few sizes is split by size,
    and puzzles under other rules are set apart."""
    puzzles = corpus_puzzles(path)
    by_size = len({len(puzzle.islands) for puzzle in puzzles}) <= MOST_SIZES
    suites: Suites = {}
    for puzzle in sorted(puzzles, key=lambda puzzle: len(puzzle.islands) * by_size):
        name = path.resolve().stem
        if by_size and name != str(len(puzzle.islands)):
            name += f" {len(puzzle.islands)}"
        name += "" if puzzle.rules == CLASSIC else " variants"
        suites.setdefault(name, []).append(replace(puzzle, name=Path(puzzle.name).name))
    return suites


def sample(puzzles: list[Puzzle], most: int | None) -> list[Puzzle]:
    """At most so many, evenly spread."""
    if most is None or len(puzzles) <= most:
        return puzzles
    return [puzzles[i * len(puzzles) // most] for i in range(most)]
