"""The fewest and the most bridges that each lane can take, and taking forced lanes out.

`tighten` does what unit propagation would do on the plain encoding, before any clause is built.
Most printed puzzles end here, and the others reach the solver much smaller.
"""

from __future__ import annotations

from typing import NamedTuple

from bridges_sat.puzzle import Puzzle
from bridges_sat.support.deadline import Deadline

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

    wave = list(range(len(need)))
    waiting = [True] * len(need)
    while wave:
        deadline.check()
        islands, wave = wave, []
        for island in islands:
            lacks, loose = need[island], slack[island]
            if lacks < 0 or loose < 0:
                return None
            limit = lacks if lacks < loose else loose
            for lane in lanes_at[island] if limit < most else ():
                if (width := spare[lane]) <= limit:
                    continue
                excess = width - lacks if width > lacks else 0
                forced = width - loose if width > loose else 0
                spare[lane] = width - excess - forced
                for end in lanes[lane]:
                    slack[end] -= excess
                    need[end] -= forced
                    if not waiting[end]:
                        waiting[end] = True
                        wave.append(end)
                if forced:
                    low[lane] += forced
                    for other in crossed_by[lane]:
                        if lost := spare[other]:
                            spare[other] = 0
                            for end in lanes[other]:
                                slack[end] -= lost
                                if not waiting[end]:
                                    waiting[end] = True
                                    wave.append(end)
            waiting[island] = False  # one pass is enough, until a neighbour changes something
    return bounds
