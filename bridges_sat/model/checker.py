"""The plain checker of answers.

It works from cells alone, and uses neither the lanes and crossings of `geometry` nor anything of
an engine, so a fault there can't hide here.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.solution import Answer, Bridge, Solution, unchecked_solution


@dataclass(frozen=True)
class Mistake:
    """The islands concerned, and a sentence on what is wrong."""

    cells: tuple[Cell, ...]
    reason: str


def checked_solution(puzzle: Puzzle, counts: Iterable[int]) -> Solution:
    """The only way from an engine's bridge counts to a Solution."""
    solution = unchecked_solution(puzzle, counts)
    if mistakes := broken_rules(puzzle, solution):
        raise RuntimeError(f"a fault in bridges-sat: it found a non-solution. {mistakes[0].reason}")
    return solution


def broken_rules(puzzle: Puzzle, answer: Answer, *, partial: bool = False) -> list[Mistake]:
    """Every rule that an answer breaks. With `partial`, only what more bridges could not mend."""
    width, most = puzzle.width, puzzle.rules.max_bridges
    number = {row * width + column: i for i, (row, column, _) in enumerate(puzzle.islands)}
    mistakes: list[Mistake] = []
    totals = [0] * len(number)
    joined: list[tuple[int, int]] = []
    covered: dict[int, Bridge] = {}
    last = None
    for bridge in answer.bridges:
        (top, left), (bottom, right), count = bridge
        start, end = top * width + left, bottom * width + right  # cells in reading order
        on_islands = start in number and end in number and 0 <= left <= right < width
        if not on_islands or (top == bottom) == (left == right):
            mistakes.append(_about(bridge, "does not join two islands in a straight line"))
            continue
        i, j = ends = number[start], number[end]
        if ends == last:
            mistakes.append(_about(bridge, "is listed twice"))
            continue
        if not 0 < count <= most:
            mistakes.append(_about(bridge, f"has the count {count}, but a lane holds 1 to {most}"))
        totals[i] += count
        totals[j] += count
        joined.append(ends)
        last = ends
        step = 1 if top == bottom else width
        while (start := start + step) < end:
            if start in number:
                island = place(divmod(start, width))
                mistakes.append(_about(bridge, f"runs over the island at {island}"))
            elif start in covered:
                reason = f"Two bridges cross at {place(divmod(start, width))}."
                mistakes.append(Mistake(covered[start][:2] + bridge[:2], reason))
            else:
                covered[start] = bridge
    if answer.crosses:
        crosses = set(answer.crosses)
        mistakes += [_about(b, "is also crossed out") for b in answer.bridges if b[:2] in crosses]
    if tuple(totals) != puzzle.clues:
        mistakes += _unmet_clues(puzzle, totals, partial)
    if puzzle.rules.connected or not puzzle.rules.allow_loops:
        mistakes += _bad_groups(puzzle, joined, totals, partial)
    return mistakes


def bridges_text(count: int) -> str:
    return "no bridge" if count == 0 else "1 bridge" if count == 1 else f"{count} bridges"


def _about(bridge: Bridge, fault: str) -> Mistake:
    a, b, _ = bridge
    return Mistake((a, b), f"The bridge from {place(a)} to {place(b)} {fault}.")


def _unmet_clues(puzzle: Puzzle, totals: list[int], partial: bool) -> Iterator[Mistake]:
    for (row, column, clue), total in zip(puzzle.islands, totals, strict=True):
        too_many = clue is not None and total > clue
        if too_many or (total < (clue or 1) and not partial):
            reason = f"The {clue or '?'} at {place((row, column))} has {bridges_text(total)}."
            yield Mistake(((row, column),), reason)


def _bad_groups(
    puzzle: Puzzle, joined: list[tuple[int, int]], totals: list[int], partial: bool
) -> Iterator[Mistake]:
    groups = _groups(len(totals), joined)
    if not puzzle.rules.allow_loops and len(joined) > len(totals) - len(groups):
        on_loops = _on_loops(len(totals), joined)
        for group in groups:
            if cells := _cells(puzzle, on_loops.intersection(group)):
                yield Mistake(cells, f"The bridges make a loop through {place(cells[0])}.")
    if puzzle.rules.connected and len(groups) > 1:
        if partial:
            groups = [g for g in groups if all(totals[i] == puzzle.clues[i] for i in g)]
        else:
            groups.remove(max(groups, key=len))
        for group in groups:
            cells = _cells(puzzle, group)
            what = "island" if len(cells) == 1 else f"group of {len(cells)} islands"
            yield Mistake(cells, f"The {what} at {place(cells[0])} is cut off from the rest.")


def _groups(size: int, joined: list[tuple[int, int]]) -> list[list[int]]:
    """Each island points to an earlier one of its group, or to itself if it is the first."""
    earlier, count = list(range(size)), size
    for i, j in joined:
        while earlier[i] != i:
            earlier[i] = earlier[earlier[i]]
            i = earlier[i]
        while earlier[j] != j:
            earlier[j] = earlier[earlier[j]]
            j = earlier[j]
        if i != j:
            count -= 1
            earlier[i] = earlier[j] = i if i < j else j
    if count == 1:
        return [list(range(size))]
    groups: dict[int, list[int]] = {}
    for island in range(size):
        earlier[island] = first = earlier[earlier[island]]
        groups.setdefault(first, []).append(island)
    return list(groups.values())


def _on_loops(size: int, joined: list[tuple[int, int]]) -> set[int]:
    """The islands that keep a bridge when dead ends are pruned."""
    neighbours: list[set[int]] = [set() for _ in range(size)]
    for i, j in joined:
        neighbours[i].add(j)
        neighbours[j].add(i)
    for end in range(size):
        while len(neighbours[end]) == 1:
            other = neighbours[end].pop()
            neighbours[other].remove(end)
            end = other
    return {island for island in range(size) if neighbours[island]}


def _cells(puzzle: Puzzle, islands: Iterable[int]) -> tuple[Cell, ...]:
    return tuple((puzzle.islands[i].row, puzzle.islands[i].column) for i in sorted(islands))
