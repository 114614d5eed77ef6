"""Plays rounds until the techniques solve the puzzle, with the steps that it should have.

Whenever a round needs no edit, the puzzle is weighed. The next round takes the best so far and
works on its worst fault, and those after it mend what that broke.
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
from bridges_sat.generator.aims import Aims
from bridges_sat.generator.planted import Planted
from bridges_sat.generator.request import Request
from bridges_sat.generator.setting import Round
from bridges_sat.model.solution import unchecked_solution
from bridges_sat.support.deadline import Deadline

_ROUNDS = 60
_ENOUGH_ROUNDS = {Level.EASY: 0, Level.MEDIUM: 15, Level.HARD: 23, Level.EXPERT: 36}
"""After this many, a puzzle that meets the request will do, however far it is from its style."""
_NEAR_ENOUGH = 0.5
"""The miss, for each level of steps, at which there is nothing left to work on."""
_IDLE_ROUNDS = 4
"""So many rounds in a row that change nothing end the work: fixed clues leave it no room."""


class _Best(NamedTuple):
    meets: bool
    """Whether it has the grade, the technique and the score that were asked for."""
    miss: float
    trail: int
    moves: Sequence[Move]


class Tuning:
    def __init__(self, planted: Planted, request: Request, rng: Random, deadline: Deadline) -> None:
        self._planted, self._request, self._rng, self._deadline = planted, request, rng, deadline
        self._aims = Aims(request, planted.style, len(planted.clues))
        self._best = _Best(False, math.inf, 0, [])
        self.rounds = 0
        self.levels: set[Level] = set()
        self.scores: list[int] = []

    def run(self, on_round: Callable[[], None]) -> bool:
        """Whether the planted answer now meets the request."""
        planted, aims, level = self._planted, self._aims, self._request.level
        plan, idle = aims.to_finish([], Counter()), 0
        while self.rounds < _ROUNDS and idle < _IDLE_ROUNDS and not self._is_done():
            self.rounds += 1
            on_round()
            before = planted.clues[:]
            played = Round(planted, level, plan, self._rng, self._deadline)
            finished = played.play()
            if finished and not played.edits and played.moves != self._best.moves:
                self._weigh(played.moves)
                plan = aims.to_improve(self._best.moves, self._rng)
                if not self._best.meets and self._rng.random() < 0.3:
                    self._shake(range(len(planted.counts)))
            else:
                plan = aims.to_finish(played.moves, plan.worn)
                if not (finished and played.edits):
                    self._shake(played.draft.some_open(8) or range(len(planted.counts)))
            idle = idle + 1 if planted.clues == before else 0
        if self._best.meets:
            planted.undo(self._best.trail)
        return self._best.meets

    def _is_done(self) -> bool:
        best, level = self._best, self._request.level
        near = best.miss < _NEAR_ENOUGH * (1 + level.rank)
        return best.meets and (near or self.rounds >= _ENOUGH_ROUNDS[level])

    def _weigh(self, moves: Sequence[Move]) -> None:
        """Keep a finished puzzle if it is the best so far, and go back to the best if not."""
        planted, request = self._planted, self._request
        grade = max({move.level for move in moves}, key=lambda level: level.rank)
        self.levels.add(grade)
        meets = grade is request.level and self._has_the_technique(moves)
        miss = self._aims.miss(moves) + planted.misfit() / 3
        if meets and request.score:
            puzzle = planted.puzzle()
            _, score = difficulty(
                puzzle, unchecked_solution(puzzle, planted.counts), self._deadline
            )
            self.scores.append(score)
            if request.misses_score(score):
                meets = False
                self._aims.aim_at_score(moves, score)
        # Until the request is met, it wanders: the nearest miss is often a dead end.
        if not self._best.meets or (meets and miss <= self._best.miss):
            self._best = _Best(meets, miss, len(planted.trail), moves)
        planted.undo(self._best.trail)

    def _has_the_technique(self, moves: Sequence[Move]) -> bool:
        needs = self._request.needs
        if not needs:
            return True
        used = any(move.technique == needs for move in moves)
        if not used or self._request.level is not Level.EXPERT or needs == CONTRADICTION:
            return used
        puzzle = self._planted.puzzle()  # `explain` picks other contradictions than a round does
        solution = unchecked_solution(puzzle, self._planted.counts)
        return any(step.rule == needs for step in all_steps(puzzle, solution, self._deadline))

    def _shake(self, lanes: Sequence[int]) -> None:
        """A few random edits, where a round found none to make. They lean to the style."""
        planted, rng = self._planted, self._rng
        edits = 2 + len(lanes) // 25
        for _ in range(6 * edits):
            start, misfit = len(planted.trail), planted.misfit()
            if edits and planted.nudge(rng.choice(lanes)):
                if planted.misfit() > misfit + rng.expovariate(8 / self.rounds):
                    planted.undo(start)
                else:
                    edits -= 1
