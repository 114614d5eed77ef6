"""A week of puzzles that rises in difficulty: no grade falls, and every score is above the last."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace

from bridges_sat.deduce.reasoning import difficulty
from bridges_sat.deduce.steps import Level
from bridges_sat.generator.request import DIFFICULTIES, GenerationError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.decided import decided

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAYS_PER_LEVEL = {
    Level.EASY: (7,),
    Level.MEDIUM: (2, 5),
    Level.HARD: (1, 3, 3),
    Level.EXPERT: (1, 2, 2, 2),
}
"""By Sunday's level, the number of days at each level from easy up."""
_TRIES_PER_DAY = 15
Make = Callable[[Level, int, tuple[int, int] | None], Puzzle]
"""Generates a puzzle to choose from, by its level, its number and any range for its score."""


def rising_week(make: Make, hardest: Level) -> list[Puzzle]:
    """Seven puzzles, named after the days.

    Each level gets one puzzle more than it has days, and drops the one with the middle score, so
    that its days are further apart.
    """
    week: list[Puzzle] = []
    last_score = -1
    for level, days in zip(DIFFICULTIES, _DAYS_PER_LEVEL[hardest], strict=False):
        by_score: dict[int, Puzzle] = {}
        for number in range(_TRIES_PER_DAY * days):
            puzzle = make(level, number, None)
            if (score := _score(puzzle)) > last_score:
                by_score[score] = puzzle
            if len(by_score) > days:
                break
        if by_score and len(by_score) < days:
            by_score |= _missing_scores(make, level, by_score, last_score, days - len(by_score))
        if len(by_score) < days:
            raise GenerationError(
                f"found too few {level} puzzles with rising scores for a week. "
                "Ask for a larger board."
            )
        scores = sorted(by_score)
        if len(scores) > days:
            del scores[len(scores) // 2]
        week += [by_score[score] for score in scores]
        last_score = scores[-1]
    return [replace(puzzle, name=day) for puzzle, day in zip(week, DAYS, strict=True)]


def _missing_scores(
    make: Make, level: Level, found: Collection[int], last_score: int, wanted: int
) -> dict[int, Puzzle]:
    """Up to `wanted` puzzles with scores that chance did not give, from the highest found down.

    On a small board nearly all easy puzzles share five or six scores. A request for a score may
    use fewer islands, and so reaches lower ones.
    """
    made: dict[int, Puzzle] = {}
    scores = [score for score in range(max(found), max(last_score, 0), -1) if score not in found]
    for score in scores[:wanted]:
        try:
            made[score] = make(level, 0, (score, score))
        except GenerationError as error:
            if error.timed_out:
                raise
            break
    return made


def _score(puzzle: Puzzle) -> int:
    (solution,) = decided(puzzle, Deadline()).solutions
    return difficulty(puzzle, solution, Deadline())[1]
