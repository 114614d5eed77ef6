"""The words of a hint: the move first, and then why, in terms of what the player can see.

An explanation has closed each lane in a step of its own, and can say "only two neighbours left". A
hint has not, so its sentence says what became of the others.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bridges_sat.deduce import phrases as say
from bridges_sat.deduce.moves import ASSUMPTION, CONTRADICTION, SAT, Move
from bridges_sat.deduce.position import Conflict, Fault, Position
from bridges_sat.deduce.sentences import Words, broken, chain_of, describe, refuted, step_of
from bridges_sat.deduce.steps import Step
from bridges_sat.deduce.techniques import room
from bridges_sat.deduce.view import View

_TECHNIQUES = {
    "last_lane": "See how many of its neighbours it can still get a bridge to.",
    "fill": "Compare its number with the most bridges that it has room for.",
    "one_each": "Ask whether it could reach its number with one of its neighbours left out.",
    "remainder": "Count the most that can go to all its neighbours but one, and see what is left.",
    "starved": "Count how many more bridges each of its neighbours can still take.",
    "one_way_out": "Follow the bridges from it, and count the ways out of that group of islands.",
    "closed_trio": "Ask which neighbour it can't do without, or three islands would be cut off.",
    "closed_group": "Ask which neighbour it can't do without, or a group would be cut off.",
    SAT: "No technique gives a bridge now, even with an assumption. This takes trial and error.",
}


def nudges(at: View, moves: Sequence[Move]) -> tuple[Step, Step]:
    """Where to look, and which technique to use. Neither gives a bridge."""
    last, hardest = moves[-1], max(reversed(moves), key=lambda move: move.level.rank)
    island = _source(at, last)
    islands = [island]
    if hardest.technique == CONTRADICTION:
        islands += at.lanes[hardest.site]
        how = (
            f"Suppose that {say.pair(at, hardest.site)} share {say.assumed(at, hardest.chain[0])}, "
            "and follow that until a rule breaks."
        )
    elif len(moves) > 1:
        then = _TECHNIQUES[last.technique]
        how = f"First rule out what would cut islands off. Then {then[0].lower()}{then[1:]}"
    else:
        how = _TECHNIQUES[last.technique]
    blank = Move(hardest.technique, island, ())
    where = f"Look at {say.name(at, island)}."
    return step_of(at, blank, (where, [island])), step_of(at, blank, (how, islands))


def hint_step(at: View, move: Move) -> Step:
    """The step that draws the bridge, or one that it rests on."""
    if not move.draws(at):
        return _link(at, move)
    island = _source(at, move)
    draw = f"Draw {_new_bridges(at, move, f' from {say.name(at, island)}')}."
    if move.technique == SAT:
        text = f"{draw} No technique gives a bridge here, but the SAT solver has proved this move."
        return step_of(at, move, (text, at.lanes[move.site]))
    if move.technique == CONTRADICTION:
        chain, trouble = chain_of(at, move.chain, _link, _last_words)
        text = f"{draw} If they shared {say.assumed(at, move.chain[0])}, {trouble}."
        return step_of(at, move, (text, at.lanes[move.site]), chain)
    clue = at.clues[island]
    namesake = any(
        at.clues[at.geometry.across(lane, island)] == clue for lane, _, _ in move.changes
    )
    subject = say.name(at, island) if namesake else f"the {clue or '?'}"
    why, islands = _why(at, move)
    return step_of(at, move, (f"{draw} T{subject[1:]} {why}.", islands))


def mistake(at: View, move: Move) -> Step:
    """`move` proves a bridge or a cross wrong, by its chain or by the SAT solver."""
    mark = _mark(at, move.site, is_cross=move.draws(at))
    if not move.chain:
        text = (
            f"{mark} can't stay. No short chain shows it, but the SAT solver has proved that no "
            "solution has it along with the rest of your game."
        )
        return step_of(at, move, (text, at.lanes[move.site]))
    chain, trouble = chain_of(at, move.chain, _link, _last_words)
    text = f"{mark} can't stay: with it, {trouble}."
    return step_of(at, move, (text, at.lanes[move.site]), chain)


def plain_mistake(at: View, lane: int, is_cross: bool) -> Step:
    """A bridge on a lane that is visibly closed, or a cross on one that has a bridge."""
    technique, low = "full", at.low[lane]
    full = [island for island in at.lanes[lane] if not at.need[island]]
    if is_cross:
        why = "there is a bridge there"
    elif low == at.rules.max_bridges:
        why = f"two islands can share at most {say.bridges(low)}"
    elif full:
        why = f"{say.name(at, full[0])} is full without it"
    elif lane in at.crosses:
        why = "it is also crossed out"
    elif _is_blocked(at, lane):
        technique, why = "crossing", "it crosses another"
    else:
        technique, why = "loop", "it makes a loop"
    move = Move(technique, lane, [(lane, low, at.high[lane])])
    return step_of(at, move, (f"{_mark(at, lane, is_cross)} can't stay: {why}.", at.lanes[lane]))


def _mark(at: View, lane: int, is_cross: bool) -> str:
    ordinal = ("", "second ", "third ", "fourth ", "fifth ")[at.low[lane]]
    return f"The {'cross' if is_cross else f'{ordinal}bridge'} between {say.pair(at, lane)}"


def _link(at: Position, move: Move) -> Step:
    """A step that the player is not to draw: a link of a chain, or one that only narrows a lane."""
    if move.technique == CONTRADICTION:
        chain, trouble = chain_of(at, move.chain, _link, _last_words)
        return step_of(at, move, refuted(at, move, trouble), chain)
    if move.technique == ASSUMPTION or not move.draws(at):
        return describe(at, move)
    why, islands = _why(at, move)
    text = f"Then {say.name(at, _source(at, move))} gets {_new_bridges(at, move)}. It {why}."
    return step_of(at, move, (text, islands))


def _last_words(at: Position, conflict: Conflict) -> Words:
    fault, island = conflict
    if fault is not Fault.TOO_FEW:
        return broken(at, conflict)
    fits = {lane: max(0, room(at, lane, island)) for lane in at.lanes_at[island]}
    most = sum(at.low[lane] + more for lane, more in fits.items())
    text = f"{say.name(at, island)} could get {'only ' if most else ''}{say.bridges(most)}"
    return text + _as(_limits(at, island, _narrow(at, fits))), [island]


def _source(at: Position, move: Move) -> int:
    """The island from which a move's bridges go."""
    ends = at.lanes[move.changes[0][0]]
    if move.technique in (CONTRADICTION, SAT):
        return ends[0]
    if move.technique == "one_way_out":
        return next(end for end in ends if at.group(end) == at.group(move.site))
    return move.site


