"""A proposal: a solution, and the clues that are read off it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bridges_sat.model.puzzle import Puzzle


class Proposal(NamedTuple):
    counts: list[int]
    clues: list[int | None]

    @classmethod
    def of(cls, puzzle: Puzzle, counts: list[int], unknown: Collection[int]) -> Proposal:
        """The islands in `unknown` are `?`, and the others have their totals as clues."""
        totals = (sum([counts[lane] for lane in own]) for own in puzzle.geometry.lanes_at)
        return cls(counts.copy(), [None if i in unknown else n for i, n in enumerate(totals)])

    def changed(self, puzzle: Puzzle, islands: Iterable[int]) -> list[int]:
        """Those of these islands whose clue is not the author's."""
        return [island for island in islands if self.clues[island] != puzzle.clues[island]]
