"""Counting the lanes of a board without loops again, for each way to join its few odd islands out.

Where nearly all clues are alike, the count of lanes may be short only once the lanes of the others
are known. Here it lets both 2s be leaves, on a double bridge each, though the 3 can pay for one:

    2=3-2

And among 4s, a 1 makes its neighbour use a third lane, whichever neighbour that is.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from statistics import mode

from bridges_sat.sat.bounds import Bounds, Limit, Ranges
from bridges_sat.sat.counting import Argument, ends_left_over, quick_argument

MOST_LANES = 32
MOST_WAYS = 100


def leaf_arguments(ranges: Ranges) -> list[tuple[Bounds, Argument]]:
    """Narrower bounds than these, each with the argument that no solution lies within them."""
    puzzle = ranges.puzzle
    if puzzle.rules.allow_loops or puzzle.clues.count(None) > 1:  # two ? can be a tree's ends
        return []
    usual, bounds = mode(puzzle.clues), ranges.bounds()
    odd = [island for island, clue in enumerate(puzzle.clues) if clue != usual]
    odd.sort(key=lambda island: puzzle.clues[island] or usual or 0)  # the fewest ways first
    lanes = [lane for i in odd for lane in puzzle.geometry.lanes_at[i] if bounds.spare[lane]]
    if len(lanes) > MOST_LANES or len(lanes) <= ends_left_over(puzzle, bounds):
        return []
    ways = islice(_ways(ranges, lanes), MOST_WAYS)
    return [(narrower, argument) for narrower, argument in ways if argument]


def _ways(ranges: Ranges, lanes: list[int]) -> Iterator[tuple[Bounds, Argument | None]]:
    """Settle the lanes in turn, until an argument ends the branch."""
    bounds = ranges.bounds()
    argument = quick_argument(ranges.puzzle, bounds)
    yield bounds, argument
    lanes = [lane for lane in lanes if bounds.spare[lane]]
    if lanes and not argument:
        for count in range(ranges.low[lanes[0]], ranges.high[lanes[0]] + 1):
            with ranges.trial():
                if ranges.limit([Limit(lanes[0], count, count)]):
                    yield from _ways(ranges, lanes)
