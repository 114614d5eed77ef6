"""The plain reasons why a puzzle has no solution: those that a person can check at a glance."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from bridges_sat.model.checker import Mistake, bridges_text
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.sat.bounds import closed_pairs, plain_bounds
from bridges_sat.sat.counting import Kind, quick_argument
from bridges_sat.sat.union_find import contract


def plain_reasons(puzzle: Puzzle) -> Iterator[Mistake]:
    """One example of each kind of reason, simplest first. Empty `cells` mean the whole board."""
    geometry, clues, most = puzzle.geometry, puzzle.clues, puzzle.rules.max_bridges
    cells = geometry.cells
    total = sum(clue or 0 for clue in clues)
    if total % 2 and None not in clues and len(clues) > 1:
        yield Mistake((), f"The clues add up to {total}, an odd number, but a bridge has two ends.")
    for cell, clue, own in zip(cells, clues, geometry.lanes_at, strict=True):
        if clue and own and clue > most * len(own):
            room = bridges_text(most * len(own))
            yield Mistake((cell,), f"The {clue} at {place(cell)} has room for only {room}.")
            break
    for cell, own in zip(cells, geometry.lanes_at, strict=True):
        if not own:
            yield Mistake((cell,), f"The island at {place(cell)} sees no other island.")
            break
    groups = [group for group in groups_of(puzzle, geometry.lanes) if len(group) > 1]
    if puzzle.rules.connected and len(groups) > 1:
        group = tuple(cells[island] for island in min(groups, key=len))
        what = f"The group of {len(group)} islands at {place(group[0])}"
        why = "it sees no island outside the group"
        yield Mistake(group, f"{what} can't be joined to the rest: {why}.")


def groups_of(puzzle: Puzzle, lanes: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The groups that these lanes make of the islands."""
    groups: dict[int, list[int]] = {}
    for island, group in enumerate(contract(len(puzzle.islands), lanes)):
        groups.setdefault(group, []).append(island)
    return list(groups.values())


def conflict_reason(puzzle: Puzzle, conflict: list[int]) -> str:
    """The sentence for a puzzle with no plain reason. `conflict` lists the islands at fault."""
    cells, clues, rules = puzzle.geometry.cells, puzzle.clues, puzzle.rules
    if not conflict:
        aim = "be joined" if rules.connected else "have a bridge"
        return f"Whatever the clues, the islands can't all {aim} without two bridges crossing."
    if len(conflict) > 4 and (sums := _counting_reason(puzzle)):
        return sums
    if len(conflict) > 4:
        return (
            f"{len(conflict)} clues can't all be met. The first is at {place(cells[conflict[0]])}."
        )
    first, *others = [f"{clues[island]} at {place(cells[island])}" for island in conflict]
    if not others:
        return f"The {first} can't be met, whatever the other clues are."
    return f"These clues can't all be met: the {'; the '.join([first, *others])}."


def _counting_reason(puzzle: Puzzle) -> str | None:
    """A counting argument in words, which says more than a long list of clues."""
    bounds = plain_bounds(puzzle)
    argument = quick_argument(puzzle, bounds)
    if argument is None:
        for lane, count in closed_pairs(puzzle):
            bounds.spare[lane] = count - 1
        argument = quick_argument(puzzle, bounds)
        if argument and argument.kind in (Kind.TOO_MANY, Kind.CROWDED):
            return "The clues ask for more bridges than fit without a loop or an isolated pair."
        return None
    size = len(argument.islands)
    total = sum(puzzle.clues[island] or 1 for island in argument.islands)
    if argument.kind is Kind.TOO_FEW and None in puzzle.clues:
        return f"It takes {size - 1} lanes to connect {size} islands, and the clues allow fewer."
    start = place(puzzle.geometry.cells[min(argument.islands)])
    opening = f"The clues of {size} islands (the first at {start}) add up to {total}"
    return {
        Kind.ODD: f"{opening}, an odd number, and no bridge can leave them.",
        Kind.DEMAND: f"{opening}, which is more than all their neighbours can give.",
        Kind.TOO_FEW: f"{opening}, but it takes {2 * (size - 1)} to connect them.",
        Kind.TOO_MANY: f"{opening}, which is more than they can hold without a loop.",
        Kind.CROWDED: f"{opening}, which takes more lanes than fit without a loop.",
    }.get(argument.kind)
