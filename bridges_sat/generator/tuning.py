"""Local search on the planted solution, until the puzzle has its grade and its target steps.

A pass that makes no edit has solved the puzzle, which is then scored. The next pass starts from the
best puzzle so far and works on its largest error, and the passes after it repair what that broke.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from bridges_sat.deduce.moves import CONTRADICTION, Move
from bridges_sat.deduce.reasoning import all_steps, difficulty
from bridges_sat.deduce.steps import Level
from bridges_sat.generator.passes import Pass
from bridges_sat.generator.planted import Planted
from bridges_sat.generator.request import Request
from bridges_sat.generator.targets import StepTargets
from bridges_sat.model.solution import unchecked_solution
from bridges_sat.support.deadline import Deadline

_MOST_PASSES = 60
_ENOUGH_PASSES = {Level.EASY: 0, Level.MEDIUM: 9, Level.HARD: 15, Level.EXPERT: 26}
"""After this many, a puzzle that meets the request will do, however far it is from its style."""
_GRACE = 3
"""The passes beyond those that an improvement under way may take to finish."""
_RESTORING_EDITS = 0.08
"""Per island, the most edits towards the style before each improvement."""
_WORTH_RESTORING = 0.7
"""The least by which such an edit must lower the style error."""
_NEAR_ENOUGH = 0.5
"""The error, per level of steps, below which tuning stops."""
_IDLE_PASSES = 4
"""Give up after this many passes in a row with no change, as where fixed clues leave no room."""


class _Best(NamedTuple):
    meets: bool
    """Whether it has the grade, the technique and the score that were asked for."""
    error: float
    trail: int
    """The length of `Planted.trail` that gives this puzzle."""
    moves: Sequence[Move]


class Tuning:
    def __init__(self, planted: Planted, request: Request, rng: Random, deadline: Deadline) -> None:
        self._planted, self._request, self._rng, self._deadline = planted, request, rng, deadline
        self._targets = StepTargets(request, planted.style, len(planted.clues))
        self._best = _Best(False, math.inf, 0, [])
        self.passes = 0
        self.levels: set[Level] = set()
        self.scores: list[int] = []

    def run(self, on_pass: Callable[[], None]) -> bool:
        """Whether the planted solution now meets the request."""
        planted, targets, level = self._planted, self._targets, self._request.level
        plan, idle = targets.plan_to_finish([], Counter()), 0
        while self.passes < _MOST_PASSES and idle < _IDLE_PASSES:
            self.passes += 1
            on_pass()
            before = planted.clues[:]
            solve = Pass(planted, level, plan, self._rng, self._deadline)
            finished = solve.run()
            if finished and not solve.edits and solve.moves != self._best.moves:
                self._keep_if_best(solve.moves)
                if self._is_done():
                    break
                plan = targets.plan_to_improve(self._best.moves, self._rng)
                plan.edited.update(self._restore_style())
                if not self._best.meets and self._rng.random() < 0.3:
                    self._perturb(range(len(planted.counts)))
            else:
                plan = targets.plan_to_finish(solve.moves, plan.edited)
                if not (finished and solve.edits):
                    self._perturb(solve.position.some_open(8) or range(len(planted.counts)))
                if self._is_done(_GRACE):
                    break
            idle = idle + 1 if planted.clues == before else 0
        if self._best.meets:
            planted.undo(self._best.trail)
        return self._best.meets

    def _is_done(self, grace: int = 0) -> bool:
        best, level = self._best, self._request.level
        near = best.error < _NEAR_ENOUGH * (1 + level.rank)
        return best.meets and (near or self.passes >= _ENOUGH_PASSES[level] + grace)

    def _keep_if_best(self, moves: Sequence[Move]) -> None:
        """Keep a finished puzzle if it is the best so far, and go back to the best if not."""
        planted, request = self._planted, self._request
        grade = max({move.level for move in moves}, key=lambda level: level.rank)
        self.levels.add(grade)
        meets = grade is request.level and self._has_the_technique(moves)
        error = self._targets.error(moves) + planted.style_error()
        if meets and request.score:
            puzzle = planted.puzzle()
            _, score = difficulty(
                puzzle, unchecked_solution(puzzle, planted.counts), self._deadline
            )
            self.scores.append(score)
            if request.misses_score(score):
                meets = False
                self._targets.aim_at_score(moves, score)
        # Until the request is met, accept every puzzle: the closest one is often a dead end.
        if not self._best.meets or (meets and error <= self._best.error):
            self._best = _Best(meets, error, len(planted.trail), moves)
        planted.undo(self._best.trail)

    def _has_the_technique(self, moves: Sequence[Move]) -> bool:
        needs = self._request.needs
        if not needs:
            return True
        used = any(move.technique == needs for move in moves)
        if not used or self._request.level is not Level.EXPERT or needs == CONTRADICTION:
            return used
        puzzle = self._planted.puzzle()  # `explain` picks other contradictions than a pass does
        solution = unchecked_solution(puzzle, self._planted.counts)
        return any(step.rule == needs for step in all_steps(puzzle, solution, self._deadline))

    def _restore_style(self) -> list[int]:
        """Unsticking a solve tends to add doubles and to lose loops. Undo some of that, which also
        makes the puzzle harder. Returns the lanes that were edited."""
        planted = self._planted
        edits = [
            (lane, -1 if count else 1)
            for lane, count in enumerate(planted.counts)
            if count > 1 or planted.is_free(lane)
        ]
        self._rng.shuffle(edits)
        lanes: list[int] = []
        for lane, change in edits:
            if len(lanes) >= _RESTORING_EDITS * len(planted.clues):
                break
            start, error = len(planted.trail), planted.style_error()
            better = planted.edit(lane, change) and planted.style_error() < error - _WORTH_RESTORING
            if better and not planted.would_flip({lane: planted.counts[lane]}):
                lanes.append(lane)
            else:
                planted.undo(start)
        return lanes

    def _perturb(self, lanes: Sequence[int]) -> None:
        """A few random edits, for when a pass made none. They are accepted as in annealing."""
        planted, rng = self._planted, self._rng
        edits = 2 + len(lanes) // 25
        for _ in range(6 * edits):
            start, style_error = len(planted.trail), planted.style_error()
            if edits and planted.random_edit(rng.choice(lanes)):
                if planted.style_error() > style_error + rng.expovariate(8 / self.passes):
                    planted.undo(start)
                else:
                    edits -= 1
