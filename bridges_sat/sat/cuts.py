"""The groups and cycles of a candidate, found by networkx, and the clauses that forbid them.

Islands that forced lanes already join are one node of the graph, named by one of them. A link is
a lane that may or may not be used.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import networkx as nx

from bridges_sat.sat.encode import Clause, Encoding


class Cut(NamedTuple):
    """A clause and its ground: "some lane that leaves these `islands` is used", or, for a `loop`,
    "not all the lanes round these `islands`, in this order, are used"."""

    clause: Clause
    islands: Collection[int]
    loop: bool = False


class Network:
    def __init__(self, encoding: Encoding) -> None:
        puzzle = encoding.puzzle
        self.rules = puzzle.rules
        lanes = puzzle.geometry.lanes
        node = list(range(len(puzzle.islands)))
        self.forced_loop = False
        for lane, low in enumerate(encoding.low):
            if low:
                a, b = lanes[lane]
                while node[a] != a:
                    node[a] = a = node[node[a]]
                while node[b] != b:
                    node[b] = b = node[node[b]]
                if a == b:
                    self.forced_loop = True
                node[max(a, b)] = min(a, b)
        for island, parent in enumerate(node):
            node[island] = node[parent]
        self.exits: dict[int, list[tuple[int, int]]] = {n: [] for n in node}
        self.links: dict[int, tuple[int, int]] = {}
        self.inner: list[int] = []
        for lane, variable in encoding.first.items():
            if not encoding.low[lane]:
                a, b = lanes[lane]
                a, b = node[a], node[b]
                if a == b:
                    self.inner.append(variable)
                else:
                    self.links[variable] = (a, b) if a < b else (b, a)
                    self.exits[a].append((variable, b))
                    self.exits[b].append((variable, a))

    def first_clauses(self) -> list[Clause]:
        """Loops that the graph can't show, because they lie within one node or two."""
        if self.rules.allow_loops:
            return []
        clauses: list[Clause] = [[]] if self.forced_loop else []
        clauses += [[-variable] for variable in self.inner]
        parallel: dict[tuple[int, int], list[int]] = {}
        for variable, ends in self.links.items():
            parallel.setdefault(ends, []).append(-variable)
        return clauses + [pair for same in parallel.values() for pair in combinations(same, 2)]

    def cuts(self, model: Sequence[int]) -> list[Cut]:
        """Clauses that every solution meets and this candidate breaks. None if it is a solution."""
        used = {ends: v for v, ends in self.links.items() if model[v - 1] > 0}
        graph: nx.Graph[int] = nx.Graph()
        graph.add_nodes_from(self.exits)
        graph.add_edges_from(used)
        cuts = []
        if self.rules.connected:
            groups = sorted(nx.connected_components(graph), key=len)
            for group in groups[:-1]:
                clause = [
                    v for node in group for v, other in self.exits[node] if other not in group
                ]
                cuts.append(Cut(clause, group))
        if not self.rules.allow_loops:
            for cycle in nx.cycle_basis(graph):
                steps = pairwise([*cycle, cycle[0]])
                cuts.append(Cut([-used[min(step), max(step)] for step in steps], cycle, loop=True))
        return cuts
