"""A piece of a large board: some lanes are solved again, and all the others held as they are."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from bridges_sat.model.result import Effort
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.cuts import GroupFinder, NodeGraph
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.large.blocks import Blocks
from bridges_sat.sat.loop import Search
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.sat.solver import SLICE_CONFLICTS, Solver
from bridges_sat.sat.speedups import slices_before_recount
from bridges_sat.sat.tuning import NEVER, Tuning
from bridges_sat.sat.union_find import Link, renumbered
from bridges_sat.support.deadline import Deadline

ROUNDS = 150
"""What a piece may spend on rounds, beyond its slices."""


class Refuted(Exception):
    """Counting has shown that the whole board has no solution."""


class Piece(Encoding):
    def counts(self, model: Sequence[int]) -> list[int]:
        """Of its own `lanes` only."""
        return [
            self.low[lane] + sum(v > 0 for v in model[first - 1 : first - 1 + self.spare[lane]])
            for lane, first in self.first.items()
        ]


class Patchwork:
    """The bridges of a large board, as its pieces have left them so far."""

    def __init__(self, whole: Encoding, deadline: Deadline, effort: Effort, tuning: Tuning) -> None:
        self.whole, self.deadline, self.effort, self.tuning = whole, deadline, effort, tuning
        self.geometry, self.counts = whole.puzzle.geometry, whole.low.copy()
        self.blocks = Blocks(self.geometry, self.counts, tuning.window)
        self._bounds = Bounds(whole.low.copy(), whole.spare.copy())
        """Shared by the pieces, one at a time. Each writes and reads only its islands' lanes."""
        self._needs_parents = False
        self._count_after = slices_before_recount(whole, tuning)
        """A piece that takes more slices may be up against a sum that fails for the whole board."""

    def reopen(self, islands: Iterable[int], lanes: Collection[int]) -> Piece:
        """The clues of `islands`, with `lanes` free unless a held bridge crosses them."""
        whole, counts, (low, spare) = self.whole, self.counts, self._bounds
        islands = sorted(islands)
        for lane in self.lanes_at(islands):
            low[lane], spare[lane] = whole.low[lane] if lane in lanes else counts[lane], 0
            if lane in lanes:
                for other in self.geometry.crossed_by[lane]:
                    if counts[other] and other not in lanes:
                        break
                else:
                    spare[lane] = whole.spare[lane]
        piece = Piece(whole.puzzle, self._bounds, islands)
        piece.is_bare = whole.is_bare
        return piece

    def links(self, piece: Piece) -> tuple[list[Link], dict[int, int]]:
        """A piece's links between the groups that held bridges make, and some islands' nodes: those
        at the piece's lanes and on the borders of blocks, as far as their groups have a link."""
        lanes, before = self.geometry.lanes, {lane: self.counts[lane] for lane in piece.lanes}
        self.blocks.update({lane: piece.low[lane] for lane in piece.lanes})
        group = self.blocks.groups(end for n in self.lanes_at(piece.islands) for end in lanes[n])
        self.blocks.update(before)
        links, node = renumbered([(n, *lanes[n]) for n in piece.lanes if not piece.low[n]], group)
        return links, {island: node[each] for island, each in group.items() if each in node}

    def solve(
        self,
        piece: Piece,
        graph: NodeGraph,
        near: list[int],
        to_join: list[int],
        soft: list[int],
        slices: int,
        needs_one: bool = False,
    ) -> dict[int, int] | None:
        """The counts of a piece's lanes, starting from the literals `near`. As far as comes easily,
        the literals `soft` hold, and then the relaxed nodes `to_join` are joined to others."""
        solver = Solver(self.deadline, self.tuning)
        search = Search(piece, solver, self.effort, finder=GroupFinder(piece, graph))
        solver.prefer([*near, *search.finder.relaxation.values()])
        if self._needs_parents and graph.links:  # as the last piece did
            search.speedups.use_parents(near)
        soft = soft + [-search.finder.relaxation[node] for node in to_join]
        counts = _solve_with_soft_assumptions(search, soft, slices, needs_one)
        self._needs_parents = search.speedups.parents is not None
        if solver.conflicts() / SLICE_CONFLICTS > self._count_after:
            from bridges_sat.sat.recount import Recount  # few solves need it, and start-up counts

            self._count_after = NEVER
            if Recount(self.whole, self.deadline).refutes([], Quota(0)):
                raise Refuted
        return None if counts is None else dict(zip(piece.lanes, counts, strict=True))

    def lanes_at(self, islands: Iterable[int]) -> set[int]:
        return {lane for island in islands for lane in self.geometry.lanes_at[island]}

    def around(self, start: list[int], more: int) -> list[int]:
        """Some islands and about so many more, breadth first. The search follows open lanes, and
        the bridges that cross those, so a piece takes in the far end of a long lane too."""
        geometry, spare, order, seen = self.geometry, self.whole.spare, start.copy(), set(start)
        for island in order:
            if len(order) >= len(start) + more:
                break
            for own in geometry.lanes_at[island]:
                if spare[own]:
                    for lane in (own, *filter(self.counts.__getitem__, geometry.crossed_by[own])):
                        for end in geometry.lanes[lane]:
                            if end not in seen:
                                seen.add(end)
                                order.append(end)
        return order


def _solve_with_soft_assumptions(
    search: Search, soft: list[int], slices: int, needs_one: bool
) -> list[int] | None:
    """Drops the last literal of each core, and the later half of all when the search drags on.
    With `needs_one`, it stops when none is left. None only means that it gave up."""
    while soft or not needs_one:
        try:
            counts = search.find(soft, search.quota(slices, ROUNDS))
        except GaveUp:
            if not soft:
                break
            soft = soft[: len(soft) // 2]
            continue
        if counts is not None or not search.solver.core():
            return counts
        soft.remove(max(search.solver.core(), key=soft.index))
    return None
