"""Finds the easiest technique that applies, without looking twice where nothing has changed.

Changes add sites to the position's work lists. Each technique has a cursor into one list, and has
nothing to say about the sites before it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from bridges_sat.deduce.moves import Move
from bridges_sat.deduce.position import Conflict, Position
from bridges_sat.deduce.steps import Level
from bridges_sat.deduce.techniques import techniques_up_to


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
        self._agenda = [
            (name, technique.find, lists[technique.sites], technique.on_lanes)
            for name, technique in techniques_up_to(level, position.rules.connected).items()
        ]
        self._cursors = [0] * len(self._agenda)
        self._nearby_up_to = 0

    def next_move(self) -> Move | None:
        """The easiest move. The caller applies it before asking for another."""
        pos, cursors, undecided = self.position, self._cursors, self.position.undecided
        for number, (name, find, sites, on_lanes) in enumerate(self._agenda):
            if sites is self._nearby and self._nearby_up_to < len(pos.touched):
                self._list_nearby()
            cursor, end = cursors[number], len(sites)
            while cursor < end:
                site = sites[cursor]
                cursor += 1
                if on_lanes or undecided[site]:
                    changes = find(pos, site)
                    if changes:
                        cursors[number] = cursor
                        return Move(name, site, changes)
            cursors[number] = end
        return None

    def follow(self, move: Move, limit: float) -> tuple[list[Move], Conflict | None]:
        """Make a move and those that follow from it, up to a conflict or `limit` moves."""
        moves = [move]
        while True:
            conflict = self.position.apply(moves[-1].changes)
            following = None if conflict or len(moves) >= limit else self.next_move()
            if following is None:
                return moves, conflict
            moves.append(following)

    def _list_nearby(self) -> None:
        """List the islands at which a change can matter to a technique on neighbours or groups."""
        pos = self.position
        touched = set(pos.touched[self._nearby_up_to :])
        self._nearby_up_to = len(pos.touched)
        found: set[int] = set()
        for group in {pos.group(island) for island in touched}:
            # Only an island and three of its neighbours can be filled at one stroke.
            if len(pos.unfilled[group]) <= 4:
                touched |= pos.unfilled[group]
            if len(pos.exits[group]) == 1:
                found.update(*[pos.lanes[lane] for lane in pos.exits[group]])
        low, high = pos.low, pos.high
        for island in touched:
            if pos.undecided[island]:
                for lane in pos.lanes_at[island]:
                    if low[lane] < high[lane]:
                        found.update(pos.lanes[lane])
        self._nearby += sorted(found)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever happens to the position inside this block is taken back."""
        trail, spread, cursors = len(self.position.trail), self._nearby_up_to, self._cursors[:]
        lengths = [len(sites) for sites in self._lists]
        try:
            yield
        finally:
            self.position.undo(trail)
            self._nearby_up_to, self._cursors = spread, cursors
            for sites, length in zip(self._lists, lengths, strict=True):
                del sites[length:]
