"""The order in which the sweep visits the islands, chosen to keep its frontier narrow.

A *tie* is a set of islands about which the sweep must remember something from its visit to the
first until its visit to the last: the ends of an open lane, of two lanes that cross, or of all the
links at a node. Its weight estimates the bits that this takes. The *width* at a step is the weight
of the ties that are begun and not finished, and the states there number about 2 ** width.
"""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Any, NamedTuple

from bridges_sat.counting.remainder import Remainder
from bridges_sat.support.deadline import Deadline

LANE_SHARE = 0.5
"""Of the bits in a lane's count. The rest follow from its neighbours, by the clues."""
CROSSING_BITS = 0.1
NODE_BITS = 0.1
BEAMS = (2, 8, 32, 128)
STATES_PER_SEARCH_STEP = 150
"""A wider beam is tried while the sweep would take longer than this for each island and path."""

Tie = tuple[set[int], float]


class Order(NamedTuple):
    states: float
    """An estimate, over all steps."""
    islands: list[int]


def best_order(left: Remainder, deadline: Deadline) -> Order:
    """The search gets more effort the more the sweep would cost."""
    best, ties = straight_order(left), _ties(left)
    for beam in BEAMS:
        if best.states > STATES_PER_SEARCH_STEP * beam * len(best.islands):
            best = min(best, _beam_search(best.islands, ties, beam, deadline))
    return best


def straight_order(left: Remainder) -> Order:
    """The best of the sweeps by rows, by columns and along the two diagonals."""
    cells, ties = left.puzzle.geometry.cells, _ties(left)

    def along(down: int, across: int) -> list[int]:
        return sorted(left.open_at, key=lambda i: down * cells[i][0] + across * cells[i][1])

    return min(_estimated(along(*way), ties) for way in ((1, 0), (0, 1), (1, 1), (1, -1)))


def _ties(left: Remainder) -> list[Tie]:
    ties: list[Tie] = []
    at_node: dict[int, set[int]] = defaultdict(set)
    for lane in sorted({lane for own in left.open_at.values() for lane in own}):
        ends = left.lanes[lane]
        ties.append(({*ends}, LANE_SHARE * math.log2(len(left.domains[lane]))))
        ties += [({*ends, *left.lanes[i]}, CROSSING_BITS) for i in left.crossing(lane) if i > lane]
        if left.is_link(lane):
            for end in ends:
                at_node[left.node[end]].update(ends)
    return ties + [(islands, NODE_BITS) for islands in at_node.values()]


def _estimated(islands: list[int], ties: list[Tie]) -> Order:
    step = {island: index for index, island in enumerate(islands)}
    change = [0.0] * len(islands)
    for members, weight in ties:
        steps = [step[island] for island in members]
        change[min(steps)] += weight
        change[max(steps)] -= weight
    return Order(sum(map(_states, accumulate(change))), islands)


class _Path(NamedTuple):
    """The start of an order. A set of islands is an int, with a bit for each."""

    width: float
    states: float
    visited: int
    near: int
    """The unvisited islands that share a small tie with a visited one."""
    trail: tuple[Any, ...]
    """The last island's bit, and the trail before it."""


def _beam_search(islands: list[int], ties: list[Tie], beam: int, deadline: Deadline) -> Order:
    """Grow orders an island at a time, and keep the `beam` narrowest of each length."""
    bit = {island: 1 << index for index, island in enumerate(islands)}
    ties_at: dict[int, list[tuple[int, float]]] = {own: [] for own in bit.values()}
    neighbours = dict.fromkeys(ties_at, 0)
    for members, weight in ties:
        mask = sum(bit[island] for island in members)
        for island in members:
            ties_at[bit[island]].append((mask, weight))
            neighbours[bit[island]] |= mask if len(members) <= 8 else 0
    everything = (1 << len(islands)) - 1
    paths = [_Path(0, 0, 0, 0, ())]
    for _ in islands:
        deadline.check()
        longer: dict[int, _Path] = {}
        for width, states, before, near, trail in paths:
            for new in _bits(near) if near else islice(_bits(everything & ~before), 8 * beam):
                visited, after = before | new, width
                for mask, weight in ties_at[new]:
                    if not before & mask:
                        after += weight
                    elif visited & mask == mask:
                        after -= weight
                total = states + _states(after)
                if visited not in longer or total < longer[visited].states:
                    reach = (near | neighbours[new]) & ~visited
                    longer[visited] = _Path(after, total, visited, reach, (new, trail))
        paths = heapq.nsmallest(beam, longer.values(), key=lambda p: p.width + math.log2(p.states))
    backwards, trail = [], paths[0].trail
    while trail:
        new, trail = trail
        backwards.append(islands[new.bit_length() - 1])
    return Order(paths[0].states, backwards[::-1])


def _states(width: float) -> float:
    return math.exp2(min(width, 500))


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest
