"""Puts a move of an explanation into words that a newspaper reader can follow.

A sentence is written from the position before the move.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from bridges_sat.deduce import phrases as say
from bridges_sat.deduce.moves import ASSUMPTION, CONTRADICTION, SAT, Move
from bridges_sat.deduce.position import Conflict, Fault, Position
from bridges_sat.deduce.steps import LaneBounds, Step
from bridges_sat.deduce.techniques import room

Reason = tuple[str, Iterable[int]]
"""A reason, and the islands that it is about."""


def describe(pos: Position, move: Move) -> Step:
    if move.technique == CONTRADICTION:
        return _contradiction(pos, move)
    return step_of(pos, move, _REASONS[move.technique](pos, move))


def step_of(pos: Position, move: Move, words: Reason, chain: Sequence[Step] = ()) -> Step:
    reason, islands = words
    lanes = [LaneBounds(*pos.geometry.ends(lane), low, high) for lane, low, high in move.changes]
    cells = tuple(pos.geometry.cells[island] for island in sorted(set(islands)))
    reason = reason[0].upper() + reason[1:]
    return Step(move.technique, move.level, reason, tuple(lanes), cells, tuple(chain))


def _full(pos: Position, move: Move) -> Reason:
    clue = pos.clues[move.site]
    has = "its bridge" if clue == 1 else "both its bridges" if clue == 2 else "all its bridges"
    left_out = say.listed(
        [say.neighbour(pos, lane, move.site) for lane, _, _ in move.changes], "or"
    )
    return f"{say.name(pos, move.site)} has {has}, so it has no more for {left_out}.", [move.site]


def _crossing(pos: Position, move: Move) -> Reason:
    first = say.pair(pos, move.changes[0][0])
    others = len(move.changes) - 1
    blocked = f"{first} can't be joined"
    if others == 1:
        blocked += f", nor can {say.pair(pos, move.changes[1][0])}"
    elif others:
        blocked += f", nor can the {say.number(others)} other pairs that it separates"
    text = f"The bridge between {say.pair(pos, move.site)} is in the way, so {blocked}."
    return text, pos.lanes[move.site]


def _loop(pos: Position, move: Move) -> Reason:
    text = (
        f"{say.pair(pos, move.site)} are already linked through other islands, "
        "so a bridge between them would make a loop."
    )
    return text, pos.lanes[move.site]


def _last_lane(pos: Position, move: Move) -> Reason:
    island, ((lane, low, _),) = move.site, move.changes
    name, target, more = (
        say.name(pos, island),
        say.neighbour(pos, lane, island),
        low - pos.low[lane],
    )
    if pos.clues[island] is None:
        text = f"{name} needs at least one bridge, and can reach only {target}."
    elif more == pos.clues[island]:
        goes = {1: "its bridge goes", 2: "both its bridges go"}.get(more, "all its bridges go")
        text = f"{name} {say.has_neighbours(pos, island)}, {target}, so {goes} there."
    else:
        them = "it" if more == 1 else "them"
        total = f": that makes {say.number(low)} between them" if pos.low[lane] else ""
        text = f"{name} needs {say.more_bridges(more)}, and only {target} can take {them}{total}."
    return text, [island]


def _fill(pos: Position, move: Move) -> Reason:
    island, most = move.site, pos.rules.max_bridges
    start = f"{say.name(pos, island)} {say.has_neighbours(pos, island)}"
    narrow = [lane for lane in pos.lanes_at[island] if 0 < pos.high[lane] < most]
    if not narrow:
        return f"{start}, so it needs {say.bridges(most)} to each.", [island]
    limits = say.shares(pos, island, [(lane, pos.high[lane]) for lane in narrow])
    needs = say.shares(pos, island, [(lane, low) for lane, low, _ in move.changes])
    return f"{start}, and can have only {limits}. So it needs {needs}.", [island]


def _one_each(pos: Position, move: Move) -> Reason:
    island = move.site
    others = len(say.usable(pos, island)) - 1
    some = "Either" if others == 1 else f"Any {say.number(others)}"
    most = say.bridges(others * pos.rules.max_bridges)
    text = (
        f"{say.name(pos, island)} {say.has_neighbours(pos, island)}. "
        f"{some} of them can take at most {most}, so it needs at least one bridge to each."
    )
    return text, [island]


def _remainder(pos: Position, move: Move) -> Reason:
    island, (change,) = move.site, move.changes
    others = [(lane, pos.high[lane]) for lane in say.usable(pos, island) if lane != change[0]]
    text = (
        f"{say.name(pos, island)} can have at most {say.shares(pos, island, others)}, "
        f"so it needs {say.amount(pos, change)} to {say.neighbour(pos, change[0], island)}."
    )
    return text, [island]


def _starved(pos: Position, move: Move) -> Reason:
    island, need = move.site, pos.need[move.site]
    shares = [(lane, low - pos.low[lane]) for lane, low, _ in move.changes]
    rooms = {lane: room(pos, lane, island) for lane in pos.open_at(island)}
    tight = [lane for lane, fits in rooms.items() if fits < pos.high[lane] - pos.low[lane]]
    limited = tight if len(shares) > 1 else [lane for lane in rooms if lane != shares[0][0]]
    limits: list[str] = []
    for lane in sorted(limited, key=lambda lane: lane not in tight):
        name, fits = say.neighbour(pos, lane, island), rooms[lane]
        if lane in tight:
            name = name.replace("the", "the nearly full" if fits else "the full", 1)
        amount = f"only {say.number(fits)}" if fits else "none"
        limits.append(f"{name} {amount}" if limits else f"{name} can take {amount}")
    (lane, more), *others = shares
    if others:
        parts = [
            f"{say.number(more)} to {say.neighbour(pos, lane, island)}" for lane, more in shares
        ]
        outcome = f"That leaves just enough room: {say.listed(parts)}"
    else:
        share = f"at least {say.number(more)}" if more < need else "it" if need == 1 else "they"
        total = f", which makes {say.number(pos.low[lane] + more)} there" if pos.low[lane] else ""
        outcome = f"So {share} must go to {say.neighbour(pos, lane, island)}{total}"
    needs = say.bridges(need) if need == pos.clues[island] else say.more_bridges(need)
    text = f"{say.name(pos, island)} needs {needs}, but {say.listed(limits)}. {outcome}."
    return text, [island, *(pos.geometry.across(lane, island) for lane in tight)]


def _closed(pos: Position, move: Move) -> Reason:
    """The three techniques against closing off. Each has one or both of these two forms."""
    island, (change,) = move.site, move.changes
    lane, low, high = change
    if low > pos.low[lane]:
        others = [other for other in pos.open_at(island) if other != lane]
        group = say.groups_at(pos, others)
        filled = say.listed([say.neighbour(pos, other, island) for other in others])
        text = (
            f"Without a bridge to {say.neighbour(pos, lane, island)}, {say.name(pos, island)} "
            f"would fill {filled}, and {say.cut_off(len(group))}. So that bridge is needed."
        )
        return text, group
    group, more = say.groups_at(pos, [lane]), high + 1 - low
    extra = say.more_bridges(more) if low else "a bridge" if more == 1 else say.bridges(more)
    text = (
        f"{extra} between {say.pair(pos, lane)} would fill both, and {say.cut_off(len(group))}. "
        f"So they {say.outcome(pos, change)}."
    )
    return text, group


def _one_way_out(pos: Position, move: Move) -> Reason:
    group = pos.members(move.site)
    lane = move.changes[0][0]
    inside = next(end for end in pos.lanes[lane] if end in group)
    text = (
        f"{say.name(pos, inside)} is in a group of {say.number(len(group))} islands with only "
        "one way left to reach the rest, "
        f"so it needs a bridge to {say.neighbour(pos, lane, inside)}."
    )
    return text, group


def _assumption(pos: Position, move: Move) -> Reason:
    text = f"Suppose that {say.pair(pos, move.site)} share {say.assumed(pos, move)}."
    return text, pos.lanes[move.site]


def _sat(pos: Position, move: Move) -> Reason:
    text = (
        "No rule gets any further here, even with an assumption. The SAT solver has proved that "
        f"there must be {say.bridges(move.changes[0][1])} between {say.pair(pos, move.site)}."
    )
    return text, pos.lanes[move.site]


def _contradiction(pos: Position, move: Move) -> Step:
    chain, trouble = chain_of(pos, move.chain, describe, broken_rule)
    return step_of(pos, move, refuted(pos, move, trouble), chain)


def refuted(pos: Position, move: Move, trouble: str) -> Reason:
    text = (
        f"{say.pair(pos, move.site)} {say.outcome(pos, move.changes[0])}: "
        f"if they shared {say.assumed(pos, move.chain[0])}, {trouble}."
    )
    return text, pos.lanes[move.site]


def chain_of(
    pos: Position,
    links: Sequence[Move],
    link_step: Callable[[Position, Move], Step],
    conflict_reason: Callable[[Position, Conflict], Reason],
) -> tuple[list[Step], str]:
    """The steps from an assumption to a conflict, and that conflict without its details."""
    length, chain, conflict = len(pos.trail), [], None
    for link in links:
        chain.append(link_step(pos, link))
        conflict = pos.apply(link.changes)
    assert conflict, "a chain ends in a conflict"
    text, islands = conflict_reason(pos, conflict)
    pos.undo(length)
    end = step_of(pos, Move("conflict", conflict.site, ()), (f"But then {text}.", islands))
    return [*chain, end], text.partition(":")[0]


def broken_rule(pos: Position, conflict: Conflict) -> Reason:
    fault, site = conflict
    if fault is Fault.CROSSING:
        return f"the bridge between {say.pair(pos, site)} would cross another", pos.lanes[site]
    if fault is Fault.LOOP:
        return f"the bridge between {say.pair(pos, site)} would make a loop", pos.lanes[site]
    name = say.name(pos, site)
    if fault is Fault.TOO_MANY:
        return f"{name} would have {say.bridges(sum(pos.low[n] for n in pos.lanes_at[site]))}", [
            site
        ]
    if fault is Fault.TOO_FEW:
        most = sum(pos.high[lane] for lane in pos.lanes_at[site])
        return f"{name} could get {'only ' if most else ''}{say.bridges(most)}", [site]
    group = pos.members(site)
    size = say.number(len(group))
    return f"{name} would be in a group of {size} islands that is cut off from the rest", group


_REASONS: dict[str, Callable[[Position, Move], Reason]] = {
    "full": _full,
    "crossing": _crossing,
    "loop": _loop,
    "last_lane": _last_lane,
    "fill": _fill,
    "one_each": _one_each,
    "remainder": _remainder,
    "closed_pair": _closed,
    "closed_trio": _closed,
    "starved": _starved,
    "one_way_out": _one_way_out,
    "closed_group": _closed,
    ASSUMPTION: _assumption,
    SAT: _sat,
}
