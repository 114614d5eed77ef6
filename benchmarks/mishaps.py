"""Seeded things that go wrong: slips in typing, wrong games, and boards that stall a search."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from bridges_sat.api import solve
from bridges_sat.bench.boards import DIRECTIONS, planted
from bridges_sat.diagnosis import Slip
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.model.solution import Answer


def slipped(puzzle: Puzzle, rng: random.Random, kind: str) -> tuple[Puzzle, Slip] | None:
    """One island moved by a cell, or missed, and what puts that right."""
    row, column, clue = rng.choice(puzzle.islands)
    others = [island for island in puzzle.islands if island[:2] != (row, column)]
    if kind == "add":
        missed = Slip("add", (row, column), clue, None)
        return (
            (Puzzle(puzzle.height, puzzle.width, others, puzzle.rules), missed) if others else None
        )
    down, right = rng.choice(DIRECTIONS)
    cell = row + down, column + right
    on_board = 0 <= cell[0] < puzzle.height and 0 <= cell[1] < puzzle.width
    if not on_board or cell in puzzle.geometry.island_at:
        return None
    moved = Puzzle(puzzle.height, puzzle.width, [*others, (*cell, clue)], puzzle.rules)
    return moved, Slip("move", (row, column), clue, cell)


def lattice(side: int, clue: int | None, rules: Rules = CLASSIC) -> Puzzle:
    return _spread(list(product(range(side), range(side))), clue, rules)


def rooms(side: int, clue: int, count: int = 2) -> Puzzle:
    """Square lattices along a diagonal. Each shares two rows with the next, so two lanes."""
    square = list(product(range(side), range(side)))
    cells = [(r + n * (side - 2), c + n * side) for n in range(count) for r, c in square]
    return _spread(cells, clue, CLASSIC)


def with_unknowns(puzzle: Puzzle, percent: int, seed: int) -> Puzzle:
    rng = random.Random(seed)
    return puzzle.with_clues(None if rng.randrange(100) < percent else n for n in puzzle.clues)


def scrambled(puzzle: Puzzle, percent: int, seed: int) -> Puzzle:
    """This share of the clues is replaced by random ones."""
    rng = random.Random(seed)
    clues = [rng.randint(1, 6) if rng.randrange(100) < percent else n for n in puzzle.clues]
    return puzzle.with_clues(clues)


def wrong_game(puzzle: Puzzle, drawn: int, slips: int, seed: int) -> Answer:
    """`drawn`% of a solution, and then `slips` lanes with a bridge too many or a wrong cross."""
    rng, lanes = random.Random(seed), list(puzzle.geometry.lane_between)
    right = {(a, b): count for a, b, count in solve(puzzle).solutions[0].bridges}
    bridges = {lane: count for lane, count in right.items() if rng.randrange(100) < drawn}
    crosses = []
    for lane in rng.sample(lanes, slips):
        if right.get(lane, 0) < puzzle.rules.max_bridges:
            bridges[lane] = right.get(lane, 0) + 1
        else:
            bridges.pop(lane, None)
            crosses.append(lane)
    return Answer([(*lane, count) for lane, count in bridges.items()], crosses)


def door_game(side: int) -> Answer:
    """For `rooms`: one lane between the first two is used, and the other crossed out."""
    upper, lower = [((2 * r, 2 * side - 2), (2 * r, 2 * side)) for r in (side - 2, side - 1)]
    return Answer([(*upper, 1)], [lower])


def awkward_boards(seed: int = 0) -> Iterator[tuple[str, Puzzle]]:
    """Of each family, boards of up to 100 islands and of up to 400."""
    for islands, percent in ((30, 40), (100, 10), (100, 40), (100, 100), (400, 30)):
        yield f"{percent}% `?`", with_unknowns(planted(islands, 25, 10, seed), percent, seed)
    for islands, percent in ((100, 5), (100, 100), (400, 2), (400, 100)):
        yield f"{percent}% random clues", scrambled(planted(islands, 25, 10, seed), percent, seed)
    for side, clue in ((6, 2), (7, 2), (10, 2), (10, 3), (9, 3), (10, 4), (20, 2), (20, 3)):
        yield f"lattice of {clue}s", lattice(side, clue)
    for side, clue, count in ((7, 2, 2), (7, 3, 2), (8, 3, 2), (10, 3, 2), (8, 2, 3), (10, 3, 4)):
        yield f"{count} rooms of {clue}s", rooms(side, clue, count)
    for islands in (100, 400):
        board = planted(islands, 25, 0, seed)
        yield "no loops", replace(board, rules=Rules(allow_loops=False))
        yield "disconnected", replace(board, rules=Rules(connected=False))
        yield "4 bridges", replace(planted(islands, 50, 10, seed), rules=Rules(4))
    yield "lattice of 3s, no loops", lattice(8, 3, Rules(allow_loops=False))
    yield "lattice of `?`, no loops", lattice(8, None, Rules(allow_loops=False))
    yield "lattice of 2s, 1 bridge", lattice(10, 2, Rules(1))


def wrong_games(seed: int = 0) -> Iterator[tuple[str, Puzzle, Answer]]:
    for side, clue in ((8, 3), (10, 3), (14, 3), (10, 2)):
        yield f"rooms of {clue}s, one door", rooms(side, clue), door_game(side)
        yield f"rooms of {clue}s, one cross", rooms(side, clue), Answer([], door_game(side).crosses)
    boards = {
        "rooms of 3s": rooms(10, 3),
        "lattice of 2s": lattice(12, 2),
        "lattice of 3s": lattice(20, 3),
        "few doubles": planted(400, 10, 5, seed),
        "30% `?`": with_unknowns(planted(400, 25, 10, seed), 30, seed),
    }
    for (name, puzzle), (drawn, slips) in product(boards.items(), ((10, 15), (60, 4), (60, 40))):
        yield (
            f"{name}, {drawn}% drawn, {slips} slips",
            puzzle,
            wrong_game(puzzle, drawn, slips, seed),
        )


def _spread(cells: list[Cell], clue: int | None, rules: Rules) -> Puzzle:
    height, width = (2 * max(side) + 1 for side in zip(*cells, strict=True))
    return Puzzle(height, width, [(2 * r, 2 * c, clue) for r, c in cells], rules)
