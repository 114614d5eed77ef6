"""The order in which `fix` tries things: one clue, several clues, then other islands."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice, product

from bridges_sat.authoring.diagnose.changes import Changes
from bridges_sat.authoring.fix.clues import ClueSearch
from bridges_sat.authoring.fix.islands import placements, with_island, without
from bridges_sat.geometry import Cell
from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Result, Status
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.decided import decided

RIVAL_PLACEMENTS = 30
"""How many more placements are tried for fewer edits, once one has worked."""
SMALL_BOARD = 256
"""Up to this many cells, two edits are proved least by trying every single one."""


class FixSearch:
    """What it holds is true at every moment, so `run` may be stopped."""

    def __init__(self, puzzle: Puzzle, keep: Collection[Cell], deadline: Deadline) -> None:
        self.puzzle, self.keep, self.deadline = puzzle, keep, deadline
        self.best: tuple[Puzzle, Result] | None = None
        """The nearest unique puzzle so far, and what `verify` said of it."""
        self.edits = 0
        self.floor = 1
        """No fewer edits can do."""
        self.floor_of_changes = 1
        """No fewer changes of clues alone can do."""

    def run(self, status: Status) -> None:
        if status is Status.IMPOSSIBLE:
            self._change_one_clue()
        if self.best is None:
            self._change_clues(self.puzzle)
        if self.best is None:
            self.floor_of_changes = len(self.puzzle.islands) + 1
            self._change_islands()
        small = self.puzzle.height * self.puzzle.width <= SMALL_BOARD
        if small and self.edits == 2 and self.floor_of_changes >= 2:
            verdicts = (decided(other, self.deadline).status for other in self._one_island_off())
            if Status.UNIQUE not in verdicts:
                self.floor = 2

    def _offer(self, puzzle: Puzzle) -> None:
        """The last word on uniqueness is always that of `verify`."""
        edits = len({island[:2] for island in set(puzzle.islands) ^ set(self.puzzle.islands)})
        if self.best is None or edits < self.edits:
            result = decided(puzzle, self.deadline)
            if result.status is not Status.UNIQUE:
                raise RuntimeError(f"a fault in bridges-sat: its fix is {result.status}.")
            self.best, self.edits = (puzzle, result), edits

    def _change_one_clue(self) -> None:
        cells, clues = self.puzzle.geometry.cells, list(self.puzzle.clues)
        left = self.deadline.remaining
        changes, floor = Changes(self.puzzle, Deadline(left and left / 2)), 1
        with suppress(OutOfTime):
            changes.run([island for island, cell in enumerate(cells) if cell not in self.keep])
            floor = 2
        unique = [change for change, is_unique in changes.found.items() if is_unique]
        if unique:
            island, clue = min(sorted(unique), key=changes.size)
            clues[island] = clue
            self._offer(self.puzzle.with_clues(clues))
        else:
            self.floor_of_changes = floor

    def _change_clues(self, placement: Puzzle) -> None:
        island_at = placement.geometry.island_at
        keep = {island_at[cell] for cell in self.keep}
        added = {island_at[new[:2]] for new in set(placement.islands) - set(self.puzzle.islands)}
        if not added and decided(placement, self.deadline).status is Status.UNIQUE:
            self._offer(placement)
            return
        floor = self.floor_of_changes if placement is self.puzzle else 1
        search = ClueSearch(placement, keep, added, self.deadline, floor)
        for clues in search.run():
            self._offer(placement.with_clues(clues))
        if placement is self.puzzle:
            self.floor_of_changes = search.floor

    def _change_islands(self) -> None:
        candidates = placements(self.puzzle, self.keep, self.deadline)
        for placement in candidates:
            self._change_clues(placement)
            if self.best:
                break
        for placement in islice(candidates, RIVAL_PLACEMENTS):
            if self.edits == 1:
                break
            self._change_clues(placement)

    def _one_island_off(self) -> Iterator[Puzzle]:
        """Every puzzle with one island more or less, but for those with an odd total."""
        puzzle = self.puzzle
        total = sum(clue or 0 for clue in puzzle.clues)
        for cell in product(range(puzzle.height), range(puzzle.width)):
            if cell not in puzzle.geometry.island_at:
                for clue in range(1, 4 * puzzle.rules.max_bridges + 1):
                    if None in puzzle.clues or (total + clue) % 2 == 0:
                        yield with_island(puzzle, cell, clue)
            elif cell not in self.keep and len(puzzle.islands) > 1:
                yield without(puzzle, cell)
