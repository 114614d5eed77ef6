"""Compares a solve with the target number of steps of each level, and plans the next pass."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from bridges_sat.deduce.moves import CONTRADICTION, Move
from bridges_sat.deduce.reasoning import EFFORT
from bridges_sat.deduce.steps import Level
from bridges_sat.generator.passes import Plan
from bridges_sat.generator.request import NEEDS, Request
from bridges_sat.generator.style import Style

_FIRST_HARD_STEP = 0.5
"""The share of the solve by which the first hard step should come. The easiest step is always taken
first, so the easy openings all over the board come before it."""
_BLOCKING_STARTS = {Level.MEDIUM: (0.0, 0.4), Level.HARD: (0.25, 0.7), Level.EXPERT: (0.45, 0.85)}
"""The part of the solve in which blocking starts, by the level of the steps that it is to force."""
_GAIN = {Level.MEDIUM: 0.35, Level.HARD: 0.6, Level.EXPERT: 0.5}
"""The share of a shortfall that one pass should make up. One hard step tends to bring more."""
_NEEDED = 6.0
"""The reward for a step by the technique that the request needs."""
_EASY_SCORE = 0.8
"""What the easy steps add to the score, per island."""
_UNAVOIDABLE = ("full", "crossing", "loop", "last_lane")


def _techniques(first: Level, last: Level) -> frozenset[str]:
    levels = range(first.rank, last.rank + 1)
    return frozenset(name for name in NEEDS if NEEDS[name].rank in levels).difference(_UNAVOIDABLE)


class StepTargets:
    def __init__(self, request: Request, style: Style, islands: int) -> None:
        self._level, self._needs, self._score = request.level, request.needs, request.score
        self._islands = islands
        self.wanted = {level: max(1.0, share * islands) for level, share in style.steps.items()}
        if request.score:
            steps = sum(EFFORT[level] * number for level, number in self.wanted.items())
            self._scale(self.wanted, _EASY_SCORE * islands + steps)

    def aim_at_score(self, moves: Sequence[Move], score: int) -> None:
        """Set the targets to this solve's steps, scaled so that its score would be in range."""
        steps = Counter(move.level for move in moves)
        self._scale({level: steps[level] for level in self.wanted}, score)

    def _scale(self, steps: Mapping[Level, float], score: float) -> None:
        least, most = self._score or (score, score)
        margin = min((most - least) / 2, 0.1 * score)
        goal = min(max(score, least + margin), most - margin)
        easy = _EASY_SCORE * self._islands
        factor = min(3.0, max(0.0, goal - easy) / max(1.0, score - easy))
        self.wanted = {level: max(1.0, factor * number) for level, number in steps.items()}

    def shortfall(self, moves: Sequence[Move]) -> dict[Level, float]:
        """Missing steps of each level, scaled so that 1 is about enough for a player to notice."""
        steps = Counter(move.level for move in moves)
        return {
            level: (wanted - steps[level]) / (0.5 * math.sqrt(wanted) + 0.1 * wanted)
            for level, wanted in self.wanted.items()
        }

    def lateness(self, moves: Sequence[Move]) -> float:
        """How much too late the first hard step comes, in tenths of the solve."""
        hard = _techniques(Level.HARD, Level.EXPERT)
        first = next((n for n, move in enumerate(moves) if move.technique in hard), 0)
        return max(0.0, first / len(moves) - _FIRST_HARD_STEP) / 0.1

    def error(self, moves: Sequence[Move]) -> float:
        return sum(each**2 for each in self.shortfall(moves).values()) + self.lateness(moves) ** 2

    def plan_to_finish(self, moves: Sequence[Move], edited: Counter[int]) -> Plan:
        """A pass that edits only where the solve gets stuck."""
        shortfall = self.shortfall(moves) if moves else {}
        reward = {name: max(-2, min(2, shortfall.get(level, 0.5))) for name, level in NEEDS.items()}
        reward |= dict.fromkeys(_techniques(Level.EASY, Level.EASY).union(_UNAVOIDABLE), 0.0)
        if self._needs and all(move.technique != self._needs for move in moves):
            reward[self._needs] = _NEEDED
        refuted = [move.site for move in moves if move.technique == CONTRADICTION]
        return Plan(reward, refuted, edited)

    def plan_to_improve(self, moves: Sequence[Move], rng: Random) -> Plan:
        """A pass that works on the level whose steps are furthest from their target."""
        plan = self.plan_to_finish(moves, Counter())
        shortfall, steps = self.shortfall(moves), Counter(move.level for move in moves)
        if not shortfall:
            return plan
        if self._needs and NEEDS[self._needs] in shortfall and plan.reward[self._needs] == _NEEDED:
            shortfall[NEEDS[self._needs]] = _NEEDED
            plan.required = self._needs
        level = max(shortfall, key=lambda level: abs(shortfall[level]) + 1.5 * rng.random())
        if not steps[self._level]:
            level = self._level
        change = math.ceil(abs(self.wanted[level] - steps[level]) * _GAIN[level])
        earliest, latest = _BLOCKING_STARTS[level]
        if (
            steps[self._level]
            and self.lateness(moves) + rng.random() > abs(shortfall[level]) + 0.75
        ):
            level, change, earliest, latest = Level.HARD, 1, 0.25, _FIRST_HARD_STEP
        elif shortfall[level] < 0 and steps[level]:
            plan.simplify, plan.simplify_share = _techniques(level, level), change / steps[level]
            return plan
        easiest = Level.EASY if level is Level.MEDIUM or rng.random() < 0.4 else Level.MEDIUM
        plan.block = _techniques(easiest, list(Level)[level.rank - 1])
        plan.until = _techniques(level, Level.EXPERT)
        plan.harder_steps = max(1, change)
        plan.start = round(len(moves) * rng.uniform(earliest, latest))
        plan.pause = (len(moves) - plan.start) // (3 * plan.harder_steps)
        return plan
