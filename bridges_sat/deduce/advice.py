"""The words of a hint: the move first, and then why, in terms of what the player can see.

An explanation has closed each lane in a step of its own, and can say "only two neighbours left". A
hint has not, so its sentence says what became of the others.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bridges_sat.deduce import phrases as say
from bridges_sat.deduce.moves import ASSUMPTION, CONTRADICTION, SAT, Move
from bridges_sat.deduce.player_position import PlayerPosition
from bridges_sat.deduce.position import Conflict, Fault, Position
from bridges_sat.deduce.sentences import Reason, broken_rule, chain_of, describe, refuted, step_of
from bridges_sat.deduce.steps import Level, Step, hardest
from bridges_sat.deduce.techniques import TECHNIQUES, room

LINKS_AT_A_GLANCE = 3

_NUDGES = {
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


def nudges(pos: PlayerPosition, moves: Sequence[Move]) -> tuple[Step, Step]:
    """Where to look, and which technique to use. Neither gives a bridge."""
    last, crux = moves[-1], max(reversed(moves), key=lambda move: move.level.rank)
    island = _source(pos, last)
    islands = [island]
    if crux.technique == CONTRADICTION:
        islands += pos.lanes[crux.site]
        how = (
            f"Suppose that {say.pair(pos, crux.site)} share {say.assumed(pos, crux.chain[0])}, "
            "and follow that until a rule breaks."
        )
    elif len(moves) > 1:
        then = _NUDGES[last.technique]
        how = f"First rule out what would cut islands off. Then {then[0].lower()}{then[1:]}"
    else:
        how = _NUDGES[last.technique]
    blank = Move(crux.technique, island, ())
    where = f"Look at {say.name(pos, island)}."
    return step_of(pos, blank, (where, [island])), step_of(pos, blank, (how, islands))


def hint_step(pos: PlayerPosition, move: Move) -> Step:
    """The step that draws the bridge, or one that it rests on."""
    if not move.draws(pos):
        return _link(pos, move)
    island = _source(pos, move)
    draw = f"Draw {_new_bridges(pos, move, f' from {say.name(pos, island)}')}."
    if move.technique == SAT:
        text = f"{draw} No technique gives a bridge here, but the SAT solver has proved this move."
        return step_of(pos, move, (text, pos.lanes[move.site]))
    if move.technique == CONTRADICTION:
        chain, trouble = chain_of(pos, move.chain, _link, _conflict_reason)
        text = f"{draw} If they shared {say.assumed(pos, move.chain[0])}, {trouble}."
        return step_of(pos, move, (text, pos.lanes[move.site]), chain)
    why, islands = _why(pos, move)
    return step_of(pos, move, (f"{draw} {_subject(pos, move)} {why}.", islands))


def _subject(pos: Position, move: Move) -> str:
    """The source of a move, named again: "The 4", or in full where a target has the same clue."""
    island = _source(pos, move)
    clue = pos.clues[island]
    targets = [pos.geometry.across(lane, island) for lane, _, _ in move.changes]
    if any(pos.clues[target] == clue for target in targets):
        return f"T{say.name(pos, island)[1:]}"
    return f"The {clue or '?'}"


def mistake(pos: PlayerPosition, move: Move) -> Step:
    """`move` proves a bridge or a cross wrong, by its chain or by the SAT solver."""
    mark = _mark(pos, move.site, is_cross=move.draws(pos))
    if not move.chain:
        text = (
            f"{mark} can't stay. No short chain shows it, but the SAT solver has proved that no "
            "solution has it along with the rest of your game."
        )
        return step_of(pos, move, (text, pos.lanes[move.site]))
    chain, trouble = chain_of(pos, move.chain, _link, _conflict_reason)
    text = f"{mark} can't stay: with it, {trouble}."
    level = _level_of_refutation(pos, move.chain)
    chain[0], chain[-1] = replace(chain[0], level=level), replace(chain[-1], level=level)
    return replace(step_of(pos, move, (text, pos.lanes[move.site]), chain), level=level)


def _level_of_refutation(pos: Position, chain: Sequence[Move]) -> Level:
    """How hard it is to see that a mark is wrong. The player has made the assumption already, so a
    short chain is only as hard as its hardest link, or as the rule that it ends in."""
    if len(chain) - 1 > LINKS_AT_A_GLANCE:
        return Level.EXPERT
    levels, length = [link.level for link in chain[1:]], len(pos.trail)
    conflict = [pos.apply(link.changes) for link in chain][-1]
    if conflict and conflict.fault is Fault.CUT_OFF:
        is_small = pos.size[pos.group(conflict.site)] <= 3
        levels.append(TECHNIQUES["closed_trio" if is_small else "closed_group"].level)
    pos.undo(length)
    return hardest(levels)


def plain_mistake(pos: PlayerPosition, lane: int, is_cross: bool) -> Step:
    """A bridge on a lane that is visibly closed, or a cross on one that has a bridge."""
    technique, low = "full", pos.low[lane]
    full = [island for island in pos.lanes[lane] if not pos.need[island]]
    if is_cross:
        why = "there is a bridge there"
    elif low == pos.rules.max_bridges:
        why = f"two islands can share at most {say.bridges(low)}"
    elif full:
        why = f"{say.name(pos, full[0])} is full without it"
    elif lane in pos.crosses:
        why = "it is also crossed out"
    elif _is_blocked(pos, lane):
        technique, why = "crossing", "it crosses another"
    else:
        technique, why = "loop", "it makes a loop"
    move = Move(technique, lane, [(lane, low, pos.high[lane])])
    return step_of(pos, move, (f"{_mark(pos, lane, is_cross)} can't stay: {why}.", pos.lanes[lane]))


def _mark(pos: PlayerPosition, lane: int, is_cross: bool) -> str:
    ordinal = ("", "second ", "third ", "fourth ", "fifth ")[pos.low[lane]]
    return f"The {'cross' if is_cross else f'{ordinal}bridge'} between {say.pair(pos, lane)}"


def _link(pos: Position, move: Move) -> Step:
    """A step that the player is not to draw: a link of a chain, or one that only narrows a lane."""
    if move.technique == CONTRADICTION:
        chain, trouble = chain_of(pos, move.chain, _link, _conflict_reason)
        return step_of(pos, move, refuted(pos, move, trouble), chain)
    if move.technique == ASSUMPTION or not move.draws(pos):
        return describe(pos, move)
    why, islands = _why(pos, move)
    then = f"Then {say.name(pos, _source(pos, move))} gets {_new_bridges(pos, move)}."
    return step_of(pos, move, (f"{then} {_subject(pos, move)} {why}.", islands))


def _conflict_reason(pos: Position, conflict: Conflict) -> Reason:
    fault, island = conflict
    if fault is not Fault.TOO_FEW:
        return broken_rule(pos, conflict)
    fits = {lane: max(0, room(pos, lane, island)) for lane in pos.lanes_at[island]}
    most = sum(pos.low[lane] + more for lane, more in fits.items())
    text = f"{say.name(pos, island)} could get {'only ' if most else ''}{say.bridges(most)}"
    return text + _after_colon(_limits(pos, island, _narrow(pos, fits))), [island]


def _source(pos: Position, move: Move) -> int:
    """The island from which a move's bridges go."""
    ends = pos.lanes[move.changes[0][0]]
    if move.technique in (CONTRADICTION, SAT):
        return ends[0]
    if move.technique == "one_way_out":
        return next(end for end in ends if pos.group(end) == pos.group(move.site))
    return move.site


