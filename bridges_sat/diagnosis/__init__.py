"""Why a puzzle fails: where its solutions differ, or which clues are wrong."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bridges_sat.api import verify
from bridges_sat.diagnosis.changes import ChangeSearch
from bridges_sat.diagnosis.conflict import ConflictSearch
from bridges_sat.diagnosis.misprints import find_misprints
from bridges_sat.diagnosis.open_lanes import OpenLaneSearch
from bridges_sat.diagnosis.other_rules import RuleSearch
from bridges_sat.diagnosis.reasons import conflict_reason, plain_reasons
from bridges_sat.diagnosis.results import Change, Diagnosis, Misprint, OpenLane, OtherRules, Slip
from bridges_sat.diagnosis.slips import SlipSearch
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Result, Status
from bridges_sat.model.solution import Answer, bridges_of, counts_of
from bridges_sat.sat.quota import Quota
from bridges_sat.support.deadline import Deadline, OutOfTime

__all__ = ["Change", "Diagnosis", "Misprint", "OpenLane", "OtherRules", "Slip", "diagnose"]

BUDGET = 5.0
"""Seconds for a diagnosis that is given no timeout."""
CAUSE_STEPS = 400_000
CAUSE_STEPS_PER_ISLAND = 3_000
"""The quota for slips and other rules. It stops growing at 1,000 islands."""


def diagnose(
    puzzle: Puzzle, *, answer: Answer | None = None, timeout: float | None = None
) -> Diagnosis:
    """Verify a puzzle, and say why it fails. The author's `answer` shows misprinted clues.

    `timeout` covers both. Without it, the verdict has no limit and the diagnosis has 5 seconds,
    and then a counted effort for slips and other rules.
    """
    deadline = Deadline(timeout)
    return diagnose_verdict(puzzle, verify(puzzle, timeout=timeout), deadline.remaining, answer)


def diagnose_verdict(
    puzzle: Puzzle, result: Result, timeout: float | None, answer: Answer | None = None
) -> Diagnosis:
    """`result` is trusted: it must be what `verify` said of this very puzzle."""
    *_, last = diagnosis_in_parts(puzzle, result, timeout, answer)
    return last


def diagnosis_in_parts(
    puzzle: Puzzle, result: Result, timeout: float | None, answer: Answer | None = None
) -> Iterator[Diagnosis]:
    """As `diagnose_verdict`, but a failing puzzle's comes first without slips and other rules."""
    deadline = Deadline(BUDGET if timeout is None else timeout)
    misprints = find_misprints(puzzle, answer, solvable=result.status is not Status.IMPOSSIBLE)
    found = Diagnosis(**vars(result), misprints=misprints)
    if result.status not in (Status.MULTIPLE, Status.IMPOSSIBLE):
        yield replace(found, complete=result.status is Status.UNIQUE)
        return
    found = (_with_open_lanes if result.solutions else _with_conflict)(puzzle, found, deadline)
    yield replace(found, causes_complete=False)
    yield _with_causes(puzzle, found, Deadline() if timeout is None else deadline)


def more_reasons(puzzle: Puzzle) -> list[str]:
    """The plain reasons after the first, which is the `reason` of a diagnosis."""
    return [other.reason for other in plain_reasons(puzzle)][1:]


def _with_open_lanes(puzzle: Puzzle, found: Diagnosis, deadline: Deadline) -> Diagnosis:
    search = OpenLaneSearch(puzzle, [counts_of(puzzle, solution) for solution in found.solutions])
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
    return replace(found, complete=complete, open_lanes=tuple(sorted(lanes)), settled=settled)


def _with_conflict(puzzle: Puzzle, found: Diagnosis, deadline: Deadline) -> Diagnosis:
    cells, clues = puzzle.geometry.cells, puzzle.clues
    plain = next(plain_reasons(puzzle), None)
    conflict, changes = ConflictSearch(puzzle), ChangeSearch(puzzle, deadline, Quota())
    # The conflict gets half of the time at first, so that a slow one leaves some for the changes.
    left = deadline.remaining
    explained = bool(plain) or _minimise(conflict, Deadline(left and left / 2))
    listed = False
    with suppress(OutOfTime):
        changes.run(conflict.islands)
        listed = True
    explained = explained or _minimise(conflict, deadline)
    if plain:
        marked, reason = plain.cells, plain.reason
    else:
        narrowed = explained or len(conflict.islands) < len(clues) - clues.count(None)
        marked = tuple(cells[island] for island in conflict.islands) if narrowed else ()
        reason = conflict_reason(puzzle, conflict.islands)

    def rank(change: tuple[int, int]) -> tuple[bool, bool, int]:
        misprint = Misprint(cells[change[0]], change[1]) in found.misprints
        return not misprint, not changes.found[change], changes.size(change)

    ranked = sorted(sorted(changes.found), key=rank)
    return replace(
        found,
        complete=explained and listed,
        reason=reason,
        conflict=marked,
        changes=tuple(Change(cells[i], clue, changes.found[i, clue]) for i, clue in ranked),
    )


def _minimise(conflict: ConflictSearch, deadline: Deadline) -> bool:
    with suppress(OutOfTime):
        conflict.run(deadline, Quota())
        return True
    return False


def _with_causes(puzzle: Puzzle, found: Diagnosis, deadline: Deadline) -> Diagnosis:
    """With several solutions, looser rules can't help, and too many added islands would."""
    quota = Quota(CAUSE_STEPS + CAUSE_STEPS_PER_ISLAND * min(len(puzzle.islands), 1_000))
    rules, slips, complete = RuleSearch(puzzle), SlipSearch(puzzle, deadline, quota), False
    with suppress(OutOfTime):
        if found.solutions:
            ends = sorted({cell for a, b, _ in found.open_lanes for cell in (a, b)})
            complete = slips.run(ends, additions=False)
        else:
            all_rules = rules.run(deadline, quota.part(quota.left / 3))
            complete = slips.run([c.cell for c in found.changes] or found.conflict) and all_rules
    other_rules = tuple(rules.found)
    return replace(found, slips=slips.ranked(), other_rules=other_rules, causes_complete=complete)
