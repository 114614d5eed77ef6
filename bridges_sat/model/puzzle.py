"""A puzzle: islands on a grid, and the rules that it is played under."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell, Geometry

MAX_SIDE = 2_000
MAX_ISLANDS = 250_000


@dataclass(frozen=True)
class Rules:
    """The classic rules are the default. A double bridge is not a loop."""

    max_bridges: int = 2
    allow_loops: bool = True
    connected: bool = True

    def __post_init__(self) -> None:
        if type(self.max_bridges) is not int or not 1 <= self.max_bridges <= 4:
            raise PuzzleError(f"a lane holds at most 1 to 4 bridges, not {self.max_bridges!r}.")
        if type(self.allow_loops) is not bool or type(self.connected) is not bool:
            raise PuzzleError("the rules allow_loops and connected are True or False.")


CLASSIC = Rules()


class Island(NamedTuple):
    """A cell with a clue. The clue None is `?`, which takes one bridge or more."""

    row: int
    column: int
    clue: int | None


@dataclass(frozen=True, init=False)
class Puzzle:
    """An immutable puzzle, with its islands in reading order. `==` ignores name and author."""

    height: int
    width: int
    islands: tuple[Island, ...]
    rules: Rules
    name: str = field(compare=False)
    author: str = field(compare=False)

    def __init__(
        self,
        height: int,
        width: int,
        islands: Iterable[tuple[int, int, int | None]],
        rules: Rules = CLASSIC,
        name: str = "",
        author: str = "",
    ) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a Rules, not {type(rules).__name__}")
        check_size(height, width)
        ordered = tuple(map(tuple.__new__, repeat(Island), sorted(islands, key=_CELL)))
        _check_islands(ordered, height, width)
        self.__dict__.update(
            height=height, width=width, islands=ordered, rules=rules, name=name, author=author
        )

    @cached_property
    def geometry(self) -> Geometry:
        return Geometry(list(map(_CELL, self.islands)), self.width)

    @cached_property
    def clues(self) -> tuple[int | None, ...]:
        """The clue of each island, by its number."""
        return tuple(map(itemgetter(2), self.islands))

    def with_clues(self, clues: Iterable[int | None]) -> Puzzle:
        """The same islands with other clues. The two puzzles share their geometry."""
        islands = [(*cell, clue) for cell, clue in zip(self.geometry.cells, clues, strict=True)]
        changed = Puzzle(self.height, self.width, islands, self.rules, self.name, self.author)
        vars(changed)["geometry"] = self.geometry
        return changed

    # Batches pickle every puzzle, and plain tuples travel several times faster than Islands.
    def __getstate__(self) -> tuple[Any, ...]:
        plain = list(map(tuple, self.islands))
        return self.height, self.width, plain, self.rules, self.name, self.author

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        height, width, plain, rules, name, author = state
        islands = tuple(map(tuple.__new__, repeat(Island), plain))
        self.__dict__.update(
            height=height, width=width, islands=islands, rules=rules, name=name, author=author
        )


_CELL = itemgetter(0, 1)


def unchecked(
    height: int,
    width: int,
    islands: Iterable[tuple[int, int, int | None]],
    rules: Rules,
    name: str,
    author: str = "",
) -> Puzzle:
    """For a reader that has gone through the cells in reading order, and has minded the limits.
    Sorting and checking its islands again would take as long as reading them."""
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, not {type(rules).__name__}")
    puzzle = Puzzle.__new__(Puzzle)
    puzzle.__setstate__((height, width, islands, rules, name, author))
    return puzzle


def place(cell: Cell) -> str:
    """A cell as people name it, counting from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def check_is_puzzle(value: object) -> None:
    if not isinstance(value, Puzzle):
        raise TypeError(f"expected a Puzzle, as from parse(text), not {type(value).__name__}")


def check_size(height: int, width: int) -> None:
    """Readers call this before they allocate a board."""
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise PuzzleError(
            f"the board is {width} wide and {height} high, but each side must be "
            f"1 to {MAX_SIDE:,} cells."
        )


def _check_islands(islands: tuple[Island, ...], height: int, width: int) -> None:
    if not islands:
        raise PuzzleError("the board has no islands. Write each island as its number.")
    if len(islands) > MAX_ISLANDS:
        raise PuzzleError(f"the board has {len(islands):,} islands; the limit is {MAX_ISLANDS:,}.")
    last_row = last_column = -1
    for row, column, clue in islands:
        if not (0 <= row < height and 0 <= column < width):
            raise PuzzleError(
                f"the island at {place((row, column))} is off the board, "
                f"which is {width} wide and {height} high."
            )
        if column == last_column and row == last_row:
            raise PuzzleError(f"there are two islands at {place((row, column))}. Remove one.")
        if clue is not None and (type(clue) is not int or clue < 1):
            raise PuzzleError(
                f"the island at {place((row, column))} has the clue {clue!r}, "
                "but a clue is a whole number from 1 up, or unknown."
            )
        last_row, last_column = row, column
