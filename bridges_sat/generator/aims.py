"""Weighs a solve against the steps that the puzzle should have, and plans the next round."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from bridges_sat.deduce.moves import CONTRADICTION, Move
from bridges_sat.deduce.reasoning import EFFORT
from bridges_sat.deduce.steps import Level
from bridges_sat.generator.request import NEEDS, Request
from bridges_sat.generator.setting import Plan
from bridges_sat.generator.style import Style

_FIRST_HARD_STEP = 0.5
"""How far into the solve it should come, at the latest. The easiest step is always taken first,
so the openings all over the board come before it."""
_BLOCKS_FROM = {Level.MEDIUM: (0.0, 0.4), Level.HARD: (0.25, 0.7), Level.EXPERT: (0.45, 0.85)}
_GAIN = {Level.MEDIUM: 0.35, Level.HARD: 0.6, Level.EXPERT: 0.5}
"""The share of a lack that one round makes up for. Harder steps bring more of their kind."""
_NEEDED = 6.0
_EASY_SCORE = 0.8
"""What the easy steps add to the score, for one island."""
_UNAVOIDABLE = ("full", "crossing", "loop", "last_lane")


def _techniques(first: Level, last: Level) -> frozenset[str]:
    levels = range(first.rank, last.rank + 1)
    return frozenset(name for name in NEEDS if NEEDS[name].rank in levels).difference(_UNAVOIDABLE)


class Aims:
    def __init__(self, request: Request, style: Style, islands: int) -> None:
        self._level, self._needs, self._score = request.level, request.needs, request.score
        self._islands = islands
        self.wanted = {level: max(1.0, share * islands) for level, share in style.steps.items()}
        if request.score:
            steps = sum(EFFORT[level] * number for level, number in self.wanted.items())
            self._scale(self.wanted, _EASY_SCORE * islands + steps)

    def aim_at_score(self, moves: Sequence[Move], score: int) -> None:
        """Want as many more or fewer steps than this solve has as would bring it into range."""
        steps = Counter(move.level for move in moves)
        self._scale({level: steps[level] for level in self.wanted}, score)

    def _scale(self, steps: Mapping[Level, float], score: float) -> None:
        least, most = self._score or (score, score)
        margin = min((most - least) / 2, 0.1 * score)
        goal = min(max(score, least + margin), most - margin)
        easy = _EASY_SCORE * self._islands
        factor = min(3.0, max(0.0, goal - easy) / max(1.0, score - easy))
        self.wanted = {level: max(1.0, factor * number) for level, number in steps.items()}

    def lacks(self, moves: Sequence[Move]) -> dict[Level, float]:
        """For each level, how far the solve is short of its steps. 1 is about enough to notice."""
        steps = Counter(move.level for move in moves)
        return {
            level: (wanted - steps[level]) / (0.5 * math.sqrt(wanted) + 0.1 * wanted)
            for level, wanted in self.wanted.items()
        }

    def lateness(self, moves: Sequence[Move]) -> float:
        hard = _techniques(Level.HARD, Level.EXPERT)
        first = next((n for n, move in enumerate(moves) if move.technique in hard), 0)
        return max(0.0, first / len(moves) - _FIRST_HARD_STEP) / 0.1

    def miss(self, moves: Sequence[Move]) -> float:
        return sum(lack**2 for lack in self.lacks(moves).values()) + self.lateness(moves) ** 2

    def to_finish(self, moves: Sequence[Move], worn: Counter[int]) -> Plan:
        """A round that only mends."""
        lacks = self.lacks(moves) if moves else {}
        liking = {name: max(-2, min(2, lacks.get(level, 0.5))) for name, level in NEEDS.items()}
        liking |= dict.fromkeys(_techniques(Level.EASY, Level.EASY).union(_UNAVOIDABLE), 0.0)
        if self._needs and all(move.technique != self._needs for move in moves):
            liking[self._needs] = _NEEDED
        refuted = [move.site for move in moves if move.technique == CONTRADICTION]
        return Plan(liking, refuted, worn)

    def to_improve(self, moves: Sequence[Move], rng: Random) -> Plan:
        """A round that works on the worst fault of a finished solve."""
        plan = self.to_finish(moves, Counter())
        lacks, steps = self.lacks(moves), Counter(move.level for move in moves)
        if not lacks:
            return plan
        if self._needs and NEEDS[self._needs] in lacks and plan.liking[self._needs] == _NEEDED:
            lacks[NEEDS[self._needs]] = _NEEDED
            plan.make_way_for = self._needs
        level = max(lacks, key=lambda level: abs(lacks[level]) + 1.5 * rng.random())
        if not steps[self._level]:
            level = self._level
        change = math.ceil(abs(self.wanted[level] - steps[level]) * _GAIN[level])
        earliest, latest = _BLOCKS_FROM[level]
        if steps[self._level] and self.lateness(moves) + rng.random() > abs(lacks[level]) + 0.75:
            level, change, earliest, latest = Level.HARD, 1, 0.25, _FIRST_HARD_STEP
        elif lacks[level] < 0 and steps[level]:
            plan.ease, plan.ease_share = _techniques(level, level), change / steps[level]
            return plan
        easiest = Level.EASY if level is Level.MEDIUM or rng.random() < 0.4 else Level.MEDIUM
        plan.spoil = _techniques(easiest, list(Level)[level.rank - 1])
        plan.until = _techniques(level, Level.EXPERT)
        plan.gains = max(1, change)
        plan.start = round(len(moves) * rng.uniform(earliest, latest))
        plan.pause = (len(moves) - plan.start) // (3 * plan.gains)
        return plan
