"""A nearby puzzle that has exactly one solution."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bridges_sat.api import Progress
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.result import Effort, Result, Status
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.decided import decided

STEPS_AN_ISLAND = 14_000
"""The quota for fewer edits. A board counts as 100 to 2,000 islands."""


class Edit(NamedTuple):
    """`old` and `new` are clues. None is `?`, or no island where one is added or removed."""

    kind: Literal["change", "add", "remove"]
    cell: Cell
    old: int | None
    new: int | None

    def __str__(self) -> str:
        if self.kind == "add":
            return f"Add an island with the clue {self.new} at {place(self.cell)}."
        if self.kind == "remove":
            return f"Remove the {self.old or '?'} at {place(self.cell)}."
        return f"Change the {self.old or '?'} at {place(self.cell)} to {self.new}."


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


def fix(
    puzzle: Puzzle,
    *,
    keep: Iterable[Cell] = (),
    timeout: float | None = None,
    effort: float = 1,
    progress: Progress | None = None,
) -> Fix:
    """Change few clues to make a puzzle unique; add or remove islands only where that can't.

    The islands in `keep` stay as they are. It finds some fix first, and then looks for fewer
    edits with a counted amount of work, which `effort` multiplies. Where time runs out, it gives
    the best that it has.
    """
    if not 0 <= effort < math.inf:
        raise ValueError(f"effort must be a number from 0 up, not {effort}")
    deadline, kept = Deadline(timeout), {(row, column) for row, column in keep}
    if water := kept - puzzle.geometry.island_at.keys():
        raise PuzzleError(f"there is no island to keep at {place(min(water))}.")
    try:
        result = decided(puzzle, deadline)
    except OutOfTime:
        return _timed(Fix(Status.UNKNOWN), deadline)
    if result.status is Status.UNIQUE:
        return _timed(Fix(**vars(result), puzzle=puzzle, least=True, least_changes=True), deadline)
    from bridges_sat.repair.search import FixSearch
    from bridges_sat.sat.quota import Quota

    search = FixSearch(puzzle, kept, deadline, Effort(progress))
    islands = min(max(len(puzzle.islands), 100), 2_000)
    try:
        search.run(result, Quota(effort * STEPS_AN_ISLAND * islands))
    except OutOfTime:
        result = Result(Status.UNKNOWN)
    if search.best is None:
        return _timed(Fix(**vars(result)), deadline)
    mended, verdict = search.best
    edits = edits_between(puzzle, mended)
    least = len(edits) <= search.floor
    only_changes = all(edit.kind == "change" for edit in edits)
    least_changes = only_changes and (least or len(edits) <= search.floor_of_changes)
    found = Fix(
        **vars(verdict), puzzle=mended, edits=edits, least=least, least_changes=least_changes
    )
    return _timed(found, deadline)


def edits_between(before: Puzzle, after: Puzzle) -> tuple[Edit, ...]:
    old, new = ({(r, c): clue for r, c, clue in each.islands} for each in (before, after))
    edits = [Edit("remove", cell, old[cell], None) for cell in old.keys() - new.keys()]
    edits += [Edit("add", cell, None, new[cell]) for cell in new.keys() - old.keys()]
    edits += [Edit("change", at, old[at], new[at]) for at in old if new.get(at, old[at]) != old[at]]
    return tuple(sorted(edits, key=lambda edit: edit.cell))


def _timed(found: Fix, deadline: Deadline) -> Fix:
    return replace(found, stats=replace(found.stats, seconds=deadline.elapsed))
