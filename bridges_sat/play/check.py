"""Judge an answer, whole or partial, without giving the rest away.

A drawn bridge says "at least this many", so a single that will become a double is no mistake.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bridges_sat.diagnosis.misprints import find_misprints, misprint_reason
from bridges_sat.diagnosis.results import Misprint
from bridges_sat.model.checker import Mistake, bridges_text, broken_rules
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.result import Effort, Stats
from bridges_sat.model.solution import Answer
from bridges_sat.support.deadline import Deadline, OutOfTime

NO_SOLUTION = Mistake((), "The puzzle has no solution, whatever is drawn.")
DEAD_END = Mistake((), "No solution has all of these bridges and crosses.")
STEPS = 1_200_000
STEPS_AN_ISLAND = 4_000
"""The quota of the search for what to take back."""


class Standing(StrEnum):
    CORRECT = "correct"
    INCOMPLETE = "incomplete"
    """Right so far: it can be completed."""
    WRONG = "wrong"
    UNKNOWN = "unknown"
    """No rule is visibly broken, and time ran out on whether it can be completed."""


@dataclass(frozen=True)
class Check:
    """`broken` is every rule that is visibly broken. `take_back` is a minimal set of bridges and
    crosses without which the answer can be completed; a count of 1 there means one bridge of the
    lane. Where the search was cut short, `complete` is false: the set is still enough, but may not
    be minimal, and is empty if none was found."""

    status: Standing
    broken: tuple[Mistake, ...] = ()
    take_back: Answer = Answer()  # noqa: RUF009  # it is immutable
    complete: bool = True
    mistakes: tuple[Mistake, ...] = ()
    """The broken rules, and then a sentence for each thing to take back."""
    stats: Stats = field(default=Stats(), compare=False)
    misprints: tuple[Misprint, ...] = ()
    """The clues that a finished answer shows to be misprinted. `mistakes` has a sentence too."""


def check(puzzle: Puzzle, answer: Answer, *, timeout: float | None = None) -> Check:
    """Say whether an answer is right, can still be completed, or what must be taken back."""
    *_, last = check_in_parts(puzzle, answer, Deadline(timeout), Effort())
    return last


def check_in_parts(
    puzzle: Puzzle, answer: Answer, deadline: Deadline, effort: Effort
) -> Iterator[Check]:
    """The verdict as soon as it is known, and then, if it is wrong, the same with its advice."""
    for found in _judge(puzzle, answer, deadline, effort):
        yield replace(found, stats=effort.stats(deadline.elapsed))


def _judge(puzzle: Puzzle, answer: Answer, deadline: Deadline, effort: Effort) -> Iterator[Check]:
    if not broken_rules(puzzle, answer):
        yield Check(Standing.CORRECT)
        return
    # Only from here on is a SAT solver needed, and loading it shows in start-up.
    from bridges_sat.play.take_back import TakeBack
    from bridges_sat.sat.quota import GaveUp, Quota

    broken, search = tuple(broken_rules(puzzle, answer, partial=True)), None
    if not broken:
        try:
            search = TakeBack(puzzle, answer, deadline, effort)
            if search.can_complete():
                yield Check(Standing.INCOMPLETE)
                return
        except OutOfTime:
            yield Check(Standing.UNKNOWN, complete=False)
            return
    wrong = Check(Standing.WRONG, broken, complete=False, mistakes=broken or (DEAD_END,))
    yield wrong
    with suppress(OutOfTime, GaveUp):
        search = search or TakeBack(puzzle, answer, deadline, effort)
        take_back, minimal = search.find(Quota(STEPS + STEPS_AN_ISLAND * len(puzzle.islands)))
        if take_back is None:
            wrong = Check(Standing.WRONG, broken, mistakes=(*broken, NO_SOLUTION))
        else:
            mistakes = (*broken, *_advice(answer, take_back))
            wrong = Check(Standing.WRONG, broken, take_back, minimal, mistakes)
        if misprints := find_misprints(puzzle, answer, solvable=take_back is not None):
            pointer = Mistake(tuple(dict(misprints)), misprint_reason(puzzle, misprints))
            mistakes = (*broken, pointer, *wrong.mistakes[len(broken) :])
            wrong = replace(wrong, mistakes=mistakes, misprints=misprints)
    yield wrong


def _advice(answer: Answer, take_back: Answer) -> Iterator[Mistake]:
    drawn = {(a, b): count for a, b, count in answer.bridges}
    for a, b, count in take_back.bridges:
        what = "the bridge" if count == 1 else f"the {bridges_text(count)}"
        if count < drawn[a, b]:
            what = f"{count} of the {bridges_text(drawn[a, b])}"
        yield Mistake((a, b), f"Take back {what} from {place(a)} to {place(b)}.")
    for a, b in take_back.crosses:
        yield Mistake((a, b), f"Take back the cross between {place(a)} and {place(b)}.")
