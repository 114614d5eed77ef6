"""The fixes found so far, ranked by how likely each is to be what the author meant.

A fix whose solution is the drawn answer comes first. The others go by their edits from the puzzle
that was meant, which is the author's with the misprints corrected that the drawing shows. Ties go
to the fix that corrects those, then to fewer drawn bridges lost, and then to smaller changes.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from bridges_sat.diagnosis.misprints import corrected
from bridges_sat.diagnosis.results import Misprint
from bridges_sat.model.checker import broken_rules
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Result, Status
from bridges_sat.model.solution import Answer
from bridges_sat.repair.edits import Edit, edits_between
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.decided import decided


class Mended(NamedTuple):
    puzzle: Puzzle
    edits: tuple[Edit, ...]
    verdict: Result
    keeps_answer: bool
    rank: tuple[int, ...]


class RankedFixes:
    def __init__(
        self, puzzle: Puzzle, answer: Answer, misprints: Sequence[Misprint], deadline: Deadline
    ) -> None:
        self._puzzle, self._answer, self._deadline = puzzle, answer, deadline
        self._meant, self._misprinted = corrected(puzzle, misprints), dict(misprints)
        self._unfinished = bool(answer.bridges and broken_rules(self._meant, answer))
        self._found: dict[tuple[Edit, ...], Mended] = {}
        self.solutions: Sequence[Answer] = ()
        """Solutions of the author's puzzle, which stand in for the answer where none is drawn."""

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, puzzle: Puzzle, verdict: Result | None = None) -> None:
        """Add a puzzle that a search has found unique. `verify` has the last word on that."""
        edits = edits_between(self._puzzle, puzzle)
        if edits in self._found:
            return
        verdict = verdict or decided(puzzle, self._deadline)
        if verdict.status is not Status.UNIQUE:
            raise RuntimeError(f"a fault in bridges-sat: its fix is {verdict.status}.")
        drawn, bridges = self._answer.bridges, verdict.solutions[0].bridges
        counts = {(a, b): count for a, b, count in bridges}
        lost = min(
            sum(max(0, count - counts.get((a, b), 0)) for a, b, count in wanted.bridges)
            for wanted in ([self._answer] if drawn or not self.solutions else self.solutions)
        )
        from_meant = edits_between(self._meant, puzzle) if self._misprinted else edits
        rank = (
            bridges != drawn,
            len(from_meant),
            sum(edit.cell in self._misprinted for edit in from_meant),
            lost,
            sum(abs(new - old) for _, _, old, new in from_meant if old and new),
        )
        keeps_answer = bridges == drawn or (self._unfinished and not lost)
        self._found[edits] = Mended(puzzle, edits, verdict, keeps_answer, rank)

    def ranked(self) -> list[Mended]:
        """The best, and those with no more edits."""
        fixes = sorted(self._found.values(), key=lambda fix: fix.rank)
        return [each for each in fixes if len(each.edits) <= len(fixes[0].edits)]
