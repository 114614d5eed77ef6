"""Why a wrong bridge or cross is wrong: suppose it, and follow it to a broken rule.

Each is put back alone on what is right in the player's game, so no chain leans on another mistake.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator

from bridges_sat.deduce import advice
from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.lookahead import Lookahead
from bridges_sat.deduce.moves import ASSUMPTION, CONTRADICTION, SAT, Move, minimised, to_conflict
from bridges_sat.deduce.player_position import PlayerPosition
from bridges_sat.deduce.steps import Level, Step
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.support.deadline import Deadline

MOST_EXPLAINED = 10
SHORT_ENOUGH = 5
"""A chain of this many moves ends the search for a shorter one."""
INNER_ASSUMPTIONS = 5
"""How many contradictions of its own a chain may try."""


def why_wrong(
    puzzle: Puzzle, answer: Answer, take_back: Answer, proved: bool, deadline: Deadline
) -> Iterator[Step]:
    """A step for each mark to take back. Without them, the answer must be part of a solution.

    `proved` says that none of them can stay. Otherwise only those with a chain get a step.
    """
    if take_back == Answer():
        return
    lane_between = puzzle.geometry.lane_between
    counts = Counter[tuple[Cell, Cell]]()
    for a, b, count in answer.bridges:
        counts[a, b] += count
    for a, b, count in take_back.bridges:
        counts[a, b] -= count
    kept = [(a, b, count) for (a, b), count in counts.items()]
    pos = PlayerPosition(puzzle, Answer(kept, set(answer.crosses) - set(take_back.crosses)))
    # A bridge on no lane, listed twice or with a count below 0 needs no chain: the checker says so.
    listed = Counter((a, b) for a, b, _ in answer.bridges)
    marks = [
        (lane_between[a, b], False)
        for a, b, count in take_back.bridges
        if (a, b) in lane_between and listed[a, b] == 1 and count > 0
    ]
    marks += [(lane_between[ends], True) for ends in take_back.crosses]
    for lane, is_cross in marks[:MOST_EXPLAINED]:
        low, high = pos.low[lane], pos.high[lane]
        if low == high or (is_cross and low):
            yield advice.plain_mistake(pos, lane, is_cross)
            continue
        without, with_more = (lane, low, low), (lane, low + 1, high)
        wrong, right = (without, with_more) if is_cross else (with_more, without)
        chain = _chain(pos, Move(ASSUMPTION, lane, [wrong]), deadline)
        if chain or proved:
            yield advice.mistake(pos, Move(CONTRADICTION if chain else SAT, lane, [right], chain))


def _chain(pos: PlayerPosition, assumption: Move, deadline: Deadline) -> list[Move]:
    """The shortest chain found from an assumption to a conflict. Empty if there is none."""
    best: list[Move] = []
    for chain in _chains(pos, assumption, deadline):
        easiest = to_conflict(pos, chain) or chain  # each link by the easiest technique at its site
        cut = minimised(pos, easiest, to_conflict, deadline, keep=1)
        best = min(best or cut, cut, key=len)
        if len(best) <= SHORT_ENOUGH:
            break
    return best or _with_inner_assumptions(pos, assumption, deadline)


def _chains(pos: PlayerPosition, assumption: Move, deadline: Deadline) -> Iterator[list[Move]]:
    """First by what the assumption sets off, and then by all that the board gives."""
    for islands in (), range(len(pos.clues)):
        for level in Level.EASY, Level.MEDIUM, Level.HARD:
            deadline.check()
            pos.touched[:] = islands
            engine = Engine(pos, level)
            with engine.trial():
                chain, conflict = engine.follow(assumption, math.inf)
            if conflict:
                yield chain


def _with_inner_assumptions(
    pos: PlayerPosition, assumption: Move, deadline: Deadline
) -> list[Move]:
    pos.touched[:] = range(len(pos.clues))
    engine = Engine(pos)
    lookahead = Lookahead(engine, deadline)
    with engine.trial():
        chain, conflict = engine.follow(assumption, math.inf)
        for _ in range(INNER_ASSUMPTIONS):
            contradiction = None if conflict else lookahead.shortest(thorough=False)
            if not contradiction:
                break
            moves, conflict = engine.follow(contradiction, math.inf)
            chain += moves
    return minimised(pos, chain, to_conflict, deadline, keep=1) if conflict else []
