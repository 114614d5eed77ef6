"""Joining the groups of a large board's candidate, one tile at a time.

A tile is a few hundred islands round a gap. It gets its own small solver and its own lazy loop,
with the rest of the board held still and contracted to a few nodes. Since the border is held, a
cut may be beyond the tile's power: so each cut is an assumption, dropped if it is in a core.
Gaps that a pass leaves get larger tiles and more rounds. This can find a solution, but it can
prove nothing.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bridges_sat.geometry import Cell
from bridges_sat.result import Effort
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.contract import Link, contract, renumbered
from bridges_sat.sat.cuts import Cut, GroupFinder
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.large.pieces import islands_round, lanes_within, reopen
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.steering import Steering
from bridges_sat.sat.tuning import Tuning
from bridges_sat.support.deadline import Deadline

ROUNDS = 20
GROWTH = 1.3
OUTPOSTS = 8
PATIENCE = 12
"""Passes that make little headway, before the whole formula takes over."""
CORE = 0.65
"""The share of a tile that counts as well inside it."""


class _Tile(NamedTuple):
    centre: Cell
    islands: list[int]
    lanes: set[int]


def join_groups(
    whole: Encoding, counts: list[int], deadline: Deadline, effort: Effort, tuning: Tuning
) -> bool:
    """Improve the candidate `counts` in place. True if it has become a solution."""
    puzzle, bounds, finder = whole.puzzle, Bounds(whole.low, whole.spare), GroupFinder(whole)
    rng = random.Random(0)
    stalls, before = 0, float("inf")
    while cuts := finder.cuts(whole.literals(counts)):
        if len(cuts) > 0.7 * before:
            stalls += 1
        before, scale = len(cuts), GROWTH**stalls
        if stalls > PATIENCE or not all(cut.clause for cut in cuts):
            return False
        tiles = _tiles(whole, counts, cuts, int(tuning.tile * scale), rng, deadline)
        for tile, view in _views(tiles, (finder.links, finder.size), counts):
            encoding = reopen(puzzle, bounds, counts, tile.lanes, tile.islands)
            search = _TileSearch(GroupFinder(encoding, view), Solver(deadline, tuning), effort)
            counts[:] = search.improve(counts, int(ROUNDS * scale))
            effort.report(len(cuts))
    return True


def _tiles(
    whole: Encoding,
    counts: list[int],
    cuts: list[Cut],
    size: int,
    rng: random.Random,
    deadline: Deadline,
) -> list[_Tile]:
    """Tiles such that some lane of each cut lies well inside one of them."""
    puzzle, bounds = whole.puzzle, Bounds(whole.low, whole.spare)
    covered: set[int] = set()
    tiles = []
    for cut in rng.sample(cuts, len(cuts)):
        deadline.check()
        lane = whole.lane_of[abs(rng.choice(cut.clause))]
        island = rng.choice(puzzle.geometry.lanes[lane])
        if island not in covered:
            centre = puzzle.geometry.cells[island]
            islands = islands_round(puzzle, centre, size)
            covered.update(islands[: int(size * CORE)])
            for end in islice(_far_ends(whole, counts, islands), OUTPOSTS):
                islands += islands_round(puzzle, puzzle.geometry.cells[end], size // 10 + 1)
            islands = list(dict.fromkeys(islands))
            tiles.append(_Tile(centre, islands, lanes_within(puzzle, bounds, islands)))
    return tiles


def _far_ends(whole: Encoding, counts: list[int], islands: list[int]) -> Iterator[int]:
    """The ends, outside a tile, of unforced bridges that touch or cross its innermost lanes. Such a
    long bridge can wall a group in, and can move only if the tile has an outpost at its end."""
    geometry, seen = whole.puzzle.geometry, set(islands)
    for island in islands[: len(islands) // 10]:
        for own in geometry.lanes_at[island]:
            for lane in (own, *geometry.crossed_by[own]):
                if counts[lane] > whole.low[lane]:
                    yield from (end for end in geometry.lanes[lane] if end not in seen)
                    seen.update(geometry.lanes[lane])


def _views(
    tiles: list[_Tile], view: tuple[list[Link], int], counts: list[int], axis: int = 0
) -> Iterator[tuple[_Tile, tuple[list[Link], int]]]:
    """Each tile with its links, and all else contracted as `counts` has it at that moment.

    Contracting the board afresh for each tile would be quadratic. Halving the list of tiles, and
    contracting what lies outside each half, takes n log n.
    """
    links, size = view
    tiles = sorted(tiles, key=lambda tile: tile.centre[axis])
    for half in filter(None, (tiles[: len(tiles) // 2], tiles[len(tiles) // 2 :])):
        inside = set().union(*(tile.lanes for tile in half))
        held = [(a, b) for lane, a, b in links if counts[lane] and lane not in inside]
        inner = renumbered([link for link in links if link[0] in inside], contract(size, held))
        if len(half) == 1:
            yield half[0], inner
        else:
            yield from _views(half, inner, counts, 1 - axis)


class _TileSearch(Search):
    """The lazy loop of one tile, whose cuts are assumptions."""

    def __init__(self, finder: GroupFinder, solver: Solver, effort: Effort) -> None:
        super().__init__(finder.encoding, solver, effort, finder=finder)
        self.selector: dict[frozenset[int], int] = {}
        self.assumed: list[int] = []

    def improve(self, counts: list[int], rounds: int) -> list[int]:
        """Counts with fewer faults than these, if it can find some."""
        best = Steering(self.encoding, self.finder, self.solver, self.encoding.literals(counts))
        self.add(best.cuts)
        for _ in range(rounds):
            wanted = {self.selector.get(frozenset(cut.clause)) for cut in best.cuts}
            if wanted.isdisjoint(self.assumed) or not self.solve(self.assumed):
                break
            if not self.cut_off(best):
                return self.encoding.counts(self.solver.model())
        return self.encoding.counts(best.model)

    def add(self, cuts: list[Cut]) -> None:
        for clause in [frozenset(cut.clause) for cut in cuts if cut.clause]:
            if clause not in self.selector:
                selector = self.selector[clause] = next(self.fresh)
                self.solver.add([-selector, *clause])
                self.assumed.append(selector)
                self.effort.cuts += 1

    def solve(self, assumptions: Sequence[int]) -> bool:
        while True:
            self.effort.rounds += 1
            if (verdict := self.solver.attempt(assumptions)) is not False:
                return bool(verdict)
            self.assumed.remove(max(self.solver.core()))
