"""A starting point for `fix`: a solution that meets the kept clues, and most of the others."""

from __future__ import annotations

import math
import random
from contextlib import suppress

from bridges_sat.diagnosis.conflict import ConflictSearch
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.questions import ClueQuestions


def some_solution(
    puzzle: Puzzle, keep: set[int], deadline: Deadline, quota: Quota
) -> list[int] | None:
    """None proves that no clues give one. While the quota lasts it drops one clue of each minimal
    conflict. After that, or where a call runs over its quota, it drops twice as many each time."""
    questions, lanes_at = ClueQuestions(puzzle, deadline), puzzle.geometry.lanes_at
    clues = {island: clue for island, clue in enumerate(puzzle.clues) if clue}
    rng, drop = random.Random(0), 1
    while True:
        free = [island for island in clues if island not in keep]
        patience = 4 * questions.patience if free else math.inf
        try:
            counts = questions.find(clues, (), quota.overdraft(patience))
        except GaveUp:
            suspects, minimal = free, False
        else:
            if counts is not None:
                return counts
            core = keep.union(questions.core)
            conflict = ConflictSearch(
                puzzle.with_clues(clues.get(i) if i in core else None for i in range(len(lanes_at)))
            )
            minimal = False
            with suppress(GaveUp):
                conflict.run(deadline, quota.part(quota.left / 2))
                minimal = True
            suspects = [island for island in conflict.islands if island not in keep]
            if not suspects:
                return None
        if minimal:
            del clues[max(suspects, key=lambda island: len(lanes_at[island]))]
        else:
            for island in rng.sample(suspects, min(drop, len(suspects))):
                del clues[island]
            drop *= 2
