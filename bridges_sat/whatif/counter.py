"""A counter of literals, so that an assumption can say "at most so many of these".

On the main thread PySAT's `ITotalizer` installs a SIGINT handler that jumps out of it, after which
every later Ctrl-C is ignored. On another thread it installs none.
"""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

from pysat.card import ITotalizer

from bridges_sat.sat.loop import Search


def add_counter(search: Search, literals: list[int], size: int, switch: int) -> list[int]:
    """Variables for "more than 0 of the literals hold", "more than 1", up to `size` - 1. They
    bind only while `switch` is true."""
    top = next(search.fresh)
    with ThreadPoolExecutor(1) as thread:
        built = thread.submit(ITotalizer, literals, size - 1, top)
    with built.result() as counter:
        while top < counter.top_id:
            top = next(search.fresh)
        search.solver.add_all([-switch, *clause] for clause in counter.cnf.clauses)
        return list(counter.rhs[:size])
