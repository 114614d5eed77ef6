"""What a diagnosis reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Rules, place
from bridges_sat.model.result import Result
from bridges_sat.model.solution import Answer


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


class Slip(NamedTuple):
    """The puzzle has exactly one solution with this clue in this cell, which is now water: moved
    there from `source`, the next cell, or added, with the source None."""

    kind: Literal["move", "add"]
    cell: Cell
    clue: int | None
    source: Cell | None

    def __str__(self) -> str:
        if self.source is None:
            return f"Add an island with the clue {self.clue} at {place(self.cell)}."
        return f"Move the {self.clue or '?'} at {place(self.source)} to {place(self.cell)}."


class OtherRules(NamedTuple):
    """Under these rules the puzzle has a solution, and if `unique`, only one. `flags` are those to
    add on the command line; there is none for allowing loops."""

    rules: Rules
    flags: str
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
    slips: tuple[Slip, ...] = ()
    """The likeliest come first."""
    other_rules: tuple[OtherRules, ...] = ()
    causes_complete: bool = True
    """False where slips or other rules may be missing. That leaves `complete` as it is."""
