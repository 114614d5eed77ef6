"""Judge an answer, whole or partial, without giving the rest away.

A drawn bridge says "at least this many", so a single that will become a double is no mistake.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from bridges_sat.checker import Mistake, bridges_text, broken_rules
from bridges_sat.puzzle import Puzzle, place
from bridges_sat.reports import bridges_json, mistakes_json, stats_json
from bridges_sat.result import Effort, Stats
from bridges_sat.solution import Answer
from bridges_sat.support.deadline import Deadline, OutOfTime

NO_SOLUTION = Mistake((), "The puzzle has no solution, whatever is drawn.")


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
    lane. `complete` is false where time ran out before that set was found."""

    status: Standing
    broken: tuple[Mistake, ...] = ()
    take_back: Answer = Answer()  # noqa: RUF009  # it is immutable
    complete: bool = True
    mistakes: tuple[Mistake, ...] = ()
    """The broken rules, and then a sentence for each thing to take back."""
    stats: Stats = field(default=Stats(), compare=False)


def check(puzzle: Puzzle, answer: Answer, *, timeout: float | None = None) -> Check:
    """Say whether an answer is right, can still be completed, or what must be taken back."""
    deadline, effort = Deadline(timeout), Effort()
    found = _judge(puzzle, answer, deadline, effort)
    return replace(found, stats=Stats(deadline.elapsed, effort.rounds, effort.cuts))


def _judge(puzzle: Puzzle, answer: Answer, deadline: Deadline, effort: Effort) -> Check:
    if not broken_rules(puzzle, answer):
        return Check(Standing.CORRECT)
    from bridges_sat.play.take_back import TakeBack

    broken = tuple(broken_rules(puzzle, answer, partial=True))
    wrong = bool(broken)
    try:
        search = TakeBack(puzzle, answer, deadline, effort)
        if not wrong and search.can_complete():
            return Check(Standing.INCOMPLETE)
        wrong = True
        take_back = search.minimal()
    except OutOfTime:
        status = Standing.WRONG if wrong else Standing.UNKNOWN
        return Check(status, broken, complete=False, mistakes=broken)
    if take_back is None:
        return Check(Standing.WRONG, broken, mistakes=(*broken, NO_SOLUTION))
    return Check(Standing.WRONG, broken, take_back, True, (*broken, *_advice(answer, take_back)))


def check_json(found: Check) -> dict[str, Any]:
    crosses = [{"from": list(a), "to": list(b)} for a, b in found.take_back.crosses]
    return {
        "status": str(found.status),
        "mistakes": mistakes_json(found.mistakes),
        "take_back": {"bridges": bridges_json(found.take_back), "crosses": crosses},
        "complete": found.complete,
        "stats": stats_json(found.stats),
    }


def _advice(answer: Answer, take_back: Answer) -> Iterator[Mistake]:
    drawn = {(a, b): count for a, b, count in answer.bridges}
    for a, b, count in take_back.bridges:
        what = "the bridge" if count == 1 else f"the {bridges_text(count)}"
        if count < drawn[a, b]:
            what = f"{count} of the {bridges_text(drawn[a, b])}"
        yield Mistake((a, b), f"Take back {what} from {place(a)} to {place(b)}.")
    for a, b in take_back.crosses:
        yield Mistake((a, b), f"Take back the cross between {place(a)} and {place(b)}.")
