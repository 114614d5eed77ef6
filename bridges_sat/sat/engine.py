"""The SAT engine from end to end: take out forced lanes, count, then search."""

from __future__ import annotations

from collections.abc import Iterator

from bridges_sat.deadline import Deadline
from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Effort
from bridges_sat.sat.bounds import tighten
from bridges_sat.sat.counting import quick_argument
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver


def solutions(puzzle: Puzzle, deadline: Deadline, effort: Effort) -> Iterator[list[int]]:
    """The bridge counts of every solution, each once. It ends only when no more exist."""
    bounds = tighten(puzzle, deadline)
    if bounds is None or quick_argument(puzzle, bounds):
        return
    search = Search(Encoding(puzzle, bounds), Solver(deadline), effort)
    while (counts := search.find()) is not None:
        yield counts
        search.block(counts)
