"""Sums that prove that no solution lies within some bounds.

A SAT solver is very bad at counting arguments, and the commonest misprint is one: it makes the
total odd. Each argument here is about what is left within the bounds: an island's need is its
clue less the bridges that are already forced, and only open lanes count.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import compress
from typing import NamedTuple

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds, Limit, Ranges, needs
from bridges_sat.sat.flow import Flow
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
    THIN = "thin"
    """The n `islands` are not all, so n lanes in use must touch them. Their clues fill fewer."""
    CROWDED = "crowded"
    """Each of the `islands` needs so many lanes for its clue that they would make a loop."""


class Argument(NamedTuple):
    kind: Kind
    islands: list[int]


Colours = Sequence[int] | None
"""1 or -1 by island, where every lane in question joins both colours."""


def refuted_by_counting(ranges: Ranges) -> bool:
    """Whether an argument shows that nothing within the ranges is a solution."""
    puzzle, bounds = ranges.puzzle.with_clues(ranges.clues), ranges.bounds()
    return bool(quick_argument(puzzle, bounds) or flow_argument(puzzle, bounds, ranges.deadline))


def quick_argument(puzzle: Puzzle, bounds: Bounds) -> Argument | None:
    """The arguments that take one pass over the board."""
    clues, rules, lanes = puzzle.clues, puzzle.rules, puzzle.geometry.lanes
    need = needs(puzzle, bounds)
    if None in clues:
        if argument := too_few(puzzle, bounds):
            return argument
    elif rules.connected:  # A looser bound, which needs no walk over the board.
        forced = len(bounds.low) - bounds.low.count(0)
        if forced + sum(need) // 2 < len(clues) - 1:
            return Argument(Kind.TOO_FEW, list(range(len(clues))))
    if not rules.allow_loops:
        high = bounds.high()
        for islands, colour in _linked(puzzle, high, (a for a, _ in compress(lanes, high))):
            argument = _too_many(puzzle, high, islands) or _crowded(puzzle, bounds, islands, colour)
            if argument:
                return argument
    starts = (a for a, _ in compress(lanes, bounds.spare))
    for islands, colour in _linked(puzzle, bounds.spare, starts):
        if argument := _unbalanced(puzzle, need, islands, colour):
            return argument
    return None


def flow_argument(puzzle: Puzzle, bounds: Bounds, deadline: Deadline) -> Argument | None:
    """The general forms of TOO_FEW and DEMAND, worth their cost only when the search is slow."""
    if argument := too_few(puzzle, bounds):
        return argument
    stuck = Flow(puzzle, bounds, deadline).hall_set
    return Argument(Kind.DEMAND, stuck) if stuck else None


def room_argument(puzzle: Puzzle, bounds: Bounds, room: list[int]) -> Argument | None:
    """The arguments about some islands that no open lane leaves, at the cost of those alone."""
    clues, lanes_at, low = puzzle.clues, puzzle.geometry.lanes_at, bounds.low
    need = {i: (clues[i] or 1) - sum([low[lane] for lane in lanes_at[i]]) for i in room}
    for islands, colour in _linked(puzzle, bounds.spare, room):
        if argument := _unbalanced(puzzle, need, islands, colour):
            return argument
    if puzzle.rules.connected and len(room) < len(clues) and all(clues[i] for i in room):
        forced = {lane for i in room for lane in lanes_at[i] if low[lane]}
        if len(forced) + sum(need.values()) // 2 < len(room):
            return Argument(Kind.THIN, room)
    if puzzle.rules.allow_loops:
        return None
    doors = sum(low[lane] > 0 for lane in leaving(puzzle, room))
    return _crowded(puzzle, bounds, room, None, doors)


def premises(puzzle: Puzzle, bounds: Bounds, argument: Argument) -> Iterator[Limit]:
    """The bounds that an argument depends on. For ODD and DEMAND, only the border's."""
    geometry, most, (low, spare) = puzzle.geometry, puzzle.rules.max_bridges, bounds
    inside = set(argument.islands)
    own = [
        (lane, geometry.across(lane, i)) for i in sorted(inside) for lane in geometry.lanes_at[i]
    ]
    if argument.kind is not Kind.DEMAND:
        for lane, other in own:
            if argument.kind is not Kind.ODD or other not in inside:
                yield Limit(lane, low[lane], low[lane] + spare[lane])
        return
    for giver in dict.fromkeys(other for _, other in own):
        lanes, clue = geometry.lanes_at[giver], puzzle.clues[giver]
        inward = [lane for lane in lanes if geometry.across(lane, giver) in inside]
        room = sum([spare[lane] for lane in inward])
        if clue is None or room < clue - sum([low[lane] for lane in lanes]):
            yield from (Limit(lane, 0, low[lane] + spare[lane]) for lane in inward)
        else:
            yield from (Limit(lane, low[lane], most) for lane in lanes if lane not in inward)