def _new_bridges(pos: Position, move: Move, origin: str = "") -> str:
    """Such as "two bridges to the 4 below, and one more to the 3 above"."""
    parts: list[str] = []
    for lane, low, _ in move.changes:
        count, adds = low - pos.low[lane], pos.low[lane] > 0
        if parts:
            amount = f"{say.number(count)} more" if adds else say.number(count)
        elif adds:
            amount = say.more_bridges(count) + origin
        else:
            amount = ("a bridge" if count == 1 else say.bridges(count)) + origin
        parts.append(f"{amount} to {say.neighbour(pos, lane, _source(pos, move))}")
    return _clauses(parts)


def _why(pos: Position, move: Move) -> Reason:
    """What forces a move's bridges, as a sentence without its subject, which is their source."""
    island, lane = _source(pos, move), move.changes[0][0]
    if move.technique == "one_way_out":
        group = pos.members(island)
        return f"is in a group of {say.number(len(group))} islands with no other way out", group
    if move.technique in ("closed_trio", "closed_group"):
        others = [other for other in pos.open_at(island) if other != lane]
        group = list(say.groups_at(pos, others))
        filled = say.listed([say.neighbour(pos, other, island) for other in others])
        text = f"would otherwise have to fill {filled}, and {say.cut_off(len(group))}"
        return text + _in_brackets(pos, island, _closed(pos, island)), group
    if move.technique == "one_each":
        return _one_each(pos, island), [island]
    return _counted(pos, move), [island]


