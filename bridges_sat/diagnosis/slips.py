"""Slips in typing that would explain why a puzzle fails: an island one cell off, or a missed one.

Each possible slip is undone in turn, and kept if `verify` then calls the puzzle unique. Most need
no trial: if propagation refutes a few clues, it still does after any edit away from their lanes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bridges_sat.diagnosis.conflict import refuted_islands
from bridges_sat.diagnosis.results import Slip
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.sat.bounds import Ranges, tighten
from bridges_sat.sat.counting import quick_argument
from bridges_sat.sat.quota import STEPS_PER_LANE, GaveUp, Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.bounded import two_solutions
from bridges_sat.whatif.decided import decided

DIRECTIONS = ((-1, 0), (0, -1), (0, 1), (1, 0))
AMBIGUOUS = 3_000
"""If many trials give several solutions and none gives one, the board is ambiguous whatever the
slip. The search stops once such trials hold this many islands: 30 at 100 islands, 20 at least."""
NEAREST_TO = 40
"""Trials are ordered by their distance to a sample of this many suspects."""


class SlipSearch:
    """`found` is right at every moment, so `run` may be stopped."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, quota: Quota) -> None:
        self.puzzle, self.deadline, self.quota = puzzle, deadline, quota
        self.land = puzzle.geometry.island_at
        self.found: list[Slip] = []
        self._skipped, self._ambiguous = False, 0
        self._total = None if None in puzzle.clues else sum(clue or 0 for clue in puzzle.clues)

    def run(self, suspects: Sequence[Cell], *, additions: bool = True) -> bool:
        """Slips near the suspects are tried first. Returns whether every slip was decided."""
        with suppress(GaveUp):
            for cell, source in self._trials(suspects):
                self.quota.check()
                if self._ambiguous > AMBIGUOUS and not self.found:
                    return False
                if source:
                    slip = Slip("move", cell, self.puzzle.clues[self.land[source]], source)
                    self._try(slip, self._edited(slip))
                elif additions:
                    self._try_missed(cell)
            return not self._skipped
        return False

    def ranked(self) -> tuple[Slip, ...]:
        """The likeliest first. Most authors keep islands from touching, so on a board where at most
        a slipped one does, those edits lead that leave the fewest touching. Then come moves, and
        high clues, since a 1 fits almost anywhere."""

        def touches(cell: Cell | None, ignored: Cell | None = None) -> int:
            return sum(at in self.land and at != ignored for at in _adjacent(cell)) if cell else 0

        apart = sum(map(touches, self.land)) <= 2 * len(DIRECTIONS)

        def rank(slip: Slip) -> tuple[int, bool, int, Cell]:
            more = touches(slip.cell, slip.source) - touches(slip.source)
            return more if apart else 0, slip.kind == "add", -(slip.clue or 0), slip.cell

        return tuple(sorted(self.found, key=rank))

    def _trials(self, suspects: Sequence[Cell]) -> Iterator[tuple[Cell, Cell | None]]:
        """Each cell of water that may be meant, with the island to move there or None."""
        geometry = self.puzzle.geometry
        refuted = refuted_islands(self.puzzle, self.deadline)
        islands = refuted or range(len(geometry.cells))
        suspects = [geometry.cells[island] for island in refuted] or suspects or self._miscounted()
        some = suspects[:: 1 + len(suspects) // NEAREST_TO]
        in_sight = {cell for i in islands for cell in self._in_sight(geometry.cells[i])}
        movers = {
            end for i in islands for lane in geometry.lanes_at[i] for end in geometry.ends(lane)
        }
        movers.update(geometry.cells[island] for island in islands)
        cells = in_sight.union(*map(_adjacent, movers))

        def distance(cell: Cell) -> tuple[int, Cell]:
            return min((abs(cell[0] - r) + abs(cell[1] - c) for r, c in some), default=0), cell

        self.deadline.check()
        for cell in sorted(filter(self._is_water, cells), key=distance):
            if cell in in_sight:
                yield cell, None
            if self._is_even(0):
                for source in _adjacent(cell):
                    if source in self.land and (source in movers or cell in in_sight):
                        yield cell, source

    def _miscounted(self) -> list[Cell]:
        """The islands of a counting argument, if one refutes the puzzle."""
        bounds = tighten(self.puzzle, self.deadline)
        argument = bounds and quick_argument(self.puzzle, bounds)
        return [self.puzzle.geometry.cells[i] for i in argument.islands] if argument else []

    def _try_missed(self, cell: Cell) -> None:
        """Propagation with a `?` in the cell narrows the clues that are worth a trial."""
        puzzle = self._edited(Slip("add", cell, None, None))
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
            self._skipped = True
            return
        if len(solutions) > 1:
            self._ambiguous += min(len(self.land), 150)
        elif solutions and decided(puzzle, self.deadline).status is Status.UNIQUE:
            self.quota.spend(3 * STEPS_PER_LANE * len(solutions[0]))
            self.found.append(slip)

    def _edited(self, slip: Slip) -> Puzzle:
        self.quota.spend(2 * len(self.land))
        return slip.applied_to(self.puzzle)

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


def _adjacent(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in DIRECTIONS]
