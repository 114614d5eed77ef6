"""What a diagnosis reports."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Island, Puzzle, Rules, place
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


class Misprint(NamedTuple):
    """The drawn answer gives the island in this cell `clue` bridges, which its clue does not."""

    cell: Cell
    clue: int


class Slip(NamedTuple):
    """An edit that gives exactly one solution: move the island at `source` to the adjacent `cell`,
    or add an island with this clue at `cell`, with the source None."""

    kind: Literal["move", "add"]
    cell: Cell
    clue: int | None
    source: Cell | None

    def __str__(self) -> str:
        if self.source is None:
            return f"Add an island with the clue {self.clue} at {place(self.cell)}."
        return f"Move the {self.clue or '?'} at {place(self.source)} to {place(self.cell)}."

    def applied_to(self, puzzle: Puzzle) -> Puzzle:
        """The puzzle with this edit made."""
        others = [island for island in puzzle.islands if island[:2] != self.source]
        return replace(puzzle, islands=(*others, Island(*self.cell, self.clue)))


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
    """A misprint comes first, then those that make the puzzle unique, the smallest first."""
    slips: tuple[Slip, ...] = ()
    """The likeliest come first. For multiple, there are only moves."""
    other_rules: tuple[OtherRules, ...] = ()
    causes_complete: bool = True
    """False where slips or other rules may be missing. That leaves `complete` as it is."""
    misprints: tuple[Misprint, ...] = ()
    """With all of these clues changed, the answer that was given is a solution."""
