"""Joining the groups of a large board's candidate, one tile at a time.

A tile is some hundreds of islands around a gap between groups. It gets its own small lazy loop,
with the rest of the board held and contracted to a few nodes. Each group has a relaxation literal
that lets it stay disconnected, and the loop is asked to do without. So a tile never adds a group.
A gap can lie in a patch of thousands of islands that must all change together. So after a pass that
joins few groups the tiles grow by half, and their time with the square of their size.
"""

from __future__ import annotations

import random
from collections import Counter

from bridges_sat.sat.cuts import GroupFinder, NodeGraph
from bridges_sat.sat.large.pieces import Patchwork, Piece
from bridges_sat.sat.union_find import contract

CORE = 0.4
"""The share of a tile, around its centre, whose groups it tries to join."""


def join_groups(work: Patchwork) -> bool:
    """Improve the candidate `work.counts`. True if it has become a solution."""
    whole, rng = work.whole, random.Random(0)
    finder, size, before = GroupFinder(whole), work.tuning.tile, float("inf")
    while cuts := finder.cuts(whole.literals(work.counts)):
        if len(cuts) > 0.7 * before:
            size += (size + 1) // 2
        before = len(cuts)
        hopeless = not all(cut.clause and cut.ground == "cut" for cut in cuts)
        if hopeless or size > len(whole.islands):
            return False
        covered: set[int] = set()
        for cut in rng.sample(cuts, len(cuts)):
            centre = rng.choice(work.geometry.lanes[whole.lane_of[abs(rng.choice(cut.clause))]])
            if centre not in covered:
                islands = work.around([centre], size)
                covered.update(core := islands[: int(size * CORE) + 1])
                _tile(work, set(islands), work.lanes_at(core), 1 + size**2 // 500**2)
                work.effort.report(len(cuts))
    return True


def second_solution(work: Patchwork) -> list[int] | None:
    """Most ambiguity is local, and finding it in a tile spares encoding the whole board."""
    rng, islands = random.Random(0), work.whole.islands
    for centre in rng.sample(islands, min(len(islands), work.tuning.second_tries)):
        piece = _reopen(work, set(work.around([centre], work.tuning.tile // 3)))
        (links, node), near = work.links(piece), piece.literals(work.counts)
        changes = [-literal for literal in rng.sample(near, min(len(near), 8))]
        graph = NodeGraph(links, len(set(node.values())))
        if found := work.solve(piece, graph, near, [], changes, 1, True):
            return [found.get(lane, count) for lane, count in enumerate(work.counts)]
    return None


def _reopen(work: Patchwork, islands: set[int]) -> Piece:
    lanes = work.geometry.lanes
    return work.reopen(islands, {n for n in work.lanes_at(islands) if islands.issuperset(lanes[n])})


def _tile(work: Patchwork, islands: set[int], core: set[int], slices: int) -> None:
    """Join the groups that reach the lanes `core` to others, as far as that is easy."""
    counts, piece = work.counts, _reopen(work, islands)
    links, _ = work.links(piece)
    nodes = Counter(node for _, *ends in links for node in ends)
    group = contract(len(nodes), [(a, b) for lane, a, b in links if counts[lane]])
    head = {group[node]: node for node, _ in reversed(nodes.most_common())}
    relaxed = [head[each] for each, _ in Counter(group[n] for n in nodes.elements()).most_common()]
    inner = {group[node] for lane, *ends in links if lane in core for node in ends}
    if to_join := [node for node in relaxed[1:] if group[node] in inner]:
        graph = NodeGraph(links, len(nodes), relaxed)
        near = piece.literals(counts)
        work.blocks.update(work.solve(piece, graph, near, to_join, [], slices, True) or {})
