"""Union-find, and contracting a graph with it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

Link = tuple[int, int, int]
"""A lane that may or may not be used, and the nodes at its ends."""


class UnionFind:
    """Disjoint sets of the numbers below `size`. A set's root is its least member."""

    def __init__(self, size: int, pairs: Iterable[tuple[int, int]] = ()) -> None:
        self.parent = list(range(size))
        self.count = size
        """The number of sets."""
        self.join_all(pairs)

    def find(self, a: int) -> int:
        parent = self.parent
        while parent[a] != a:
            parent[a] = a = parent[parent[a]]
        return a

    def join(self, a: int, b: int) -> None:
        self.join_all([(a, b)])

    def join_all(self, pairs: Iterable[tuple[int, int]]) -> None:
        parent, count = self.parent, self.count
        for a, b in pairs:  # `find` is inlined, since this is every solve's inner loop
            while parent[a] != a:
                parent[a] = a = parent[parent[a]]
            while parent[b] != b:
                parent[b] = b = parent[parent[b]]
            if a < b:
                parent[b], count = a, count - 1
            elif b < a:
                parent[a], count = b, count - 1
        self.count = count


def contract(size: int, joined: Iterable[tuple[int, int]]) -> list[int]:
    """The new node of each of `size` old ones. New nodes are numbered from 0 without gaps."""
    node, nodes = UnionFind(size, joined).parent, 0
    for old, parent in enumerate(node):
        if parent == old:
            node[old] = nodes
            nodes += 1
        else:
            node[old] = node[parent]
    return node


def renumbered(
    links: Iterable[Link], node: Sequence[int] | Mapping[int, int]
) -> tuple[list[Link], dict[int, int]]:
    """The links between new nodes, numbered afresh, and each one's number if it has a link."""
    number: dict[int, int] = {}
    name = number.setdefault
    kept = [(key, name(node[a], len(number)), name(node[b], len(number))) for key, a, b in links]
    return kept, number
