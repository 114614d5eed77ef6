"""What an explanation is made of."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from bridges_sat.model.geometry import Cell
from bridges_sat.model.solution import Answer


class Level(StrEnum):
    """The levels, easiest first. They are strings, so compare their `rank`."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    EXTREME = "extreme"

    @property
    def rank(self) -> int:
        return list(Level).index(self)


def hardest(levels: Iterable[Level]) -> Level:
    return max(levels, key=lambda level: level.rank, default=Level.EASY)


class LaneBounds(NamedTuple):
    """The lane between two cells holds `min` to `max` bridges. `a` is the upper or left cell."""

    a: Cell
    b: Cell
    min: int
    max: int


@dataclass(frozen=True)
class Step:
    """One deduction: the bounds that it proves, the islands that it is about, and why.

    A step by contradiction has a `chain`: the assumption, what follows, and the contradiction.
    The bounds in a chain hold only under its assumption, so they are not true of the solution.
    """

    rule: str
    level: Level
    reason: str
    lanes: tuple[LaneBounds, ...]
    islands: tuple[Cell, ...]
    chain: tuple[Step, ...] = ()

    def to_json(self) -> dict[str, Any]:
        fields = {
            "rule": self.rule,
            "level": self.level.value,
            "reason": self.reason,
            "lanes": [
                {"from": list(a), "to": list(b), "min": low, "max": high}
                for a, b, low, high in self.lanes
            ],
            "islands": [list(cell) for cell in self.islands],
        }
        return fields | {"chain": [link.to_json() for link in self.chain]} if self.chain else fields


def after(answer: Answer, steps: Iterable[Step]) -> Answer:
    """An answer with the steps' bridges drawn, and a cross on each lane that they close."""
    proved = [bounds for step in steps for bounds in step.lanes]
    raised = [(a, b, low) for a, b, low, _ in proved if low]
    counts = {(a, b): count for a, b, count in (*answer.bridges, *raised)}
    closed = [(a, b) for a, b, _, high in proved if not high]
    return Answer([(a, b, count) for (a, b), count in counts.items()], [*answer.crosses, *closed])
