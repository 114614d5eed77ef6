"""The solvers that are called from Python."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from typing import Any, NamedTuple

from bridges_sat import api
from bridges_sat.bench import peers
from bridges_sat.bench.records import OURS
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.sat import choices
from bridges_sat.sat.tuning import TUNED

Solutions = Sequence[Answer | list[int]]
"""Each is an answer, or the bridge counts by lane."""


class Contestant(NamedTuple):
    run: Callable[[Puzzle, int], Solutions]
    """Finds as many solutions as are wanted, and fewer only if there are no more."""
    package: str | None = None
    """What a peer needs from the bench extra."""

    @property
    def installed(self) -> bool:
        return self.package is None or find_spec(self.package) is not None


def ours(**keywords: str) -> Contestant:
    """`solve` or `verify`, with a choice of engine, solver or encoding."""
    return Contestant(partial(_public_call, keywords))


def _public_call(keywords: dict[str, Any], puzzle: Puzzle, wanted: int) -> Solutions:
    return (api.solve if wanted == 1 else api.verify)(puzzle, **keywords).solutions


STANDARD = {
    OURS: ours(),
    "backtrack": ours(engine="backtrack"),
    "clingo": Contestant(peers.with_clingo, "clingo"),
    "cp-sat": Contestant(peers.with_cp_sat, "ortools"),
}


def alternatives(choice: str) -> list[str]:
    """For `solver`, `cardinality` or `connectivity`: all that it may be, but for the default."""
    known = {"cardinality": choices.CARDINALITIES, "connectivity": choices.CONNECTIVITIES}
    names = known.get(choice) or choices.solvers()
    return [name for name in names if name != getattr(TUNED, choice)]
