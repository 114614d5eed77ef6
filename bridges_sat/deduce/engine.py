"""Finds the easiest rule that applies, without looking twice where nothing has changed.

Changes add sites to the position's work lists. Each rule has a cursor into one list, and has
nothing to say about the sites before it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from bridges_sat.deduce.moves import Move
from bridges_sat.deduce.position import Conflict, Position
from bridges_sat.deduce.rules import rules_up_to
from bridges_sat.deduce.steps import Level


class Engine:
    def __init__(self, position: Position, level: Level = Level.HARD) -> None:
        self.position = position
        self._nearby: list[int] = []
        lists = {
            "drawn": position.drawn,
            "inner": position.inner,
            "touched": position.touched,
            "nearby": self._nearby,
        }
        self._lists = list(lists.values())
        every_lane = [1] * len(position.lanes)
        rules = rules_up_to(level, position.rules.connected)
        self._agenda = [
            (
                n,
                name,
                rule.find,
                lists[rule.sites],
                every_lane if rule.on_lanes else position.undecided,
            )
            for n, (name, rule) in enumerate(rules.items())
        ]
        self._cursors = [0] * len(rules)
        self._spread = 0

    def next_move(self) -> Move | None:
        """The easiest move. The caller applies it before asking for another."""
        position, cursors, nearby = self.position, self._cursors, self._nearby
        for number, name, find, sites, alive in self._agenda:
            if sites is nearby and self._spread < len(position.touched):
                self._spread_out()
            cursor, end = cursors[number], len(sites)
            if cursor < end:
                while cursor < end:
                    site = sites[cursor]
                    cursor += 1
                    if alive[site] and (changes := find(position, site)):
                        cursors[number] = cursor
                        return Move(name, site, changes)
                cursors[number] = end
        return None

    def follow(self, move: Move, limit: float) -> tuple[list[Move], Conflict | None]:
        """Make a move and those that follow from it, up to a conflict or `limit` moves."""
        moves = [move]
        while not (conflict := self.position.apply(moves[-1].changes)):
            if len(moves) >= limit or not (following := self.next_move()):
                break
            moves.append(following)
        return moves, conflict

    def _spread_out(self) -> None:
        """List the islands at which a change can matter to a rule about neighbours or groups."""
        at = self.position
        touched = set(at.touched[self._spread :])
        self._spread = len(at.touched)
        found: set[int] = set()
        for group in {at.group(island) for island in touched}:
            # Only an island and three of its neighbours can be filled at one stroke.
            if len(at.hungry[group]) <= 4:
                touched |= at.hungry[group]
            if len(at.exits[group]) == 1:
                found.update(*[at.lanes[lane] for lane in at.exits[group]])
        low, high = at.low, at.high
        for island in touched:
            if at.undecided[island]:
                for lane in at.lanes_at[island]:
                    if low[lane] < high[lane]:
                        found.update(at.lanes[lane])
        self._nearby += sorted(found)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever happens to the position inside this block is taken back."""
        trail, spread, cursors = len(self.position.trail), self._spread, self._cursors[:]
        lengths = [len(sites) for sites in self._lists]
        try:
            yield
        finally:
            self.position.undo(trail)
            self._spread, self._cursors = spread, cursors
            for sites, length in zip(self._lists, lengths, strict=True):
                del sites[length:]
