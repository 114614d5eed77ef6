"""Sums that prove a puzzle impossible.

A SAT solver is very bad at counting arguments, and the commonest misprint is one: it makes the
total odd. Each argument here is about what is left within some bounds: an island's need is its
clue less the bridges that are already forced, and only open lanes count.
"""

from __future__ import annotations

import math
from enum import StrEnum
from itertools import compress
from typing import NamedTuple

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds, Ranges
from bridges_sat.support.deadline import Deadline


class Kind(StrEnum):
    ODD = "odd"
    """No open lane leaves `islands`, and their needs add up to an odd number."""
    DEMAND = "demand"
    """`islands` need more than their neighbours can give. A neighbour gives at most its own need,
    and at most the spare of its lanes to them; a `?` needs one bridge and gives without limit.
    The usual case is one colour of a chessboard that adds up to more than the other."""
    TOO_FEW = "too-few"
    """The n islands need n - 1 lanes in use to be connected. The lanes that are forced, and those
    that their needs can still open, are fewer. Each new lane takes two of the need, and where the
    lanes allow two colours, one from either colour."""
    TOO_MANY = "too-many"
    """Without loops, n `islands` that no bridge can leave use at most n - 1 lanes. Even the widest
    can't hold what their clues add up to."""


class Argument(NamedTuple):
    kind: Kind
    islands: list[int]


def miscounted(ranges: Ranges) -> bool:
    """Whether an argument shows that nothing within the ranges is a solution."""
    puzzle, bounds = ranges.puzzle.with_clues(ranges.clues), ranges.bounds()
    return bool(quick_argument(puzzle, bounds) or flow_argument(puzzle, bounds, ranges.deadline))


def quick_argument(puzzle: Puzzle, bounds: Bounds) -> Argument | None:
    """The arguments that take one pass over the board."""
    geometry, clues, rules = puzzle.geometry, puzzle.clues, puzzle.rules
    size = len(clues)
    need = _needs(puzzle, bounds)
    if rules.connected:
        if None in clues:
            lanes = _most_lanes(puzzle, bounds, need)
        else:  # A looser bound, which needs no walk over the board.
            lanes = len(bounds.low) - bounds.low.count(0) + sum(need) // 2
        if lanes < size - 1:
            return Argument(Kind.TOO_FEW, list(range(size)))
    if not rules.allow_loops:
        high = [low + spare for low, spare in zip(*bounds, strict=True)]
        for islands, _ in _linked(puzzle, high):
            own = {lane for i in islands for lane in geometry.lanes_at[i]}
            widest = sorted([high[lane] for lane in own], reverse=True)[: len(islands) - 1]
            if sum(clues[i] or 1 for i in islands) > 2 * sum(widest):
                return Argument(Kind.TOO_MANY, islands)
    for islands, colour in _linked(puzzle, bounds.spare):
        if None in clues and any(clues[i] is None for i in islands):
            continue
        if sum([need[i] for i in islands]) % 2:
            return Argument(Kind.ODD, islands)
        if colour and (excess := sum([need[i] * colour[i] for i in islands])):
            return Argument(Kind.DEMAND, [i for i in islands if colour[i] * excess > 0])
    return None


def flow_argument(puzzle: Puzzle, bounds: Bounds, deadline: Deadline) -> Argument | None:
    """The general forms of TOO_FEW and DEMAND, worth their cost only when the search is slow.

    Every island draws its need from its neighbours along augmenting paths. If one can't, the
    islands that its paths reach are the set that asks too much.
    """
    lanes_at, across = puzzle.geometry.lanes_at, puzzle.geometry.across
    need = _needs(puzzle, bounds)
    if puzzle.rules.connected and _most_lanes(puzzle, bounds, need) < len(need) - 1:
        return Argument(Kind.TOO_FEW, list(range(len(need))))
    stock = [n if clue else math.inf for n, clue in zip(need, puzzle.clues, strict=True)]
    drawn = [dict.fromkeys(own, 0) for own in lanes_at]

    def draw_one(start: int) -> list[int] | None:
        came_from: dict[int, tuple[int, int, int] | None] = {start: None}
        takers = [start]
        for taker in takers:
            for lane, amount in drawn[taker].items():
                if amount == bounds.spare[lane]:
                    continue
                giver = across(lane, taker)
                if stock[giver] > 0:
                    stock[giver] -= 1
                    drawn[taker][lane] += 1
                    while step := came_from[taker]:
                        drawn[taker][step[2]] -= 1
                        taker = step[0]
                        drawn[taker][step[1]] += 1
                    return None
                for back in lanes_at[giver]:
                    rival = across(back, giver)
                    if drawn[rival][back] and rival not in came_from:
                        came_from[rival] = (taker, lane, back)
                        takers.append(rival)
        return takers

    for island, wanted in enumerate(need):
        deadline.check()
        for _ in range(wanted):
            if stuck := draw_one(island):
                return Argument(Kind.DEMAND, sorted(stuck))
    return None


def _needs(puzzle: Puzzle, bounds: Bounds) -> list[int]:
    need = [clue or 1 for clue in puzzle.clues]
    for (a, b), low in zip(puzzle.geometry.lanes, bounds.low, strict=True):
        if low:
            need[a] -= low
            need[b] -= low
    return need


def _most_lanes(puzzle: Puzzle, bounds: Bounds, need: list[int]) -> int:
    """No solution uses more lanes. An island opens no more than it needs bridges, unless `?`."""
    clues, lanes_at = puzzle.clues, puzzle.geometry.lanes_at
    empty = [0 if low or not spare else 1 for low, spare in zip(*bounds, strict=True)]
    lanes = len(bounds.low) - bounds.low.count(0)
    for islands, colour in _linked(puzzle, empty):
        ends = {1: 0, -1: 0}
        for i in islands:
            room = sum([empty[lane] for lane in lanes_at[i]])
            ends[colour[i] if colour else 1] += min(room, need[i]) if clues[i] else room
        lanes += min(ends.values()) if colour else ends[1] // 2
    return lanes


def _linked(puzzle: Puzzle, usable: list[int]) -> list[tuple[list[int], list[int] | None]]:
    """Each set of two islands or more that usable lanes link together, with the colours, 1 or -1
    by island, where every one of its lanes joins both colours."""
    lanes, lanes_at = puzzle.geometry.lanes, puzzle.geometry.lanes_at
    colour = [0] * len(lanes_at)
    found = []
    for start, _ in compress(lanes, usable):
        if not colour[start]:
            colour[start] = 1
            islands, two_colours = [start], True
            for island in islands:
                own = colour[island]
                for lane in lanes_at[island]:
                    if usable[lane]:
                        a, b = lanes[lane]
                        other = a + b - island
                        if not colour[other]:
                            colour[other] = -own
                            islands.append(other)
                        elif colour[other] == own:
                            two_colours = False
            found.append((islands, colour if two_colours else None))
    return found
