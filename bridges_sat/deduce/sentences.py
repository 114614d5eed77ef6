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

Words = tuple[str, Iterable[int]]
"""A reason, and the islands that it is about."""


def describe(at: Position, move: Move) -> Step:
    if move.technique == CONTRADICTION:
        return _contradiction(at, move)
    return step_of(at, move, _WORDS[move.technique](at, move))


def step_of(at: Position, move: Move, words: Words, chain: Sequence[Step] = ()) -> Step:
    reason, islands = words
    lanes = [LaneBounds(*at.geometry.ends(lane), low, high) for lane, low, high in move.changes]
    cells = tuple(at.geometry.cells[island] for island in sorted(set(islands)))
    reason = reason[0].upper() + reason[1:]
    return Step(move.technique, move.level, reason, tuple(lanes), cells, tuple(chain))


def _full(at: Position, move: Move) -> Words:
    clue = at.clues[move.site]
    has = "its bridge" if clue == 1 else "both its bridges" if clue == 2 else "all its bridges"
    left_out = say.listed([say.neighbour(at, lane, move.site) for lane, _, _ in move.changes], "or")
    return f"{say.name(at, move.site)} has {has}, so it has no more for {left_out}.", [move.site]


def _crossing(at: Position, move: Move) -> Words:
    first = say.pair(at, move.changes[0][0])
    others = len(move.changes) - 1
    blocked = f"{first} can't be joined"
    if others == 1:
        blocked += f", nor can {say.pair(at, move.changes[1][0])}"
    elif others:
        blocked += f", nor can the {say.number(others)} other pairs that it separates"
    text = f"The bridge between {say.pair(at, move.site)} is in the way, so {blocked}."
    return text, at.lanes[move.site]


def _loop(at: Position, move: Move) -> Words:
    text = (
        f"{say.pair(at, move.site)} are already linked through other islands, "
        "so a bridge between them would make a loop."
    )
    return text, at.lanes[move.site]


def _last_lane(at: Position, move: Move) -> Words:
    island, ((lane, low, _),) = move.site, move.changes
    name, target, more = say.name(at, island), say.neighbour(at, lane, island), low - at.low[lane]
    if at.clues[island] is None:
        text = f"{name} needs at least one bridge, and can reach only {target}."
    elif more == at.clues[island]:
        goes = {1: "its bridge goes", 2: "both its bridges go"}.get(more, "all its bridges go")
        text = f"{name} {say.reach(at, island)}, {target}, so {goes} there."
    else:
        them = "it" if more == 1 else "them"
        total = f": that makes {say.number(low)} between them" if at.low[lane] else ""
        text = f"{name} needs {say.more_bridges(more)}, and only {target} can take {them}{total}."
    return text, [island]


def _fill(at: Position, move: Move) -> Words:
    island, most = move.site, at.rules.max_bridges
    start = f"{say.name(at, island)} {say.reach(at, island)}"
    narrow = [lane for lane in at.lanes_at[island] if 0 < at.high[lane] < most]
    if not narrow:
        return f"{start}, so it needs {say.bridges(most)} to each.", [island]
    limits = say.shares(at, island, [(lane, at.high[lane]) for lane in narrow])
    needs = say.shares(at, island, [(lane, low) for lane, low, _ in move.changes])
    return f"{start}, and can have only {limits}. So it needs {needs}.", [island]


def _one_each(at: Position, move: Move) -> Words:
    island = move.site
    others = len(say.usable(at, island)) - 1
    some = "Either" if others == 1 else f"Any {say.number(others)}"
    text = (
        f"{say.name(at, island)} {say.reach(at, island)}. {some} of them can take at most "
        f"{say.bridges(others * at.rules.max_bridges)}, so it needs at least one bridge to each."
    )
    return text, [island]


def _remainder(at: Position, move: Move) -> Words:
    island, (change,) = move.site, move.changes
    others = [(lane, at.high[lane]) for lane in say.usable(at, island) if lane != change[0]]
    text = (
        f"{say.name(at, island)} can have at most {say.shares(at, island, others)}, "
        f"so it needs {say.amount(at, change)} to {say.neighbour(at, change[0], island)}."
    )
    return text, [island]


