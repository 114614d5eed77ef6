"""What a picture leaves open, and what may still be said about its board."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from bridges_sat.model.checker import broken_rules
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.solution import Answer

WATER = 0
"""In place of a clue: no island."""
CROSS = "a cross"
"""In place of a number of bridges."""


@dataclass(frozen=True)
class Doubt:
    """Two readings of a cell, of the lane between two cells, or, with no cells, of the board.

    A cell's reading is a clue, WATER, or None for `?`. A lane's is a number of bridges, or
    CROSS. The board's is a phrase, about its layout or its rules.
    """

    cells: tuple[Cell, ...]
    taken: int | str | None
    other: int | str | None
    by_solver: bool = False
    """The other reading looked likelier, but leaves no solution."""

    @property
    def about(self) -> str:
        return ("board", "island", "bridge")[len(self.cells)]

    def to_json(self) -> dict[str, Any]:
        return {
            "about": self.about,
            "cells": [list(cell) for cell in self.cells],
            "taken": self.taken,
            "other": self.other,
            "by_solver": self.by_solver,
            "text": str(self),
        }

    def __str__(self) -> str:
        where = ("of the board", "at {}", "from {} to {}")[len(self.cells)]
        why = ", which makes the puzzle solvable" if self.by_solver else ""
        return (
            f"unsure {where.format(*map(place, self.cells))}: read {self._words(self.taken)}{why}, "
            f"but it may be {self._words(self.other)}."
        )

    def _words(self, reading: int | str | None) -> str:
        if self.about == "bridge" and isinstance(reading, int):
            return {0: "no bridge", 1: "1 bridge"}.get(reading, f"{reading} bridges")
        if reading is None:
            return "an island with no clear clue"
        return "no island" if reading == WATER else str(reading)


def puzzle_in_doubt(doubts: Iterable[Doubt]) -> bool:
    """Whether an island, a clue, the rules or the layout is in doubt, so no verdict is due."""
    return any(doubt.about != "bridge" for doubt in doubts)


def sure_part(puzzle: Puzzle, answer: Answer, doubts: Iterable[Doubt]) -> Answer:
    """What the player has surely drawn: on a lane in doubt, the fewer bridges and no cross.
    An answer that solves the puzzle as read stays whole."""
    fewest = {
        doubt.cells: min(n if isinstance(n, int) else 0 for n in (doubt.taken, doubt.other))
        for doubt in doubts
        if doubt.about == "bridge"
    }
    if not fewest or not broken_rules(puzzle, answer):
        return answer
    bridges = [(a, b, fewest.get((a, b), count)) for a, b, count in answer.bridges]
    crosses = [lane for lane in answer.crosses if lane not in fewest]
    return Answer([bridge for bridge in bridges if bridge[2]], crosses)