def too_few(puzzle: Puzzle, bounds: Bounds) -> Argument | None:
    """An island opens no more lanes than it needs bridges, unless it is `?`."""
    if not puzzle.rules.connected:
        return None
    clues, lanes_at, need = puzzle.clues, puzzle.geometry.lanes_at, needs(puzzle, bounds)
    empty = [0 if low or not spare else 1 for low, spare in zip(*bounds, strict=True)]
    lanes = len(bounds.low) - bounds.low.count(0)
    for islands, colour in _linked(puzzle, empty, range(len(clues))):
        ends = {1: 0, -1: 0}
        for i in islands:
            room = sum([empty[lane] for lane in lanes_at[i]])
            ends[colour[i] if colour else 1] += min(room, need[i]) if clues[i] else room
        lanes += min(ends.values()) if colour else ends[1] // 2
    return Argument(Kind.TOO_FEW, list(range(len(clues)))) if lanes < len(clues) - 1 else None


def cut_off(puzzle: Puzzle, bounds: Bounds) -> list[int]:
    """The fewest islands that no usable lane leaves, where that breaks the rules."""
    if not puzzle.rules.connected:
        return []
    parts = [part for part, _ in _linked(puzzle, bounds.high(), range(len(puzzle.clues)))]
    return min(parts, key=len) if len(parts) > 1 else []


def leaving(puzzle: Puzzle, islands: Iterable[int]) -> list[int]:
    """The lanes with just one end among these islands."""
    geometry, inside = puzzle.geometry, set(islands)
    own = ((i, lane) for i in sorted(inside) for lane in geometry.lanes_at[i])
    return [lane for i, lane in own if geometry.across(lane, i) not in inside]


def fewest_lanes(puzzle: Puzzle, bounds: Bounds, island: int) -> int:
    """An island's forced lanes, and then the widest, until they can hold its clue."""
    (low, spare), missing, used, widths = bounds, puzzle.clues[island] or 1, 0, []
    for lane in puzzle.geometry.lanes_at[island]:
        if low[lane]:
            missing, used = missing - low[lane] - spare[lane], used + 1
        else:
            widths.append(spare[lane])
    widths.sort()
    while widths and missing > 0:
        missing, used = missing - widths.pop(), used + 1
    return used


def spare_degree(puzzle: Puzzle, bounds: Bounds) -> int:
    """A forest's greatest degree sum, 2(n - 1), less the least degree of every island."""
    islands = range(len(puzzle.islands))
    return 2 * (len(islands) - 1) - sum(fewest_lanes(puzzle, bounds, i) for i in islands)


def _unbalanced(
    puzzle: Puzzle, need: Sequence[int] | Mapping[int, int], islands: list[int], colour: Colours
) -> Argument | None:
    if not all(map(puzzle.clues.__getitem__, islands)):
        return None
    if sum([need[i] for i in islands]) % 2:
        return Argument(Kind.ODD, islands)
    if colour and (excess := sum([need[i] * colour[i] for i in islands])):
        poorer = [i for i in islands if colour[i] * excess > 0]
        return Argument(Kind.DEMAND, poorer) if all(need[i] >= 0 for i in islands) else None
    return None


def _too_many(puzzle: Puzzle, high: list[int], islands: list[int]) -> Argument | None:
    own = {lane for i in islands for lane in puzzle.geometry.lanes_at[i]}
    widest = sorted([high[lane] for lane in own], reverse=True)[: len(islands) - 1]
    too_many = sum(puzzle.clues[i] or 1 for i in islands) > 2 * sum(widest)
    return Argument(Kind.TOO_MANY, islands) if too_many else None


def _crowded(
    puzzle: Puzzle, bounds: Bounds, islands: list[int], colour: Colours, doors: int = 0
) -> Argument | None:
    """A forest on n islands has n - 1 lanes. Each has two ends, and one in either colour.
    `doors` is the number of lanes in use that leave the islands."""
    ends = {1: 0, -1: 0}
    for i in islands:
        ends[colour[i] if colour else 1] += fewest_lanes(puzzle, bounds, i)
    if sum(ends.values()) - doors > 2 * (len(islands) - 1):
        return Argument(Kind.CROWDED, islands)
    for side, total in ends.items():
        if colour and total > len(islands) - 1:
            return Argument(Kind.CROWDED, [i for i in islands if colour[i] == side])
    return None


def _linked(
    puzzle: Puzzle, usable: list[int], starts: Iterable[int]
) -> Iterator[tuple[list[int], Colours]]:
    """Each set of islands that usable lanes link to one of `starts`, and its colours."""
    lanes, lanes_at = puzzle.geometry.lanes, puzzle.geometry.lanes_at
    colour = [0] * len(lanes_at)
    for start in starts:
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
            yield islands, colour if two_colours else None