def _starved(at: Position, move: Move) -> Words:
    island, need = move.site, at.need[move.site]
    shares = [(lane, low - at.low[lane]) for lane, low, _ in move.changes]
    rooms = {lane: room(at, lane, island) for lane in at.open_at(island)}
    tight = [lane for lane, fits in rooms.items() if fits < at.high[lane] - at.low[lane]]
    limited = tight if len(shares) > 1 else [lane for lane in rooms if lane != shares[0][0]]
    limits: list[str] = []
    for lane in sorted(limited, key=lambda lane: lane not in tight):
        name, fits = say.neighbour(at, lane, island), rooms[lane]
        if lane in tight:
            name = name.replace("the", "the nearly full" if fits else "the full", 1)
        amount = f"only {say.number(fits)}" if fits else "none"
        limits.append(f"{name} {amount}" if limits else f"{name} can take {amount}")
    (lane, more), *others = shares
    if others:
        parts = [
            f"{say.number(more)} to {say.neighbour(at, lane, island)}" for lane, more in shares
        ]
        outcome = f"That leaves just enough room: {say.listed(parts)}"
    else:
        share = f"at least {say.number(more)}" if more < need else "it" if need == 1 else "they"
        total = f", which makes {say.number(at.low[lane] + more)} there" if at.low[lane] else ""
        outcome = f"So {share} must go to {say.neighbour(at, lane, island)}{total}"
    needs = say.bridges(need) if need == at.clues[island] else say.more_bridges(need)
    text = f"{say.name(at, island)} needs {needs}, but {say.listed(limits)}. {outcome}."
    return text, [island, *(at.geometry.across(lane, island) for lane in tight)]


def _closed(at: Position, move: Move) -> Words:
    """The three techniques against closing off. Each has one or both of these two forms."""
    island, (change,) = move.site, move.changes
    lane, low, high = change
    if low > at.low[lane]:
        others = [other for other in at.open_at(island) if other != lane]
        group = say.groups_at(at, others)
        filled = say.listed([say.neighbour(at, other, island) for other in others])
        text = (
            f"Without a bridge to {say.neighbour(at, lane, island)}, {say.name(at, island)} "
            f"would fill {filled}, and {say.cut_off(len(group))}. So it needs that bridge."
        )
        return text, group
    group, more = say.groups_at(at, [lane]), high + 1 - low
    extra = say.more_bridges(more) if low else "a bridge" if more == 1 else say.bridges(more)
    text = (
        f"{extra} between {say.pair(at, lane)} would fill both, and {say.cut_off(len(group))}. "
        f"So they {say.outcome(at, change)}."
    )
    return text, group


def _one_way_out(at: Position, move: Move) -> Words:
    group = at.members(move.site)
    lane = move.changes[0][0]
    inside = next(end for end in at.lanes[lane] if end in group)
    text = (
        f"{say.name(at, inside)} is in a group of {say.number(len(group))} islands with only "
        "one way left to reach the rest, "
        f"so it needs a bridge to {say.neighbour(at, lane, inside)}."
    )
    return text, group


def _assumption(at: Position, move: Move) -> Words:
    text = f"Suppose that {say.pair(at, move.site)} share {say.assumed(at, move)}."
    return text, at.lanes[move.site]


def _sat(at: Position, move: Move) -> Words:
    text = (
        "No rule gets any further here, even with an assumption. The SAT solver has proved that "
        f"there must be {say.bridges(move.changes[0][1])} between {say.pair(at, move.site)}."
    )
    return text, at.lanes[move.site]


def _contradiction(at: Position, move: Move) -> Step:
    chain, trouble = chain_of(at, move.chain, describe, broken)
    return step_of(at, move, refuted(at, move, trouble), chain)


def refuted(at: Position, move: Move, trouble: str) -> Words:
    text = (
        f"{say.pair(at, move.site)} {say.outcome(at, move.changes[0])}: "
        f"if they shared {say.assumed(at, move.chain[0])}, {trouble}."
    )
    return text, at.lanes[move.site]


def chain_of(
    at: Position,
    links: Sequence[Move],
    link_step: Callable[[Position, Move], Step],
    last_words: Callable[[Position, Conflict], Words],
) -> tuple[list[Step], str]:
    """The steps from an assumption to a conflict, and that conflict without its details."""
    length, chain, conflict = len(at.trail), [], None
    for link in links:
        chain.append(link_step(at, link))
        conflict = at.apply(link.changes)
    assert conflict, "a chain ends in a conflict"
    text, islands = last_words(at, conflict)
    at.undo(length)
    end = step_of(at, Move("conflict", conflict.site, ()), (f"But then {text}.", islands))
    return [*chain, end], text.partition(":")[0]


def broken(at: Position, conflict: Conflict) -> Words:
    fault, site = conflict
    if fault is Fault.CROSSING:
        return f"the bridge between {say.pair(at, site)} would cross another", at.lanes[site]
    if fault is Fault.LOOP:
        return f"the bridge between {say.pair(at, site)} would make a loop", at.lanes[site]
    name = say.name(at, site)
    if fault is Fault.TOO_MANY:
        return f"{name} would have {say.bridges(sum(at.low[n] for n in at.lanes_at[site]))}", [site]
    if fault is Fault.TOO_FEW:
        most = sum(at.high[lane] for lane in at.lanes_at[site])
        return f"{name} could get {'only ' if most else ''}{say.bridges(most)}", [site]
    group = at.members(site)
    size = say.number(len(group))
    return f"{name} would be in a group of {size} islands that is cut off from the rest", group


_WORDS: dict[str, Callable[[Position, Move], Words]] = {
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
