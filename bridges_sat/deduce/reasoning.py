"""Whole lines of reasoning: every step from the empty board, and the effort of them.

These take a puzzle that has a solution. `solution`, where it is given, must have been proved the
only one: it supplies a lane when no technique is left.
"""

from __future__ import annotations

from collections.abc import Iterator

from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.lookahead import Lookahead
from bridges_sat.deduce.moves import SAT, Move
from bridges_sat.deduce.position import Position
from bridges_sat.deduce.sentences import describe
from bridges_sat.deduce.steps import Level, Step, hardest
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Solution, counts_of
from bridges_sat.support.deadline import Deadline

EFFORT = {Level.EASY: 1, Level.MEDIUM: 4, Level.HARD: 10, Level.EXPERT: 25, Level.EXTREME: 150}
EFFORT_OF_A_LINK = 3
_BOOKKEEPING = ("full", "crossing", "loop")

_SAT_LANES_COMPARED = 30
_SAT_MOVES_FOLLOWED = 200


def all_steps(puzzle: Puzzle, solution: Solution | None, deadline: Deadline) -> tuple[Step, ...]:
    pos = _position(puzzle)
    return tuple(describe(pos, move) for move in _moves(puzzle, pos, solution, deadline))


def difficulty(puzzle: Puzzle, solution: Solution, deadline: Deadline) -> tuple[Level, int]:
    """The level of the hardest step, and the effort of them all."""
    moves = list(_moves(puzzle, _position(puzzle), solution, deadline))
    scored = [move for move in moves if move.technique not in _BOOKKEEPING]
    effort = sum(EFFORT[move.level] + EFFORT_OF_A_LINK * len(move.chain[1:]) for move in scored)
    return hardest({move.level for move in moves}), effort


def _position(puzzle: Puzzle) -> Position:
    return Position(puzzle.geometry, puzzle.clues, puzzle.rules)


def _moves(
    puzzle: Puzzle, pos: Position, solution: Solution | None, deadline: Deadline
) -> Iterator[Move]:
    """Always the easiest move. Each is applied after the caller has seen it."""
    engine = Engine(pos)
    lookahead = Lookahead(engine, deadline)
    counts = counts_of(puzzle, solution) if solution else None
    thorough = solution is not None  # with several solutions, most assumptions lead nowhere
    while (
        move := engine.next_move() or lookahead.shortest(thorough) or from_solution(engine, counts)
    ):
        deadline.check()
        yield move
        if pos.apply(move.changes):
            raise RuntimeError(f"a fault in bridges-sat: '{move.technique}' broke the puzzle.")


def from_solution(engine: Engine, counts: list[int] | None) -> Move | None:
    """A bridge from the only solution: of those compared, the one from which most follows."""
    if counts is None:
        return None
    pos = engine.position

    def gain(move: Move) -> int:
        with engine.trial():
            return len(engine.follow(move, _SAT_MOVES_FOLLOWED)[0])

    lanes = [lane for lane in pos.open_lanes() if counts[lane] > pos.low[lane]][
        :_SAT_LANES_COMPARED
    ]
    moves = [Move(SAT, lane, [(lane, counts[lane], counts[lane])]) for lane in lanes]
    return max(moves, key=gain, default=None)
