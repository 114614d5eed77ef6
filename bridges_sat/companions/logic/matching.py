"""Rule pairs out by counting, which a SAT solver is very bad at.

If 15 people can only have the same 15 occupations, nobody else has one of those. A SAT solver
needs exponential time to see that; a matching shows it at once. Nothing here rules out a pair
that some solution uses, but not all that is left need be possible.

A grid is a list of rows, each a set of columns in the bits of an integer. This runs for every
step towards a minimal clash, which is too often to build graphs for networkx.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from itertools import combinations, permutations
from operator import or_
from typing import NamedTuple

from bridges_sat.companions.logic.language import Fact, Kind, Thing

Grid = list[int]


class Narrowed(NamedTuple):
    ruled_out: list[Fact]
    """Pairs that can't go together."""
    guess: list[Fact]
    """The pairs of a solution, if two matchings happen to give one. They only steer a search."""


def narrow(size: int, facts: Iterable[Fact]) -> Narrowed | None:
    """None if the facts can't all hold."""
    grids = {kinds: [(1 << size) - 1] * size for kinds in permutations(Kind, 2)}
    for a, b, together in facts:
        for x, y in (a, b), (b, a):
            grids[x.kind, y.kind][x.number] &= 1 << y.number if together else ~(1 << y.number)
    before = None
    while grids != before:
        before = dict(grids)
        for one, other in combinations(Kind, 2):
            (third,) = set(Kind) - {one, other}
            linked = [  # two things go together only if they can share one of the third kind
                row & reduce(or_, [grids[third, other][t] for t in _members(thirds)], 0)
                for row, thirds in zip(grids[one, other], grids[one, third], strict=True)
            ]
            grid = _matchable(linked)
            if grid is None:
                return None
            grids[one, other], grids[other, one] = grid, _transposed(grid)
    ruled_out = [
        Fact(Thing(one, i), Thing(other, j), False)
        for one, other in combinations(Kind, 2)
        for i, row in enumerate(grids[one, other])
        for j in _members(row ^ ((1 << size) - 1))
    ]
    return Narrowed(ruled_out, _guess(grids))


def _guess(grids: dict[tuple[Kind, Kind], Grid]) -> list[Fact]:
    """Match two kinds, and then those pairs with the third."""
    for one, other, third in permutations(Kind):
        pairs = list((_matching(grids[other, one]) or {}).items())
        if owner := _matching([grids[one, third][i] & grids[other, third][j] for i, j in pairs]):
            return [
                Fact(a, b, True)
                for k, pair in owner.items()
                for a, b in combinations(map(Thing, (one, other, third), (*pairs[pair], k)), 2)
            ]
    return []


def _matchable(grid: Grid) -> Grid | None:
    """Keep the cells that lie in some perfect matching (Régin's filter for all-different).

    Given one matching, a row can take another's column just if a chain of rows, each taking the
    column of the next, leads back to its own.
    """
    owner = _matching(grid)
    if owner is None:
        return None
    reach = [grid[owner[column]] for column in range(len(grid))]
    for via in range(len(grid)):
        reach = [row | reach[via] if row >> via & 1 else row for row in reach]
    leads_to = _transposed(reach)
    kept = list(grid)
    for column, row in owner.items():
        kept[row] &= leads_to[column]
    return kept


def _matching(grid: Grid) -> dict[int, int] | None:
    """A row for each column, found by augmenting paths."""
    owner: dict[int, int] = {}
    free = (1 << len(grid)) - 1
    tried = 0

    def seat(row: int) -> bool:
        nonlocal free, tried
        while options := grid[row] & free or grid[row] & ~tried:
            column = options.bit_length() - 1
            tried |= 1 << column
            if column not in owner or seat(owner[column]):
                owner[column] = row
                free &= ~(1 << column)
                return True
        return False

    for row in range(len(grid)):
        tried = 0
        if not seat(row):
            return None
    return owner


def _members(bits: int) -> list[int]:
    return [i for i in range(bits.bit_length()) if bits >> i & 1]


def _transposed(grid: Grid) -> Grid:
    return [sum(1 << i for i, row in enumerate(grid) if row >> j & 1) for j in range(len(grid))]
