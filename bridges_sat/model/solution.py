"""Bridges on a board: a player's answer, whole or partial, and a solution."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import itemgetter
from typing import ClassVar, NamedTuple, TypeVar

from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Island, Puzzle, Rules

Drawn = TypeVar("Drawn", bound="Answer")


class Bridge(NamedTuple):
    """`count` bridges between two cells. `a` is the upper or left one."""

    a: Cell
    b: Cell
    count: int  # type: ignore[assignment]  # hides tuple.count


@dataclass(frozen=True, init=False)
class Answer:
    """What a player has drawn: bridges, and crosses on lanes that are to stay empty.

    Both are sorted, with the upper or left cell first. Nothing says that they are right.
    """

    bridges: tuple[Bridge, ...]
    crosses: tuple[tuple[Cell, Cell], ...]
    _board: ClassVar[tuple[int, int, tuple[Island, ...], Rules] | None] = None

    def __init__(
        self,
        bridges: Iterable[tuple[Cell, Cell, int]] = (),
        crosses: Iterable[tuple[Cell, Cell]] = (),
    ) -> None:
        new = tuple.__new__
        drawn = [new(Bridge, (a, b, n) if a < b else (b, a, n)) for a, b, n in bridges if n]
        self.__dict__.update(
            bridges=tuple(sorted(drawn)),
            crosses=tuple(sorted({(a, b) if a < b else (b, a) for a, b in crosses})),
        )


class Solution(Answer):
    """An answer that has passed the rule checker. `checker.checked_solution` makes one."""


def on_board(puzzle: Puzzle, answer: Drawn) -> Drawn:
    """Let a new answer draw itself. It keeps the islands alone, since a geometry is large."""
    vars(answer)["_board"] = puzzle.height, puzzle.width, puzzle.islands, puzzle.rules
    return answer


def board_of(answer: Answer) -> Puzzle | None:
    return Puzzle(*answer._board) if answer._board else None


def bridges_of(puzzle: Puzzle, counts: Iterable[int]) -> list[tuple[Cell, Cell, int]]:
    """Turn the number of bridges on each lane, as engines hold it, into cells."""
    cells, lanes = puzzle.geometry.cells, puzzle.geometry.lanes
    return [(cells[a], cells[b], n) for (a, b), n in zip(lanes, counts, strict=True) if n]


def unchecked_solution(puzzle: Puzzle, counts: Iterable[int]) -> Solution:
    """`Solution(bridges_of(...))` at half the cost: lanes come with their upper or left cell first,
    and in the order of their other cell, so that one stable sort puts them in order."""
    drawn = bridges_of(puzzle, counts)
    drawn.sort(key=itemgetter(0))
    solution = Solution.__new__(Solution)
    solution.__dict__.update(bridges=tuple(map(tuple.__new__, repeat(Bridge), drawn)), crosses=())
    return on_board(puzzle, solution)


def counts_of(puzzle: Puzzle, answer: Answer) -> list[int]:
    """The number of bridges on each lane. Every bridge of the answer must lie on a lane."""
    counts = [0] * len(puzzle.geometry.lanes)
    for a, b, count in answer.bridges:
        counts[puzzle.geometry.lane_between[a, b]] += count
    return counts


def differences(answers: Sequence[Answer]) -> list[tuple[Cell, Cell]]:
    """The lanes on which the answers don't all agree."""
    drawn = [set(answer.bridges) for answer in answers]
    return sorted({(a, b) for a, b, _ in set.union(*drawn) - set.intersection(*drawn)})
