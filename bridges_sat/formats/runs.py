"""Boards written row by row with letters for runs of water, as in game IDs and URLs."""

from __future__ import annotations

from collections.abc import Callable

from bridges_sat.puzzle import Puzzle


def encode(puzzle: Puzzle, letters: str, sign: Callable[[int | None], str]) -> str:
    """`letters` stand for 1, 2, 3 ... cells of water."""

    def water(cells: int) -> str:
        longest, rest = divmod(cells, len(letters))
        return letters[-1] * longest + (letters[rest - 1] if rest else "")

    parts, at = [], 0
    for row, column, clue in puzzle.islands:
        cell = row * puzzle.width + column
        parts.append(water(cell - at) + sign(clue))
        at = cell + 1
    return "".join(parts) + water(puzzle.height * puzzle.width - at)
