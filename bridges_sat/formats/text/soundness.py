"""Cheap signs that a board is not what its maker meant. They choose between two readings of a
text, and are never a verdict. A misread board nearly always shows many; a misprinted one, few."""

from collections.abc import Sequence

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, Rules

Islands = Sequence[tuple[int, int, int | None]]
NO_BOARD = 1 << 30


def faults(islands: Islands, rules: Rules) -> int:
    """An odd total, clues with too little room, and groups that no lane joins."""
    if not islands:
        return 1
    height, width = (max(island[axis] or 0 for island in islands) + 1 for axis in (0, 1))
    try:
        puzzle = Puzzle(height, width, islands)
    except PuzzleError:
        return NO_BOARD
    geometry, known = puzzle.geometry, [clue for clue in puzzle.clues if clue]
    # A clue over 8 shows that the board is meant for more bridges a lane.
    most = min(4, max(rules.max_bridges, (max(known, default=0) + 3) // 4))
    limits = [clue or 4 * most for clue in puzzle.clues]
    high = [min(most, limits[a], limits[b]) for a, b in geometry.lanes]
    found = sum(known) % 2 if len(known) == len(limits) else 0
    for clue, lanes in zip(puzzle.clues, geometry.lanes_at, strict=True):
        if (clue or 1) > sum(high[lane] for lane in lanes):
            found += 1
    if not found and not narrow(puzzle, [0] * len(high), high):
        return 1
    return found + (_groups(puzzle, high) - 1 if rules.connected else 0)


def narrow(puzzle: Puzzle, low: list[int], high: list[int]) -> bool:
    """Tighten the lanes' bounds by each clue in turn. False if one can't be met."""
    geometry = puzzle.geometry
    waiting = set(range(len(puzzle.islands)))
    while waiting:
        island = waiting.pop()
        clue, lanes = puzzle.clues[island], geometry.lanes_at[island]
        if clue is None:
            continue
        least, most = sum(low[lane] for lane in lanes), sum(high[lane] for lane in lanes)
        if not least <= clue <= most:
            return False
        for lane in lanes:
            spare = high[lane] - low[lane]
            if spare <= min(most - clue, clue - least):
                continue
            low[lane], high[lane] = (
                max(low[lane], high[lane] - (most - clue)),
                min(high[lane], low[lane] + (clue - least)),
            )
            waiting.update(geometry.lanes[lane])
            for other in geometry.crossed_by[lane]:
                if low[lane] and low[other]:
                    return False
                if low[lane] and high[other]:
                    high[other] = 0
                    waiting.update(geometry.lanes[other])
    return True


def _groups(puzzle: Puzzle, high: list[int]) -> int:
    geometry, groups = puzzle.geometry, 0
    unseen = set(range(len(puzzle.islands)))
    while unseen:
        groups += 1
        group = [unseen.pop()]
        for island in group:
            lanes = geometry.lanes_at[island]
            reached = unseen & {geometry.across(lane, island) for lane in lanes if high[lane]}
            unseen -= reached
            group += reached
    return groups
