"""Every island draws its need from its neighbours: a flow that every solution gives.

Each island is a taker and, apart from that, a giver. A lane carries at most its spare either way,
and a giver has only its own need to give, unless it is `?`. If a taker can't be served, the takers
that its augmenting paths reach ask too much. If all can, a lane on which no other flow differs is
settled, and the strong components of the residual graph show all such lanes at once.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds, Limit, needs
from bridges_sat.support.deadline import Deadline

MIN_COMPONENT = 40
"""Lanes between smaller strong components get no lemma: the solver settles those by itself."""


class Flow:
    def __init__(self, puzzle: Puzzle, bounds: Bounds, deadline: Deadline) -> None:
        self._puzzle, self._bounds, self._deadline = puzzle, bounds, deadline
        need, geometry = needs(puzzle, bounds), puzzle.geometry
        self._supply = [n if clue else math.inf for n, clue in zip(need, puzzle.clues, strict=True)]
        self._givers = [
            {lane: geometry.across(lane, island) for lane in own if bounds.spare[lane]}
            for island, own in enumerate(geometry.lanes_at)
        ]
        self._drawn = [dict.fromkeys(own, 0) for own in self._givers]
        self.hall_set: list[int] = []
        """A violation of Hall's condition: islands that need more than their neighbours have."""
        for island, wanted in enumerate(need):
            deadline.check()
            for _ in range(wanted):
                if reached := self._draw_one(island):
                    self.hall_set = sorted(reached)
                    return

    def _draw_one(self, start: int) -> list[int] | None:
        """Serve a taker along a shortest augmenting path, or give the takers that it reaches."""
        supply, drawn, givers, spare = self._supply, self._drawn, self._givers, self._bounds.spare
        came_from: dict[int, tuple[int, int, int] | None] = {start: None}
        takers = [start]
        for taker in takers:
            for lane, giver in givers[taker].items():
                if drawn[taker][lane] == spare[lane]:
                    continue
                if supply[giver] > 0:
                    supply[giver] -= 1
                    drawn[taker][lane] += 1
                    while step := came_from[taker]:
                        before, takes, gives_up = step
                        drawn[taker][gives_up] -= 1
                        drawn[before][takes] += 1
                        taker = before
                    return None
                for back, rival in givers[giver].items():
                    if drawn[rival][back] and rival not in came_from:
                        came_from[rival] = (taker, lane, back)
                        takers.append(rival)
        return takers

    def settled(self) -> Iterator[tuple[Limit, list[int]]]:
        """Counts that a lane can't take, each with the islands that would then ask too much."""
        import networkx as nx

        size, (low, spare) = len(self._givers), self._bounds
        graph: nx.DiGraph[int] = nx.DiGraph(self._residual())
        components = list(nx.strongly_connected_components(graph))
        home = {node: number for number, nodes in enumerate(components) for node in nodes}
        with_supply = nx.ancestors(graph, -1) if -1 in graph else set()
        reach: dict[int, list[int]] = {}
        seen: set[int] = set()
        for taker, own in enumerate(self._givers):
            for lane, giver in own.items():
                ends = home[taker], home[size + giver]
                small = all(len(components[end]) < MIN_COMPONENT for end in ends)
                if ends[0] == ends[1] or small or lane in seen:
                    continue
                # A `?` may take more than it draws, unless the giver has nothing to spare.
                is_free = self._drawn[taker][lane] or size + giver in with_supply
                if is_free and not self._puzzle.clues[taker]:
                    continue
                seen.add(lane)
                self._deadline.check()
                if self._drawn[taker][lane]:
                    start, barred = taker, Limit(lane, low[lane], low[lane] + spare[lane] - 1)
                else:
                    start, barred = (
                        size + giver,
                        Limit(lane, low[lane] + 1, low[lane] + spare[lane]),
                    )
                if home[start] not in reach:
                    nodes = nx.descendants(graph, start) | {start}
                    reach[home[start]] = sorted(node for node in nodes if 0 <= node < size)
                yield barred, reach[home[start]]

    def _residual(self) -> Iterator[tuple[int, int]]:
        """Node i is island i as a taker, size + i the same as a giver, and -1 all unused supply."""
        size, spare = len(self._givers), self._bounds.spare
        for taker, own in enumerate(self._givers):
            for lane, giver in own.items():
                if self._drawn[taker][lane] < spare[lane]:
                    yield taker, size + giver
                if self._drawn[taker][lane]:
                    yield from ((size + giver, taker), (-1, size + giver))
            if self._supply[taker] > 0:
                yield size + taker, -1
