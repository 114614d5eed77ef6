"""The edits that turn one puzzle into another, and their words."""

from __future__ import annotations

from typing import Literal, NamedTuple

from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place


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


def edits_between(before: Puzzle, after: Puzzle) -> tuple[Edit, ...]:
    old, new = ({(r, c): clue for r, c, clue in each.islands} for each in (before, after))
    edits = [Edit("remove", cell, old[cell], None) for cell in old.keys() - new.keys()]
    edits += [Edit("add", cell, None, new[cell]) for cell in new.keys() - old.keys()]
    edits += [Edit("change", at, old[at], new[at]) for at in old if new.get(at, old[at]) != old[at]]
    return tuple(sorted(edits, key=lambda edit: edit.cell))
