"""Connectivity and the ban on loops in full, so that every model is a solution.

Both are encoded with the rooted forest of `parents`. In addition each node has a depth, a binary
number, greater than its parent's. Depths forbid cycles of parents. So if all nodes but the root
have a parent, all are connected; and if each has at most one and every lane in use leads to a
parent, there is no loop.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from bridges_sat.sat.cuts import GroupFinder
from bridges_sat.sat.encode import Clause
from bridges_sat.sat.parents import Parents


def eager_clauses(finder: GroupFinder, fresh: Iterator[int]) -> Iterator[Clause]:
    rules = finder.rules
    if rules.allow_loops and not rules.connected:
        return
    parents = Parents(finder, fresh)
    yield from (clause for clause, _, _ in parents.clauses())
    depth = [list(islice(fresh, (finder.size - 1).bit_length())) for _ in range(finder.size)]
    for node, arcs in enumerate(parents.arcs):
        for arc, parent in arcs:
            yield from _greater(arc, depth[node], depth[parent], fresh)
    if not rules.allow_loops:
        yield from ((-variable,) for variable, (a, b) in finder.ends.items() if a == b)
        if finder.settled_loop:
            yield ()


def _greater(
    condition: int, xs: list[int], ys: list[int], fresh: Iterator[int]
) -> Iterator[Clause]:
    """If `condition`, the number `xs` is greater than `ys`. The highest bit comes first."""
    for x, y in zip(xs[:-1], ys[:-1], strict=True):
        rest = next(fresh)
        yield from ((-condition, x, -y), (-condition, x, rest), (-condition, -y, rest))
        condition = rest
    yield from ((-condition, xs[-1]), (-condition, -ys[-1]))
