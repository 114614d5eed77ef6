"""Counting again, under all that is fixed, when the solver is stuck.

The sums of the whole board may fit, and those of a part fail only once a lane or two are known. So
take in the lanes whose loss would split the board, and those that the flow settles, and count
again; then try every way to use the doors of each room. Whatever fails becomes a lemma: a clause
that names all the bounds that it rests on, so that it holds under any assumptions, and so that
`audit` can check it alone.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from operator import add
from typing import cast

import networkx as nx

from bridges_sat.sat.bounds import Bounds, Limit, Ranges
from bridges_sat.sat.counting import Argument, Kind, grounds, quick_argument, room_argument, too_few
from bridges_sat.sat.cuts import Cut
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.flow import Flow
from bridges_sat.sat.leaves import leaf_arguments
from bridges_sat.sat.rooms import rooms
from bridges_sat.support.deadline import Deadline

MOST_WAYS = 256
"""A room whose doors can be used in more ways is passed over."""
PASSES = 8


def lemmas(encoding: Encoding, fixed: Sequence[int], deadline: Deadline) -> Iterator[Cut]:
    """Clauses that every solution meets, and that help where the literals `fixed` are true."""
    puzzle = encoding.puzzle
    ranges = Ranges(puzzle, deadline, Bounds(encoding.low, encoding.spare))
    limits = [encoding.limit(literal) for literal in fixed if abs(literal) <= encoding.variables]
    if not ranges.add_own_clues():
        return
    for _ in range(PASSES):
        if not ranges.limit(limits):
            return  # the solver's own propagation will see it
        bounds = ranges.bounds()
        if argument := quick_argument(puzzle, bounds) or too_few(puzzle, bounds):
            yield _lemma(encoding, bounds, argument)
            return
        flow = Flow(puzzle, bounds, deadline)
        if flow.stuck:
            yield _lemma(encoding, bounds, Argument(Kind.DEMAND, flow.stuck))
            return
        found = list(_settled(encoding, bounds, flow))
        if puzzle.rules.connected:
            graph = _usable(encoding, bounds)
            if not nx.is_connected(graph):
                yield _way_out(encoding, min(nx.connected_components(graph), key=len))
                return
            found += _only_ways(encoding, bounds, graph)
        yield from (cut for cut, _ in found)
        limits = [limit for _, limit in found]
        if not limits:
            break
    # Sums see only the open lanes, but a count of lanes sees the settled ones too.
    views = (bounds.spare, list(map(add, *bounds)))
    for room in {tuple(room): room for v in views for room in rooms(puzzle, v, deadline)}.values():
        yield from _doors(encoding, bounds, room, deadline)
    yield from (_lemma(encoding, *found) for found in leaf_arguments(ranges))


def _lemma(encoding: Encoding, bounds: Bounds, argument: Argument) -> Cut:
    limits = grounds(encoding.puzzle, bounds, argument)
    clause = [-literal for limit in limits for literal in encoding.limit_literals(limit)]
    return Cut(list(dict.fromkeys(clause)), argument.islands, argument.kind)


def _with(bounds: Bounds, limits: Iterable[Limit]) -> Bounds:
    low, spare = bounds.low.copy(), bounds.spare.copy()
    for lane, least, most in limits:
        low[lane], spare[lane] = least, most - least
    return Bounds(low, spare)


def _leaving(encoding: Encoding, islands: set[int]) -> list[int]:
    geometry = encoding.puzzle.geometry
    own = ((i, lane) for i in sorted(islands) for lane in geometry.lanes_at[i])
    return [lane for i, lane in own if geometry.across(lane, i) not in islands]


def _way_out(encoding: Encoding, islands: set[int]) -> Cut:
    """The cut round some islands that no forced lane leaves."""
    lanes = _leaving(encoding, islands)
    return Cut([encoding.first[lane] for lane in lanes if lane in encoding.first], islands)


def _usable(encoding: Encoding, bounds: Bounds) -> nx.Graph[int]:
    graph: nx.Graph[int] = nx.empty_graph(len(encoding.puzzle.islands))
    for lane, (a, b) in enumerate(encoding.puzzle.geometry.lanes):
        if bounds.low[lane] or bounds.spare[lane]:
            graph.add_edge(a, b, lane=lane)
    return graph


def _only_ways(
    encoding: Encoding, bounds: Bounds, graph: nx.Graph[int]
) -> Iterator[tuple[Cut, Limit]]:
    """A lane whose loss would split the board is used."""
    for a, b in list(cast(Iterable[tuple[int, int]], nx.bridges(graph))):
        lane = graph.edges[a, b]["lane"]
        if not bounds.low[lane]:
            graph.remove_edge(a, b)
            side = _smaller_side(graph, a, b)
            graph.add_edge(a, b, lane=lane)
            yield _way_out(encoding, side), Limit(lane, 1, bounds.spare[lane])


def _smaller_side(graph: nx.Graph[int], a: int, b: int) -> set[int]:
    """Walk from both in step, so that the cost is that of the smaller side."""
    walks = [nx.dfs_preorder_nodes(graph, end) for end in (a, b)]
    sides: list[set[int]] = [set(), set()]
    while True:
        for walk, side in zip(walks, sides, strict=True):
            if (island := next(walk, None)) is None:
                return side
            side.add(island)


def _settled(encoding: Encoding, bounds: Bounds, flow: Flow) -> Iterator[tuple[Cut, Limit]]:
    for barred, islands in flow.settled():
        lane, low = barred.lane, bounds.low[barred.lane]
        count = low if barred.low > low else low + bounds.spare[lane]
        cut = _lemma(encoding, _with(bounds, [barred]), Argument(Kind.DEMAND, islands))
        yield cut, Limit(lane, count, count)


def _doors(
    encoding: Encoding, bounds: Bounds, room: list[int], deadline: Deadline
) -> Iterator[Cut]:
    puzzle, (low, spare) = encoding.puzzle, bounds
    leaving = _leaving(encoding, set(room))
    doors = [lane for lane in leaving if spare[lane]]
    if not doors or math.prod(spare[lane] + 1 for lane in doors) > MOST_WAYS:
        return
    if puzzle.rules.connected and not any(low[lane] for lane in leaving):
        yield _way_out(encoding, set(room))
    for counts in product(*(range(low[lane], low[lane] + spare[lane] + 1) for lane in doors)):
        deadline.check()
        shut = _with(bounds, map(Limit, doors, counts, counts))
        if argument := room_argument(puzzle, shut, room):
            yield _lemma(encoding, shut, argument)
