"""Why a puzzle fails: where its solutions differ, or which clues are wrong."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from bridges_sat.api import verify
from bridges_sat.geometry import Cell
from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Result, Status
from bridges_sat.solution import Answer, bridges_of, counts_of
from bridges_sat.support.deadline import Deadline, OutOfTime

if TYPE_CHECKING:
    from bridges_sat.authoring.diagnose.conflict import Conflict

BUDGET = 5.0
"""Seconds for a diagnosis that is given no timeout."""


class OpenLane(NamedTuple):
    """A lane that is not the same in all solutions, and the counts that it takes."""

    a: Cell
    b: Cell
    counts: tuple[int, ...]


class Change(NamedTuple):
    """With this clue in this cell the puzzle has a solution, and if `unique`, only one."""

    cell: Cell
    clue: int
    unique: bool


@dataclass(frozen=True)
class Diagnosis(Result):
    """Where time ran out, `complete` is false. All that is here is still true, but lanes, counts,
    bridges and changes may be missing, and the conflict may not be minimal."""

    complete: bool = True
    open_lanes: tuple[OpenLane, ...] = ()
    settled: Answer = Answer()  # noqa: RUF009  # it is immutable
    """For multiple: the bridges that every solution has."""
    reason: str | None = None
    conflict: tuple[Cell, ...] = ()
    """The islands that the reason is about. It is empty where that is the whole board."""
    changes: tuple[Change, ...] = ()
    """Those that make the puzzle unique come first, and of those the smallest."""


def diagnose(puzzle: Puzzle, *, timeout: float | None = None) -> Diagnosis:
    """Verify a puzzle, and say why it fails.

    `timeout` covers both. Without it, the verdict has no limit and the diagnosis has 5 seconds.
    """
    deadline = Deadline(timeout)
    return diagnose_verdict(puzzle, verify(puzzle, timeout=timeout), deadline.remaining)


def diagnose_verdict(puzzle: Puzzle, result: Result, timeout: float | None) -> Diagnosis:
    """`result` is believed: it must be what `verify` said of this very puzzle."""
    deadline = Deadline(BUDGET if timeout is None else timeout)
    if result.status is Status.MULTIPLE:
        return _multiple(puzzle, result, deadline)
    if result.status is Status.IMPOSSIBLE:
        return _impossible(puzzle, result, deadline)
    return Diagnosis(**vars(result), complete=result.status is Status.UNIQUE)


def more_reasons(puzzle: Puzzle) -> list[str]:
    """The plain reasons after the first, which is the `reason` of a diagnosis."""
    from bridges_sat.authoring.diagnose.reasons import plain_reasons

    return [other.reason for other in plain_reasons(puzzle)][1:]


def _multiple(puzzle: Puzzle, result: Result, deadline: Deadline) -> Diagnosis:
    from bridges_sat.authoring.diagnose.open_lanes import OpenLanes

    search = OpenLanes(puzzle, [counts_of(puzzle, solution) for solution in result.solutions])
    complete = False
    with suppress(OutOfTime):
        search.run(deadline)
        complete = True
    least = [min(seen) for seen in search.seen] if complete else search.least
    lanes = [
        OpenLane(*puzzle.geometry.ends(lane), tuple(sorted(seen)))
        for lane, seen in enumerate(search.seen)
        if len(seen) > 1
    ]
    settled = Answer(bridges_of(puzzle, least))
    return Diagnosis(
        **vars(result), complete=complete, open_lanes=tuple(sorted(lanes)), settled=settled
    )


def _impossible(puzzle: Puzzle, result: Result, deadline: Deadline) -> Diagnosis:
    from bridges_sat.authoring.diagnose.changes import Changes
    from bridges_sat.authoring.diagnose.conflict import Conflict
    from bridges_sat.authoring.diagnose.reasons import conflict_reason, plain_reasons
    from bridges_sat.whatif.budget import Budget

    cells, clues = puzzle.geometry.cells, puzzle.clues
    plain = next(plain_reasons(puzzle), None)
    conflict, changes = Conflict(puzzle), Changes(puzzle, deadline, Budget())
    # Each part gets its share of the time, so that a slow one leaves some for the other.
    left = deadline.remaining
    explained = bool(plain) or _finish(conflict, Deadline(left and left / 2))
    listed = False
    with suppress(OutOfTime):
        changes.run(conflict.islands)
        listed = True
    explained = explained or _finish(conflict, deadline)
    if plain:
        marked, reason = plain.cells, plain.reason
    else:
        narrowed = explained or len(conflict.islands) < len(clues) - clues.count(None)
        marked = tuple(cells[island] for island in conflict.islands) if narrowed else ()
        reason = conflict_reason(puzzle, conflict.islands)
    ranked = sorted(
        changes.found.items(), key=lambda item: (not item[1], changes.size(item[0]), item[0])
    )
    return Diagnosis(
        **vars(result),
        complete=explained and listed,
        reason=reason,
        conflict=marked,
        changes=tuple(Change(cells[i], clue, unique) for (i, clue), unique in ranked),
    )


def _finish(conflict: Conflict, deadline: Deadline) -> bool:
    from bridges_sat.whatif.budget import Budget

    with suppress(OutOfTime):
        conflict.run(deadline, Budget())
        return True
    return False
