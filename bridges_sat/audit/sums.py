"""Whether a counting argument shows that no solution lies in a box of counts.

An island's need is its clue less the bridges that the box forces; a `?` counts as a 1 that may take
more. A lane's spare is how many more bridges than the forced ones it can take.
"""

from __future__ import annotations

from bridges_sat.audit.board import Board, Box


def refutes(board: Board, box: Box, kind: str, islands: list[int]) -> bool:
    if not islands or not board.are_islands(islands):
        return False
    rules, clues, links = board.rules, board.clues, board.links
    inside, known = set(islands), all(clues[island] is not None for island in islands)

    def need(island: int) -> int:
        return (clues[island] or 1) - sum(board.low(box, lane) for lane in links[island].values())

    def spare(lane: int) -> int:
        return board.high(box, lane) - board.low(box, lane)

    def can_give(island: int) -> int:
        room = sum(spare(lane) for other, lane in links[island].items() if other in inside)
        return room if clues[island] is None else min(room, need(island))

    total = sum(map(need, islands))
    match kind:
        case "odd" if known:  # Each further bridge has both ends among them, or neither.
            return total % 2 == 1 and not any(map(spare, board.leaving(islands)))
        case "demand":  # Each further bridge of theirs has its other end at a neighbour.
            return total > sum(map(can_give, {other for i in islands for other in links[i]}))
        case "too-few" if rules.connected and known and len(islands) == len(clues):
            # To connect n islands takes n - 1 lanes, and each further lane takes two of the need.
            forced = sum(low > 0 for low, _ in box.values())
            return forced + total // 2 < len(islands) - 1
        case "too-many" if not rules.allow_loops and not board.leaving(islands):
            # Without a loop, n islands use at most n - 1 lanes.
            return sum(clues[i] or 1 for i in islands) > 2 * board.most * (len(islands) - 1)
    return False
