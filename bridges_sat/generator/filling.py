"""Tries every way to fill the `?` of a template that leaves little choice.

Among many fixed clues, edits to a planted solution rarely succeed. But then the fillings are few,
and a depth-first search can try them all.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.model.solution import counts_of
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.decided import decided

FEW_UNKNOWNS = 10
_ISLANDS_TO_VERIFY = 25_000
"""It stops after verifying puzzles with this many islands in all."""


class Fillings:
    """The unique puzzles that a puzzle with `?` can be filled to, in random order."""

    def __init__(self, puzzle: Puzzle, rng: Random, deadline: Deadline) -> None:
        self._stack, self._rng, self._deadline = [puzzle], rng, deadline
        self._trials_left = max(50, _ISLANDS_TO_VERIFY // (len(puzzle.islands) + 10))
        self.solvable = False

    @property
    def all_tried(self) -> bool:
        return not self._stack

    def __iter__(self) -> Iterator[Puzzle]:
        while self._stack and self._trials_left:
            self._trials_left -= 1
            puzzle = self._stack.pop()
            result = decided(puzzle, self._deadline)
            if result.status is Status.IMPOSSIBLE:
                continue
            self.solvable = True
            lanes_at, clues = puzzle.geometry.lanes_at, puzzle.clues
            if result.status is Status.UNIQUE:
                counts = counts_of(puzzle, result.solutions[0])
                yield puzzle.with_clues(sum(counts[lane] for lane in lanes) for lanes in lanes_at)
            elif None in clues:
                island = self._rng.choice([n for n, clue in enumerate(clues) if clue is None])
                values = list(range(1, 1 + puzzle.rules.max_bridges * len(lanes_at[island])))
                self._rng.shuffle(values)
                for value in values:
                    self._stack.append(
                        puzzle.with_clues([*clues[:island], value, *clues[island + 1 :]])
                    )
