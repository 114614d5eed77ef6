"""Why a puzzle fails: where its solutions differ, or which clues are wrong."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from bridges_sat.api import verify
from bridges_sat.diagnosis.results import Change, Diagnosis, OpenLane, OtherRules, Slip
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Result, Status
from bridges_sat.model.solution import Answer, bridges_of, counts_of
from bridges_sat.support.deadline import Deadline, OutOfTime

if TYPE_CHECKING:
    from bridges_sat.diagnosis.conflict import Conflict

__all__ = ["Change", "Diagnosis", "OpenLane", "OtherRules", "Slip", "diagnose"]

BUDGET = 5.0
"""Seconds for a diagnosis that is given no timeout."""
CAUSE_STEPS = 400_000
CAUSE_STEPS_AN_ISLAND = 3_000
"""The quota for the likely causes. A board counts as 1,000 islands at most."""


def diagnose(puzzle: Puzzle, *, timeout: float | None = None) -> Diagnosis:
    """Verify a puzzle, and say why it fails.

    `timeout` covers both. Without it, the verdict has no limit and the diagnosis has 5 seconds,
    and then a counted effort for the likely causes.
    """
    deadline = Deadline(timeout)
    return diagnose_verdict(puzzle, verify(puzzle, timeout=timeout), deadline.remaining)


def diagnose_verdict(puzzle: Puzzle, result: Result, timeout: float | None) -> Diagnosis:
    """`result` is believed: it must be what `verify` said of this very puzzle."""
    *_, last = diagnosis_in_parts(puzzle, result, timeout)
    return last


def diagnosis_in_parts(
    puzzle: Puzzle, result: Result, timeout: float | None
) -> Iterator[Diagnosis]:
    """As `diagnose_verdict`, but an impossible puzzle's comes first without the likely causes."""
    deadline = Deadline(BUDGET if timeout is None else timeout)
    if result.status is Status.MULTIPLE:
        yield _multiple(puzzle, result, deadline)
    elif result.status is Status.IMPOSSIBLE:
        found = _impossible(puzzle, result, deadline)
        yield replace(found, causes_complete=False)
        yield _with_causes(puzzle, found, Deadline() if timeout is None else deadline)
    else:
        yield Diagnosis(**vars(result), complete=result.status is Status.UNIQUE)


def more_reasons(puzzle: Puzzle) -> list[str]:
    """The plain reasons after the first, which is the `reason` of a diagnosis."""
    from bridges_sat.diagnosis.reasons import plain_reasons

    return [other.reason for other in plain_reasons(puzzle)][1:]


def _multiple(puzzle: Puzzle, result: Result, deadline: Deadline) -> Diagnosis:
    from bridges_sat.diagnosis.open_lanes import OpenLanes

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
    from bridges_sat.diagnosis.changes import Changes
    from bridges_sat.diagnosis.conflict import Conflict
    from bridges_sat.diagnosis.reasons import conflict_reason, plain_reasons
    from bridges_sat.sat.quota import Quota

    cells, clues = puzzle.geometry.cells, puzzle.clues
    plain = next(plain_reasons(puzzle), None)
    conflict, changes = Conflict(puzzle), Changes(puzzle, deadline, Quota())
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


def _with_causes(puzzle: Puzzle, found: Diagnosis, deadline: Deadline) -> Diagnosis:
    from bridges_sat.diagnosis.other_rules import LooserRules
    from bridges_sat.diagnosis.slips import Slips
    from bridges_sat.sat.quota import Quota

    quota = Quota(CAUSE_STEPS + CAUSE_STEPS_AN_ISLAND * min(len(puzzle.islands), 1_000))
    rules, slips, complete = LooserRules(puzzle), Slips(puzzle, deadline, quota), False
    with suppress(OutOfTime):
        all_rules = rules.run(deadline, quota.part(quota.left / 3))
        complete = slips.run([c.cell for c in found.changes] or found.conflict) and all_rules
    other_rules = tuple(rules.found)
    return replace(found, slips=slips.ranked(), other_rules=other_rules, causes_complete=complete)


def _finish(conflict: Conflict, deadline: Deadline) -> bool:
    from bridges_sat.sat.quota import Quota

    with suppress(OutOfTime):
        conflict.run(deadline, Quota())
        return True
    return False
