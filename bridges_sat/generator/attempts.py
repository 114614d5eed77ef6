"""The generator's outer loop: place, plant, tune, prove; and give up after a bounded effort."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from random import Random

from bridges_sat.deduce.reasoning import all_steps, difficulty
from bridges_sat.deduce.steps import Level
from bridges_sat.generator.advice import Outcomes, advice
from bridges_sat.generator.filling import FEW_UNKNOWNS, Fillings
from bridges_sat.generator.placement import place_islands
from bridges_sat.generator.planting import plant
from bridges_sat.generator.request import (
    DIFFICULTIES,
    NEEDS,
    GenerationError,
    Request,
    Symmetry,
)
from bridges_sat.generator.style import SCORE_AN_ISLAND, sample_style
from bridges_sat.generator.template import Template, read_template
from bridges_sat.generator.tuning import Tuning
from bridges_sat.generator.usable_cells import usable_part
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules, check_size
from bridges_sat.model.result import Status
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.decided import decided

_EFFORT = 200_000
"""The work after which a request is given up. It is counted, not timed, so that a seed gives the
same result on every machine. Solving an island costs 1, and so does trying an edit."""
_PASS_OVERHEAD = 10
_ATTEMPT_OVERHEAD = 1_200
_LEAST_ATTEMPTS = 3
_STRICT_ATTEMPTS = 4
"""After this many, two attempts in three relax the style."""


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
    can't be met, or time runs out. `progress(passes)` is called as the work goes on.
    """
    check_size(height, width)
    _check_choices(difficulty, symmetry, needs, score)
    request = Request(width, height, Level.MEDIUM, islands, Symmetry(symmetry), rules, needs, score)
    if template is not None:
        request = _with_template(request, template)
    levels = [Level(difficulty)] if difficulty else _likely_levels(request)
    if obstacle := replace(request, level=levels[0]).obstacle():
        raise GenerationError(obstacle)
    # With the level in the seed, a book of mixed levels does not repeat its placements.
    rng, passes = Random(None if seed is None else f"{seed} {levels[0]}"), count(1)
    attempts = _Attempts(
        rng, Deadline(timeout), lambda: progress(next(passes)) if progress else None
    )
    try:
        puzzle = attempts.fill(request, levels)
        for level in levels:
            puzzle = puzzle or attempts.run(replace(request, level=level), _EFFORT // len(levels))
    except OutOfTime:
        raise GenerationError(
            "time ran out before a puzzle was made. "
            "Allow more time, or ask for a smaller board or an easier level.",
            timed_out=True,
        ) from None
    if not puzzle:
        raise GenerationError(advice(request, levels, attempts.outcomes))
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
    return replace(request, template=usable_part(template, request))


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


class _Attempts:
    def __init__(self, rng: Random, deadline: Deadline, on_pass: Callable[[], None]) -> None:
        self._rng, self._deadline, self._on_pass = rng, deadline, on_pass
        self.outcomes = Outcomes()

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
        self.outcomes.placed, self.outcomes.planted = True, fillings.solvable
        self.outcomes.all_tried = fillings.all_tried
        return next((found[level] for level in levels if level in found), None)

    def run(self, request: Request, effort: int) -> Puzzle | None:
        rng, deadline, outcomes = self._rng, self._deadline, self.outcomes
        if request.needs:
            effort = 3 * _EFFORT  # some techniques are rare
        failed_joins = 0
        for attempt in count():
            if outcomes.all_tried or (effort <= 0 and attempt >= _LEAST_ATTEMPTS):
                break
            style = sample_style(
                request, rng, relaxed=attempt >= _STRICT_ATTEMPTS and attempt % 3 > 0
            )
            effort -= _ATTEMPT_OVERHEAD + 6 * style.islands
            placement = place_islands(request, style, rng, deadline)
            if not placement:
                continue
            outcomes.most_islands = max(outcomes.most_islands, len(placement.cells))
            if request.islands and len(placement.cells) != request.islands:
                continue
            outcomes.placed = True
            # A shape may have parts that are hard to join. Each failure may drop more islands.
            planted = plant(placement, request, style, failed_joins / 40, rng, deadline)
            if not planted:
                failed_joins += 1
                outcomes.all_tried = bool(request.template and not request.template.free)
                continue
            outcomes.planted = True
            tuning = Tuning(planted, request, rng, deadline)
            reached = tuning.run(self._on_pass)
            effort -= tuning.passes * (len(planted.clues) + _PASS_OVERHEAD) + planted.steps_tried
            outcomes.scores += tuning.scores
            outcomes.levels |= tuning.levels
            if reached and self._proved_level(planted.puzzle(), request, [request.level]):
                return planted.puzzle()
        return None

    def _proved_level(self, puzzle: Puzzle, request: Request, levels: list[Level]) -> Level | None:
        """Its grade, if it meets the request. Tuning is not trusted: uniqueness comes from the SAT
        engine, and the grade from the code behind `grade`."""
        result = decided(puzzle, self._deadline)
        if result.status is not Status.UNIQUE:
            raise RuntimeError(f"a fault in bridges-sat: it generated a {result.status} puzzle.")
        (solution,) = result.solutions
        level, score = difficulty(puzzle, solution, self._deadline)
        self.outcomes.levels.add(level)
        if level not in levels:
            return None
        if request.needs:
            steps = all_steps(puzzle, solution, self._deadline)
            if all(step.rule != request.needs for step in steps):
                return None
        self.outcomes.scores.append(score)
        return None if request.misses_score(score) else level
