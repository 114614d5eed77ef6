"""Hint, explain and grade: the techniques, with the SAT engine to vouch for the puzzle."""

from __future__ import annotations

from dataclasses import dataclass

from bridges_sat.checker import Mistake
from bridges_sat.deduce.reasoning import all_steps, difficulty, next_steps
from bridges_sat.deduce.steps import Level, Step
from bridges_sat.play.check import check
from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Result, Stats, Status
from bridges_sat.solution import Answer, Solution
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.decided import decided


@dataclass(frozen=True)
class Explanation(Result):
    """`status` is the puzzle's: unique, multiple, impossible, or unknown where time ran out.

    With several solutions, the steps are those that hold in all, as far as techniques go.
    """

    steps: tuple[Step, ...] = ()
    mistakes: tuple[Mistake, ...] = ()


@dataclass(frozen=True)
class Grade(Result):
    """`grade` and `score` are None unless the status is unique."""

    grade: Level | None = None
    score: int | None = None


def explain(puzzle: Puzzle, *, timeout: float | None = None) -> Explanation:
    """Every step from the empty board to the solution, each by the easiest technique."""
    deadline = Deadline(timeout)
    try:
        result = decided(puzzle, deadline)
        steps = all_steps(puzzle, _only(result), deadline) if result.solutions else ()
    except OutOfTime:
        return Explanation(Status.UNKNOWN, stats=Stats(deadline.elapsed))
    return Explanation(result.status, result.solutions, _stats(result, deadline), steps=steps)


def hint(
    puzzle: Puzzle, answer: Answer | None = None, *, timeout: float | None = None
) -> Explanation:
    """The mistakes in an answer, or else the next bridge and the steps that it rests on.

    A finished answer gets neither.
    """
    deadline, answer = Deadline(timeout), answer or Answer()
    try:
        result = decided(puzzle, deadline)
        mistakes = _mistakes(puzzle, answer, deadline) if result.solutions else ()
        sound = result.solutions and not mistakes
        steps = next_steps(puzzle, answer, _only(result), deadline) if sound else ()
    except OutOfTime:
        return Explanation(Status.UNKNOWN, stats=Stats(deadline.elapsed))
    stats = _stats(result, deadline)
    return Explanation(result.status, result.solutions, stats, steps=steps, mistakes=mistakes)


def grade(puzzle: Puzzle, *, timeout: float | None = None) -> Grade:
    """The level of the hardest technique that a unique puzzle needs, and a score for its steps."""
    deadline = Deadline(timeout)
    try:
        result = decided(puzzle, deadline)
        solution = _only(result)
        level, score = difficulty(puzzle, solution, deadline) if solution else (None, None)
    except OutOfTime:
        return Grade(Status.UNKNOWN, stats=Stats(deadline.elapsed))
    stats = _stats(result, deadline)
    return Grade(result.status, result.solutions, stats, grade=level, score=score)


def _mistakes(puzzle: Puzzle, answer: Answer, deadline: Deadline) -> tuple[Mistake, ...]:
    if answer == Answer():
        return ()
    found = check(puzzle, answer, timeout=deadline.remaining)
    if not (found.complete or found.mistakes):
        raise OutOfTime
    return found.mistakes


def _only(result: Result) -> Solution | None:
    return result.solutions[0] if result.status is Status.UNIQUE else None


def _stats(result: Result, deadline: Deadline) -> Stats:
    return Stats(deadline.elapsed, result.stats.rounds, result.stats.cuts)
