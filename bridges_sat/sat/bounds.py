"""The fewest and the most bridges that each lane can take, and taking forced lanes out.

`tighten` does what unit propagation would do on the plain encoding, before any clause is built.
Most printed puzzles end here, and the others reach the solver much smaller.
"""

from __future__ import annotations

from typing import NamedTuple

from bridges_sat.deadline import Deadline
from bridges_sat.puzzle import Puzzle

NO_LIMIT = 1 << 30


class Bounds(NamedTuple):
    """Lane `i` takes `low[i]` bridges, and up to `spare[i]` more. It is open if it has spare."""

    low: list[int]
    spare: list[int]


def plain_bounds(puzzle: Puzzle) -> Bounds:
    lanes = len(puzzle.geometry.lanes)
    return Bounds([0] * lanes, [puzzle.rules.max_bridges] * lanes)


def largest_closing_clue(puzzle: Puzzle) -> int:
    """Two neighbours with the same clue, up to this one, may not fill each other. 0 if all may."""
    return puzzle.rules.max_bridges if puzzle.rules.connected and len(puzzle.islands) > 2 else 0


def closed_pairs(puzzle: Puzzle) -> list[tuple[int, int]]:
    """Each (lane, count) where that count would fill both islands and so shut them off:

    2=2 . 3
    """
    clues, most = puzzle.clues, largest_closing_clue(puzzle)
    return [
        (lane, clue)
        for lane, (a, b) in enumerate(puzzle.geometry.lanes)
        if (clue := clues[a]) == clues[b] and clue is not None and clue <= most
    ]


def tighten(puzzle: Puzzle, deadline: Deadline) -> Bounds | None:
    """Bounds that every solution keeps to, or None where some island can't be satisfied.

    An island's `need` is what it still lacks, and its `slack` is how many of the spare bridges
    round it must stay out. No lane can take more than the need, or leave out more than the slack.
    """
    geometry, most = puzzle.geometry, puzzle.rules.max_bridges
    lanes, lanes_at, crossed_by = geometry.lanes, geometry.lanes_at, geometry.crossed_by
    low, spare = bounds = plain_bounds(puzzle)
    need = [clue or NO_LIMIT for clue in puzzle.clues]
    slack = [
        most * len(own) - (clue or 1) for own, clue in zip(lanes_at, puzzle.clues, strict=True)
    ]
    for lane, count in closed_pairs(puzzle):
        spare[lane] = count - 1
        for island in lanes[lane]:
            slack[island] -= most - count + 1

    work = set(range(len(need)))
    while work:
        deadline.check()
        wave, work = work, set()
        wake = work.add
        for island in wave:
            if need[island] >= most <= slack[island]:
                continue
            if need[island] < 0 or slack[island] < 0:
                return None
            for lane in lanes_at[island]:
                if not (width := spare[lane]):
                    continue
                if width > need[island]:
                    a, b = lanes[lane]
                    excess = width - need[island]
                    spare[lane] = width = width - excess
                    slack[a] -= excess
                    slack[b] -= excess
                    wake(a)
                    wake(b)
                if width > slack[island]:
                    if slack[island] < 0:
                        return None
                    a, b = lanes[lane]
                    forced = width - slack[island]
                    spare[lane] = width - forced
                    low[lane] += forced
                    need[a] -= forced
                    need[b] -= forced
                    wake(a)
                    wake(b)
                    for other in crossed_by[lane]:
                        if lost := spare[other]:
                            spare[other] = 0
                            for end in lanes[other]:
                                slack[end] -= lost
                                wake(end)
                    if need[island] < 0:
                        return None
    return bounds
