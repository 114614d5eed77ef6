"""Hint, explain and grade: the techniques, with the SAT engine to vouch for the puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from bridges_sat.deduce.hints import next_hint
from bridges_sat.deduce.mistakes import why_wrong
from bridges_sat.deduce.reasoning import all_steps, difficulty
from bridges_sat.deduce.steps import Level, Step
from bridges_sat.model.checker import Mistake
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort, Result, Stats, Status
from bridges_sat.model.solution import Answer, Solution
from bridges_sat.play.check import Check, Standing, check_in_parts
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.decided import decided

FEWER_MAY_DO = Mistake(
    (), "The search was cut short: taking these back is enough, but fewer may do."
)


@dataclass(frozen=True)
class Explanation(Result):
    """`status` is the puzzle's: unique, multiple, impossible, or unknown where time ran out.

    With several solutions, the steps are those that hold in all, as far as techniques go.
    """

    steps: tuple[Step, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    nudges: tuple[Step, ...] = ()
    """For a hint with a bridge: where to look, and which technique to use. They have no lanes."""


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
    puzzle: Puzzle, answer: Answer | None = None, *, why: bool = False, timeout: float | None = None
) -> Explanation:
    """The mistakes in an answer, or else the easiest bridge: the last step draws it, and any
    before are what it rests on. A finished answer gets neither.

    With `why`, the steps of a wrong answer show what each mark to take back would break.
    """
    *_, last = hint_in_parts(puzzle, answer or Answer(), why, Deadline(timeout))
    return last


def hint_in_parts(
    puzzle: Puzzle, answer: Answer, why: bool, deadline: Deadline
) -> Iterator[Explanation]:
    """The last part is the hint. Before it, a wrong answer gets its verdict as soon as it is known,
    and with `why`, what to take back."""
    try:
        result = decided(puzzle, deadline)
        found = Explanation(result.status, result.solutions)
        for part in _advice(puzzle, answer, why, found, deadline):
            yield replace(part, stats=_stats(result, deadline))
    except OutOfTime:
        yield Explanation(Status.UNKNOWN, stats=Stats(deadline.elapsed))


def _advice(
    puzzle: Puzzle, answer: Answer, why: bool, found: Explanation, deadline: Deadline
) -> Iterator[Explanation]:
    if not found.solutions:
        yield found
        return
    checked = Check(Standing.INCOMPLETE)
    if answer != Answer():
        for checked in check_in_parts(puzzle, answer, deadline, Effort()):
            if checked.status is Standing.WRONG:
                doubt = (FEWER_MAY_DO,) if checked.take_back != Answer() else ()
                mistakes = checked.mistakes if checked.complete else checked.mistakes + doubt
                found = replace(found, mistakes=mistakes)
                yield found
    if checked.status is Standing.UNKNOWN:
        raise OutOfTime
    if checked.status is not Standing.WRONG:
        nudges, steps = next_hint(puzzle, answer, _only(found), deadline)
        yield replace(found, steps=steps, nudges=nudges)
    elif why:
        yield replace(found, steps=_reasons(puzzle, answer, checked, deadline))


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


def _reasons(puzzle: Puzzle, answer: Answer, found: Check, deadline: Deadline) -> tuple[Step, ...]:
    """Why each mark must go, the plainest first, for as many as there is time for."""
    steps = []
    with suppress(OutOfTime):
        for step in why_wrong(puzzle, answer, found.take_back, found.complete, deadline):
            steps.append(step)
    return tuple(sorted(steps, key=lambda step: (step.level.rank, len(step.chain))))


def _only(result: Result) -> Solution | None:
    return result.solutions[0] if result.status is Status.UNIQUE else None


def _stats(result: Result, deadline: Deadline) -> Stats:
    return replace(result.stats, seconds=deadline.elapsed)
