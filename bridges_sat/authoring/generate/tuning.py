"""Edits a network until the rules of one level, and no easier ones, solve its clues.

Each round solves the puzzle by those rules. Where they stick, the board is ambiguous or too hard,
and one lane in each patch that is left open gets an edit. Where they finish with too few steps of
their own level, random lanes get one, and the change is kept if it did no harm.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random

from bridges_sat.authoring.generate.network import Network
from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.lookahead import Lookahead
from bridges_sat.deduce.position import Position
from bridges_sat.deduce.steps import Level
from bridges_sat.support.deadline import Deadline

_ISLANDS_A_STEP = {Level.MEDIUM: 10, Level.HARD: 15, Level.EXPERT: 30}
"""A level should show in more than one step: aim for one of its steps to this many islands."""
_ROUNDS = 150
_SPARE_ROUNDS = 35
"""Once the level is reached, this many rounds may go on getting more of its steps."""
_LANES_A_MEND = 30
_ISLANDS_A_SHAKE = 10


def tune(
    network: Network, level: Level, rng: Random, deadline: Deadline, on_round: Callable[[], None]
) -> bool:
    """Whether the network was brought to the level."""
    islands = len(network.geometry.cells)
    wanted = max(1, islands // _ISLANDS_A_STEP[level]) if level in _ISLANDS_A_STEP else 1
    best, most = network.counts[:], 0
    rounds_left, spare_rounds = min(_ROUNDS, 4 * islands), _SPARE_ROUNDS
    while rounds_left and spare_rounds >= 0:
        rounds_left -= 1
        spare_rounds -= most > 0
        on_round()
        at, steps = _solve(network, level, deadline)
        if patches := list(_patches(at)):
            for patch in patches:
                if not (most and _take_back(network, patch, best)):
                    for lane in rng.sample(patch, 1 + len(patch) // _LANES_A_MEND):
                        _mend(network, at, lane, rng)
            continue
        if steps >= wanted:
            return True
        if steps >= most:
            best, most = network.counts[:], steps
        network.counts[:] = best
        for _ in range(2 + islands // _ISLANDS_A_SHAKE):
            _shake(network, rng.randrange(len(best)), rng)
    network.counts[:] = best
    return most > 0


def _solve(network: Network, level: Level, deadline: Deadline) -> tuple[Position, int]:
    """How far the level's rules get, and how many of the moves are of that very level."""
    at = Position(network.geometry, network.clues(), network.rules)
    engine = Engine(at, level)
    lookahead = Lookahead(engine, deadline) if level is Level.EXPERT else None
    steps = 0
    while move := engine.next_move() or (lookahead.first() if lookahead else None):
        deadline.check()
        at.apply(move.changes)
        steps += move.level is level
    return at, steps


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


def _take_back(network: Network, patch: list[int], best: list[int]) -> bool:
    """Undo the edits that only changed a count, in and beside a patch. Edits elsewhere stay."""
    counts, geometry = network.counts, network.geometry
    near = {n for lane in patch for end in geometry.lanes[lane] for n in geometry.lanes_at[end]}
    edited = [lane for lane in near if 0 < counts[lane] < best[lane]]
    for lane in edited:
        counts[lane] = best[lane]
    return bool(edited)


def _mend(network: Network, at: Position, lane: int, rng: Random) -> None:
    """Leave the solver less choice: a lane filled to the brim, or emptied, tends to show."""
    counts, most = network.counts, network.rules.max_bridges
    nearby = [other for island in at.lanes[lane] for other in at.open_at(island)]
    for other in (lane, *rng.sample(nearby, len(nearby))):
        if not counts[other]:
            if rng.random() < 0.5 and network.add(other):
                return
        elif counts[other] < most and rng.random() < 0.6:
            counts[other] = most
            return
        elif network.remove(other):
            return


def _shake(network: Network, lane: int, rng: Random) -> None:
    """An edit that leans to single bridges, which leave the solver more choice."""
    counts = network.counts
    if not counts[lane]:
        network.add(lane)
    elif counts[lane] > 1:
        counts[lane] -= 1
    elif rng.random() < 0.5:
        network.remove(lane)
    elif rng.random() < 0.6:
        counts[lane] = rng.randint(1, network.rules.max_bridges)
