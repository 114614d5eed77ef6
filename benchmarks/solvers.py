"""The project's own contestants: the engine with each speed-up off, and with each choice."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import islice

from bridges_sat.bench.contestants import STANDARD, Contestant, alternatives, ours
from bridges_sat.model.checker import checked_solution
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.model.solution import Answer
from bridges_sat.sat.tuning import NEVER, Tuning
from bridges_sat.support.deadline import Deadline


def _tuned(tuning: Tuning, puzzle: Puzzle, wanted: int) -> Sequence[Answer]:
    from bridges_sat.sat.engine import solutions

    found = islice(solutions(puzzle, Deadline(), Effort(), tuning), wanted)
    return [checked_solution(puzzle, counts) for counts in found]


SWITCHES = {
    "no tightening": Tuning(tighten=False),
    "no phases": Tuning(phases=False),
    "no windows": Tuning(window=NEVER),
    "no nearby second": Tuning(second_tries=0),
    "no pieces": Tuning(large=NEVER),
    "no steering": Tuning(steer_after=NEVER),
    "no parents": Tuning(parents_after=NEVER),
    "no fewest lanes": Tuning(fewest_from=NEVER),
    "no recount": Tuning(recount_after=NEVER),
}

CHOICES = {
    name: ours(**{choice: name})
    for choice in ("cardinality", "connectivity", "solver")
    for name in alternatives(choice)
}

CONTESTANTS = STANDARD | CHOICES
CONTESTANTS |= {name: Contestant(partial(_tuned, tuning)) for name, tuning in SWITCHES.items()}
