"""An island's sum in one of PySAT's encodings, in place of the direct clauses.

A lane's variables say "at least 1", "at least 2" and so on, so as many of them are true as it has
bridges, and a clue is a plain cardinality constraint on them all.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import islice

from pysat.card import CardEnc, EncType


def sum_clauses(
    name: str, variables: list[int], total: int, exact: bool, fresh: Iterator[int]
) -> list[list[int]]:
    """So many of the variables are true, or more unless `exact`."""
    clauses, helpers = _template(name, len(variables), total, exact)
    ours = [0, *variables, *islice(fresh, helpers)]
    return [[ours[v] if v > 0 else -ours[-v] for v in clause] for clause in clauses]


@cache
def _template(name: str, size: int, total: int, exact: bool) -> tuple[list[list[int]], int]:
    """The clauses on the variables 1 to `size`, and how many helpers follow those."""
    if total > size or (exact and total < 0):
        return [[]], 0
    if not size or (total <= 0 and not exact):
        return [], 0
    encode = CardEnc.equals if exact else CardEnc.atleast
    build = partial(encode, list(range(1, size + 1)), total, size, encoding=getattr(EncType, name))
    if sys.platform == "emscripten":  # a browser has neither threads nor signals
        clauses = build().clauses
    else:  # on the main thread PySAT installs a SIGINT handler that breaks every later Ctrl-C
        with ThreadPoolExecutor(1) as thread:
            clauses = thread.submit(build).result().clauses
    return clauses, max([size, *(abs(v) for clause in clauses for v in clause)]) - size
