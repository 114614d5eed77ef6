"""Moves: deductions in the engine's form, and how to drop those that a result can do without.

A move has no words, because most are never shown. `sentences` makes a Step of one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bridges_sat.deduce.position import Position
from bridges_sat.deduce.steps import Level
from bridges_sat.deduce.techniques import TECHNIQUES, Changes, techniques_up_to
from bridges_sat.support.deadline import Deadline

# The moves that come from none of `TECHNIQUES`. Their site is a lane.
ASSUMPTION, CONTRADICTION, SAT = "assumption", "contradiction", "sat"


class Move(NamedTuple):
    technique: str
    site: int
    changes: Changes
    chain: Sequence[Move] = ()
    """For a contradiction: the assumption, and the moves from it to a conflict."""

    @property
    def level(self) -> Level:
        if self.technique in TECHNIQUES:
            return TECHNIQUES[self.technique].level
        return Level.EXTREME if self.technique == SAT else Level.EXPERT

    def draws(self, pos: Position) -> bool:
        """Whether it adds a bridge to a position that it has not been applied to."""
        return any(low > pos.low[lane] for lane, low, _ in self.changes)


def reapplied(pos: Position, move: Move) -> Move | None:
    """What a move comes to in another position, by the easiest technique that works at its site."""
    if move.technique == CONTRADICTION:
        (lane, low, high), (_, least, most) = move.changes[0], move.chain[0].changes[0]
        same_lane = (pos.low[lane], pos.high[lane]) == (min(low, least), max(high, most))
        chain = to_conflict(pos, move.chain) if same_lane else None
        return move._replace(chain=chain) if chain else None
    if move.technique not in TECHNIQUES:
        return move
    on_lanes = TECHNIQUES[move.technique].on_lanes
    for name, technique in techniques_up_to(Level.HARD, pos.rules.connected).items():
        suits = name == move.technique or not (on_lanes or technique.on_lanes)
        changes = technique.find(pos, move.site) if suits else ()
        if changes:
            return Move(name, move.site, changes)
        if name == move.technique:
            break
    return None


def to_conflict(pos: Position, moves: Sequence[Move]) -> list[Move] | None:
    """Those of the moves that still work, up to a conflict. None if they reach none."""
    return _replay(pos, moves, until_bridge=False)


def to_bridge(pos: Position, moves: Sequence[Move]) -> list[Move] | None:
    """Those of the moves that still work, up to a new bridge. None if they draw none."""
    return _replay(pos, moves, until_bridge=True)


def _replay(pos: Position, moves: Sequence[Move], until_bridge: bool) -> list[Move] | None:
    length, made = len(pos.trail), []
    try:
        for old in moves:
            if move := reapplied(pos, old):
                made.append(move)
                if (until_bridge and move.draws(pos)) or pos.apply(move.changes):
                    return made
        return None
    finally:
        pos.undo(length)


def minimised(
    pos: Position,
    moves: list[Move],
    reach: Callable[[Position, Sequence[Move]], list[Move] | None],
    deadline: Deadline,
    keep: int = 0,
) -> list[Move]:
    """Leave out all that `reach` can do without, except the last move and the first `keep`.

    Long stretches are tried first, since on a large board nearly all moves are irrelevant.
    """
    stretch = len(moves)
    while True:
        end = len(moves) - 1
        while end > keep:
            deadline.check()
            start = max(keep, end - stretch)
            moves = reach(pos, moves[:start] + moves[end:]) or moves
            end = start
        if stretch == 1:
            return moves
        stretch = max(1, min(stretch, len(moves)) // 3)
