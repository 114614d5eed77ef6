"""Whether an input clause follows from the rules.

A clause is false just where all its literals are, and that puts some lanes in a box of counts. The
clause follows from the rules if no solution lies in that box. Each ground is one way to see this.
"""

from __future__ import annotations

from bridges_sat.audit.lanes import Box, LaneTable
from bridges_sat.audit.linear import refutes_linear
from bridges_sat.audit.parents import GROUNDS, follows_for_parents
from bridges_sat.audit.reading import Claim
from bridges_sat.audit.sums import refutes
from bridges_sat.model.solution import Answer


def follows(table: LaneTable, claim: Claim, blocked: Box | None) -> bool:
    """Whether every solution meets the clause, but for the one that lies in `blocked`."""
    if not table.are_distinct_islands(claim.islands):
        return False
    if claim.ground in GROUNDS:
        return follows_for_parents(table, claim)
    box = table.box(-literal for literal in claim.literals)
    rules, clues = table.rules, table.clues

    def used(lane: int | None) -> bool:
        return lane is not None and table.low(box, lane) > 0

    match claim.ground, claim.islands:
        case "order", []:  # The lane would have at least 2 bridges, say, but not at least 1.
            return any(low > high for low, high in box.values())
        case "crossing", [] if len(box) == 2:
            one, other = box
            return (
                used(one) and used(other) and (table.cross(one, other) or table.cross(other, one))
            )
        case "clue", [island]:  # The island would have too few bridges, or too many.
            lanes, clue = table.links[island].values(), clues[island]
            if sum(table.high(box, lane) for lane in lanes) < (clue or 1):
                return True
            return clue is not None and sum(table.low(box, lane) for lane in lanes) > clue
        case "pair", [a, b] if rules.connected and len(clues) > 2 and b in table.links[a]:
            # The two would fill each other, so that no third island could reach them.
            return clues[a] == clues[b] == table.low(box, table.links[a][b])
        case "cut", group if rules.connected and 0 < len(group) < len(clues):
            return all(table.high(box, lane) == 0 for lane in table.leaving(group))
        case "loop", cycle if not rules.allow_loops and len(cycle) >= 3:
            return all(used(table.links[cycle[i - 1]].get(cycle[i])) for i in range(len(cycle)))
        case "bare", [] if table.is_bare:
            return any(low > 1 for low, _ in box.values())
        case "block", [] if blocked is not None:
            return all(
                table.low(box, lane) >= low and table.high(box, lane) <= high
                for lane, (low, high) in blocked.items()
            )
    if any(low > high for low, high in box.values()):
        return False
    if claim.ground == "linear":
        return refutes_linear(table, box, claim.terms)
    return refutes(table, box, claim.ground, claim.islands)


def blocking_box(table: LaneTable, solution: Answer) -> Box:
    """A box that holds this solution and no other.

    Another would have as many bridges or more on every lane. More on some lane would overfill an
    island, unless both ends are `?`; so those lanes are held to their count exactly.
    """
    drawn = {(a, b): count for a, b, count in solution.bridges}
    box = {}
    for lane, (a, b) in enumerate(table.lanes):
        count = drawn.get((table.cells[a], table.cells[b]), 0)
        high = count if table.clues[a] is None and table.clues[b] is None else table.max_bridges
        if count or high < table.max_bridges:
            box[lane] = count, high
    return box