def _new_bridges(at: Position, move: Move, origin: str = "") -> str:
    """Such as "two bridges to the 4 below, and one more to the 3 above"."""
    targets: dict[tuple[int, bool], list[str]] = defaultdict(list)
    for lane, low, _ in move.changes:
        neighbour = say.neighbour(at, lane, _source(at, move))
        targets[low - at.low[lane], at.low[lane] > 0].append(neighbour)
    parts: list[str] = []
    for (count, adds), names in targets.items():
        if parts:
            amount = f"{say.number(count)} more" if adds else say.number(count)
        elif adds:
            amount = say.more_bridges(count) + origin
        else:
            amount = ("a bridge" if count == 1 else say.bridges(count)) + origin
        parts.append(f"{amount} to {'each of ' if len(names) > 1 else ''}{say.listed(names)}")
    return _clauses(parts)


def _why(at: Position, move: Move) -> Words:
    """What forces a move's bridges, as a sentence without its subject, which is their source."""
    island, lane = _source(at, move), move.changes[0][0]
    if move.technique == "one_way_out":
        group = at.members(island)
        return f"is in a group of {say.number(len(group))} islands with no other way out", group
    if move.technique in ("closed_trio", "closed_group"):
        others = [other for other in at.open_at(island) if other != lane]
        group = list(say.groups_at(at, others))
        filled = say.listed([say.neighbour(at, other, island) for other in others])
        text = f"would otherwise have to fill {filled}, and {say.cut_off(len(group))}"
        return text + _besides(at, island, _closed(at, island)), group
    if move.technique == "one_each":
        return _one_each(at, island), [island]
    return _counted(at, move), [island]


