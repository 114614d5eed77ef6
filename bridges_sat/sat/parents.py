"""Clauses that leave a candidate very few groups: every island names a neighbour as its parent.

A solution has a spanning tree, so each island but the root has a parent, over a lane in use, and
no two are each other's. Whoever follows parents then comes to the root or enters a cycle.
So a group can be cut off only if it holds a loop, and nearly all groups of a plain candidate, such
as this one, hold none:

    1-3=2

The cycles that are left get cuts of their own. Where loops are forbidden, the solution is that
tree: every lane in use leads to a parent, and no island has two. The same holds where the
clues add up to just the n - 1 bridges of a tree, and then no lane has two.

As in `cuts`, islands that settled lanes already join are one node.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from bridges_sat.sat.bounds import Limit
from bridges_sat.sat.cuts import Cut, GroupFinder, PlainCut
from bridges_sat.sat.encode import Clause

MAX_PAIRS = 6
"""A larger at-most-one gets helper variables. Certificates need none: their nodes are islands."""


class Parents:
    """Each link gets two variables: its second node is the first's parent, and the reverse."""

    def __init__(self, finder: GroupFinder, fresh: Iterator[int]) -> None:
        self._finder, self._encoding, self._fresh = finder, finder.encoding, fresh
        self._links = [link for link in finder.links if link[0] in self._encoding.first]
        self.arcs: list[list[tuple[int, int]]] = [[] for _ in range(finder.size)]
        """For each node, each variable that gives it a parent, and that parent."""
        self._pairs: dict[int, tuple[int, int]] = {}
        for lane, a, b in self._links:
            if a != b:
                forth, back = self._pairs[lane] = next(fresh), next(fresh)
                self.arcs[a].append((forth, b))
                self.arcs[b].append((back, a))
        for node, literal in finder.relaxation.items():
            self.arcs[node].append((literal, finder.root))
        self.variables = [variable for pair in self._pairs.values() for variable in pair]

    def clauses(self) -> Iterator[PlainCut]:
        rules, first = self._finder.rules, self._encoding.first
        bare = self._encoding.is_bare
        is_tree = bare or not rules.allow_loops
        if bare:
            seconds = (
                self._encoding.limit_literals(Limit(lane, 0, 1)) for lane, _, _ in self._links
            )
            yield from ((clause, (), "bare") for clause in seconds if clause)
        for lane, (forth, back) in self._pairs.items():
            used = first[lane]
            yield ((-forth, used), (), "parent")
            yield ((-back, used), (), "parent")
            yield ((-forth, -back), (), "parent")
            if is_tree:
                yield ((-used, forth, back), (), "parent")
        for node, arcs in enumerate(self.arcs):
            ways = [variable for variable, _ in arcs]
            if rules.connected and node != self._finder.root:
                yield (ways, (node,), "way")
            if is_tree:
                yield from ((clause, (), "parent") for clause in _at_most_one(ways, self._fresh))
        if rules.connected:
            yield from self._last_bridge_clauses()

    def _last_bridge_clauses(self) -> Iterator[PlainCut]:
        """An island needs a bridge to its own parent, so its last free bridge must lead there."""
        encoding, relaxed = self._encoding, {self._finder.root, *self._finder.relaxation}
        geometry, clues, first = encoding.puzzle.geometry, encoding.puzzle.clues, encoding.first
        ends: list[list[tuple[int, int, int, int]]] = [[] for _ in self.arcs]
        for lane, a, b in self._links:
            if a != b:
                (top, bottom), (forth, back) = geometry.lanes[lane], self._pairs[lane]
                ends[a].append((top, lane, forth, back))
                ends[b].append((bottom, lane, back, forth))
        for node, own in enumerate(ends):
            if not own or node in relaxed:
                continue
            island = own[0][0]
            clue = clues[island]
            if clue is None or any(end[0] != island for end in own):
                continue
            need = clue - sum([encoding.low[lane] for lane in geometry.lanes_at[island]])
            for _, lane, to_parent, to_child in own:
                if 0 < need <= encoding.spare[lane]:
                    yield ((-encoding.at_least(lane, need), to_parent), (island,), "last")
                if need == 1:
                    yield ((-to_child,), (island,), "last")
                elif need == 2:
                    for _, other, onward, _ in own:
                        if other != lane:
                            yield ((-to_child, -first[other], onward), (island,), "last")

    def phases(self, model: Sequence[int]) -> list[int]:
        """Parents that fit a candidate, as far as its groups hold the root or a relaxed node."""
        first, true = self._encoding.first, set(model)
        children: list[list[tuple[int, int]]] = [[] for _ in self.arcs]
        for lane, a, b in self._links:
            if a != b and first[lane] in true:
                forth, back = self._pairs[lane]
                children[b].append((forth, a))
                children[a].append((back, b))
        chosen, seen = set(), set()
        for head in (self._finder.root, *self._finder.relaxation, *range(len(children))):
            nodes = [] if head in seen else [head]
            seen.add(head)
            for node in nodes:
                for arc, child in children[node]:
                    if child not in seen:
                        seen.add(child)
                        chosen.add(arc)
                        nodes.append(child)
        return [arc if arc in chosen else -arc for arc in self.variables]

    def cuts(self, model: Sequence[int], groups: Sequence[Collection[int]]) -> Iterator[Cut]:
        """For each group without a root, and a cycle in it: some parent lies outside."""
        for group in groups:
            if self._finder.root not in group:
                yield self._way_out(group)
                yield self._way_out(self._cycle(model, min(group)))

    def _cycle(self, model: Sequence[int], node: int) -> set[int]:
        seen: dict[int, int] = {}
        while node not in seen:
            seen[node] = len(seen)
            node = next(parent for arc, parent in self.arcs[node] if model[arc - 1] > 0)
        return set(list(seen)[seen[node] :])

    def _way_out(self, nodes: Collection[int]) -> Cut:
        arcs = [arc for node in nodes for arc, parent in self.arcs[node] if parent not in nodes]
        return Cut(arcs, nodes, "way")


def _at_most_one(literals: list[int], fresh: Iterator[int]) -> Iterator[Clause]:
    if len(literals) <= MAX_PAIRS:
        yield from ((-x, -y) for x, y in combinations(literals, 2))
        return
    earlier = literals[0]  # one of the literals so far is true
    for literal in literals[1:]:
        so_far = next(fresh)
        yield from ((-earlier, -literal), (-earlier, so_far), (-literal, so_far))
        earlier = so_far
