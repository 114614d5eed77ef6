"""A first candidate for a large board, with few groups.

One solver takes quadratic time over this, since every restart reassigns the whole board. So decide
one block at a time, with a small lazy loop for each. Its window looks some cells past the block, at
the islands that are still undecided, and a group is in order if it reaches beyond those.

Where a window fails, it reopens a margin of the decided islands, wider each time. If that does not
help, it starts over and only meets its clues, which leaves its groups to `tiles`.

Two constraints are soft. A group at the decided part should be joined; `tiles` joins it if not. And
a lane from the block to beyond the window should be empty, since a wrong bridge there would show
too late to be taken back.
"""

from __future__ import annotations

import math
from statistics import fmean

from bridges_sat.model.geometry import Cell
from bridges_sat.sat.cuts import NodeGraph
from bridges_sat.sat.large.pieces import Patchwork, Piece

SLICES = 8
ATTEMPTS = ((0, True), (1, True), (2, True), (4, True), (12, True), (0, False), (12, False))
"""The margin, in thirds of a window, and whether the groups are to be joined."""


def first_candidate(work: Patchwork) -> bool:
    """Make `work.counts` meet every clue and cross nowhere. False only means that it gave up."""
    decided, ahead = set[int](), _look_ahead(work)
    for block in _order(work, ahead):
        attempts = ATTEMPTS if decided else ATTEMPTS[:1]  # at first there is nothing to reopen
        if not any(_window(work, decided, block, ahead, *attempt) for attempt in attempts):
            return False
        decided.update(work.blocks.islands[block])
    return True


def _look_ahead(work: Patchwork) -> int:
    """In cells. The fewer bridges a board has beyond a tree's, the later a wrong choice shows."""
    puzzle = work.whole.puzzle
    surplus = fmean(clue or 4 for clue in puzzle.clues) / 2 - 1 if puzzle.rules.allow_loops else 0
    return int(work.blocks.side * min(0.45, max(0.2, 0.6 - 1.2 * surplus))) + 1


def _order(work: Patchwork, ahead: int) -> list[Cell]:
    """Reading order, or from the outside in where lanes are longer than the look-ahead. Those run
    along a ragged edge, whose islands have so few ways that they must choose first."""
    cells, blocks = work.geometry.cells, work.blocks
    if all(math.dist(*work.geometry.ends(n)) <= ahead for n in work.whole.lanes):
        return list(blocks.islands)
    centre = [fmean(axis) / blocks.side - 0.5 for axis in zip(*cells, strict=True)]
    return sorted(blocks.islands, key=lambda block: -math.dist(block, centre))


def _window(
    work: Patchwork, decided: set[int], block: Cell, ahead: int, margin: int, joining: bool
) -> bool:
    """Whether the block's lanes could be decided."""
    lanes, blocks = work.geometry.lanes, work.blocks
    window = [i for i in blocks.around(block, ahead) if i not in decided]
    inside = set(work.around(window, margin * (len(window) + work.tuning.window) // 6))
    # The undecided neighbours of the window must meet their clues too, but need not be joined.
    islands = inside.union(i for n in work.lanes_at(inside) for i in lanes[n] if i not in decided)
    own = work.lanes_at(islands)
    free = {n for n in own if all(i in inside or i not in decided for i in lanes[n])}
    piece, reopened = work.reopen(islands, free), work.lanes_at(inside & decided)
    final = reopened | work.lanes_at(blocks.islands[block])
    near = [v for v in piece.literals(work.counts) if piece.lane_of[abs(v)] in reopened]
    leaving = (n for n in piece.lanes if n in final and not inside.issuperset(lanes[n]))
    empty = [-piece.first[lane] for lane in leaving if not work.counts[lane]]
    graph, to_join = _graph(work, piece, decided, inside) if joining else (NodeGraph([], 1), [])
    if (counts := work.solve(piece, graph, near, to_join, empty, SLICES)) is not None:
        blocks.update({lane: count for lane, count in counts.items() if lane in final})
    return counts is not None


def _graph(
    work: Patchwork, piece: Piece, decided: set[int], inside: set[int]
) -> tuple[NodeGraph, list[int]]:
    """A window's graph, and those of its relaxed nodes that should be joined to others."""
    links, node = work.links(piece)
    size = len(set(node.values()))
    if not piece.puzzle.rules.connected:
        return NodeGraph(links, size), []
    onward = {n for i, n in node.items() if i not in inside and i not in decided}
    held = (n for n in work.lanes_at(inside) if work.whole.spare[n] and not piece.spare[n])
    border = {island for lane in held for island in work.geometry.lanes[lane]}
    behind = sorted({n for i, n in node.items() if i not in inside or i in border} - onward)
    return NodeGraph(links, size, behind + sorted(onward)), behind if onward else behind[1:]