def _one_each(at: Position, island: int) -> str:
    others = len(say.usable(at, island)) - 1
    some = "either" if others == 1 else f"any {say.number(others)}"
    unused = [lane for lane in _closed(at, island) if not at.low[lane]]
    has = f"{say.number(others + 1)} neighbours"
    if unused:
        has = f"only {has} left{_besides(at, island, unused)}"
    most = say.bridges(others * at.rules.max_bridges)
    return f"has {has}, and {some} of them can take at most {most}, so each gets at least one"


def _counted(at: Position, move: Move) -> str:
    """The techniques that weigh what an island needs against the room that it has."""
    island, need = move.site, at.need[move.site]
    if len(at.lanes_at[island]) == 1:
        return "has no other neighbour"
    if at.clues[island] is None:
        needs = "needs at least one bridge"
    else:
        needs = f"needs {say.bridges(need) if need == at.clues[island] else say.more_bridges(need)}"
    fits = _spare(at, at.lanes_at[island])
    if move.technique == "starved":
        fits = {lane: room(at, lane, island) for lane in fits}
    if len(move.changes) > 1:
        limits = _limits(at, island, _narrow(at, fits))
        return f"{needs}, and has room for just that many{_as(limits)}"
    del fits[move.changes[0][0]]
    limits = _limits(at, island, fits)
    if not any(fits.values()):
        them = "them" if need > 1 and at.clues[island] else "it"
        return f"{needs}, and no other neighbour can take {them}{_as(limits)}"
    if len(fits) == 1:
        return f"{needs}, and {limits}"
    return f"{needs}, and at most {say.number(sum(fits.values()))} can go elsewhere{_as(limits)}"


def _limits(at: Position, island: int, fits: dict[int, int]) -> str:
    """Why each of these lanes takes only so many more. Lanes with one reason share a clause."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for lane, count in fits.items():
        names[_limit(at, lane, island, count)].append(say.neighbour(at, lane, island))
    return _clauses(
        [
            (several if len(some) > 1 else one).format(say.listed(some))
            for (one, several), some in names.items()
        ]
    )


def _limit(at: Position, lane: int, island: int, fits: int) -> tuple[str, str]:
    """A clause about one neighbour, and the same about several."""
    other, low = at.geometry.across(lane, island), at.low[lane]
    if not at.need[other]:
        return "{} is full", "{} are full"
    if fits == at.need[other]:
        few = f"only {say.number(fits)}{'' if fits == at.clues[other] else ' more'}"
        return f"{{}} can take {few}", f"{{}} can each take {few}"
    if fits:
        clause = f"at most {say.number(fits)}{' more' if low else ''} can go to "
        return clause + "{}", clause + "each of {}"
    if low:
        limit = "already has" if low == at.rules.max_bridges else "can have only"
        clause = f"it {limit} {say.bridges(low)} to "
        return clause + "{}", clause + "each of {}"
    if _is_blocked(at, lane):
        return "a bridge blocks the way to {}", "bridges block the ways to {}"
    if isinstance(at, View) and lane in at.crosses:
        return "the way to {} is crossed out", "the ways to {} are crossed out"
    if not at.rules.allow_loops and at.group(other) == at.group(island):
        return "a bridge to {} would make a loop", "bridges to {} would make loops"
    return "a bridge to {} is ruled out", "bridges to {} are ruled out"


def _is_blocked(at: Position, lane: int) -> bool:
    return any(at.low[other] for other in at.geometry.crossed_by[lane])


def _closed(at: Position, island: int) -> list[int]:
    return [lane for lane in at.lanes_at[island] if at.low[lane] == at.high[lane]]


def _spare(at: Position, lanes: Iterable[int]) -> dict[int, int]:
    return {lane: at.high[lane] - at.low[lane] for lane in lanes}


def _narrow(at: Position, fits: dict[int, int]) -> dict[int, int]:
    """Those lanes that can't end with as many bridges as the rules allow."""
    return {lane: more for lane, more in fits.items() if at.low[lane] + more < at.rules.max_bridges}


def _besides(at: Position, island: int, lanes: Iterable[int]) -> str:
    limits = _limits(at, island, _spare(at, lanes))
    return f" ({limits})" if limits else ""


def _as(limits: str) -> str:
    return f": {limits}" if limits else ""


def _clauses(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if len(parts) > 1 else "".join(parts)
