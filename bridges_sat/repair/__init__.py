"""A nearby puzzle that has exactly one solution."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bridges_sat.api import Progress
from bridges_sat.diagnosis.misprints import find_misprints
from bridges_sat.diagnosis.results import Misprint
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.result import Effort, Result, Status
from bridges_sat.model.solution import Answer
from bridges_sat.repair.edits import Edit
from bridges_sat.repair.search import FixSearch
from bridges_sat.sat.quota import Quota
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.decided import decided

__all__ = ["Edit", "Fix", "fix"]

STEPS_PER_ISLAND = 14_000
"""The quota for finding fewer edits. A board counts as 100 to 2,000 islands."""


@dataclass(frozen=True)
class Fix(Result):
    """The verdict is that on `puzzle`, which is unique. Where no puzzle was found, it is the
    verdict on the author's, or unknown if time ran out."""

    puzzle: Puzzle | None = None
    edits: tuple[Edit, ...] = ()
    least: bool = False
    """It is proved that no fewer edits can do, even if islands are added or removed."""
    least_changes: bool = False
    """The edits all change clues, and it is proved that no fewer changes of clues can do."""
    keeps_answer: bool = False
    """The solution is the answer that was given, or completes it if that is unfinished."""
    misprints: tuple[Misprint, ...] = ()
    """The author's clues that the answer contradicts."""
    alternatives: tuple[Fix, ...] = ()
    """Other fixes with no more edits, the likeliest first."""
    alternatives_complete: bool = False
    """It is proved that no other changes of as few clues make the puzzle unique."""


def fix(
    puzzle: Puzzle,
    *,
    answer: Answer | None = None,
    keep: Iterable[Cell] = (),
    timeout: float | None = None,
    effort: float = 1,
    progress: Progress | None = None,
) -> Fix:
    """Change few clues to make a puzzle unique; add or remove islands only where that can't.

    Given the author's `answer`, it prefers the fix that keeps that answer. The islands in `keep`
    stay as they are. It finds some fix first, and then looks for fewer edits, and for other fixes
    that are as small, with a counted amount of work, which `effort` multiplies. Where time runs
    out, it gives the best that it has.
    """
    if not 0 <= effort < math.inf:
        raise ValueError(f"effort must be a number from 0 up, not {effort}")
    deadline, kept = Deadline(timeout), {(row, column) for row, column in keep}
    if water := kept - puzzle.geometry.island_at.keys():
        raise PuzzleError(f"there is no island to keep at {place(min(water))}.")
    search = FixSearch(puzzle, answer or Answer(), kept, deadline, Effort(progress))
    islands = min(max(len(puzzle.islands), 100), 2_000)
    try:
        result = decided(puzzle, deadline)
        search.run(result, Quota(effort * STEPS_PER_ISLAND * islands))
    except OutOfTime:
        result = Result(Status.UNKNOWN)
    found = _best(search) or Fix(**vars(result))
    misprints = find_misprints(puzzle, answer, solvable=bool(result.solutions))
    return replace(found, misprints=misprints, stats=replace(found.stats, seconds=deadline.elapsed))


def _best(search: FixSearch) -> Fix | None:
    fixes = []
    for puzzle, edits, verdict, keeps_answer, _ in search.fixes.ranked():
        least = len(edits) <= search.lower_bound
        only_changes = all(edit.kind == "change" for edit in edits)
        least_changes = only_changes and (least or len(edits) <= search.changes_lower_bound)
        fixes.append(
            Fix(
                **vars(verdict),
                puzzle=puzzle,
                edits=edits,
                least=least,
                least_changes=least_changes,
                keeps_answer=keeps_answer,
            )
        )
    if not fixes:
        return None
    best, *others = fixes
    complete = best.least_changes and len(best.edits) <= search.all_found_up_to
    return replace(best, alternatives=tuple(others), alternatives_complete=complete)
