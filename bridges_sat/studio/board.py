"""What is on the page: a puzzle that may have no islands yet, and two sets of bridges."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from bridges_sat import puzzle_io
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell, Geometry
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules, place
from bridges_sat.model.solution import Answer
from bridges_sat.reports import bridges_json
from bridges_sat.studio.fields import Json, field

VERSION = 1
MAX_SIDE = 200
MAX_CLUE = 99
NO_BRIDGES = Answer()


@dataclass(frozen=True)
class Board:
    height: int
    width: int
    clues: Mapping[Cell, int | None]
    rules: Rules = CLASSIC
    name: str = ""
    position: Answer = NO_BRIDGES
    """The player's bridges and crosses."""
    sketch: Answer = NO_BRIDGES
    """The author's bridges, which the clues follow."""
    author: str = ""

    def __post_init__(self) -> None:
        check_size(self.height, self.width)
        for cell, clue in self.clues.items():
            if clue is not None and not 1 <= clue <= MAX_CLUE:
                raise PuzzleError(f"the clue at {place(cell)} must be 1 to {MAX_CLUE}, or unknown.")

    @classmethod
    def of(cls, puzzle: Puzzle, position: Answer | None = None) -> Board:
        clues = {(row, column): clue for row, column, clue in puzzle.islands}
        size = puzzle.height, puzzle.width
        return cls(
            *size, clues, puzzle.rules, puzzle.name, position or NO_BRIDGES, author=puzzle.author
        )

    @cached_property
    def puzzle(self) -> Puzzle:
        """Raises PuzzleError where the board is empty."""
        islands = [(row, column, clue) for (row, column), clue in self.clues.items()]
        return Puzzle(self.height, self.width, islands, self.rules, self.name, self.author)

    @property
    def is_blank(self) -> bool:
        return not (self.clues or self.name or self.author)

    @property
    def geometry(self) -> Geometry:
        return self.puzzle.geometry if self.clues else Geometry([], self.width)

    def to_json(self) -> Json:
        """The draft format. Every command reads it as the puzzle in its field "puzzle"."""
        if self.clues:
            puzzle = puzzle_io.to_json(self.puzzle, self.position)
        else:
            stand_in = replace(self, clues={(0, 0): None}).puzzle
            puzzle = puzzle_io.to_json(stand_in, NO_BRIDGES) | {"islands": []}
        return {"version": VERSION, "puzzle": puzzle, "sketch": bridges_json(self.sketch)}

    @classmethod
    def from_json(cls, data: object) -> Board:
        version = field(data, "version", int)
        if version != VERSION:
            way_out = "Upgrade bridges-sat." if version > VERSION else "Mend the version."
            raise PuzzleError(f"it has version {version}, but only {VERSION} is known. {way_out}")
        puzzle, sketch = field(data, "puzzle", dict), field(data, "sketch", list)
        if puzzle.get("islands") == []:
            one_island = {"islands": [{"cell": [0, 0], "clue": None}]}
            stand_in, _ = puzzle_io.from_json(puzzle | one_island)
            return replace(cls.of(stand_in), clues={})
        board = cls.of(*puzzle_io.from_json(puzzle))
        _, drawn = puzzle_io.from_json(puzzle | {"bridges": sketch, "crosses": None})
        return replace(board, sketch=drawn or NO_BRIDGES)


def check_size(height: int, width: int) -> None:
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        others = " The other commands take larger boards." if min(height, width) >= 1 else ""
        raise PuzzleError(
            f"the board is {width} wide and {height} high, but in the studio each side is "
            f"1 to {MAX_SIDE} cells.{others}"
        )
