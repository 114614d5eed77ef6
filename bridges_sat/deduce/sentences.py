"""Puts a move into words that a newspaper reader can follow.

A sentence names one island by its row and column, and that island's neighbours by where they lie.
It is written from the position before the move.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from bridges_sat.deduce.moves import ASSUMPTION, CONTRADICTION, SAT, Move
from bridges_sat.deduce.position import Change, Conflict, Fault, Position
from bridges_sat.deduce.steps import LaneBounds, Step
from bridges_sat.deduce.techniques import room
from bridges_sat.puzzle import place

Words = tuple[str, Iterable[int]]
"""A reason, and the islands that it is about."""


def describe(at: Position, move: Move) -> Step:
    if move.technique == CONTRADICTION:
        return _contradiction(at, move)
    return _step(at, move, _WORDS[move.technique](at, move))


def _step(at: Position, move: Move, words: Words, chain: Sequence[Step] = ()) -> Step:
    reason, islands = words
    lanes = [LaneBounds(*at.geometry.ends(lane), low, high) for lane, low, high in move.changes]
    cells = tuple(at.geometry.cells[island] for island in sorted(set(islands)))
    reason = reason[0].upper() + reason[1:]
    return Step(move.technique, move.level, reason, tuple(lanes), cells, tuple(chain))


def _full(at: Position, move: Move) -> Words:
    clue = at.clues[move.site]
    has = "its bridge" if clue == 1 else "both its bridges" if clue == 2 else "all its bridges"
    left_out = _and([_neighbour(at, lane, move.site) for lane, _, _ in move.changes], "or")
    return f"{_island(at, move.site)} has {has}, so it has no more for {left_out}.", [move.site]


def _crossing(at: Position, move: Move) -> Words:
    first = _pair(at, move.changes[0][0])
    others = len(move.changes) - 1
    blocked = f"{first} can't be joined"
    if others == 1:
        blocked += f", nor can {_pair(at, move.changes[1][0])}"
    elif others:
        blocked += f", nor can the {_number(others)} other pairs that it separates"
    text = f"The bridge between {_pair(at, move.site)} is in the way, so {blocked}."
    return text, at.lanes[move.site]


def _loop(at: Position, move: Move) -> Words:
    text = (
        f"{_pair(at, move.site)} are already linked through other islands, "
        "so a bridge between them would make a loop."
    )
    return text, at.lanes[move.site]


def _last_lane(at: Position, move: Move) -> Words:
    island, ((lane, low, _),) = move.site, move.changes
    name, target, more = _island(at, island), _neighbour(at, lane, island), low - at.low[lane]
    if at.clues[island] is None:
        text = f"{name} needs at least one bridge, and can reach only {target}."
    elif more == at.clues[island]:
        goes = {1: "its bridge goes", 2: "both its bridges go"}.get(more, "all its bridges go")
        text = f"{name} {_reach(at, island)}, {target}, so {goes} there."
    else:
        them = "it" if more == 1 else "them"
        total = f": that makes {_number(low)} between them" if at.low[lane] else ""
        text = f"{name} needs {_more(more)}, and only {target} can take {them}{total}."
    return text, [island]


def _fill(at: Position, move: Move) -> Words:
    island, most = move.site, at.rules.max_bridges
    start = f"{_island(at, island)} {_reach(at, island)}"
    narrow = [lane for lane in at.lanes_at[island] if 0 < at.high[lane] < most]
    if not narrow:
        return f"{start}, so it needs {_bridges(most)} to each.", [island]
    limits = _shares(at, island, [(lane, at.high[lane]) for lane in narrow])
    needs = _shares(at, island, [(lane, low) for lane, low, _ in move.changes])
    return f"{start}, and can have only {limits}. So it needs {needs}.", [island]


def _one_each(at: Position, move: Move) -> Words:
    island = move.site
    others = len(_usable(at, island)) - 1
    some = "Either" if others == 1 else f"Any {_number(others)}"
    text = (
        f"{_island(at, island)} {_reach(at, island)}. {some} of them can take at most "
        f"{_bridges(others * at.rules.max_bridges)}, so it needs at least one bridge to each."
    )
    return text, [island]


def _remainder(at: Position, move: Move) -> Words:
    island, (change,) = move.site, move.changes
    others = [(lane, at.high[lane]) for lane in _usable(at, island) if lane != change[0]]
    text = (
        f"{_island(at, island)} can have at most {_shares(at, island, others)}, "
        f"so it needs {_amount(at, change)} to {_neighbour(at, change[0], island)}."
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
        name, fits = _neighbour(at, lane, island), rooms[lane]
        if lane in tight:
            name = name.replace("the", "the nearly full" if fits else "the full", 1)
        amount = f"only {_number(fits)}" if fits else "none"
        limits.append(f"{name} {amount}" if limits else f"{name} can take {amount}")
    (lane, more), *others = shares
    if others:
        parts = [f"{_number(more)} to {_neighbour(at, lane, island)}" for lane, more in shares]
        outcome = f"That leaves just enough room: {_and(parts)}"
    else:
        share = f"at least {_number(more)}" if more < need else "it" if need == 1 else "they"
        total = f", which makes {_number(at.low[lane] + more)} there" if at.low[lane] else ""
        outcome = f"So {share} must go to {_neighbour(at, lane, island)}{total}"
    needs = _bridges(need) if need == at.clues[island] else _more(need)
    text = f"{_island(at, island)} needs {needs}, but {_and(limits)}. {outcome}."
    return text, [island, *(at.geometry.across(lane, island) for lane in tight)]


def _closed(at: Position, move: Move) -> Words:
    """The three techniques against closing off. Each has one or both of these two forms."""
    island, (change,) = move.site, move.changes
    lane, low, high = change
    if low > at.low[lane]:
        others = [other for other in at.open_at(island) if other != lane]
        group = _groups_at(at, others)
        filled = _and([_neighbour(at, other, island) for other in others])
        text = (
            f"Without a bridge to {_neighbour(at, lane, island)}, {_island(at, island)} "
            f"would fill {filled}, and {_cut_off(len(group))}. So it needs that bridge."
        )
        return text, group
    group, more = _groups_at(at, [lane]), high + 1 - low
    extra = _more(more) if low else "a bridge" if more == 1 else _bridges(more)
    text = (
        f"{extra} between {_pair(at, lane)} would fill both, and {_cut_off(len(group))}. "
        f"So they {_outcome(at, change)}."
    )
    return text, group


def _one_way_out(at: Position, move: Move) -> Words:
    group = at.members(move.site)
    lane = move.changes[0][0]
    inside = next(end for end in at.lanes[lane] if end in group)
    text = (
        f"{_island(at, inside)} is in a group of {_number(len(group))} islands with only one way "
        f"left to reach the rest, so it needs a bridge to {_neighbour(at, lane, inside)}."
    )
    return text, group


def _assumption(at: Position, move: Move) -> Words:
    text = f"Suppose that {_pair(at, move.site)} share {_assumed(at, move)}."
    return text, at.lanes[move.site]


def _assumed(at: Position, assumption: Move) -> str:
    ((lane, low, _),) = assumption.changes
    if low == 1 and not at.low[lane]:
        return "a bridge"
    fits = min(room(at, lane, island) for island in at.lanes[lane])
    return _bridges(low) if low == at.low[lane] + fits else _amount(at, assumption.changes[0])


def _sat(at: Position, move: Move) -> Words:
    text = (
        "No rule gets any further here, even with an assumption. The SAT solver has proved that "
        f"there must be {_bridges(move.changes[0][1])} between {_pair(at, move.site)}."
    )
    return text, at.lanes[move.site]


def _contradiction(at: Position, move: Move) -> Step:
    length, chain, conflict = len(at.trail), [], None
    for link in move.chain:
        chain.append(describe(at, link))
        conflict = at.apply(link.changes)
    assert conflict, "a chain ends in a conflict"
    trouble, islands = _conflict(at, conflict)
    at.undo(length)
    end = Move("conflict", conflict.site, ())
    chain.append(_step(at, end, (f"But then {trouble}.", islands)))
    text = (
        f"{_pair(at, move.site)} {_outcome(at, move.changes[0])}: "
        f"if they shared {_assumed(at, move.chain[0])}, {trouble}."
    )
    return _step(at, move, (text, at.lanes[move.site]), chain)


def _conflict(at: Position, conflict: Conflict) -> Words:
    fault, site = conflict
    if fault is Fault.CROSSING:
        return f"the bridge between {_pair(at, site)} would cross another", at.lanes[site]
    if fault is Fault.LOOP:
        return f"the bridge between {_pair(at, site)} would make a loop", at.lanes[site]
    name = _island(at, site)
    if fault is Fault.TOO_MANY:
        return f"{name} would have {_bridges(sum(at.low[n] for n in at.lanes_at[site]))}", [site]
    if fault is Fault.TOO_FEW:
        most = sum(at.high[lane] for lane in at.lanes_at[site])
        return f"{name} could get {'only ' if most else ''}{_bridges(most)}", [site]
    group = at.members(site)
    size = _number(len(group))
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


def _usable(at: Position, island: int) -> list[int]:
    return [lane for lane in at.lanes_at[island] if at.high[lane]]


def _groups_at(at: Position, lanes: Iterable[int]) -> set[int]:
    return {member for lane in lanes for end in at.lanes[lane] for member in at.members(end)}


def _island(at: Position, island: int) -> str:
    return f"the {at.clues[island] or '?'} at {place(at.geometry.cells[island])}"


def _neighbour(at: Position, lane: int, island: int) -> str:
    other = at.geometry.across(lane, island)
    if at.geometry.cells[island][0] == at.geometry.cells[other][0]:
        where = "on the left" if other < island else "on the right"
    else:
        where = "above" if other < island else "below"
    return f"the {at.clues[other] or '?'} {where}"


def _pair(at: Position, lane: int) -> str:
    a, b = at.lanes[lane]
    where = "to its right" if at.geometry.cells[a][0] == at.geometry.cells[b][0] else "below it"
    return f"{_island(at, a)} and the {at.clues[b] or '?'} {where}"


def _reach(at: Position, island: int) -> str:
    count = len(_usable(at, island))
    neighbours = "one neighbour" if count == 1 else f"{_number(count)} neighbours"
    if count < len(at.lanes_at[island]):
        return f"has only {neighbours} left"
    return f"has only {neighbours}" if count == 1 else f"has {neighbours}"


def _shares(at: Position, island: int, shares: Sequence[tuple[int, int]]) -> str:
    """Such as "two bridges to the 4 below and one to the 1 above"."""
    return _and(
        [
            f"{_number(count) if index else _bridges(count)} to {_neighbour(at, lane, island)}"
            for index, (lane, count) in enumerate(shares)
        ]
    )


def _amount(at: Position, change: Change) -> str:
    lane, low, high = change
    if low == high:
        return f"just {_bridges(low)}" if 0 < low == at.low[lane] else _bridges(low)
    return f"at least {_bridges(low)}" if low > at.low[lane] else f"at most {_bridges(high)}"


def _outcome(at: Position, change: Change) -> str:
    lane, low, high = change
    if not high:
        return "can't be joined"
    return f"{'must' if low > at.low[lane] else 'can'} share {_amount(at, change)}"


def _cut_off(size: int) -> str:
    who = "the pair" if size == 2 else f"a group of {_number(size)} islands"
    return f"{who} would be cut off from the rest"


def _and(parts: Sequence[str], word: str = "and") -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} {word} {parts[-1]}"


_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def _bridges(count: int) -> str:
    return f"{_number(count)} bridge{'s' if count > 1 else ''}"


def _more(count: int) -> str:
    return f"{_number(count)} more bridge{'s' if count > 1 else ''}"
