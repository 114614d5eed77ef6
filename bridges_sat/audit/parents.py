"""Whether a clause about parents holds.

Give a solution a spanning tree, rooted at island 0 (or, where it need not be connected, any rooted
spanning forest). Each lane has two further variables for that: its second island is the first's
parent, and the reverse. As in `clauses`, a clause holds if no solution can break it.
"""

from __future__ import annotations

from bridges_sat.audit.lanes import LaneTable
from bridges_sat.audit.reading import Claim, require

GROUNDS = ("parent", "way", "last")


def follows_for_parents(table: LaneTable, claim: Claim) -> bool:
    true = {-literal for literal in claim.literals}
    limit = table.variables + 2 * len(table.lanes)
    require(
        all(abs(literal) <= limit for literal in true), "a literal names no variable of this puzzle"
    )
    box = table.box(literal for literal in true if abs(literal) <= table.variables)
    rules, links = table.rules, table.links
    is_tree = table.is_bare or not rules.allow_loops

    def arc(child: int, parent: int) -> int:
        return table.variables + 2 * links[child][parent] + (1 if child < parent else 2)

    match claim.ground, claim.islands:
        case "parent", []:
            named = {(abs(v) - table.variables - 1) // 2 for v in true if abs(v) > table.variables}
            pairs = [
                pair for a, b in map(table.lanes.__getitem__, named) for pair in ((a, b), (b, a))
            ]
            taken = [(child, parent) for child, parent in pairs if arc(child, parent) in true]
            unused = any(table.high(box, links[child][parent]) == 0 for child, parent in taken)
            mutual = any((parent, child) in taken for child, parent in taken)
            two_parents = len({child for child, _ in taken}) < len(taken)
            off_the_tree = any(
                table.low(box, links[a][b]) and {-arc(a, b), -arc(b, a)} <= true for a, b in pairs
            )
            return unused or mutual or two_parents or (off_the_tree and is_tree)
        case "way", [_, *_] as islands if rules.connected and 0 not in islands:
            inside = set(islands)
            return all(-arc(i, to) in true for i in islands for to in links[i] if to not in inside)
        case "last", [island] if rules.connected and island and (clue := table.clues[island]):
            # Each neighbour is barred from being its parent, or would overfill it.
            least = {
                to: max(table.low(box, lane), 1 if arc(to, island) in true else 0)
                for to, lane in links[island].items()
            }
            return all(
                -arc(island, to) in true
                or arc(to, island) in true
                or sum(least.values()) - count + max(count, 1) > clue
                for to, count in least.items()
            )
    return False
