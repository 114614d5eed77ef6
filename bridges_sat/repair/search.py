"""The order in which `fix` tries things: the drawn answer, one clue, several, other islands."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice, product

from bridges_sat.diagnosis.changes import ChangeSearch
from bridges_sat.diagnosis.misprints import corrected, find_misprints
from bridges_sat.model.checker import broken_rules
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort, Result, Status
from bridges_sat.model.solution import Answer, counts_of
from bridges_sat.repair.clues import ClueSearch
from bridges_sat.repair.islands import placements, with_island, without
from bridges_sat.repair.ranking import RankedFixes
from bridges_sat.repair.start import some_solution
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.support.deadline import Deadline, OutOfTime
from bridges_sat.whatif.bounded import two_solutions
from bridges_sat.whatif.decided import decided

MORE_PLACEMENTS = 30
"""How many more placements are tried for fewer edits, once one has worked."""
SMALL_BOARD = 256
"""Up to this many cells, two edits are proved least by trying every single one."""
ALTERNATIVES_SHARE = 0.15
"""The further work on fixes that are as small as the best, as a share of the quota."""
MOST_ALTERNATIVES = 50


class FixSearch:
    """`fixes` and the bounds are right at every moment, so `run` may be stopped."""

    def __init__(
        self,
        puzzle: Puzzle,
        answer: Answer,
        keep: Collection[Cell],
        deadline: Deadline,
        effort: Effort,
    ) -> None:
        self.puzzle, self.answer, self.keep = puzzle, answer, keep
        self.deadline, self.effort = deadline, effort
        misprints = find_misprints(puzzle, answer)
        self.misprints = () if any(cell in keep for cell, _ in misprints) else misprints
        self.fixes = RankedFixes(puzzle, answer, self.misprints, deadline)
        self.lower_bound = 1
        """No fewer edits can do."""
        self.changes_lower_bound = 1
        """No fewer changes of clues alone can do."""
        self.all_found_up_to = 0
        """`fixes` has every fix that changes at most this many clues, and nothing else."""

    def run(self, verdict: Result, quota: Quota) -> None:
        """`verdict` is the author's puzzle's. The quota is exceeded only to find a first fix."""
        puzzle = self.puzzle
        if verdict.status is Status.UNIQUE:
            self.fixes.add(puzzle, verdict)
            return
        self.fixes.solutions = verdict.solutions
        if self.misprints:
            self._correct_misprints(verdict.status is Status.IMPOSSIBLE, quota)
        if verdict.status is Status.IMPOSSIBLE:
            self._change_one_clue(quota.part(quota.left / 3))
        if not self.fixes:
            drawn = [] if broken_rules(puzzle, self.answer) else [self.answer]
            known = [counts_of(puzzle, solution) for solution in (*drawn, *verdict.solutions)]
            self._change_clues(puzzle, known[0] if known else None, quota)
        if not self.fixes:
            self.changes_lower_bound = len(puzzle.islands) + 1
            self._change_islands(quota)
        small = puzzle.height * puzzle.width <= SMALL_BOARD
        two_edits = self.fixes and len(self.fixes.ranked()[0].edits) == 2
        if small and two_edits and self.changes_lower_bound >= 2:
            others = self._one_island_off()
            with suppress(GaveUp):
                if all(len(two_solutions(other, self.deadline, quota)) != 1 for other in others):
                    self.lower_bound = 2

    def _correct_misprints(self, impossible: bool, quota: Quota) -> None:
        """Read the clues off the drawn answer. If it is not their only solution, go on from it,
        unless a wrong bridge in the drawing is as likely as misprints."""
        meant = corrected(self.puzzle, self.misprints)
        verdict = decided(meant, self.deadline)
        if verdict.status is Status.UNIQUE:
            self.fixes.add(meant, verdict)
        elif impossible or len(self.misprints) == 1:
            self._change_clues(meant, counts_of(meant, self.answer), quota.part(quota.left * 0.8))

    def _change_one_clue(self, quota: Quota) -> None:
        cells, clues = self.puzzle.geometry.cells, self.puzzle.clues
        left = self.deadline.remaining
        changes, complete = ChangeSearch(self.puzzle, Deadline(left and left / 2), quota), False
        with suppress(OutOfTime, GaveUp):
            changes.run([island for island, cell in enumerate(cells) if cell not in self.keep])
            complete = True
        unique = sorted(change for change, is_unique in changes.found.items() if is_unique)
        for island, clue in sorted(unique, key=changes.size):
            self.fixes.add(self.puzzle.with_clues([*clues[:island], clue, *clues[island + 1 :]]))
        if complete:
            self.all_found_up_to = 1
            self.changes_lower_bound = 1 if unique else 2

    def _change_clues(self, start: Puzzle, counts: list[int] | None, quota: Quota) -> None:
        """`start` is the author's puzzle, or that with its misprints corrected, or a placement."""
        island_at, own = start.geometry.island_at, start is self.puzzle
        keep = {island_at[cell] for cell in self.keep}
        new = set(start.islands) - set(self.puzzle.islands)  # it may stand where another did
        added = {island_at[row, column] for row, column, clue in new if clue is None}
        further = Quota(ALTERNATIVES_SHARE * quota.left)
        counts = counts or some_solution(start, keep, self.deadline, quota.part(quota.left / 4))
        if counts is None:
            return
        lower_bound = self.changes_lower_bound if own else 0
        search = ClueSearch(start, keep, added, lower_bound, self.deadline, self.effort)
        proposal = None
        for proposal in search.run(counts, quota):
            self.fixes.add(start.with_clues(proposal.clues))
        if own:
            self.changes_lower_bound = search.lower_bound
        if proposal is None or start.geometry is not self.puzzle.geometry:
            return
        with suppress(GaveUp):
            for other in islice(search.alternatives(further), MOST_ALTERNATIVES):
                self.fixes.add(start.with_clues(other.clues))
        if own:
            self.all_found_up_to = max(self.all_found_up_to, search.all_found_up_to)

    def _change_islands(self, quota: Quota) -> None:
        more = MORE_PLACEMENTS
        for placement in placements(self.puzzle, self.keep, self.deadline, quota):
            self._change_clues(placement, None, quota.part(quota.left / 2))
            if self.fixes:
                if not more or quota.left <= 0:
                    return
                more -= 1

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
