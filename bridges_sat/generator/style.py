"""The target features of one puzzle. Each puzzle samples its own, so that a book has variety.

The figures are the medians and the spread of 799 puzzles in the Hashi collection of janko.at.
Tuning adds doubles and loses loops, so the targets lean the other way by as much.
`python -m benchmarks.generation looks` prints the outcome beside the published figures.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from random import Random

from bridges_sat.deduce.steps import Level
from bridges_sat.generator.request import LEAST_ISLANDS, Request
from bridges_sat.model.puzzle import MAX_ISLANDS

_STEPS = {
    Level.EASY: {},
    Level.MEDIUM: {Level.MEDIUM: 0.17},
    Level.HARD: {Level.MEDIUM: 0.32, Level.HARD: 0.07},
    Level.EXPERT: {Level.MEDIUM: 0.37, Level.HARD: 0.12, Level.EXPERT: 0.036},
}
"""For each grade, the steps of each level per island."""
_STEPS_SPREAD = {Level.MEDIUM: 0.2, Level.HARD: 0.45, Level.EXPERT: 0.55}
SCORE_AN_ISLAND = {Level.EASY: 0.9, Level.MEDIUM: 1.6, Level.HARD: 2.7, Level.EXPERT: 4.4}
_SCORE_RANGE_AN_ISLAND = {
    Level.EASY: (0.87, 0.87),
    Level.MEDIUM: (1.2, 2.0),
    Level.HARD: (1.6, 3.5),
    Level.EXPERT: (2.5, 6.0),
}
_DOUBLES = {Level.EASY: 0.26, Level.MEDIUM: 0.21, Level.HARD: 0.2, Level.EXPERT: 0.2}
_LOOPS_KEPT = 0.69
"""The share of the target for loops that placing and tuning reach."""


@dataclass(frozen=True)
class Style:
    islands: int
    diagonals: float
    """How much likelier an island is for each other that touches it at a corner."""
    corners: float
    """How much likelier an island is in a corner of the board."""
    border: float
    """The share of the islands that lie on the board's border."""
    every_line: bool
    """Whether each row and column should have an island."""
    doubles: float
    """The share of the used lanes that hold more than one bridge."""
    loops: float
    """Loops in the solution, per island."""
    ones: float
    """The share of the clues that are 1."""
    twos: float
    cover: float | None
    """The share of the cells that hold an island or a bridge. None where the board is not full."""
    steps: dict[Level, float]
    """The steps of each level above easy, per island."""


def sample_style(request: Request, rng: Random, relaxed: bool) -> Style:
    """A `relaxed` style is further from published puzzles, for a request that is hard to meet."""
    share = rng.uniform(0.6, 0.9) if relaxed and not request.template else 1.0
    islands = request.islands or _sample_islands(request, share, rng)
    rules = request.rules
    doubles = (
        _DOUBLES[request.level] * rng.lognormvariate(0, 0.36) * math.sqrt(rules.max_bridges - 1)
    )
    loops = min(0.33, max(0.0, rng.gauss(_usual_loops(request), 0.057) / _LOOPS_KEPT))
    if relaxed or rules.max_bridges == 1:  # with no doubles, only loops leave the solver a choice
        loops += rng.uniform(0, 0.15)
    if request.needs == "one_way_out":  # easier steps find the way out, unless a loop hides it
        loops, doubles = max(loops, 0.16), 1.4 * doubles
    full = request.template is None and not relaxed and request.is_full(islands)
    return Style(
        islands=islands,
        diagonals=max(0.8, 1.9 - 5 * loops) * rng.uniform(0.85, 1.15),
        border=_usual_border(request) * rng.gauss(1, 0.04),
        corners=rng.lognormvariate(1.6, 1.0),
        every_line=rng.random() < 0.65,
        doubles=min(doubles, 0.7),
        loops=loops if rules.allow_loops else 0.0,
        ones=rng.gauss(0.175 - 0.2 * (doubles - 0.25) - 0.35 * (loops - 0.15), 0.045),
        twos=rng.gauss(0.33 - 0.45 * (doubles - 0.25) - 0.3 * (loops - 0.15), 0.06),
        cover=max(0.81, 0.745 + 0.38 * loops) + rng.gauss(0, 0.004) if full else None,
        steps=_sample_steps(request, islands, rng),
    )


def _usual_loops(request: Request) -> float:
    """Fewer loops fit at the border, whose share of the board goes as 1 / side. This is the line
    through the published medians at the sides 13 and 17, held level beyond 17."""
    return min(0.15, max(0.05, 0.268 - 0.995 * (1 / request.width + 1 / request.height)))


def _usual_border(request: Request) -> float:
    """At both of those sides, the published share is 1.5 times the border's share of the area,
    with each side counted one cell longer, as in `usual_islands`."""
    width, height = request.width, request.height
    return min(1.0, 1.52 * (2 * width + 2 * height - 4) / ((width + 1) * (height + 1)))


def _sample_islands(request: Request, share: float, rng: Random) -> int:
    """A number of islands near the usual one, that the symmetry allows."""
    usual = request.usual_islands
    about = usual if request.template else share * usual * rng.gauss(1.005, 0.055)
    if request.score:  # a score grows with the islands, and each grade allows only so much
        low, high = _SCORE_RANGE_AN_ISLAND[request.level]
        least, most = (min(bound, 100 * usual) for bound in request.score)
        about = min(max(min(about, most / low), least / high, 0.7 * usual), 1.1 * usual)
    given = len(request.template.given) if request.template else 0
    islands = min(max(round(about), LEAST_ISLANDS, given), MAX_ISLANDS)
    return islands + 1 if request.symmetry_forbids(islands) else islands


def _sample_steps(request: Request, islands: int, rng: Random) -> dict[Level, float]:
    """A puzzle that is tough for its grade has more steps of every level."""
    toughness = min(2.0, rng.gauss(0, 1)) * min(1.0, (100 / islands) ** 0.25)
    steps = {}
    for level, usual in _STEPS[request.level].items():
        spread = 0.4 if request.level is Level.MEDIUM else _STEPS_SPREAD[level]
        steps[level] = usual * math.exp(spread * toughness)
    return steps
