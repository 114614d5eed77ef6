"""Seeded games to picture: a puzzle, and the bridges drawn so far."""

from __future__ import annotations

import os
import random
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bridges_sat import Answer, Puzzle, parse, solve
from bridges_sat.bench.boards import planted
from bridges_sat.model.geometry import Cell

# The digit model was trained on none of these.
UNSEEN_FONTS = ("Lato", "Caladea", "Cantarell", "Karla", "PT Sans", "PT Serif", "Manrope")
SIZES = ((7, 7), (7, 7), (10, 10), (10, 10), (9, 13), (15, 15), (15, 15), (20, 14), (25, 25))


class Game(NamedTuple):
    puzzle: Puzzle
    answer: Answer


class Sample(NamedTuple):
    data: bytes
    suffix: str
    games: list[Game]
    """In reading order."""


def sgt_bridges() -> str:
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    return shutil.which("sgt-bridges", path=path) or "sgt-bridges"


@cache
def font_fact(family: str, fact: str) -> str:
    return subprocess.check_output(["fc-match", "-f", f"%{{{fact}}}", family], text=True)


def tatham_puzzle(rng: random.Random, size: tuple[int, int] | None = None, most: int = 2) -> Puzzle:
    width, height = size or rng.choice(SIZES)
    wish = f"{width}x{height}i{rng.choice([20, 30, 30])}e10m{most}d{int(most > 1)}#{rng.random()}"
    return parse(subprocess.check_output([sgt_bridges(), "--generate", "1", wish], text=True))


def any_puzzle(rng: random.Random) -> Puzzle:
    """One in four has islands side by side. Each has an island on every edge."""
    if rng.random() < 0.75:
        return tatham_puzzle(rng)
    return cropped(planted(rng.choice([15, 30, 60, 200]), 40, 10, rng.randrange(10**6)))


def cropped(puzzle: Puzzle) -> Puzzle:
    islands = puzzle.islands
    rows, columns, _ = zip(*islands, strict=True)
    top, left = min(rows), min(columns)
    moved = [(row - top, column - left, clue) for row, column, clue in islands]
    return Puzzle(max(rows) - top + 1, max(columns) - left + 1, moved)


def padded(puzzle: Puzzle, rng: random.Random) -> Puzzle:
    """With an empty row and an empty column, each at one edge."""
    top, left = rng.randint(0, 1), rng.randint(0, 1)
    moved = [(row + top, column + left, clue) for row, column, clue in puzzle.islands]
    return Puzzle(puzzle.height + 1, puzzle.width + 1, moved, puzzle.rules)


def played(puzzle: Puzzle, rng: random.Random, share: float | None = None) -> Game:
    """Blank, half played or finished. Some double bridges are still single."""
    share = rng.choice([0, 0, 0, 0.15, 0.5, 0.5, 0.5, 1]) if share is None else share
    bridges = [
        (a, b, count if share == 1 or rng.random() < 0.8 else 1)
        for a, b, count in solve(puzzle).solutions[0].bridges
        if rng.random() < share
    ]
    return Game(puzzle, Answer(bridges))


def drawn_at(answer: Answer) -> Counter[Cell]:
    """How many bridges end at each island."""
    drawn: Counter[Cell] = Counter()
    for a, b, count in answer.bridges:
        drawn.update({a: count, b: count})
    return drawn


def misprinted(game: Game, rng: random.Random) -> Game:
    """One clue is wrong, and most often by a digit that looks like the right one."""
    islands = list(game.puzzle.islands)
    number = rng.randrange(len(islands))
    alike = {1: "472", 2: "731", 3: "852", 4: "16", 5: "63", 6: "58", 7: "12"}
    clue = int(rng.choice(alike.get(islands[number].clue or 0, "36")))
    islands[number] = islands[number]._replace(clue=clue)
    return Game(replace(game.puzzle, islands=tuple(islands)), game.answer)
