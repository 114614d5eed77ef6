"""The techniques that need no assumption, easiest first.

Each looks at one site, an island or a lane, and returns the bounds that follow there. None counts
on the solution being unique, so what they prove holds in every solution.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from bridges_sat.deduce.position import Change, Position
from bridges_sat.deduce.steps import Level

Changes = Sequence[Change]


def crossing(pos: Position, lane: int) -> Changes:
    """A bridge closes the lanes that it crosses."""
    if not pos.low[lane]:
        return ()
    return [(other, 0, 0) for other in pos.geometry.crossed_by[lane] if pos.high[other]]


def full(pos: Position, island: int) -> Changes:
    """A full island closes its other lanes."""
    if pos.need[island]:
        return ()
    return [(lane, pos.low[lane], pos.low[lane]) for lane in pos.open_at(island)]


def loop(pos: Position, lane: int) -> Changes:
    """Under no-loops, a lane inside one group is closed."""
    a, b = pos.lanes[lane]
    if pos.rules.allow_loops or pos.low[lane] or not pos.high[lane]:
        return ()
    return [(lane, 0, 0)] if pos.group(a) == pos.group(b) else ()


def last_lane(pos: Position, island: int) -> Changes:
    """An island with one open lane sends all that it still needs along it."""
    if pos.undecided[island] != 1:
        return ()
    (lane,) = pos.open_at(island)
    if pos.clues[island] is None:
        return () if pos.size[pos.group(island)] > 1 else [(lane, 1, pos.high[lane])]
    count = pos.low[lane] + pos.need[island]
    return [(lane, count, count)] if pos.need[island] else ()


def fill(pos: Position, island: int) -> Changes:
    """A clue equal to all its room fills every lane."""
    if pos.slack[island]:
        return ()
    return [(lane, pos.high[lane], pos.high[lane]) for lane in pos.open_at(island)]


def one_each(pos: Position, island: int) -> Changes:
    """A clue so high that each lane needs a bridge, such as a 5 with three neighbours."""
    clue, most = pos.clues[island], pos.rules.max_bridges
    if clue is None or pos.slack[island] >= most:
        return ()
    usable = [lane for lane in pos.lanes_at[island] if pos.high[lane]]
    if clue <= (len(usable) - 1) * most:
        return ()
    return [(lane, 1, pos.high[lane]) for lane in usable if not pos.low[lane]]


def remainder(pos: Position, island: int) -> Changes:
    """The other lanes together can't hold enough, so this one takes the rest."""
    slack, low, high = pos.slack[island], pos.low, pos.high
    if slack < pos.rules.max_bridges:
        for lane in pos.lanes_at[island]:
            if high[lane] - slack > low[lane]:
                return [(lane, high[lane] - slack, high[lane])]
    return ()


def closed_pair(pos: Position, island: int) -> Changes:
    """Two islands would close themselves off: `1-1` or `2=2`."""
    return fills_both(pos, island, 2) if pos.need[island] <= pos.rules.max_bridges else ()


def closed_trio(pos: Position, island: int) -> Changes:
    """Three islands would close themselves off, such as `1-2-1` or `1-3=2`."""
    if pos.size[pos.group(island)] > 3:
        return ()
    return fills_both(pos, island, 3) or fills_the_others(pos, island, 3)


def one_way_out(pos: Position, island: int) -> Changes:
    """A group has one way out left."""
    exits = pos.exits[pos.group(island)]
    return [(lane, 1, pos.high[lane]) for lane in exits] if len(exits) == 1 else ()


def starved(pos: Position, island: int) -> Changes:
    """An island would go short without this lane, because other neighbours are nearly full.

    `remainder` counts what the lanes hold. This counts what the neighbours still take.
    """
    if pos.clues[island] is None:
        return ()
    low, high, need = pos.low, pos.high, pos.need
    rooms, slack = {}, -need[island]
    for lane, neighbour in pos.neighbours[island]:
        if low[lane] < high[lane]:
            rooms[lane] = min(high[lane] - low[lane], need[neighbour])
            slack += rooms[lane]
    if slack >= pos.rules.max_bridges:
        return ()
    forced = [
        (lane, min(low[lane] + more - slack, high[lane]), high[lane])
        for lane, more in rooms.items()
        if more > slack
    ]
    return forced[:1] if slack else forced


