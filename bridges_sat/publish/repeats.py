"""Puzzles that a reader would meet twice, even if turned, mirrored or moved on their grid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from bridges_sat.model.puzzle import Puzzle

Islands = tuple[tuple[int, int, int | None], ...]
"""In reading order, with no margin above or to the left."""

_COLUMN = itemgetter(1)


class Match(NamedTuple):
    position: int
    """Of the matching puzzle, in the sequence that was indexed."""
    is_turned: bool
    """Whether it matches only when it is turned or mirrored."""


class RepeatIndex:
    """Finds the puzzles that have the same islands as a given one, whatever their rules.

    All eight orientations of each puzzle are indexed, so that a look-up needs to turn nothing: it
    costs one hash. Only the hashes are kept, and a hit is confirmed by comparing the islands.
    """

    def __init__(self, puzzles: Sequence[Puzzle]) -> None:
        self._puzzles = puzzles
        self._positions: dict[int, list[int]] = {}
        for position, puzzle in enumerate(puzzles):
            for key in set(map(hash, _orientations(puzzle))):
                self._positions.setdefault(key, []).append(position)

    def matches(self, puzzle: Puzzle) -> Iterator[Match]:
        """In order of position. An indexed puzzle matches itself."""
        islands = _without_margins(puzzle.islands)
        for position in self._positions.get(hash(islands), ()):
            for turns, other in enumerate(_orientations(self._puzzles[position])):
                if other == islands:
                    yield Match(position, turns > 0)
                    break


def repeats(puzzles: Sequence[Puzzle]) -> Iterator[tuple[int, Match]]:
    """Each position whose puzzle repeats an earlier one, rules and all, with the earliest."""
    index = RepeatIndex(puzzles)
    for position, puzzle in enumerate(puzzles):
        first = next(m for m in index.matches(puzzle) if puzzles[m.position].rules == puzzle.rules)
        if first.position < position:
            yield position, first


def _orientations(puzzle: Puzzle) -> Iterator[Islands]:
    """The puzzle's own comes first."""
    transposed = [(column, row, clue) for row, column, clue in puzzle.islands]
    for islands, down, right in product((puzzle.islands, transposed), (1, -1), (1, -1)):
        yield _without_margins(tuple(sorted((down * r, right * c, n) for r, c, n in islands)))


def _without_margins(islands: Islands) -> Islands:
    top, left = islands[0][0], min(map(_COLUMN, islands))
    if top == left == 0:
        return islands
    return tuple([(row - top, column - left, clue) for row, column, clue in islands])
