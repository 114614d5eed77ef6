"""What is asked of the generator, and the requests that plainly can't be met."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import StrEnum

from bridges_sat.deduce.moves import CONTRADICTION
from bridges_sat.deduce.steps import Level
from bridges_sat.deduce.techniques import TECHNIQUES
from bridges_sat.generator.template import Template
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import MAX_ISLANDS, Rules

DIFFICULTIES = (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT)
NEEDS = {name: technique.level for name, technique in TECHNIQUES.items()}
NEEDS[CONTRADICTION] = Level.EXPERT
"""The techniques that can be asked for, with their levels."""
LEAST_SIDE = 3
LEAST_ISLANDS = 4


class Symmetry(StrEnum):
    """It applies to cells only: with symmetric clues, half a puzzle would give away the rest."""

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
    needs: str | None = None
    score: tuple[int, int] | None = None
    template: Template | None = None

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def a_board(self) -> str:
        """With the article that it is spoken with: a 7x7 board, an 8x8 board."""
        vowel = self.width in (11, 18) or str(self.width).startswith("8")
        return f"{'an' if vowel else 'a'} {self.size} board"

    @property
    def usual_islands(self) -> int:
        """As in published puzzles, which are sparser up to 9x9 and fuller at 10x10.

        Each side counts one cell more, since an island on the border blocks fewer cells.
        """
        if self.template:
            return len(self.template.given) + math.ceil(0.38 * len(self.template.free))
        area = (self.width + 1) * (self.height + 1)
        share = 0.24 if area <= 100 else 0.297 if area <= 121 else 0.286
        return min(max(LEAST_ISLANDS, round(share * area)), MAX_ISLANDS)

    def is_full(self, islands: int) -> bool:
        """Whether so many islands leave little open water."""
        return islands >= math.floor(0.82 * self.usual_islands)

    def misses_score(self, score: int) -> bool:
        return self.score is not None and not self.score[0] <= score <= self.score[1]

    def orbit(self, cell: Cell) -> list[Cell]:
        """A cell and its image, if that is another cell."""
        row, column = cell
        if self.symmetry is Symmetry.NONE:
            return [cell]
        if self.symmetry is Symmetry.ROTATIONAL:
            row = self.height - 1 - row
        image = row, self.width - 1 - column
        return [cell] if image == cell else [cell, image]

    def symmetry_forbids(self, islands: int) -> bool:
        """An odd number of islands needs a cell that is its own image."""
        middle = self.height // 2, self.width // 2
        return islands % 2 == 1 and len(self.orbit(middle)) == 2

    def obstacle(self) -> str | None:
        """Why the request plainly can't be met, if so."""
        return self._size_obstacle() or self._islands_obstacle() or self._needs_obstacle()

    def _size_obstacle(self) -> str | None:
        if not self.template and min(self.width, self.height) < LEAST_SIDE:
            return f"{self.a_board} is too narrow. Make each side at least {LEAST_SIDE} cells."
        fewest = self.usual_islands if self.template else self.width * self.height // 5
        if (self.islands or fewest) > MAX_ISLANDS:
            return f"a puzzle has at most {MAX_ISLANDS:,} islands. Ask for fewer."
        return None

    def _islands_obstacle(self) -> str | None:
        board, islands = self.a_board, self.islands
        if islands is None:
            return None
        if self.template:
            least = len(self.template.given)
            most = least + len(self.template.free)
            if islands < least:
                return f"the template already has {least:,} islands. Ask for no fewer."
            if islands > most:
                return f"the template has cells for only {most:,} islands. Ask for fewer."
        elif islands < LEAST_ISLANDS:
            return f"a puzzle needs at least {LEAST_ISLANDS} islands. Ask for more."
        elif islands > (self.width * self.height + 1) // 2:
            return (
                f"{islands:,} islands don't fit on {board} without touching. "
                f"Ask for a larger board, or fewer islands: about {self.usual_islands:,} is usual."
            )
        if not self.symmetry_forbids(islands):
            return None
        if self.symmetry is Symmetry.MIRROR:
            return (
                "an odd number of islands can't be mirrored on a board of even width. "
                "Ask for an even number, an odd width, or no symmetry."
            )
        return (
            f"an odd number of islands needs a centre cell for rotational symmetry, and {board} "
            "has none. Ask for an even number, odd sides, or no symmetry."
        )

    def _needs_obstacle(self) -> str | None:
        needs = self.needs
        if needs is None:
            return None
        if NEEDS[needs].rank > self.level.rank:
            return (
                f"a puzzle that needs {needs} is at least {NEEDS[needs]}. "
                f"Ask for that difficulty, not for {self.level}."
            )
        if needs == "loop" and self.rules.allow_loops:
            return "loop is a step only where loops are forbidden. Ask for no loops."
        if (
            needs in TECHNIQUES
            and TECHNIQUES[needs].needs_connectivity
            and not self.rules.connected
        ):
            return (
                f"{needs} is a step only where the islands must be connected. "
                "Ask for another technique, or for connected islands."
            )
        return None