def closed_group(pos: Position, island: int) -> Changes:
    """A group of any size would close itself off."""
    largest = len(pos.clues)
    return fills_both(pos, island, largest) or fills_the_others(pos, island, largest)


def room(pos: Position, lane: int, island: int) -> int:
    """How many more bridges an island can send along a lane."""
    return min(pos.high[lane] - pos.low[lane], pos.need[pos.geometry.across(lane, island)])


def fills_both(pos: Position, island: int, largest: int) -> Changes:
    """A lane can't take the bridges that would fill the last two unfilled islands of a group:

    1-2 . 1      The 2 gets no bridge to the right, unless these three are the whole puzzle.
    """
    need = pos.need[island]
    if 0 < need <= pos.rules.max_bridges:
        for lane, neighbour in pos.neighbours[island]:
            fits = need == pos.need[neighbour] <= pos.high[lane] - pos.low[lane]
            if fits and _closes(pos, (island, neighbour), largest):
                return [(lane, pos.low[lane], pos.low[lane] + need - 1)]
    return ()


def fills_the_others(pos: Position, island: int, largest: int) -> Changes:
    """A lane needs a bridge if, without it, an island would fill itself and its other neighbours:

    1 . 2 . 1    The 2 needs a bridge down.
        .
        3
    """
    if pos.undecided[island] < 3 or pos.clues[island] is None:
        return ()
    low, high, need = pos.low, pos.high, pos.need
    excess = -need[island]
    for lane, neighbour in pos.neighbours[island]:
        if low[lane] < high[lane]:
            excess += need[neighbour]
    for lane, neighbour in pos.neighbours[island]:
        if need[neighbour] == excess and low[lane] == 0 < high[lane]:
            rest = [
                other
                for way, other in pos.neighbours[island]
                if way != lane and low[way] < high[way]
            ]
            if _closes(pos, [island, *rest], largest):
                return [(lane, 1, high[lane])]
    return ()


def _closes(pos: Position, filled: Sequence[int], largest: int) -> bool:
    """Whether filling these islands from each other cuts off at most `largest` islands."""
    sizes = {}
    for island in filled:
        group = pos.group(island)
        if len(pos.unfilled[group]) > len(filled) or not pos.unfilled[group].issubset(filled):
            return False
        sizes[group] = pos.size[group]
    return sum(sizes.values()) <= min(largest, len(pos.clues) - 1)


class Technique(NamedTuple):
    find: Callable[[Position, int], Changes]
    level: Level
    sites: Literal["drawn", "inner", "touched", "nearby"]
    """The work list on which it can have something new to say."""
    needs_connectivity: bool = False

    @property
    def on_lanes(self) -> bool:
        return self.sites in ("drawn", "inner")


TECHNIQUES = {
    "full": Technique(full, Level.EASY, "touched"),
    "crossing": Technique(crossing, Level.EASY, "drawn"),
    "loop": Technique(loop, Level.EASY, "inner"),
    "last_lane": Technique(last_lane, Level.EASY, "touched"),
    "fill": Technique(fill, Level.EASY, "touched"),
    "one_each": Technique(one_each, Level.EASY, "touched"),
    "remainder": Technique(remainder, Level.MEDIUM, "touched"),
    "closed_pair": Technique(closed_pair, Level.MEDIUM, "touched", needs_connectivity=True),
    "closed_trio": Technique(closed_trio, Level.MEDIUM, "nearby", needs_connectivity=True),
    "starved": Technique(starved, Level.HARD, "nearby"),
    "one_way_out": Technique(one_way_out, Level.HARD, "nearby", needs_connectivity=True),
    "closed_group": Technique(closed_group, Level.HARD, "nearby", needs_connectivity=True),
}
"""The keys are public: steps carry them, in Python and in JSON."""


@cache
def techniques_up_to(level: Level, connected: bool) -> Mapping[str, Technique]:
    return {
        name: technique
        for name, technique in TECHNIQUES.items()
        if technique.level.rank <= level.rank and (connected or not technique.needs_connectivity)
    }
