"""Slips in typing a puzzle that would explain why it has no solution: an island that is one cell
off, or one that was missed.

Each is put right in turn, and kept if `verify` then calls the puzzle unique. Most need no trial. If
the bounds refute a few clues, they still do after any edit that leaves the lanes round them alone.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bridges_sat.diagnosis.conflict import refuted_islands
from bridges_sat.diagnosis.results import Slip
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Island, Puzzle
from bridges_sat.model.result import Status
from bridges_sat.sat.bounds import Ranges, tighten
from bridges_sat.sat.counting import quick_argument
from bridges_sat.sat.quota import STEPS_PER_LANE, GaveUp, Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.bounded import two_solutions
from bridges_sat.whatif.decided import decided

DIRECTIONS = ((-1, 0), (0, -1), (0, 1), (1, 0))
AMBIGUOUS = 3_000
"""Trials with several solutions and none with one show a board that is ambiguous whatever the slip.
It stops after so many islands in such trials: 30 trials at 100 islands, and never under 20."""
NEAREST_TO = 40
"""Trials are ordered by their distance to at most so many islands."""


class Slips:
    """What `found` holds is true at every moment, so `run` may be stopped."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, quota: Quota) -> None:
        self.puzzle, self.deadline, self.quota = puzzle, deadline, quota
        self.land = puzzle.geometry.island_at
        self.found: list[Slip] = []
        self._passed_over, self._ambiguous = False, 0
        self._total = None if None in puzzle.clues else sum(clue or 0 for clue in puzzle.clues)

    def run(self, suspects: Sequence[Cell]) -> bool:
        """Slips near the suspects are tried first. Returns whether every slip was decided."""
        with suppress(GaveUp):
            for cell, source in self._trials(suspects):
                self.quota.check()
                if self._ambiguous > AMBIGUOUS and not self.found:
                    return False
                if source is None:
                    self._try_missed(cell)
                else:
                    slip = Slip("move", cell, self.puzzle.clues[self.land[source]], source)
                    self._try(slip, self._put_right(slip))
            return not self._passed_over
        return False

    def ranked(self) -> tuple[Slip, ...]:
        """The likeliest first. Setters mostly keep islands apart, and a 1 fits almost anywhere."""

        def touching(slip: Slip) -> bool:
            return any(cell in self.land and cell != slip.source for cell in _round(slip.cell))

        apart = not any(near in self.land for cell in self.land for near in _round(cell))

        def rank(slip: Slip) -> tuple[bool, bool, int, Cell]:
            return apart and touching(slip), slip.kind == "add", -(slip.clue or 0), slip.cell

        return tuple(sorted(self.found, key=rank))

    def _trials(self, suspects: Sequence[Cell]) -> Iterator[tuple[Cell, Cell | None]]:
        """Each cell of water that may be meant, with the island to move there or None."""
        geometry = self.puzzle.geometry
        refuted = refuted_islands(self.puzzle, self.deadline)
        islands = refuted or range(len(geometry.cells))
        suspects = [geometry.cells[island] for island in refuted] or suspects or self._counted()
        some = suspects[:: 1 + len(suspects) // NEAREST_TO]
        in_sight = {cell for i in islands for cell in self._in_sight(geometry.cells[i])}
        movers = {
            end for i in islands for lane in geometry.lanes_at[i] for end in geometry.ends(lane)
        }
        movers.update(geometry.cells[island] for island in islands)
        cells = in_sight.union(*map(_round, movers))

        def distance(cell: Cell) -> tuple[int, Cell]:
            return min((abs(cell[0] - r) + abs(cell[1] - c) for r, c in some), default=0), cell

        self.deadline.check()
        for cell in sorted(filter(self._is_water, cells), key=distance):
            if cell in in_sight:
                yield cell, None
            if self._is_even(0):
                for source in _round(cell):
                    if source in self.land and (source in movers or cell in in_sight):
                        yield cell, source

    def _counted(self) -> list[Cell]:
        """The islands whose sums don't fit, if that is why there is no solution."""
        bounds = tighten(self.puzzle, self.deadline)
        argument = bounds and quick_argument(self.puzzle, bounds)
        return [self.puzzle.geometry.cells[i] for i in argument.islands] if argument else []

    def _try_missed(self, cell: Cell) -> None:
        """The bounds with a `?` there say which clues it could have."""
        puzzle = self._put_right(Slip("add", cell, None, None))
        self.quota.spend(STEPS_PER_LANE * len(puzzle.geometry.lanes))
        ranges = Ranges(puzzle, self.deadline)
        if ranges.add_own_clues():
            new, clues = puzzle.geometry.island_at[cell], list(puzzle.clues)
            for clue in filter(self._is_even, ranges.span(new)):
                with ranges.trial():
                    possible = ranges.add_clues([(new, clue)])
                if possible:
                    clues[new] = clue
                    self._try(Slip("add", cell, clue, None), puzzle.with_clues(clues))

    def _try(self, slip: Slip, puzzle: Puzzle) -> None:
        try:
            solutions = two_solutions(puzzle, self.deadline, self.quota.part(self.quota.left / 4))
        except GaveUp:
            self._passed_over = True
            return
        if len(solutions) > 1:
            self._ambiguous += min(len(self.land), 150)
        elif solutions and decided(puzzle, self.deadline).status is Status.UNIQUE:
            self.quota.spend(3 * STEPS_PER_LANE * len(solutions[0]))
            self.found.append(slip)

    def _put_right(self, slip: Slip) -> Puzzle:
        self.quota.spend(2 * len(self.land))
        others = [island for island in self.puzzle.islands if island[:2] != slip.source]
        return replace(self.puzzle, islands=(*others, Island(*slip.cell, slip.clue)))

    def _in_sight(self, cell: Cell) -> Iterator[Cell]:
        for down, right in DIRECTIONS:
            at = cell[0] + down, cell[1] + right
            while self._is_water(at):
                yield at
                at = at[0] + down, at[1] + right

    def _is_water(self, cell: Cell) -> bool:
        on_board = 0 <= cell[0] < self.puzzle.height and 0 <= cell[1] < self.puzzle.width
        return on_board and cell not in self.land

    def _is_even(self, extra: int) -> bool:
        """Whether the clues, with this much more, can add up to an even number."""
        return self._total is None or (self._total + extra) % 2 == 0


def _round(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in DIRECTIONS]
