"""The contestants. Each takes a puzzle and how many solutions are wanted, and returns those that
it finds: fewer only if there are no more."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import islice
from typing import NamedTuple

import bridges_sat
from benchmarks import peers
from bridges_sat.model.checker import checked_solution
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.model.solution import Answer
from bridges_sat.sat.choices import CARDINALITIES, solvers
from bridges_sat.sat.tuning import NEVER, TUNED, Tuning
from bridges_sat.support.deadline import Deadline

OURS = "bridges-sat"


class Contestant(NamedTuple):
    run: Callable[[Puzzle, int], Sequence[Answer | list[int]]]
    package: str | None = None
    """What a peer needs from the bench extra."""

    @property
    def installed(self) -> bool:
        return self.package is None or find_spec(self.package) is not None


def _public_call(engine: str, puzzle: Puzzle, wanted: int) -> Sequence[Answer]:
    call = bridges_sat.solve if wanted == 1 else bridges_sat.verify
    return call(puzzle, engine=engine).solutions


def _tuned(tuning: Tuning, puzzle: Puzzle, wanted: int) -> Sequence[Answer]:
    from bridges_sat.sat.engine import solutions

    found = islice(solutions(puzzle, Deadline(), Effort(), tuning), wanted)
    return [checked_solution(puzzle, counts) for counts in found]


SOLVERS = {
    OURS: Contestant(partial(_public_call, "sat")),
    "backtrack": Contestant(partial(_public_call, "backtrack")),
    "clingo": Contestant(peers.with_clingo, "clingo"),
    "cp-sat": Contestant(peers.with_cp_sat, "ortools"),
}

SWITCHES = {
    "no tightening": Tuning(tighten=False),
    "no phases": Tuning(phases=False),
    "no bands": Tuning(band=NEVER),
    "no nearby second": Tuning(nearby_tries=0),
    "no pieces": Tuning(large=NEVER),
    "no steering": Tuning(steer_after=NEVER),
    "no parents": Tuning(parents_after=NEVER),
    "no fewest lanes": Tuning(sparing=NEVER),
    "no recount": Tuning(recount_after=NEVER),
}

CHOICES = {
    **{name: Tuning(cardinality=name) for name in CARDINALITIES[1:]},
    "eager": Tuning(connectivity="eager"),
    **{name: Tuning(solver=name) for name in solvers() if name != TUNED.solver},
}

CONTESTANTS = SOLVERS | {
    name: Contestant(partial(_tuned, tuning)) for name, tuning in (SWITCHES | CHOICES).items()
}
