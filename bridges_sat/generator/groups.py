"""The groups that some lanes make of the islands: a union-find that can list a group."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable


class Groups:
    def __init__(self, islands: int, pairs: Iterable[tuple[int, int]]) -> None:
        self._parent = list(range(islands))
        self.count = islands
        for a, b in pairs:
            self.join(a, b)

    def of(self, island: int) -> int:
        parent = self._parent
        while parent[island] != island:
            parent[island] = parent[parent[island]]
            island = parent[island]
        return island

    def join(self, a: int, b: int) -> None:
        if self.of(a) != self.of(b):
            self._parent[self.of(a)] = self.of(b)
            self.count -= 1

    def largest(self, among: Iterable[int]) -> list[int]:
        """The group with the most of these islands, or of all islands if these are none."""
        islands = range(len(self._parent))
        ((root, _),) = Counter(map(self.of, list(among) or islands)).most_common(1)
        return [island for island in islands if self.of(island) == root]
