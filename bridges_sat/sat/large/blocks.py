"""The groups of a large board, kept up to date a square block at a time.

Each block knows the groups within it, and the bridges that leave it. So a change recomputes only
its own blocks, and a query joins only the few bridges between blocks.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping

from bridges_sat.model.geometry import Cell, Geometry
from bridges_sat.sat.union_find import contract


class Blocks:
    """Squares of `side` cells, with at most `most` islands each. `counts` changes by `update`."""

    def __init__(self, geometry: Geometry, counts: list[int], most: int) -> None:
        self._geometry, self._counts, cells = geometry, counts, geometry.cells
        extent = 1 + max(map(max, cells))
        across = int((len(cells) / most) ** 0.5) + 1
        while True:
            self.side = side = -(-extent // across)
            self._block = [(row // side, column // side) for row, column in cells]
            if max(Counter(self._block).values()) <= most:
                break
            across += across // 8 + 1
        self.islands: dict[Cell, list[int]] = {block: [] for block in sorted(set(self._block))}
        for island, block in enumerate(self._block):
            self.islands[block].append(island)
        self._head = [0] * len(cells)
        """For each island, one that stands for its group within its block."""
        self._leaving: dict[Cell, list[tuple[int, int]]] = {}
        self._stale = set(self.islands)

    def around(self, block: Cell, margin: int) -> list[int]:
        """The islands of a block, and those within so many cells of it."""
        cells, (top, left) = self._geometry.cells, (self.side * at - margin for at in block)
        side, islands = self.side + 2 * margin, list[int]()
        for row in range(top, top + side):
            islands += range(
                bisect_left(cells, (row, left)), bisect_left(cells, (row, left + side))
            )
        return islands

    def update(self, counts: Mapping[int, int]) -> None:
        for lane, count in counts.items():
            if (count > 0) != (self._counts[lane] > 0):
                self._stale.add(self._block[self._geometry.lanes[lane][0]])
            self._counts[lane] = count

    def groups(self, islands: Iterable[int]) -> dict[int, int]:
        """The group of each of these islands, and of each end of a bridge between blocks."""
        while self._stale:
            self._refresh(self._stale.pop())
        between = [ends for bridges in self._leaving.values() for ends in bridges]
        number: dict[int, int] = {}
        asked = (*islands, *(end for ends in between for end in ends))
        node = {island: number.setdefault(self._head[island], len(number)) for island in asked}
        group = contract(len(number), [(node[a], node[b]) for a, b in between])
        return {island: group[node[island]] for island in node}

    def _refresh(self, block: Cell) -> None:
        lanes, lanes_at, islands = (
            self._geometry.lanes,
            self._geometry.lanes_at,
            self.islands[block],
        )
        index = {island: i for i, island in enumerate(islands)}
        used = [
            lanes[n] for i in islands for n in lanes_at[i] if self._counts[n] and lanes[n][0] == i
        ]
        self._leaving[block] = [(a, b) for a, b in used if b not in index]
        joined = contract(len(islands), [(index[a], index[b]) for a, b in used if b in index])
        for island, group in zip(islands, joined, strict=True):
            self._head[island] = islands[group]
