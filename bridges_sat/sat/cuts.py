"""The groups and cycles of a candidate, found by networkx, and the clauses that forbid them.

Islands that settled lanes already join are one node of the graph. With the plain bounds, the
nodes are the islands. The graph is kept between rounds, and only its changed edges are redone.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import networkx as nx

from bridges_sat.sat.contract import Link, contract
from bridges_sat.sat.encode import Clause, Encoding


class Cut(NamedTuple):
    """A clause and its ground: "some lane that leaves these `islands` is used", or, for a `loop`,
    "not all the lanes round these `islands`, in this order, are used"."""

    clause: Clause
    islands: Collection[int]
    loop: bool = False


class GroupFinder:
    def __init__(self, encoding: Encoding, view: tuple[list[Link], int] | None = None) -> None:
        """`view` gives the links and the number of nodes, where the caller has them already."""
        self.encoding, self.rules = encoding, encoding.puzzle.rules
        self.settled_loop = False
        self.links, self.size = view or self._whole_board(encoding)
        first = encoding.first
        self.ends = {
            first[lane]: (a, b) if a < b else (b, a) for lane, a, b in self.links if lane in first
        }
        """The nodes that each link's "at least 1" variable joins."""
        self._exits: list[list[tuple[int, int]]] = []
        self._graph: nx.Graph[int] = nx.Graph()
        self._graph.add_nodes_from(range(self.size))
        self._edges: set[tuple[int, int]] = set()

    def _whole_board(self, encoding: Encoding) -> tuple[list[Link], int]:
        lanes, low = encoding.puzzle.geometry.lanes, encoding.low
        node = contract(len(encoding.puzzle.islands), compress(lanes, low))
        size = max(node) + 1
        if not self.rules.allow_loops:
            self.settled_loop = len(low) - low.count(0) > len(node) - size
        links = [(i, node[lanes[i][0]], node[lanes[i][1]]) for i in encoding.lanes if not low[i]]
        return links, size

    def cuts(self, model: Sequence[int]) -> list[Cut]:
        """Clauses that every solution meets and this candidate breaks: none if it is a solution."""
        edges = {ends for variable, ends in self.ends.items() if model[variable - 1] > 0}
        self._graph.remove_edges_from(self._edges - edges)
        self._graph.add_edges_from(edges - self._edges)
        self._edges = edges
        cuts = [] if self.rules.allow_loops else self._loops(model)
        if self.rules.connected and self.size > 1:
            groups = sorted(nx.connected_components(self._graph), key=len)
            cuts += [Cut(self._leaving(group), group) for group in groups[:-1]]
        return cuts

    def _leaving(self, group: Collection[int]) -> Clause:
        if not self._exits:  # half of all small boards never need a cut
            self._exits = [[] for _ in range(self.size)]
            for variable, (a, b) in self.ends.items():
                self._exits[a].append((variable, b))
                self._exits[b].append((variable, a))
        return [v for node in group for v, to in self._exits[node] if to not in group]

    def _loops(self, model: Sequence[int]) -> list[Cut]:
        cuts = [Cut([], (), loop=True)] if self.settled_loop else []
        used: dict[tuple[int, int], int] = {}
        for variable, ends in self.ends.items():
            if model[variable - 1] > 0 and (twin := used.setdefault(ends, variable)) != variable:
                cuts.append(Cut([-twin, -variable], ends, loop=True))
        for cycle in nx.cycle_basis(self._graph):
            steps = pairwise([*cycle, cycle[0]])
            cuts.append(Cut([-used[min(step), max(step)] for step in steps], cycle, loop=True))
        return cuts
