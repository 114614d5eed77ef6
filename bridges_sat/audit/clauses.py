"""Whether an input clause follows from the rules.

A clause is false just where all its literals are, and that puts some lanes in a box of counts. The
clause follows from the rules if no solution lies in that box. Each ground is one way to see this.
"""

from __future__ import annotations

from bridges_sat.audit.board import Board, Box
from bridges_sat.audit.parents import GROUNDS, follows_for_parents
from bridges_sat.audit.reading import Claim
from bridges_sat.audit.sums import refutes
from bridges_sat.model.solution import Answer


def follows(board: Board, claim: Claim, blocked: Box | None) -> bool:
    """Whether every solution meets the clause, but for the one that lies in `blocked`."""
    if not board.are_islands(claim.islands):
        return False
    if claim.ground in GROUNDS:
        return follows_for_parents(board, claim)
    box = board.box(-literal for literal in claim.literals)
    rules, clues = board.rules, board.clues

    def used(lane: int | None) -> bool:
        return lane is not None and board.low(box, lane) > 0

    match claim.ground, claim.islands:
        case "order", []:  # The lane would have at least 2 bridges, say, but not at least 1.
            return any(low > high for low, high in box.values())
        case "crossing", [] if len(box) == 2:
            one, other = box
            return (
                used(one) and used(other) and (board.cross(one, other) or board.cross(other, one))
            )
        case "clue", [island]:  # The island would have too few bridges, or too many.
            lanes, clue = board.links[island].values(), clues[island]
            if sum(board.high(box, lane) for lane in lanes) < (clue or 1):
                return True
            return clue is not None and sum(board.low(box, lane) for lane in lanes) > clue
        case "pair", [a, b] if rules.connected and len(clues) > 2 and b in board.links[a]:
            # The two would fill each other, so that no third island could reach them.
            return clues[a] == clues[b] == board.low(box, board.links[a][b])
        case "cut", group if rules.connected and 0 < len(group) < len(clues):
            return all(board.high(box, lane) == 0 for lane in board.leaving(group))
        case "loop", cycle if not rules.allow_loops and len(cycle) >= 3:
            return all(used(board.links[cycle[i - 1]].get(cycle[i])) for i in range(len(cycle)))
        case "bare", [] if board.bare:
            return any(low > 1 for low, _ in box.values())
        case "block", [] if blocked is not None:
            return all(
                board.low(box, lane) >= low and board.high(box, lane) <= high
                for lane, (low, high) in blocked.items()
            )
    return all(low <= high for low, high in box.values()) and refutes(
        board, box, claim.ground, claim.islands
    )


def box_round(board: Board, solution: Answer) -> Box:
    """A box that holds this solution and no other.

    Another would have as many bridges or more on every lane. More on some lane would overfill an
    island, unless both ends are `?`; so those lanes are held to their count exactly.
    """
    drawn = {(a, b): count for a, b, count in solution.bridges}
    box = {}
    for lane, (a, b) in enumerate(board.lanes):
        count = drawn.get((board.cells[a], board.cells[b]), 0)
        high = count if board.clues[a] is None and board.clues[b] is None else board.most
        if count or high < board.most:
            box[lane] = count, high
    return box
