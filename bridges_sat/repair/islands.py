"""Islands to add or remove, for a puzzle that no change of clues can save."""

from __future__ import annotations

import heapq
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from bridges_sat.diagnosis.conflict import ConflictSearch
from bridges_sat.diagnosis.reasons import groups_of
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Island, Puzzle
from bridges_sat.model.solution import differences
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.sat.union_find import UnionFind
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.decided import decided

CONFLICT_STEPS = 200_000
CHOICES = 60
"""How many of the nearest additions, and of the nearest removals, are tried at each step."""


def placements(
    puzzle: Puzzle, keep: Collection[Cell], deadline: Deadline, quota: Quota
) -> Iterator[Puzzle]:
    """Boards with islands added or removed that have a solution once every clue but the kept ones
    is `?`. It is a best-first search, by stranded groups and then by edits, of bounded size."""
    order, seen = count(), {puzzle.islands}
    queue = [(0, 0, next(order), puzzle)]
    for _ in range(5 * CHOICES + len(_stranded(puzzle)) * 4):
        if not queue:
            return
        _, depth, _, placement = heapq.heappop(queue)
        blank = placement.with_clues(
            [n if (r, c) in keep else None for r, c, n in placement.islands]
        )
        solutions = decided(blank, deadline).solutions
        if solutions:
            if depth:
                yield placement
            at_fault = [cell for lane in differences(solutions) for cell in lane]
            at_fault = [cell for cell in at_fault if cell in keep] or at_fault
        else:
            conflict = ConflictSearch(blank)
            with suppress(GaveUp):
                conflict.run(deadline, quota.overdraft(CONFLICT_STEPS))
            at_fault = [placement.geometry.cells[island] for island in conflict.islands]
            at_fault = at_fault or min(_stranded(placement), key=len, default=[])
        for edited in _edits_near(placement, at_fault[:8], keep):
            deadline.check()
            quota.spend(10 * len(puzzle.islands))
            if edited.islands not in seen:
                seen.add(edited.islands)
                heapq.heappush(queue, (len(_stranded(edited)), depth + 1, next(order), edited))


def without(puzzle: Puzzle, cell: Cell) -> Puzzle:
    return replace(puzzle, islands=tuple(each for each in puzzle.islands if each[:2] != cell))


def with_island(puzzle: Puzzle, cell: Cell, clue: int | None) -> Puzzle:
    return replace(puzzle, islands=(*puzzle.islands, Island(*cell, clue)))


def _stranded(puzzle: Puzzle) -> list[list[Cell]]:
    """The groups that are left out when islands are joined greedily, the least crossed lane first.
    If the islands need not be connected, only those left with no bridge."""
    geometry = puzzle.geometry
    groups, used = UnionFind(len(geometry.cells)), set[int]()
    for lane in sorted(range(len(geometry.lanes)), key=lambda i: len(geometry.crossed_by[i])):
        a, b = geometry.lanes[lane]
        if groups.find(a) != groups.find(b) and used.isdisjoint(geometry.crossed_by[lane]):
            groups.join(a, b)
            used.add(lane)
    joined = groups_of(puzzle, (geometry.lanes[lane] for lane in used))
    parts = sorted(([geometry.cells[island] for island in part] for part in joined), key=len)
    if puzzle.rules.connected and len(parts[-1]) > 1:
        return parts[:-1]
    return [part for part in parts if len(part) == 1]


def _edits_near(puzzle: Puzzle, at_fault: list[Cell], keep: Collection[Cell]) -> Iterator[Puzzle]:
    """Additions come first, since they lose nothing, and of those the ones that touch no island."""
    if not at_fault:
        return
    land = puzzle.geometry.island_at

    def distance(cell: Cell) -> tuple[int, Cell]:
        return min(abs(cell[0] - row) + abs(cell[1] - column) for row, column in at_fault), cell

    def touches(cell: Cell) -> bool:
        r, c = cell
        return any(near in land for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)))

    in_line = {(row, c) for row, _ in at_fault for c in range(puzzle.width)}
    in_line |= {(r, column) for _, column in at_fault for r in range(puzzle.height)}
    for cell in sorted(heapq.nsmallest(CHOICES, in_line - land.keys(), key=distance), key=touches):
        yield with_island(puzzle, cell, None)
    if len(land) > 2:
        for cell in heapq.nsmallest(CHOICES, land.keys() - keep, key=distance):
            yield without(puzzle, cell)
