"""What is asked of the generator, and the requests that plainly can't be met."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from bridges_sat.deduce.steps import Level
from bridges_sat.geometry import Cell
from bridges_sat.puzzle import MAX_ISLANDS, Rules

DIFFICULTIES = (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT)
LEAST_SIDE = 3
LEAST_ISLANDS = 4


class Symmetry(StrEnum):
    """Of the islands' places. The clues are free, or half of a puzzle would give away the rest."""

    NONE = "none"
    ROTATIONAL = "rotational"
    """The same after a half turn."""
    MIRROR = "mirror"
    """The same left and right."""


class GenerationError(Exception):
    """No puzzle was made. The message says what to relax."""

    def __init__(self, message: str, timed_out: bool = False) -> None:
        super().__init__(message)
        self.timed_out = timed_out


@dataclass(frozen=True)
class Request:
    width: int
    height: int
    level: Level
    islands: int | None
    symmetry: Symmetry
    rules: Rules

    @property
    def usual_islands(self) -> int:
        """As in print: a third of a small board is land, and a fifth of a large one."""
        area = self.width * self.height
        return max(LEAST_ISLANDS, round(0.2 * area + 0.35 * (self.width + self.height)))

    def orbit(self, cell: Cell) -> list[Cell]:
        """A cell and its image, if that is another cell."""
        row, column = cell
        if self.symmetry is Symmetry.NONE:
            return [cell]
        if self.symmetry is Symmetry.ROTATIONAL:
            row = self.height - 1 - row
        image = row, self.width - 1 - column
        return [cell] if image == cell else [cell, image]

    def obstacle(self) -> str | None:
        """Why there is no use in trying."""
        size, islands = f"{self.width}x{self.height}", self.islands
        if min(self.width, self.height) < LEAST_SIDE:
            return f"a {size} board is too narrow. Make each side at least {LEAST_SIDE} cells."
        if (islands or self.usual_islands) > MAX_ISLANDS:
            return f"a puzzle has at most {MAX_ISLANDS:,} islands. Ask for fewer."
        if islands is None:
            return None
        if islands < LEAST_ISLANDS:
            return f"a puzzle needs at least {LEAST_ISLANDS} islands. Ask for more."
        if islands > (self.width * self.height + 1) // 2:
            return (
                f"{islands:,} islands don't fit on a {size} board without touching. "
                f"Ask for a larger board, or fewer islands: about {self.usual_islands:,} is usual."
            )
        if islands % 2 and self.symmetry is Symmetry.MIRROR and not self.width % 2:
            return (
                "an odd number of islands can't be mirrored on a board of even width. "
                "Ask for an even number, an odd width, or no symmetry."
            )
        has_centre = self.width % 2 and self.height % 2
        if islands % 2 and self.symmetry is Symmetry.ROTATIONAL and not has_centre:
            return (
                f"an odd number of islands needs a centre cell to turn about, and a {size} board "
                "has none. Ask for an even number, odd sides, or no symmetry."
            )
        return None
