"""The groups and cycles of a candidate, found by networkx, and the clauses that forbid them.

Islands that settled lanes already join are one node of the graph. With the plain bounds, the
nodes are the islands. The graph is kept between rounds, and only its changed edges are redone.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import compress, pairwise
from typing import TYPE_CHECKING, NamedTuple

from bridges_sat.sat.encode import Clause, Encoding
from bridges_sat.sat.union_find import Link, contract

if TYPE_CHECKING:
    import networkx as nx


class Term(NamedTuple):
    """A multiple of one of the inequalities that `linear` adds up."""

    kind: str
    weight: int
    islands: tuple[int, ...]


class Cut(NamedTuple):
    """A clause that every solution meets, and its ground, as docs/certificates.md lists them."""

    clause: Clause
    islands: Collection[int]
    ground: str = "cut"
    terms: Sequence[Term] = ()


PlainCut = tuple[Clause, Collection[int], str]
"""The fields of a `Cut`, for where so many are made that its constructor's time shows."""


class NodeGraph(NamedTuple):
    """A board, or a piece of one, as a graph.

    In a piece, each `relaxed` node has a relaxation literal that lets it stay disconnected: a link
    to one further node, which stands for the rest of the board.
    """

    links: list[Link]
    size: int
    relaxed: Sequence[int] = ()


class GroupFinder:
    def __init__(self, encoding: Encoding, graph: NodeGraph | None = None) -> None:
        self.encoding, self.rules = encoding, encoding.puzzle.rules
        self.settled_loop = False
        self.links, self.size, relaxed = graph or self._whole_board(encoding)
        first = encoding.first
        self.ends = {
            first[lane]: (a, b) if a < b else (b, a) for lane, a, b in self.links if lane in first
        }
        """The nodes that each link's "at least 1" variable joins."""
        self.root = self.size if relaxed else 0
        self.relaxation = {node: v for v, node in enumerate(relaxed, encoding.variables + 1)}
        if relaxed:
            self.ends |= {variable: (node, self.root) for node, variable in self.relaxation.items()}
            self.size += 1
        self.groups: list[set[int]] = []
        """The nodes of the last candidate's groups."""
        self._exits: list[list[tuple[int, int]]] = []
        self._edges: set[tuple[int, int]] = set()
        self.needs_graph = self.size > 1 and (self.rules.connected or not self.rules.allow_loops)
        """Importing networkx takes longer than most solves, and one node has no groups to find."""

    @cached_property
    def _graph(self) -> nx.Graph[int]:
        import networkx as nx

        graph: nx.Graph[int] = nx.Graph()
        graph.add_nodes_from(range(self.size))
        return graph

    def _whole_board(self, encoding: Encoding) -> NodeGraph:
        lanes, low = encoding.puzzle.geometry.lanes, encoding.low
        node = contract(len(encoding.puzzle.islands), compress(lanes, low))
        size = max(node) + 1
        if not self.rules.allow_loops:
            self.settled_loop = len(low) - low.count(0) > len(node) - size
        links = [(i, node[lanes[i][0]], node[lanes[i][1]]) for i in encoding.lanes if not low[i]]
        return NodeGraph(links, size)

    def cuts(self, model: Sequence[int]) -> list[Cut]:
        """Clauses that every solution meets and this candidate breaks: none if it is a solution."""
        cuts = [] if self.rules.allow_loops else self._short_loops(model)
        if not self.needs_graph:
            return cuts
        import networkx as nx

        edges = {ends for variable, ends in self.ends.items() if model[variable - 1] > 0}
        self._graph.remove_edges_from(self._edges - edges)
        self._graph.add_edges_from(edges - self._edges)
        self._edges = edges
        if not self.rules.allow_loops:
            used = {ends: v for v, ends in self.ends.items() if model[v - 1] > 0}
            for cycle in nx.cycle_basis(self._graph):
                steps = pairwise([*cycle, cycle[0]])
                cuts.append(Cut([-used[min(step), max(step)] for step in steps], cycle, "loop"))
        if self.rules.connected:
            self.groups = sorted(nx.connected_components(self._graph), key=len)
            cuts += [Cut(self._leaving(group), group) for group in self.groups[:-1]]
        return cuts

    def trees(self, model: Sequence[int]) -> int:
        """How many of the last candidate's groups, the largest aside, hold no loop."""
        exits = self._exits
        ends = (
            [v for node in g for v, _ in exits[node] if model[v - 1] > 0] for g in self.groups[:-1]
        )
        return sum(len(own) < 2 * len(group) for own, group in zip(ends, self.groups, strict=False))

    def _leaving(self, group: Collection[int]) -> Clause:
        if not self._exits:  # half of all small boards never need a cut
            self._exits = [[] for _ in range(self.size)]
            for variable, (a, b) in self.ends.items():
                self._exits[a].append((variable, b))
                self._exits[b].append((variable, a))
        return [v for node in group for v, to in self._exits[node] if to not in group]

    def _short_loops(self, model: Sequence[int]) -> list[Cut]:
        """The loops that contraction hides: within a node, or over two links between two."""
        cuts = [Cut([], (), "loop")] if self.settled_loop else []
        used: dict[tuple[int, int], int] = {}
        for variable, ends in self.ends.items():
            if model[variable - 1] > 0:
                twin = used.setdefault(ends, variable)
                if twin != variable or ends[0] == ends[1]:
                    cuts.append(Cut(sorted({-twin, -variable}), ends, "loop"))
        return cuts
