"""The lanes of a puzzle and the meaning of each variable, worked out from the cells alone."""

from __future__ import annotations

from collections.abc import Iterable

from bridges_sat.audit.reading import require
from bridges_sat.model.puzzle import Puzzle

Box = dict[int, tuple[int, int]]
"""The fewest and the most bridges of some lanes. Other lanes may have any number."""


class LaneTable:
    """Islands count from 0 in reading order. Each adds the lane from its left, then the lane from
    above. Variable `lane * most + k` says that the lane has at least `k` bridges."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.rules, self.max_bridges = puzzle.rules, puzzle.rules.max_bridges
        self.cells = [(row, column) for row, column, _ in puzzle.islands]
        self.clues = [clue for _, _, clue in puzzle.islands]
        self.lanes: list[tuple[int, int]] = []
        self.links: list[dict[int, int]] = [{} for _ in self.cells]
        """For each island, the lane to each of its neighbours."""
        last_in_row: dict[int, int] = {}
        last_in_column: dict[int, int] = {}
        for island, (row, column) in enumerate(self.cells):
            for other in (last_in_row.get(row), last_in_column.get(column)):
                if other is not None:
                    self.links[island][other] = self.links[other][island] = len(self.lanes)
                    self.lanes.append((other, island))
            last_in_row[row] = last_in_column[column] = island
        self.variables = len(self.lanes) * self.max_bridges
        total = sum(clue or 1 for clue in self.clues)
        self.is_bare = (
            self.rules.connected and all(self.clues) and total == 2 * (len(self.clues) - 1)
        )
        """The clues add up to just n - 1 bridges, so a solution is a tree of single ones."""

    def cross(self, one: int, other: int) -> bool:
        """Whether the first lane runs across, the second down, and both over one cell of water."""
        (row, left), (row_2, right) = (self.cells[end] for end in self.lanes[one])
        (top, column), (bottom, column_2) = (self.cells[end] for end in self.lanes[other])
        return row == row_2 and column == column_2 and left < column < right and top < row < bottom

    def box(self, true_literals: Iterable[int]) -> Box:
        """What these literals say about the lanes."""
        box: Box = {}
        for literal in true_literals:
            require(
                0 < abs(literal) <= self.variables, "a literal names no variable of this puzzle"
            )
            lane, below = divmod(abs(literal) - 1, self.max_bridges)
            low, high = box.get(lane, (0, self.max_bridges))
            box[lane] = (max(low, below + 1), high) if literal > 0 else (low, min(high, below))
        return box

    def low(self, box: Box, lane: int) -> int:
        return box[lane][0] if lane in box else 0

    def high(self, box: Box, lane: int) -> int:
        return box[lane][1] if lane in box else self.max_bridges

    def leaving(self, islands: list[int]) -> list[int]:
        """The lanes with just one end among these islands."""
        inside = set(islands)
        return [lane for i in islands for to, lane in self.links[i].items() if to not in inside]

    def are_distinct_islands(self, islands: list[int]) -> bool:
        """Whether these are the numbers of islands, with none twice."""
        return len(set(islands)) == len(islands) and all(0 <= i < len(self.cells) for i in islands)
