"""Choosing among the readings of the clues, with the solver's help.

Only a clue that the picture leaves in doubt can change. A clear one stays even if the puzzle then
has no solution, since that is how a misprint is found. No island is added or taken away, and no
clue becomes `?`, which would fit anything.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bridges_sat.model.doubt import WATER, Doubt
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.vision.cells import BLANK, FAINTEST
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.islands import Islands
from bridges_sat.vision.model import NOTHING, QUESTION
from bridges_sat.vision.reading import Solvable

_HARD = 0.85
"""A cell whose likeliest reading has a lower chance is hard to read."""
_SURE_QUESTION = 0.995
"""A `?` fits any solution, so it takes more to believe one."""
_MOST_TRIES = 40
_MOST_CHANGES = 3

Clue = int | None
Options = dict[Cell, list[tuple[float, Clue]]]
"""The readings of each cell with their chances, the likeliest first."""


@dataclass(frozen=True)
class Choice:
    puzzle: Puzzle
    doubts: list[Doubt]
    solvable: bool | None


def options_of(islands: Islands, drawn: dict[Cell, int] | None = None) -> Options:
    """With the bridges `drawn` at each island, as if the clues count down."""
    options: Options = {}
    for cell, row in zip(islands.cells, islands.chances, strict=True):
        found: dict[Clue, float] = {}
        for label in _worth_naming(row):
            clue: Clue
            if label == NOTHING:
                clue = WATER
            elif label == QUESTION:
                clue = None
            else:
                clue = (0 if label == BLANK else label) + (drawn or {}).get(cell, 0) or None
            found[clue] = found.get(clue, 0) + float(row[label])
        options[cell] = sorted(((p, clue) for clue, p in found.items()), key=lambda o: -o[0])
    return options


def _worth_naming(chances: Array) -> list[int]:
    """The labels that a cell may have. Beside a `?` that is not sure, the next best is one. Beside
    a digit, the chance that it is none at all says more of an odd font than of the island."""
    least, best = np.full(len(chances), FAINTEST), chances.argmax()
    if best == QUESTION and chances[best] < _SURE_QUESTION:
        least[:] = min(np.sort(chances)[-2], FAINTEST)
    elif 0 < best < QUESTION:
        least[[NOTHING, BLANK]] = 1 - _HARD
    return list(np.flatnonzero(chances >= least).tolist())


def is_unsure(readings: list[tuple[float, Clue]]) -> bool:
    """Crowded bridges may look a little like an empty ring, which does not count."""
    return readings[0][0] < _HARD and [clue for _, clue in readings] != [WATER, None]


def likeliest(options: Options, rules: Rules, changes: dict[Cell, Clue] | None = None) -> Puzzle:
    clues = {cell: readings[0][1] for cell, readings in options.items()} | (changes or {})
    height, width = (max(lines) + 1 for lines in zip(*options, strict=True))
    islands = [(*cell, clue) for cell, clue in clues.items() if clue != WATER]
    return Puzzle(height, width, islands, rules)


def choose(options: Options, rules: Rules, solvable: Solvable) -> Choice:
    """The likeliest reading that is solvable, or else the likeliest."""
    puzzle = likeliest(options, rules)
    verdict = solvable(puzzle)
    changes: dict[Cell, Clue] = {}
    if verdict is False:
        for tried in _changes(options):
            if solvable(changed := likeliest(options, rules, tried)):
                puzzle, verdict, changes = changed, True, tried
                break
    doubts = []
    for cell, ((_, first), *rest) in sorted(options.items()):
        if cell in changes:
            doubts.append(Doubt((cell,), changes[cell], first, by_solver=True))
        elif rest:
            doubts.append(Doubt((cell,), first, rest[0][1]))
    return Choice(puzzle, doubts, verdict)


def _changes(options: Options) -> Iterator[dict[Cell, Clue]]:
    """The likeliest first. Each bridge has two ends, so the clues must add up to an even number."""
    first = {cell: readings[0][1] for cell, readings in options.items()}
    singles = sorted(
        (
            (math.log(best / chance), cell, clue)
            for cell, ((best, _), *rest) in options.items()
            for chance, clue in rest
            if clue and first[cell] != WATER
        ),
        key=lambda single: single[0],
    )
    sets = [s for size in range(1, _MOST_CHANGES + 1) for s in combinations(singles[:14], size)]
    sets.sort(key=lambda chosen: sum(cost for cost, _, _ in chosen))
    # A font may mislead in the same way at every 3, say.
    for pair in dict.fromkeys((first[cell], clue) for _, cell, clue in singles):
        alike = tuple(one for one in singles if (first[one[1]], one[2]) == pair)
        if len(alike) > _MOST_CHANGES:
            sets.insert(_MOST_TRIES // 4, alike)
    tries = 0
    for chosen in sets:
        changes: dict[Cell, Clue] = {cell: clue for _, cell, clue in chosen}
        clues = [clue for clue in (first | changes).values() if clue != WATER]
        even = None in clues or sum(clue or 0 for clue in clues) % 2 == 0
        if even and len(clues) > 1 and len(changes) == len(chosen):
            yield changes
            if (tries := tries + 1) == _MOST_TRIES:
                return
