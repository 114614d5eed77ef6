"""Joining the groups of a large board's candidate, one tile at a time.

A tile is some hundreds of islands round a gap. It gets its own small lazy loop, with the rest of
the board held still and contracted to a few nodes. Each group in it has one excuse for staying
apart, and the loop is asked to do without. So a tile never adds a group. Gaps that a pass leaves
get larger tiles and more time.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bridges_sat.model.geometry import Cell
from bridges_sat.sat.cuts import Cut, GroupFinder, View
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.large.pieces import Workshop, grant, islands_round, lanes_within, reopen
from bridges_sat.sat.union_find import contract, renumbered

GROWTH = 1.5
OUTPOSTS = 8
PATIENCE = 7
"""Passes that make little headway, before the whole formula takes over."""
CORE = 0.4
"""The share of a tile that counts as well inside it."""


class _Tile(NamedTuple):
    centre: Cell
    islands: list[int]
    lanes: set[int]
    core: set[int]
    """The lanes that are well inside it."""


def join_groups(shop: Workshop, whole: Encoding, counts: list[int]) -> bool:
    """Improve the candidate `counts` in place. True if it has become a solution."""
    finder, rng = GroupFinder(whole), random.Random(0)
    stalls, before = 0, float("inf")
    while cuts := finder.cuts(whole.literals(counts)):
        if len(cuts) > 0.7 * before:
            stalls += 1
        before, size = len(cuts), int(shop.tuning.tile * GROWTH**stalls)
        hopeless = not all(cut.clause and cut.ground == "cut" for cut in cuts)
        if hopeless or stalls > PATIENCE or size > len(whole.islands):
            return False
        tiles = _tiles(shop, whole, counts, cuts, size, rng)
        for tile, view in _views(tiles, View(finder.links, finder.size), counts):
            counts[:] = _joined(shop, tile, view, counts, 2 + stalls**2) or counts
            shop.effort.report(len(cuts))
    return True


def _joined(
    shop: Workshop, tile: _Tile, view: View, counts: list[int], slices: int
) -> list[int] | None:
    """Counts in which the groups that reach a tile's core are joined to others, if that is easy."""
    group = contract(view.size, [(a, b) for lane, a, b in view.links if counts[lane]])
    ends = [node for _, a, b in view.links for node in (a, b)]
    head = {group[node]: node for node, _ in reversed(Counter(ends).most_common())}
    loose = [head[each] for each, _ in Counter(group[node] for node in ends).most_common()]
    inner = {group[node] for lane, a, b in view.links if lane in tile.core for node in (a, b)}
    wanted = [node for node in loose[1:] if group[node] in inner]
    if not wanted:
        return None
    encoding = reopen(shop.puzzle, shop.bounds, counts, tile.lanes, tile.islands)
    search = shop.search(encoding, view._replace(loose=loose), encoding.literals(counts))
    return grant(search, [-search.finder.excuses[node] for node in wanted], slices)


def _tiles(
    shop: Workshop,
    whole: Encoding,
    counts: list[int],
    cuts: list[Cut],
    size: int,
    rng: random.Random,
) -> list[_Tile]:
    """Tiles such that some lane of each cut lies well inside one of them."""
    puzzle, bounds = shop.puzzle, shop.bounds
    covered: set[int] = set()
    tiles = []
    for cut in rng.sample(cuts, len(cuts)):
        shop.deadline.check()
        lane = whole.lane_of[abs(rng.choice(cut.clause))]
        island = rng.choice(puzzle.geometry.lanes[lane])
        if island not in covered:
            centre = puzzle.geometry.cells[island]
            islands = islands_round(puzzle, centre, size)
            inside = islands[: int(size * CORE) + 1]
            covered.update(inside)
            core = {lane for i in inside for lane in puzzle.geometry.lanes_at[i]}
            for end in islice(_far_ends(whole, counts, islands), OUTPOSTS):
                islands += islands_round(puzzle, puzzle.geometry.cells[end], size // 10 + 1)
            islands = list(dict.fromkeys(islands))
            tiles.append(_Tile(centre, islands, lanes_within(puzzle, bounds, islands), core))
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
    tiles: list[_Tile], view: View, counts: list[int], axis: int = 0
) -> Iterator[tuple[_Tile, View]]:
    """Each tile with its links, and all else contracted as `counts` has it at that moment.

    Contracting the board afresh for each tile would be quadratic. Halving the list of tiles, and
    contracting what lies outside each half, takes n log n.
    """
    links, size, _ = view
    tiles = sorted(tiles, key=lambda tile: tile.centre[axis])
    for half in filter(None, (tiles[: len(tiles) // 2], tiles[len(tiles) // 2 :])):
        inside = set().union(*(tile.lanes for tile in half))
        held = [(a, b) for lane, a, b in links if counts[lane] and lane not in inside]
        kept, number = renumbered([k for k in links if k[0] in inside], contract(size, held))
        inner = View(kept, len(number))
        if len(half) == 1:
            yield half[0], inner
        else:
            yield from _views(half, inner, counts, 1 - axis)
