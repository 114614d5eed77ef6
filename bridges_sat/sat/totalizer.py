"""A totalizer, so that a unit clause or an assumption can say "at most so many of these".

PySAT's `ITotalizer` is not used: its SIGINT handler breaks every later Ctrl-C.
"""

from __future__ import annotations

from bridges_sat.sat.loop import Search


def add_totalizer(search: Search, literals: list[int], size: int, switch: int = 0) -> list[int]:
    """Output `k`, for each `k` below `size` and below the number of literals, is true if more than
    `k` of them are. With a `switch`, the clauses bind only while that literal is true."""
    if len(literals) < 2:
        return literals[:size]
    middle, off = len(literals) // 2, [-switch] if switch else []
    left = add_totalizer(search, literals[:middle], size, switch)
    right = add_totalizer(search, literals[middle:], size, switch)
    outputs = [next(search.fresh) for _ in range(min(size, len(literals)))]
    clauses = [[*off, -x, z] for half in (left, right) for x, z in zip(half, outputs, strict=False)]
    for i, x in enumerate(left, 1):
        clauses += ([*off, -x, -y, z] for y, z in zip(right, outputs[i:], strict=False))
    search.solver.add_all(clauses)
    return outputs
