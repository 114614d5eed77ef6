"""The easiest bridge on the board.

Easiest means by the lowest level, then in the fewest steps, then by the earliest technique, and
then at the island with the fewest neighbours.

Below expert, the only moves that draw nothing are caps: "these two can't share that many, or they
would be cut off". A cap rests on the bridges alone, never on another cap. So each such hint is one
technique at one island, after some of the caps round it, and all of them can be compared.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from bridges_sat.deduce import advice
from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.lookahead import Lookahead
from bridges_sat.deduce.moves import Move, minimised, to_bridge
from bridges_sat.deduce.player_position import PlayerPosition
from bridges_sat.deduce.reasoning import from_solution
from bridges_sat.deduce.steps import Level, Step, hardest
from bridges_sat.deduce.techniques import TECHNIQUES, fills_both, fills_the_others, techniques_up_to
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer, Solution, counts_of
from bridges_sat.support.deadline import Deadline


def next_hint(
    puzzle: Puzzle, answer: Answer, solution: Solution | None, deadline: Deadline
) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """The nudges towards the easiest bridge, and the steps to it. Neither, if no bridge follows.

    The answer must be part of a solution. `solution` is given only if it is the only one.
    The last step has the level of the hardest, since it can't be found without the others.
    """
    pos = PlayerPosition(puzzle, answer)
    counts = counts_of(puzzle, solution) if solution else None
    moves = _without_assuming(pos, deadline) or _by_assuming(pos, counts, deadline)
    if not moves:
        return (), ()
    nudges, steps = advice.nudges(pos, moves), []
    for move in moves:
        steps.append(advice.hint_step(pos, move))
        pos.apply(move.changes)
    steps[-1] = replace(steps[-1], level=hardest(step.level for step in steps))
    return nudges, tuple(steps)


def _without_assuming(pos: PlayerPosition, deadline: Deadline) -> list[Move]:
    order = list(TECHNIQUES)

    def difficulty(moves: list[Move]) -> tuple[int, list[int], int]:
        techniques = sorted((order.index(move.technique) for move in moves), reverse=True)
        return len(moves), techniques, len(pos.lanes_at[moves[-1].site])

    for level in Level.EASY, Level.MEDIUM, Level.HARD:
        found = list(_hints_up_to(pos, level, deadline))
        if found:
            return min(found, key=difficulty)
    return []


def _hints_up_to(pos: PlayerPosition, level: Level, deadline: Deadline) -> Iterator[list[Move]]:
    caps, start = _caps(pos, level), len(pos.trail)
    for island in range(len(pos.clues)):
        deadline.check()
        if not pos.undecided[island]:
            continue
        for chosen in _choices(pos, island, caps):
            pos.apply([cap.changes[0] for cap in chosen])
            move = _bridge_at(pos, island, level)
            pos.undo(start)
            if move:
                yield [*chosen, move]
                break


def _largest_groups(pos: PlayerPosition, level: Level) -> dict[str, int]:
    """The techniques against closing off, each with the most islands that it considers."""
    allowed = techniques_up_to(level, pos.rules.connected)
    sizes = {"closed_pair": 2, "closed_trio": 3, "closed_group": len(pos.clues)}
    return {name: size for name, size in sizes.items() if name in allowed}


def _caps(pos: PlayerPosition, level: Level) -> dict[int, Move]:
    """Every lane's cap, by the easiest technique that gives it."""
    caps, start = {}, len(pos.trail)
    for name, largest in _largest_groups(pos, level).items():
        for island in range(len(pos.clues)):
            while changes := fills_both(pos, island, largest):
                caps[changes[0][0]] = Move(name, island, changes)
                pos.apply(changes)
    pos.undo(start)
    return caps


def _choices(
    pos: PlayerPosition, island: int, caps: Mapping[int, Move]
) -> Iterator[Sequence[Move]]:
    """The sets of caps that may leave an island a bridge, smallest first."""
    own = [caps[lane] for lane in pos.lanes_at[island] if lane in caps]
    for size in range(len(own) + 1):
        yield from combinations(own, size)
    exits = pos.exits[pos.group(island)]
    if len(exits) <= len(caps) + 1:
        yield [caps[lane] for lane in sorted(exits) if lane in caps]


def _bridge_at(pos: PlayerPosition, island: int, level: Level) -> Move | None:
    """The easiest technique that draws a bridge from an island."""
    largest = _largest_groups(pos, level)
    for name, technique in techniques_up_to(level, pos.rules.connected).items():
        if name in largest:  # its `find` would stop at a cap
            changes = fills_the_others(pos, island, largest[name])
        else:
            changes = () if technique.on_lanes else technique.find(pos, island)
        if changes and island in pos.lanes[changes[0][0]]:
            return Move(name, island, changes)
    return None


def _by_assuming(pos: PlayerPosition, counts: list[int] | None, deadline: Deadline) -> list[Move]:
    """Go on by contradictions until some of them give a bridge, and take the least to read."""
    engine = Engine(pos)
    lookahead = Lookahead(engine, deadline)
    found: list[list[Move]] = []
    with engine.trial():
        made = _until_bridge(engine, engine.next_move())
        while not found:
            contradictions = lookahead.several(thorough=counts is not None)
            if not contradictions:
                move = from_solution(engine, counts)
                return [move] if move else []
            for contradiction in contradictions:
                with engine.trial():
                    moves = _until_bridge(engine, contradiction)
                    if moves[-1].draws(pos):
                        found.append(made + moves)
            if not found:
                made += _until_bridge(engine, contradictions[0])
    hints = [minimised(pos, moves, to_bridge, deadline) for moves in found]
    return min(hints, key=lambda moves: sum(1 + len(move.chain) for move in moves))


def _until_bridge(engine: Engine, move: Move | None) -> list[Move]:
    """Make a move and those that follow. One that draws a bridge is the last, and is not made."""
    moves = []
    while move:
        moves.append(move)
        if move.draws(engine.position):
            break
        engine.position.apply(move.changes)
        move = engine.next_move()
    return moves
