"""The parts that sentences are made of.

A sentence names one island by its row and column, and that island's neighbours by where they lie.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from bridges_sat.deduce.moves import Move
from bridges_sat.deduce.position import Change, Position
from bridges_sat.deduce.techniques import room
from bridges_sat.model.puzzle import place


def assumed(pos: Position, assumption: Move) -> str:
    ((lane, low, _),) = assumption.changes
    if low == 1 and not pos.low[lane]:
        return "a bridge"
    fits = min(room(pos, lane, island) for island in pos.lanes[lane])
    return bridges(low) if low == pos.low[lane] + fits else amount(pos, assumption.changes[0])


def usable(pos: Position, island: int) -> list[int]:
    return [lane for lane in pos.lanes_at[island] if pos.high[lane]]


def groups_at(pos: Position, lanes: Iterable[int]) -> set[int]:
    return {member for lane in lanes for end in pos.lanes[lane] for member in pos.members(end)}


def name(pos: Position, island: int) -> str:
    return f"the {pos.clues[island] or '?'} at {place(pos.geometry.cells[island])}"


def neighbour(pos: Position, lane: int, island: int) -> str:
    other = pos.geometry.across(lane, island)
    if pos.geometry.cells[island][0] == pos.geometry.cells[other][0]:
        where = "on the left" if other < island else "on the right"
    else:
        where = "above" if other < island else "below"
    return f"the {pos.clues[other] or '?'} {where}"


def pair(pos: Position, lane: int) -> str:
    a, b = pos.lanes[lane]
    where = "to its right" if pos.geometry.cells[a][0] == pos.geometry.cells[b][0] else "below it"
    return f"{name(pos, a)} and the {pos.clues[b] or '?'} {where}"


def has_neighbours(pos: Position, island: int) -> str:
    count = len(usable(pos, island))
    neighbours = "one neighbour" if count == 1 else f"{number(count)} neighbours"
    if count < len(pos.lanes_at[island]):
        return f"has only {neighbours} left"
    return f"has only {neighbours}" if count == 1 else f"has {neighbours}"


def shares(pos: Position, island: int, counts: Sequence[tuple[int, int]]) -> str:
    """Such as "two bridges to the 4 below and one to the 1 above"."""
    return listed(
        [
            f"{number(count) if index else bridges(count)} to {neighbour(pos, lane, island)}"
            for index, (lane, count) in enumerate(counts)
        ]
    )


def amount(pos: Position, change: Change) -> str:
    lane, low, high = change
    if low == high:
        return f"just {bridges(low)}" if 0 < low == pos.low[lane] else bridges(low)
    return f"at least {bridges(low)}" if low > pos.low[lane] else f"at most {bridges(high)}"


def outcome(pos: Position, change: Change) -> str:
    lane, low, high = change
    if not high:
        return "can't be joined"
    return f"{'must' if low > pos.low[lane] else 'can'} share {amount(pos, change)}"


def cut_off(size: int) -> str:
    who = "the pair" if size == 2 else f"a group of {number(size)} islands"
    return f"{who} would be cut off from the rest"


def listed(parts: Sequence[str], word: str = "and") -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} {word} {parts[-1]}"


_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def bridges(count: int) -> str:
    return f"{number(count)} bridge{'s' if count > 1 else ''}"


def more_bridges(count: int) -> str:
    return f"{number(count)} more bridge{'s' if count > 1 else ''}"
