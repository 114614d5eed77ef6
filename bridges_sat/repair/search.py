"""The order in which `fix` tries things: one clue, several clues, then other islands."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import product

from bridges_sat.diagnosis.changes import Changes
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort, Result, Status
from bridges_sat.model.solution import counts_of
from bridges_sat.repair.clues import ClueSearch
from bridges_sat.repair.islands import placements, with_island, without
from bridges_sat.repair.start import some_solution
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.bounded import two_solutions
from bridges_sat.whatif.decided import decided

RIVAL_PLACEMENTS = 30
"""How many more placements are tried for fewer edits, once one has worked."""
SMALL_BOARD = 256
"""Up to this many cells, two edits are proved least by trying every single one."""


class FixSearch:
    """What it holds is true at every moment, so `run` may be stopped."""

    def __init__(
        self, puzzle: Puzzle, keep: Collection[Cell], deadline: Deadline, effort: Effort
    ) -> None:
        self.puzzle, self.keep, self.deadline, self.effort = puzzle, keep, deadline, effort
        self.best: tuple[Puzzle, Result] | None = None
        """The nearest unique puzzle so far, and what `verify` said of it."""
        self.edits = 0
        self.floor = 1
        """No fewer edits can do."""
        self.floor_of_changes = 1
        """No fewer changes of clues alone can do."""

    def run(self, verdict: Result, quota: Quota) -> None:
        """It goes past the quota only for as long as it has no fix at all."""
        puzzle = self.puzzle
        if verdict.status is Status.IMPOSSIBLE:
            self._change_one_clue(quota.part(quota.left / 3))
        if self.best is None:
            known = [counts_of(puzzle, solution) for solution in verdict.solutions]
            self._change_clues(puzzle, known[0] if known else None, quota)
        if self.best is None:
            self.floor_of_changes = len(puzzle.islands) + 1
            self._change_islands(quota)
        small = puzzle.height * puzzle.width <= SMALL_BOARD
        if small and self.edits == 2 and self.floor_of_changes >= 2:
            others = self._one_island_off()
            with suppress(GaveUp):
                if all(len(two_solutions(other, self.deadline, quota)) != 1 for other in others):
                    self.floor = 2

    def _offer(self, puzzle: Puzzle) -> None:
        """The last word on uniqueness is always that of `verify`."""
        edits = len({island[:2] for island in set(puzzle.islands) ^ set(self.puzzle.islands)})
        if self.best is None or edits < self.edits:
            result = decided(puzzle, self.deadline)
            if result.status is not Status.UNIQUE:
                raise RuntimeError(f"a fault in bridges-sat: its fix is {result.status}.")
            self.best, self.edits = (puzzle, result), edits

    def _change_one_clue(self, quota: Quota) -> None:
        cells, clues = self.puzzle.geometry.cells, list(self.puzzle.clues)
        left = self.deadline.remaining
        changes, floor = Changes(self.puzzle, Deadline(left and left / 2), quota), 1
        with suppress(OutOfTime, GaveUp):
            changes.run([island for island, cell in enumerate(cells) if cell not in self.keep])
            floor = 2
        unique = [change for change, is_unique in changes.found.items() if is_unique]
        if unique:
            island, clue = min(sorted(unique), key=changes.size)
            clues[island] = clue
            self._offer(self.puzzle.with_clues(clues))
        else:
            self.floor_of_changes = floor

    def _change_clues(self, placement: Puzzle, counts: list[int] | None, quota: Quota) -> None:
        island_at = placement.geometry.island_at
        keep = {island_at[cell] for cell in self.keep}
        added = {island_at[new[:2]] for new in set(placement.islands) - set(self.puzzle.islands)}
        counts = counts or some_solution(placement, keep, self.deadline, quota.part(quota.left / 4))
        if counts is None:
            return
        floor = self.floor_of_changes if placement is self.puzzle else 0
        search = ClueSearch(placement, keep, added, floor, self.deadline, self.effort)
        for draft in search.run(counts, quota):
            self._offer(placement.with_clues(draft.clues))
        if placement is self.puzzle:
            self.floor_of_changes = search.floor

    def _change_islands(self, quota: Quota) -> None:
        rivals = RIVAL_PLACEMENTS
        for placement in placements(self.puzzle, self.keep, self.deadline, quota):
            self._change_clues(placement, None, quota.part(quota.left / 2))
            if self.best:
                if not rivals or self.edits == 1 or quota.left <= 0:
                    return
                rivals -= 1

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
