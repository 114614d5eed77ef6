"""Edits a planted answer until the techniques of one level, and no easier ones, solve its clues.

Each round solves the puzzle by them. Where they stick, the board is ambiguous or too hard,
and one lane in each patch that is left open gets an edit. Where they finish with too few steps of
their own level, random lanes get one, and the change is kept if it did no harm.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random

from bridges_sat.authoring.generate.planted import Planted
from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.lookahead import Lookahead
from bridges_sat.deduce.position import Position
from bridges_sat.deduce.steps import Level
from bridges_sat.support.deadline import Deadline

_ISLANDS_A_STEP = {Level.MEDIUM: 10, Level.HARD: 15, Level.EXPERT: 30}
"""A level should show in more than one step: aim for one of its steps to this many islands."""
_ROUNDS = 150
_EXTRA_ROUNDS = 35
"""Once the level is reached, this many rounds may go on getting more of its steps."""
_LANES_A_MEND = 30
_ISLANDS_A_SHAKE = 10


def tune(
    planted: Planted, level: Level, rng: Random, deadline: Deadline, on_round: Callable[[], None]
) -> bool:
    """Whether the answer was brought to the level."""
    islands = len(planted.geometry.cells)
    wanted = max(1, islands // _ISLANDS_A_STEP[level]) if level in _ISLANDS_A_STEP else 1
    best, most = planted.counts[:], 0
    rounds_left, extra_rounds = min(_ROUNDS, 4 * islands), _EXTRA_ROUNDS
    while rounds_left and extra_rounds >= 0:
        rounds_left -= 1
        if most:
            extra_rounds -= 1
        on_round()
        at, steps = _solve(planted, level, deadline)
        if patches := list(_patches(at)):
            for patch in patches:
                if not (most and _take_back(planted, patch, best)):
                    for lane in rng.sample(patch, 1 + len(patch) // _LANES_A_MEND):
                        _mend(planted, at, lane, rng)
            continue
        if steps >= wanted:
            return True
        if steps >= most:
            best, most = planted.counts[:], steps
        planted.counts[:] = best
        for _ in range(2 + islands // _ISLANDS_A_SHAKE):
            _shake(planted, rng.randrange(len(best)), rng)
    planted.counts[:] = best
    return most > 0


def _solve(planted: Planted, level: Level, deadline: Deadline) -> tuple[Position, int]:
    """How far the level's techniques get, and how many of the moves are of that very level."""
    at = Position(planted.geometry, planted.clues(), planted.rules)
    engine = Engine(at, level)
    lookahead = Lookahead(engine, deadline) if level is Level.EXPERT else None
    levels = []
    while move := engine.next_move() or (lookahead.first() if lookahead else None):
        deadline.check()
        at.apply(move.changes)
        levels.append(move.level)
    return at, levels.count(level)


def _patches(at: Position) -> Iterator[list[int]]:
    """The open lanes, in sets that hang together by their islands."""
    seen: set[int] = set()
    for start in at.open_lanes():
        if start not in seen:
            seen.add(start)
            patch = [start]
            for lane in patch:
                for island in at.lanes[lane]:
                    new = [other for other in at.open_at(island) if other not in seen]
                    seen.update(new)
                    patch += new
            yield patch


def _take_back(planted: Planted, patch: list[int], best: list[int]) -> bool:
    """Undo the edits that only changed a count, in and beside a patch. Edits elsewhere stay."""
    counts, geometry = planted.counts, planted.geometry
    near = {n for lane in patch for end in geometry.lanes[lane] for n in geometry.lanes_at[end]}
    edited = [lane for lane in near if 0 < counts[lane] < best[lane]]
    for lane in edited:
        counts[lane] = best[lane]
    return bool(edited)


def _mend(planted: Planted, at: Position, lane: int, rng: Random) -> None:
    """Leave the solver less choice: a lane filled to the brim, or emptied, tends to show."""
    counts, most = planted.counts, planted.rules.max_bridges
    nearby = [other for island in at.lanes[lane] for other in at.open_at(island)]
    for other in (lane, *rng.sample(nearby, len(nearby))):
        if not counts[other]:
            if rng.random() < 0.5 and planted.add(other):
                return
        elif counts[other] < most and rng.random() < 0.6:
            counts[other] = most
            return
        elif planted.remove(other):
            return


def _shake(planted: Planted, lane: int, rng: Random) -> None:
    """An edit that leans to single bridges, which leave the solver more choice."""
    counts = planted.counts
    if not counts[lane]:
        planted.add(lane)
    elif counts[lane] > 1:
        counts[lane] -= 1
    elif rng.random() < 0.5:
        planted.remove(lane)
    elif rng.random() < 0.6:
        counts[lane] = rng.randint(1, planted.rules.max_bridges)