def _one_each(pos: Position, island: int) -> str:
    others = len(say.usable(pos, island)) - 1
    some = "either" if others == 1 else f"any {say.number(others)}"
    unused = [lane for lane in _closed(pos, island) if not pos.low[lane]]
    has = f"{say.number(others + 1)} neighbours"
    if unused:
        has = f"only {has} left{_in_brackets(pos, island, unused)}"
    most = say.bridges(others * pos.rules.max_bridges)
    return f"has {has}, and {some} of them can take at most {most}, so each gets at least one"


def _counted(pos: Position, move: Move) -> str:
    """The techniques that weigh what an island needs against the room that it has."""
    island, need = move.site, pos.need[move.site]
    if len(pos.lanes_at[island]) == 1:
        return "has no other neighbour"
    if pos.clues[island] is None:
        needs = "needs at least one bridge"
    else:
        needs = (
            f"needs {say.bridges(need) if need == pos.clues[island] else say.more_bridges(need)}"
        )
    fits = _spare(pos, pos.lanes_at[island])
    if move.technique == "starved":
        fits = {lane: room(pos, lane, island) for lane in fits}
    if len(move.changes) > 1:
        limits = _limits(pos, island, _narrow(pos, fits))
        return f"{needs}, and has room for just that many{_after_colon(limits)}"
    del fits[move.changes[0][0]]
    limits = _limits(pos, island, fits)
    if not any(fits.values()):
        them = "them" if need > 1 and pos.clues[island] else "it"
        return f"{needs}, and no other neighbour can take {them}{_after_colon(limits)}"
    if len(fits) == 1:
        return f"{needs}, and {limits}"
    elsewhere = say.number(sum(fits.values()))
    return f"{needs}, and at most {elsewhere} can go elsewhere{_after_colon(limits)}"


def _limits(pos: Position, island: int, fits: dict[int, int]) -> str:
    """Why each of these lanes takes only so many more. Lanes with one reason share a clause."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for lane, count in fits.items():
        names[_limit(pos, lane, island, count)].append(say.neighbour(pos, lane, island))
    return _clauses(
        [
            (several if len(some) > 1 else one).format(say.listed(some))
            for (one, several), some in names.items()
        ]
    )


def _limit(pos: Position, lane: int, island: int, fits: int) -> tuple[str, str]:
    """A clause about one neighbour, and the same about several."""
    other, low = pos.geometry.across(lane, island), pos.low[lane]
    if not pos.need[other]:
        return "{} is full", "{} are full"
    if fits == pos.need[other]:
        few = f"only {say.number(fits)}{'' if fits == pos.clues[other] else ' more'}"
        return f"{{}} can take {few}", f"{{}} can each take {few}"
    if fits:
        most = f"at most {say.number(fits)}{' more' if low else ''}"
        return f"{most} can go to {{}}", f"{{}} can each get {most}"
    if low == pos.rules.max_bridges:
        has = say.bridges(low)
        return f"the way to {{}} already has {has}", f"the ways to {{}} each have {has} already"
    if low:
        holds = f"hold only {say.bridges(low)}"
        return f"the way to {{}} can {holds}", f"the ways to {{}} can each {holds}"
    if _is_blocked(pos, lane):
        return "a bridge blocks the way to {}", "bridges block the ways to {}"
    if isinstance(pos, PlayerPosition) and lane in pos.crosses:
        return "the way to {} is crossed out", "the ways to {} are crossed out"
    if not pos.rules.allow_loops and pos.group(other) == pos.group(island):
        return "a bridge to {} would make a loop", "bridges to {} would make loops"
    return "a bridge to {} is ruled out", "bridges to {} are ruled out"


def _is_blocked(pos: Position, lane: int) -> bool:
    return any(pos.low[other] for other in pos.geometry.crossed_by[lane])


def _closed(pos: Position, island: int) -> list[int]:
    return [lane for lane in pos.lanes_at[island] if pos.low[lane] == pos.high[lane]]


def _spare(pos: Position, lanes: Iterable[int]) -> dict[int, int]:
    return {lane: pos.high[lane] - pos.low[lane] for lane in lanes}


def _narrow(pos: Position, fits: dict[int, int]) -> dict[int, int]:
    """Those lanes that can't end with as many bridges as the rules allow."""
    return {
        lane: more for lane, more in fits.items() if pos.low[lane] + more < pos.rules.max_bridges
    }


def _in_brackets(pos: Position, island: int, lanes: Iterable[int]) -> str:
    limits = _limits(pos, island, _spare(pos, lanes))
    return f" ({limits})" if limits else ""


def _after_colon(limits: str) -> str:
    return f": {limits}" if limits else ""


def _clauses(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if len(parts) > 1 else "".join(parts)
