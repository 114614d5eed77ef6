"""Merging islands that are already joined, so that later steps see one node."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

Link = tuple[int, int, int]
"""A lane that may or may not be used, and the nodes at its ends."""


def contract(size: int, joined: Iterable[tuple[int, int]]) -> list[int]:
    """The new node of each of `size` old ones. New nodes are numbered from 0 without gaps."""
    parent = list(range(size))
    for a, b in joined:
        while parent[a] != a:
            parent[a] = parent[parent[a]]
            a = parent[a]
        while parent[b] != b:
            parent[b] = parent[parent[b]]
            b = parent[b]
        if a < b:
            parent[b] = a
        else:
            parent[a] = b
    nodes = 0
    for old, above in enumerate(parent):
        if above == old:
            parent[old] = nodes
            nodes += 1
        else:
            parent[old] = parent[above]
    return parent


def renumbered(links: Iterable[Link], node: Sequence[int]) -> tuple[list[Link], dict[int, int]]:
    """The links between new nodes, numbered afresh, and each one's number if it has a link."""
    number: dict[int, int] = {}
    name = number.setdefault
    kept = [(key, name(node[a], len(number)), name(node[b], len(number))) for key, a, b in links]
    return kept, number
