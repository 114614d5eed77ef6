"""The generator's outer loop: place, plant, tune, prove; and give up after a bounded effort."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from random import Random

from bridges_sat.deduce.reasoning import all_steps, difficulty
from bridges_sat.deduce.steps import Level
from bridges_sat.generator.advice import Findings, advice
from bridges_sat.generator.filling import FEW_UNKNOWNS, Fillings
from bridges_sat.generator.placing import place_islands
from bridges_sat.generator.planting import plant
from bridges_sat.generator.request import (
    DIFFICULTIES,
    NEEDS,
    GenerationError,
    Request,
    Symmetry,
)
from bridges_sat.generator.shaping import usable
from bridges_sat.generator.style import SCORE_AN_ISLAND, draw_style
from bridges_sat.generator.template import Template, read_template
from bridges_sat.generator.tuning import Tuning
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules, check_size
from bridges_sat.model.result import Status
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.decided import decided

# Patience is counted in islands, not in seconds, so that a seed ends alike on every machine.
_PATIENCE = 200_000
"""A round spends its islands and `_OVERHEAD`, and each edit that is tried spends 1."""
_OVERHEAD = 10
_AN_ATTEMPT = 1_200
"""What it spends to place and to plant, beside the islands."""
_LEAST_ATTEMPTS = 3
_ATTEMPTS_LIKE_PRINT = 4


def generate(
    width: int,
    height: int,
    *,
    difficulty: Level | str | None = Level.MEDIUM,
    islands: int | None = None,
    symmetry: Symmetry | str = Symmetry.NONE,
    template: str | Puzzle | Template | None = None,
    needs: str | None = None,
    score: tuple[int, int] | None = None,
    seed: int | str | None = None,
    rules: Rules = CLASSIC,
    timeout: float | None = None,
    progress: Callable[[int], None] | None = None,
) -> Puzzle:
    """A puzzle that is proved unique and has exactly the grade asked for, or any for None.

    `template` is a grid of `.`, `+`, `?` and clues, or a Puzzle whose `?` are to be filled. Its
    own rules hold unless `rules` are not the classic ones. `needs` names a technique to be
    among the steps of `explain`, and `score` is the least and the most that `grade` may give.

    The same arguments and seed give the same puzzle. It raises GenerationError where the request
    can't be met, or time runs out. `progress(rounds)` is called as the work goes on.
    """
    check_size(height, width)
    _check_choices(difficulty, symmetry, needs, score)
    request = Request(width, height, Level.MEDIUM, islands, Symmetry(symmetry), rules, needs, score)
    if template is not None:
        request = _with_template(request, template)
    levels = [Level(difficulty)] if difficulty else _likely_levels(request)
    if obstacle := replace(request, level=levels[0]).obstacle():
        raise GenerationError(obstacle)
    # With the level in the seed, a book of mixed levels does not repeat its placings.
    rng, rounds = Random(None if seed is None else f"{seed} {levels[0]}"), count(1)
    search = _Search(rng, Deadline(timeout), lambda: progress(next(rounds)) if progress else None)
    try:
        puzzle = search.fill(request, levels)
        for level in levels:
            puzzle = puzzle or search.run(replace(request, level=level), _PATIENCE // len(levels))
    except OutOfTime:
        raise GenerationError(
            "time ran out before a puzzle was made. "
            "Allow more time, or ask for a smaller board or an easier level.",
            timed_out=True,
        ) from None
    if not puzzle:
        raise GenerationError(advice(request, levels, search.findings))
    return puzzle


def _check_choices(
    difficulty: str | None, symmetry: str, needs: str | None, score: tuple[int, int] | None
) -> None:
    for what, value, choices in (
        ("difficulty", Level.MEDIUM if difficulty is None else difficulty, DIFFICULTIES),
        ("symmetry", symmetry, list(Symmetry)),
        ("technique", "full" if needs is None else needs, list(NEEDS)),
    ):
        if value not in choices:
            raise PuzzleError(f"the {what} is one of {', '.join(choices)}, not {value!r}.")
    match score:
        case None:
            pass
        case (int(least), int(most)) if 0 <= least <= most:
            pass
        case _:
            raise PuzzleError(f"the score is a least and a most, as in (100, 150), not {score!r}.")


def _with_template(request: Request, given: str | Puzzle | Template) -> Request:
    if isinstance(given, str):
        given = read_template(given)
    template = Template.of(given) if isinstance(given, Puzzle) else given
    if not isinstance(template, Template):
        raise TypeError(f"a template is a grid's text or a Puzzle, not {type(given).__name__}")
    if (template.width, template.height) != (request.width, request.height):
        raise PuzzleError(
            f"the template is {template.width}x{template.height}, "
            f"but the size asked for is {request.size}."
        )
    if request.rules == CLASSIC:
        request = replace(request, rules=template.rules)
    return replace(request, template=usable(template, request))


def _likely_levels(request: Request) -> list[Level]:
    """The levels that could do, where none is asked for. The likeliest comes first."""
    levels = [Level.MEDIUM, Level.HARD, Level.EASY, Level.EXPERT]
    if request.needs:
        levels = [level for level in levels if level.rank >= NEEDS[request.needs].rank]
    if request.score:
        least, most = request.score
        islands = request.islands or request.usual_islands

        def distance(level: Level) -> float:
            usual = SCORE_AN_ISLAND[level] * max(1, islands)
            return abs(math.log(max(1, min(max(usual, least), most))) - math.log(usual))

        levels.sort(key=distance)
    return levels


class _Search:
    def __init__(self, rng: Random, deadline: Deadline, on_round: Callable[[], None]) -> None:
        self._rng, self._deadline, self._on_round = rng, deadline, on_round
        self.findings = Findings()

    def fill(self, request: Request, levels: list[Level]) -> Puzzle | None:
        """For a template with no `+` and few `?`: the filling of the likeliest level."""
        template = request.template
        if not template or template.free or [*template.given.values()].count(None) > FEW_UNKNOWNS:
            return None
        islands = [(*cell, clue) for cell, clue in template.given.items()]
        start = Puzzle(request.height, request.width, islands, request.rules)
        fillings, found = Fillings(start, self._rng, self._deadline), {}
        for puzzle in fillings:
            level = self._proved_level(puzzle, request, levels)
            found[level] = puzzle
            if level is levels[0]:
                break
        self.findings.placed, self.findings.planted = True, fillings.solvable
        self.findings.all_tried = fillings.all_tried
        return next((found[level] for level in levels if level in found), None)

    def run(self, request: Request, patience: int) -> Puzzle | None:
        rng, deadline, findings = self._rng, self._deadline, self.findings
        if request.needs:
            patience = 3 * _PATIENCE  # some techniques are rare
        unjoined = 0
        for attempt in count():
            if findings.all_tried or (patience <= 0 and attempt >= _LEAST_ATTEMPTS):
                break
            style = draw_style(
                request, rng, stray=attempt >= _ATTEMPTS_LIKE_PRINT and attempt % 3 > 0
            )
            patience -= _AN_ATTEMPT + 6 * style.islands
            placing = place_islands(request, style, rng, deadline)
            if not placing:
                continue
            findings.fullest = max(findings.fullest, len(placing.cells))
            if request.islands and len(placing.cells) != request.islands:
                continue
            findings.placed = True
            # A shape may have parts that are hard to join. Each failure lets more be left out.
            planted = plant(placing, request, style, unjoined / 40, rng, deadline)
            if not planted:
                unjoined += 1
                findings.all_tried = bool(request.template and not request.template.free)
                continue
            findings.planted = True
            tuning = Tuning(planted, request, rng, deadline)
            reached = tuning.run(self._on_round)
            patience -= tuning.rounds * (len(planted.clues) + _OVERHEAD) + planted.steps_tried
            findings.scores += tuning.scores
            findings.levels |= tuning.levels
            if reached and self._proved_level(planted.puzzle(), request, [request.level]):
                return planted.puzzle()
        return None

    def _proved_level(self, puzzle: Puzzle, request: Request, levels: list[Level]) -> Level | None:
        """Its grade, if it meets the request. The verdict that an author prints comes from the SAT
        engine, and the grade from the code behind `grade`, whatever the tuning has found."""
        result = decided(puzzle, self._deadline)
        if result.status is not Status.UNIQUE:
            raise RuntimeError(f"a fault in bridges-sat: it generated a {result.status} puzzle.")
        (solution,) = result.solutions
        level, score = difficulty(puzzle, solution, self._deadline)
        self.findings.levels.add(level)
        if level not in levels:
            return None
        if request.needs:
            steps = all_steps(puzzle, solution, self._deadline)
            if all(step.rule != request.needs for step in steps):
                return None
        self.findings.scores.append(score)
        return None if request.misses_score(score) else level
