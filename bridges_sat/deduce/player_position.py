"""A position as a player sees it.

Anyone can see that a full island takes no more, that a bridge is in the way, or that one would make
a loop. Here those lanes close by themselves, so that closing them is never a move.
"""

from __future__ import annotations

from collections.abc import Sequence

from bridges_sat.deduce.position import Change, Conflict, Fault, Position
from bridges_sat.deduce.techniques import crossing, full, loop, room
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer, counts_of


class PlayerPosition(Position):
    def __init__(self, puzzle: Puzzle, answer: Answer) -> None:
        """The answer must be part of a solution."""
        super().__init__(puzzle.geometry, puzzle.clues, puzzle.rules)
        lane_between = puzzle.geometry.lane_between
        self.crosses = {lane_between[ends] for ends in answer.crosses if ends in lane_between}
        """The lanes that the player has crossed out."""
        self.apply([(lane, 0, 0) for lane in sorted(self.crosses)])
        counts = counts_of(puzzle, answer)
        self.apply([(lane, count, self.high[lane]) for lane, count in enumerate(counts) if count])

    def apply(self, changes: Sequence[Change]) -> Conflict | None:
        narrow, inner, touched = super().apply, len(self.inner), len(self.touched)
        conflicts = [narrow(changes)]
        for lane, _, _ in changes:
            conflicts += [narrow(full(self, island)) for island in self.lanes[lane]]
            conflicts.append(narrow(crossing(self, lane)))
        conflicts += [narrow(loop(self, lane)) for lane in self.inner[inner:]]
        return next(filter(None, conflicts), None) or self._starved_island(self.touched[touched:])

    def _starved_island(self, changed: Sequence[int]) -> Conflict | None:
        """A player also sees when an island's neighbours no longer take all that it needs."""
        near = {
            *changed,
            *(other for island in set(changed) for _, other in self.neighbours[island]),
        }
        for island in sorted(near):
            rooms = [room(self, lane, island) for lane in self.lanes_at[island]]
            if self.clues[island] and sum(rooms) < self.need[island]:
                return Conflict(Fault.TOO_FEW, island)
        return None
