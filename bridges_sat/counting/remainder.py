"""What is left to decide on a board, once the counts that a lane can't take are ruled out."""

from __future__ import annotations

from collections.abc import Sequence

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.union_find import contract


class Remainder:
    """`domains` has each lane's possible counts, in rising order. The puzzle must have a solution,
    and every solution must keep to them."""

    def __init__(self, puzzle: Puzzle, domains: Sequence[Sequence[int]]) -> None:
        self.puzzle, self.domains = puzzle, domains
        self.lanes = lanes = puzzle.geometry.lanes
        self.open_at = {
            island: open_lanes
            for island, own in enumerate(puzzle.geometry.lanes_at)
            if (open_lanes := [lane for lane in own if len(domains[lane]) > 1])
        }
        """The open lanes of each island that has any."""
        forced = [ends for ends, domain in zip(lanes, domains, strict=True) if domain[0]]
        self.node = contract(len(puzzle.islands), forced)
        """Islands that forced lanes join are one node."""

    def need(self, island: int) -> int:
        """The bridges that an island must get from its open lanes; for `?`, at least."""
        own = (self.domains[lane] for lane in self.puzzle.geometry.lanes_at[island])
        return max(0, (self.puzzle.clues[island] or 1) - sum(d[0] for d in own if len(d) == 1))

    def crossing(self, lane: int) -> list[int]:
        """The open lanes that cross this one."""
        return [i for i in self.puzzle.geometry.crossed_by[lane] if len(self.domains[i]) > 1]

    def is_link(self, lane: int) -> bool:
        """Whether the rules on groups and loops depend on this open lane being used."""
        a, b = self.lanes[lane]
        rules = self.puzzle.rules
        joins_two = rules.connected and self.node[a] != self.node[b]
        return not self.domains[lane][0] and (joins_two or not rules.allow_loops)
