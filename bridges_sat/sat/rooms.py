"""Rooms: parts of a board that only a few lanes, their doors, link to the rest.

    3.3.3
    3.3.3.3.3.3
          3.3.3

Whether a room's sums fit depends on its doors alone, but a solver that has chosen them badly has to
try every way to fill the room. Rooms are found as minimum cuts between two patches of islands.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support.deadline import Deadline

PATCH = 20
"""Islands in a patch, and so in the smallest room. The solver needs no help with less."""
MAX_DOORS = 4
TRIES = 4

Neighbours = Mapping[int, list[int]]


def rooms(puzzle: Puzzle, lanes: Sequence[int], deadline: Deadline) -> Iterator[list[int]]:
    """Over the lanes `i` with `lanes[i]` above 0: the smaller side of each cut, and each part
    that is not cut further."""
    geometry, rng = puzzle.geometry, random.Random(0)
    whole = {
        island: [geometry.across(lane, island) for lane in own if lanes[lane]]
        for island, own in enumerate(geometry.lanes_at)
    }
    work = list(_parts(whole, set(whole)))
    while work:
        deadline.check()
        part = work.pop()
        side = _side(part, rng)
        if side is None:
            yield sorted(part)
            continue
        rest = part.keys() - side
        yield sorted(side if len(side) < len(rest) else rest)
        work += [*_parts(part, side), *_parts(part, rest)]


def _parts(graph: Neighbours, islands: set[int]) -> Iterator[Neighbours]:
    inner = {i: [other for other in graph[i] if other in islands] for i in sorted(islands)}
    seen: set[int] = set()
    for start in inner:
        if start not in seen:
            linked = _breadth_first(inner, start)
            seen.update(linked)
            if len(linked) >= PATCH:
                yield {island: inner[island] for island in linked}


def _breadth_first(graph: Neighbours, start: int) -> list[int]:
    """The islands that can be reached from one, the nearest first."""
    order, seen = [start], {start}
    for island in order:
        for other in graph[island]:
            if other not in seen:
                seen.add(other)
                order.append(other)
    return order


def _side(graph: Neighbours, rng: random.Random) -> set[int] | None:
    """One side of a cut with few doors, if one turns up."""
    if len(graph) < 2 * PATCH:
        return None
    for _ in range(TRIES):
        near = _breadth_first(graph, rng.choice(list(graph)))
        far = _breadth_first(graph, rng.choice(near[len(near) * 3 // 4 :]))
        source, sink = near[:PATCH], set(far[:PATCH])
        if sink.isdisjoint(source) and (side := _minimum_cut(graph, source, sink)):
            return side
    return None


def _minimum_cut(graph: Neighbours, source: list[int], sink: set[int]) -> set[int] | None:
    """Augment until the flow is maximal. What the source still reaches is then one side."""
    taken: set[tuple[int, int]] = set()
    for _ in range(MAX_DOORS + 1):
        came_from = dict.fromkeys(source, -1)
        order = source.copy()
        for island in order:
            if island in sink:
                break
            for other in graph[island]:
                if other not in came_from and (island, other) not in taken:
                    came_from[other] = island
                    order.append(other)
        else:
            return set(order)
        while (before := came_from[island]) >= 0:
            if (island, before) in taken:
                taken.remove((island, before))
            else:
                taken.add((before, island))
            island = before
    return None
