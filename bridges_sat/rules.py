"""The plain checker of answers.

It works from cells alone, and uses neither the lanes and crossings of `geometry` nor anything of
an engine, so a fault there can't hide here.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bridges_sat.geometry import Cell
from bridges_sat.puzzle import Puzzle, place
from bridges_sat.solution import Answer, Bridge, Solution, bridges_of


@dataclass(frozen=True)
class Mistake:
    """The islands concerned, and a sentence on what is wrong."""

    cells: tuple[Cell, ...]
    reason: str


def checked_solution(puzzle: Puzzle, counts: Iterable[int]) -> Solution:
    """The only way from an engine's bridge counts to a Solution."""
    solution = Solution(bridges_of(puzzle, counts))
    if mistakes := broken_rules(puzzle, solution):
        raise RuntimeError(f"a fault in bridges-sat: it found a non-solution. {mistakes[0].reason}")
    return solution


def broken_rules(puzzle: Puzzle, answer: Answer, *, partial: bool = False) -> list[Mistake]:
    """Every rule that an answer breaks. With `partial`, only what more bridges could not mend."""
    number = {(row, column): i for i, (row, column, _) in enumerate(puzzle.islands)}
    mistakes: list[Mistake] = []
    totals = [0] * len(number)
    neighbours: list[list[int]] = [[] for _ in number]
    covered: dict[Cell, Bridge] = {}
    most = puzzle.rules.max_bridges
    last_a = last_b = None
    for bridge in answer.bridges:
        a, b, count = bridge
        (top, left), (bottom, right) = a, b
        i, j = number.get(a), number.get(b)
        if i is None or j is None or (top == bottom) == (left == right):
            mistakes.append(_about(a, b, "does not join two islands in a straight line"))
            continue
        if b == last_b and a == last_a:
            mistakes.append(_about(a, b, "is listed twice"))
            continue
        last_a, last_b = a, b
        if not 0 < count <= most:
            mistakes.append(_about(a, b, f"has the count {count}, but a lane holds 1 to {most}"))
        totals[i] += count
        totals[j] += count
        neighbours[i].append(j)
        neighbours[j].append(i)
        for step in range(1, bottom - top + right - left):
            cell = (top, left + step) if top == bottom else (top + step, left)
            if cell in number:
                mistakes.append(_about(a, b, f"runs over the island at {place(cell)}"))
            elif (other := covered.setdefault(cell, bridge)) is not bridge:
                reason = f"Two bridges cross at {place(cell)}."
                mistakes.append(Mistake((other.a, other.b, a, b), reason))
    if answer.crosses:
        both = {(a, b) for a, b, _ in answer.bridges}.intersection(answer.crosses)
        mistakes += [_about(a, b, "is also crossed out") for a, b in sorted(both)]
    if tuple(totals) != puzzle.clues:
        mistakes += _unmet_clues(puzzle, totals, partial)
    if puzzle.rules.connected or not puzzle.rules.allow_loops:
        mistakes += _bad_groups(puzzle, neighbours, totals, partial)
    return mistakes


def bridges_text(count: int) -> str:
    return "no bridge" if count == 0 else "1 bridge" if count == 1 else f"{count} bridges"


def _about(a: Cell, b: Cell, fault: str) -> Mistake:
    return Mistake((a, b), f"The bridge from {place(a)} to {place(b)} {fault}.")


def _unmet_clues(puzzle: Puzzle, totals: list[int], partial: bool) -> Iterator[Mistake]:
    for (row, column, clue), total in zip(puzzle.islands, totals, strict=True):
        too_many = clue is not None and total > clue
        if too_many or (total < (clue or 1) and not partial):
            reason = f"The {clue or '?'} at {place((row, column))} has {bridges_text(total)}."
            yield Mistake(((row, column),), reason)


def _bad_groups(
    puzzle: Puzzle, neighbours: list[list[int]], totals: list[int], partial: bool
) -> Iterator[Mistake]:
    groups = _groups(neighbours)
    if not puzzle.rules.allow_loops:
        for group in groups:
            if sum(len(neighbours[i]) for i in group) >= 2 * len(group):
                cells = _cells(puzzle, _on_loops(group, neighbours))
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


def _groups(neighbours: list[list[int]]) -> list[list[int]]:
    seen = [False] * len(neighbours)
    groups = []
    for start in range(len(neighbours)):
        if not seen[start]:
            seen[start] = True
            group = [start]
            for island in group:
                for other in neighbours[island]:
                    if not seen[other]:
                        seen[other] = True
                        group.append(other)
            groups.append(group)
    return groups


def _on_loops(group: list[int], neighbours: list[list[int]]) -> list[int]:
    """What is left of a group when its dead ends are pruned."""
    degree = {island: len(neighbours[island]) for island in group}
    ends = [island for island in group if degree[island] == 1]
    for island in ends:
        for other in neighbours[island]:
            degree[other] -= 1
            if degree[other] == 1:
                ends.append(other)
    return list(set(group).difference(ends))


def _cells(puzzle: Puzzle, islands: list[int]) -> tuple[Cell, ...]:
    return tuple((puzzle.islands[i].row, puzzle.islands[i].column) for i in sorted(islands))
