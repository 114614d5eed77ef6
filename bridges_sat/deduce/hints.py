"""The easiest bridge on the board.

Easiest means by the lowest level, then in the fewest steps, then by the earliest technique, and
then at the island with the fewest neighbours.

Below expert, the only moves that draw nothing are caps: "these two can't share that many, or they
would be cut off". A cap rests on the bridges alone, never on another cap. So each such hint is one
technique at one island, after some of the caps round it, and all of them can be compared.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from bridges_sat.deduce import advice
from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.lookahead import Lookahead
from bridges_sat.deduce.moves import Move, to_bridge, trimmed
from bridges_sat.deduce.reasoning import supplied
from bridges_sat.deduce.steps import Level, Step
from bridges_sat.deduce.techniques import TECHNIQUES, fills_both, fills_the_others, techniques_up_to
from bridges_sat.deduce.view import View
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer, Solution, counts_of
from bridges_sat.support.deadline import Deadline


def next_hint(
    puzzle: Puzzle, answer: Answer, solution: Solution | None, deadline: Deadline
) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    """The nudges towards the easiest bridge, and the steps to it. Neither, if no bridge follows.

    The answer must be part of a solution. `solution` is given only if it is the only one.
    """
    at = View(puzzle, answer)
    counts = counts_of(puzzle, solution) if solution else None
    moves = _without_assuming(at, deadline) or _by_assuming(at, counts, deadline)
    if not moves:
        return (), ()
    nudges, steps = advice.nudges(at, moves), []
    for move in moves:
        steps.append(advice.hint_step(at, move))
        at.apply(move.changes)
    return nudges, tuple(steps)


def _without_assuming(at: View, deadline: Deadline) -> list[Move]:
    order = list(TECHNIQUES)

    def difficulty(moves: list[Move]) -> tuple[int, list[int], int]:
        techniques = sorted((order.index(move.technique) for move in moves), reverse=True)
        return len(moves), techniques, len(at.lanes_at[moves[-1].site])

    for level in Level.EASY, Level.MEDIUM, Level.HARD:
        found = list(_hints_up_to(at, level, deadline))
        if found:
            return min(found, key=difficulty)
    return []


def _hints_up_to(at: View, level: Level, deadline: Deadline) -> Iterator[list[Move]]:
    caps, start = _caps(at, level), len(at.trail)
    for island in range(len(at.clues)):
        deadline.check()
        if not at.undecided[island]:
            continue
        for chosen in _choices(at, island, caps):
            at.apply([cap.changes[0] for cap in chosen])
            move = _bridge_at(at, island, level)
            at.undo(start)
            if move:
                yield [*chosen, move]
                break


def _largest_groups(at: View, level: Level) -> dict[str, int]:
    """The techniques against closing off, each with the most islands that it looks at."""
    allowed = techniques_up_to(level, at.rules.connected)
    sizes = {"closed_pair": 2, "closed_trio": 3, "closed_group": len(at.clues)}
    return {name: size for name, size in sizes.items() if name in allowed}


def _caps(at: View, level: Level) -> dict[int, Move]:
    """Every lane's cap, by the easiest technique that gives it."""
    caps, start = {}, len(at.trail)
    for name, largest in _largest_groups(at, level).items():
        for island in range(len(at.clues)):
            while changes := fills_both(at, island, largest):
                caps[changes[0][0]] = Move(name, island, changes)
                at.apply(changes)
    at.undo(start)
    return caps


def _choices(at: View, island: int, caps: Mapping[int, Move]) -> Iterator[Sequence[Move]]:
    """The sets of caps that may leave an island a bridge, smallest first."""
    own = [caps[lane] for lane in at.lanes_at[island] if lane in caps]
    for size in range(len(own) + 1):
        yield from combinations(own, size)
    exits = at.exits[at.group(island)]
    if len(exits) <= len(caps) + 1:
        yield [caps[lane] for lane in sorted(exits) if lane in caps]


def _bridge_at(at: View, island: int, level: Level) -> Move | None:
    """The easiest technique that draws a bridge from an island."""
    largest = _largest_groups(at, level)
    for name, technique in techniques_up_to(level, at.rules.connected).items():
        if name in largest:  # its `find` would stop at a cap
            changes = fills_the_others(at, island, largest[name])
        else:
            changes = () if technique.on_lanes else technique.find(at, island)
        if changes and island in at.lanes[changes[0][0]]:
            return Move(name, island, changes)
    return None


def _by_assuming(at: View, counts: list[int] | None, deadline: Deadline) -> list[Move]:
    """Go on by contradictions until some of them give a bridge, and take the least to read."""
    engine = Engine(at)
    lookahead = Lookahead(engine, deadline)
    found: list[list[Move]] = []
    with engine.trial():
        made = _until_bridge(engine, engine.next_move())
        while not found:
            contradictions = lookahead.several(thorough=counts is not None)
            if not contradictions:
                move = supplied(engine, counts)
                return [move] if move else []
            for contradiction in contradictions:
                with engine.trial():
                    moves = _until_bridge(engine, contradiction)
                    if moves[-1].draws(at):
                        found.append(made + moves)
            if not found:
                made += _until_bridge(engine, contradictions[0])
    hints = [trimmed(at, moves, to_bridge, deadline) for moves in found]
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
