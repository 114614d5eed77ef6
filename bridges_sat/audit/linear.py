"""Whether a weighted sum of inequalities shows that no solution lies in a box of counts.

Each term is an inequality that every solution meets: some lanes, each worth an amount that depends
on its count, add up to at least a bound. With their weights, the terms add up to one inequality.
The box is refuted if that fails even where each lane takes its best count.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from bridges_sat.audit.lanes import Box, LaneTable
from bridges_sat.audit.reading import Term


def refutes_linear(table: LaneTable, box: Box, terms: Sequence[Term]) -> bool:
    total: Counter[tuple[int, int]] = Counter()  # by lane and count
    least = 0
    for term in terms:
        if (inequality := _inequality(table, term)) is None:
            return False
        lanes, worth, bound = inequality
        least += term.weight * bound
        for lane in lanes:
            for count, amount in enumerate(worth):
                total[lane, count] += term.weight * amount

    def best(lane: int) -> int:
        counts = range(table.low(box, lane), table.high(box, lane) + 1)
        return max(total[lane, count] for count in counts)

    return sum(map(best, {lane for lane, _ in total})) < least


def _inequality(table: LaneTable, term: Term) -> tuple[list[int], list[int], int] | None:
    """The lanes, the worth of each count, and the bound. None if a solution could break it."""
    kind, weight, islands = term
    if not islands or not table.are_distinct_islands(islands) or (weight < 0 and kind != "clue"):
        return None
    links, inside, counts = table.links, set(islands), list(range(table.max_bridges + 1))
    between = [lane for i in islands for to, lane in links[i].items() if i < to and to in inside]
    clues = [table.clues[island] or 0 for island in islands]
    used = [min(count, 1) for count in counts]
    at_most = [-amount for amount in used]
    match kind, islands:
        case "clue", [_] if clues[0]:  # an equation, so its weight may be negative
            return table.leaving(islands), counts, clues[0]
        case "lanes", [_]:  # the clue over the most bridges a lane, rounded up
            return table.leaving(islands), used, -(-max(clues[0], 1) // table.max_bridges)
        case "odd", _ if all(clues) and sum(clues) % 2:  # a bridge within them counts twice
            return table.leaving(islands), [count % 2 for count in counts], 1
        case "crossing", [a, b, c, d] if b in links[a] and d in links[c]:
            one, other = links[a][b], links[c][d]
            if table.cross(one, other) or table.cross(other, one):
                return [one, other], at_most, -1
        case "forest", _ if not table.rules.allow_loops:
            return between, at_most, 1 - len(islands)
        case "spanning", _ if table.rules.connected and len(islands) == len(links):
            return between, used, len(islands) - 1
    return None
