"""A puzzle as one CNF for an outside solver, which has no lazy loop: every model is a solution.

Connectivity and the ban on loops are both said with a rooted forest. An island may name a
neighbour as its parent, over a lane in use, and then has a greater depth, a binary number.
Depths forbid circles of parents. So if all islands but the first have a parent, all are
connected; and if each has at most one and every lane in use leads to a parent, there is no loop.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, count

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.encode import Clause, Encoding


def dimacs(puzzle: Puzzle) -> str:
    encoding = Encoding(puzzle)
    fresh = count(encoding.variables + 1)
    clauses = [*encoding.clauses(), *_forest(encoding, fresh)]
    lines = [
        "c A Bridges puzzle. Every model is a solution. Rows and columns count from 0.",
        "c 'lane V R1 C1 R2 C2 K': variable V says that the lane has at least K bridges.",
    ]
    for lane in encoding.lanes:
        (top, left), (bottom, right) = puzzle.geometry.ends(lane)
        lines += [
            f"c lane {encoding.at_least(lane, k)} {top} {left} {bottom} {right} {k}"
            for k in range(1, puzzle.rules.max_bridges + 1)
        ]
    lines.append(f"p cnf {next(fresh) - 1} {len(clauses)}")
    lines += [" ".join(map(str, [*clause, 0])) for clause in clauses]
    return "\n".join(lines) + "\n"


def _forest(encoding: Encoding, fresh: Iterator[int]) -> Iterator[Clause]:
    rules, lanes = encoding.puzzle.rules, encoding.puzzle.geometry.lanes
    if rules.allow_loops and not rules.connected:
        return
    size = len(encoding.puzzle.islands)
    depth = [[next(fresh) for _ in range((size - 1).bit_length())] for _ in range(size)]
    parents: list[list[int]] = [[] for _ in range(size)]
    for lane, (a, b) in enumerate(lanes):
        used = encoding.at_least(lane, 1)
        for child, parent in ((a, b), (b, a)):
            parents[child].append(link := next(fresh))
            yield (-link, used)
            yield from _greater(link, depth[child], depth[parent], fresh)
        if not rules.allow_loops:
            yield (-used, parents[a][-1], parents[b][-1])
    for island, links in enumerate(parents):
        if rules.connected and island:
            yield links
        yield from ((-x, -y) for x, y in combinations(links, 2))


def _greater(
    condition: int, xs: list[int], ys: list[int], fresh: Iterator[int]
) -> Iterator[Clause]:
    """If `condition`, the number `xs` is greater than `ys`. The highest bit comes first."""
    for x, y in zip(xs[:-1], ys[:-1], strict=True):
        rest = next(fresh)
        yield from ((-condition, x, -y), (-condition, x, rest), (-condition, -y, rest))
        condition = rest
    yield from ((-condition, xs[-1]), (-condition, -ys[-1]))
