"""Whether a counting argument shows that no solution lies in a box of counts.

An island's need is its clue less the bridges that the box forces; a `?` counts as a 1 that may take
more. A lane's spare is how many more bridges than the forced ones it can take.
"""

from __future__ import annotations

from collections.abc import Callable

from bridges_sat.audit.lanes import Box, LaneTable


def refutes(table: LaneTable, box: Box, kind: str, islands: list[int]) -> bool:
    if not islands or not table.are_distinct_islands(islands):
        return False
    rules, clues, links = table.rules, table.clues, table.links
    inside, known = set(islands), all(clues[island] is not None for island in islands)

    def need(island: int) -> int:
        return (clues[island] or 1) - sum(table.low(box, lane) for lane in links[island].values())

    def spare(lane: int) -> int:
        return table.high(box, lane) - table.low(box, lane)

    def can_give(island: int) -> int:
        room = sum(spare(lane) for other, lane in links[island].items() if other in inside)
        return room if clues[island] is None else min(room, need(island))

    total = sum(map(need, islands))
    match kind:
        case "odd" if known:  # Each further bridge has both ends among them, or neither.
            return total % 2 == 1 and not any(map(spare, table.leaving(islands)))
        case "demand":  # Each further bridge of theirs has its other end at a neighbour.
            return total > sum(map(can_give, {other for i in islands for other in links[i]}))
        case "too-few" if rules.connected and len(islands) == len(clues):
            # To connect n islands takes n - 1 lanes.
            forced = sum(low > 0 for low, _ in box.values())
            return forced + _new_lanes(table, box, need) < len(islands) - 1
        case "too-many" if not rules.allow_loops:
            # Without a loop, n islands that no bridge leaves use at most n - 1 lanes.
            own = {lane for i in islands for lane in links[i].values()}
            widest = sorted((table.high(box, lane) for lane in own), reverse=True)
            shut = not any(table.high(box, lane) for lane in table.leaving(islands))
            return shut and sum(clues[i] or 1 for i in islands) > 2 * sum(
                widest[: len(islands) - 1]
            )
        case "thin" if rules.connected and known and len(islands) < len(clues):
            # Each needs a lane of its own towards the others. A new one takes two of the need.
            forced = len(
                {lane for i in islands for lane in links[i].values() if table.low(box, lane)}
            )
            return not any(map(spare, table.leaving(islands))) and forced + total // 2 < len(
                islands
            )
        case "crowded" if not rules.allow_loops:
            # Without a loop, n islands have at most n - 1 lanes between them.
            ends = sum(_fewest_lanes(table, box, island) for island in islands)
            usable = [to for i in islands for to, lane in links[i].items() if table.high(box, lane)]
            outside = [to for to in usable if to not in inside]
            if len(outside) == len(usable):  # no lane is counted twice
                return ends > len(inside) + len(set(outside)) - 1
            return ends - len(outside) > 2 * (len(islands) - 1)
    return False


def _fewest_lanes(table: LaneTable, box: Box, island: int) -> int:
    """The forced lanes, and then the widest, until they can hold the clue."""
    lanes = table.links[island].values()
    used = [table.high(box, lane) for lane in lanes if table.low(box, lane)]
    others = sorted(table.high(box, lane) for lane in lanes if not table.low(box, lane))
    while others and sum(used) < (table.clues[island] or 1):
        used.append(others.pop())
    return len(used)


def _new_lanes(table: LaneTable, box: Box, need: Callable[[int], int]) -> int:
    """The most lanes that can be used beyond the forced ones. Each has two ends in one set of
    islands that such lanes link; if every one of them joins two colours, one end in each."""
    lanes, colour = 0, [0] * len(table.clues)
    for start in range(len(colour)):
        if colour[start]:
            continue
        colour[start] = 1
        linked, ends, two_colours = [start], {1: 0, -1: 0}, True
        for island in linked:
            room = 0
            for other, lane in table.links[island].items():
                if table.low(box, lane) == 0 < table.high(box, lane):
                    room += 1
                    if not colour[other]:
                        colour[other] = -colour[island]
                        linked.append(other)
                    two_colours &= colour[other] != colour[island]
            ends[colour[island]] += room if table.clues[island] is None else min(room, need(island))
        lanes += min(ends.values()) if two_colours else sum(ends.values()) // 2
    return lanes
