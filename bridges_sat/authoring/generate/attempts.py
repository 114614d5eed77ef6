"""The generator's outer loop: place, tune, prove; and give up after a bounded amount of work."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from random import Random

from bridges_sat.authoring.generate.placing import place_islands
from bridges_sat.authoring.generate.planted import Planted
from bridges_sat.authoring.generate.request import (
    DIFFICULTIES,
    GenerationError,
    Request,
    Symmetry,
)
from bridges_sat.authoring.generate.tuning import tune
from bridges_sat.deduce.reasoning import difficulty
from bridges_sat.deduce.steps import Level
from bridges_sat.errors import PuzzleError
from bridges_sat.puzzle import CLASSIC, Puzzle, Rules, check_size
from bridges_sat.result import Status
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.decided import decided

# Patience is counted in islands, not in seconds, so that a seed ends alike on every machine.
_ISLANDS_TO_PLACE = 10_000
_ISLANDS_TO_TUNE = 1_500
_LEAST_TRIES = 3
_LEVELS = ", ".join(DIFFICULTIES)


def generate(
    width: int,
    height: int,
    *,
    difficulty: Level | str = Level.MEDIUM,
    islands: int | None = None,
    symmetry: Symmetry | str = Symmetry.NONE,
    seed: int | str | None = None,
    rules: Rules = CLASSIC,
    timeout: float | None = None,
    progress: Callable[[int], None] | None = None,
) -> Puzzle:
    """A puzzle that is proved unique and has exactly the grade asked for.

    The same arguments and seed give the same puzzle. It raises GenerationError where the request
    can't be met, or time runs out. `progress(rounds)` is called as the work goes on.
    """
    check_size(height, width)
    if difficulty not in DIFFICULTIES:
        raise PuzzleError(f"the difficulty is one of {_LEVELS}, not {difficulty!r}.")
    if symmetry not in list(Symmetry):
        raise PuzzleError(f"the symmetry is one of {', '.join(Symmetry)}, not {symmetry!r}.")
    request = Request(width, height, Level(difficulty), islands, Symmetry(symmetry), rules)
    if obstacle := request.obstacle():
        raise GenerationError(obstacle)
    # With the level in the seed, a book of mixed levels does not repeat its placings.
    rng, rounds = Random(None if seed is None else f"{seed} {difficulty}"), count(1)
    try:
        return _search(
            request, rng, Deadline(timeout), lambda: progress(next(rounds)) if progress else None
        )
    except OutOfTime:
        raise GenerationError(
            "time ran out before a puzzle was made. "
            "Allow more time, or ask for a smaller board or an easier level.",
            timed_out=True,
        ) from None


def _search(
    request: Request, rng: Random, deadline: Deadline, on_round: Callable[[], None]
) -> Puzzle:
    usual = request.islands or request.usual_islands
    most_tunings = max(_LEAST_TRIES, _ISLANDS_TO_TUNE // usual)
    fullest = tunings = 0
    for _ in range(max(_LEAST_TRIES, min(300, _ISLANDS_TO_PLACE // usual))):
        placing = place_islands(
            request, request.islands or _about(usual, request, rng), rng, deadline
        )
        if not placing:
            continue
        fullest = max(fullest, len(placing.cells))
        if request.islands and len(placing.cells) < request.islands:
            continue
        planted = Planted(placing, request, rng)
        if tune(planted, request.level, rng, deadline, on_round):
            found = [(*cell, n) for cell, n in zip(placing.cells, planted.clues(), strict=True)]
            puzzle = Puzzle(request.height, request.width, found, request.rules)
            if _is_proved(puzzle, request.level, deadline):
                return puzzle
        tunings += 1
        if tunings == most_tunings:
            break
    raise GenerationError(_no_puzzle(request) if tunings else _no_placing(request, fullest))


def _about(usual: int, request: Request, rng: Random) -> int:
    """A number of islands near the usual one, that the symmetry allows."""
    islands = usual + rng.randint(-min(2, usual // 10), 2)
    return islands if request.symmetry is Symmetry.NONE else islands + islands % 2


def _is_proved(puzzle: Puzzle, level: Level, deadline: Deadline) -> bool:
    """Techniques solved it, but the verdict that an author prints comes from the SAT engine."""
    result = decided(puzzle, deadline)
    if result.status is not Status.UNIQUE:
        raise RuntimeError(f"a fault in bridges-sat: techniques solved a {result.status} puzzle.")
    return difficulty(puzzle, result.solutions[0], deadline)[0] is level


def _no_placing(request: Request, fullest: int) -> str:
    start = f"found no way to place {request.islands or 'the'} islands on a {_size(request)} board"
    or_else = "" if request.symmetry is Symmetry.NONE else ", or for no symmetry"
    if not fullest:
        return f"{start} so that they reach every edge. Ask for more islands{or_else}."
    return (
        f"{start} without touching; the most was {fullest:,}. "
        f"Ask for fewer islands or a larger board{or_else}."
    )


def _no_puzzle(request: Request) -> str:
    ways = ["a larger board"]
    if request.islands:
        ways.append(f"another number of islands (about {request.usual_islands:,} is usual)")
    if request.symmetry is not Symmetry.NONE:
        ways.append("no symmetry")
    if request.rules != CLASSIC:
        ways.append("the classic rules")
    return (
        f"found no {request.level} puzzle on a {_size(request)} board. "
        f"Ask for {', '.join(ways)} or another difficulty."
    )


def _size(request: Request) -> str:
    return f"{request.width}x{request.height}"
