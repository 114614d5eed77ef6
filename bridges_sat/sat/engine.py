"""The SAT engine from end to end: take out forced lanes, count, then search.

Two kinds of board get a search of their own first, which only ever adds solutions: impossible and
unique come from a contradiction in the bounds, a counting argument, or the loop on the whole
formula.
"""

from __future__ import annotations

from collections.abc import Iterator

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.sat.bounds import is_bare, plain_bounds, tighten
from bridges_sat.sat.counting import quick_argument
from bridges_sat.sat.eager import eager_clauses
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.fewest import fewest_lane_solutions
from bridges_sat.sat.large.pieces import Patchwork, Refuted
from bridges_sat.sat.large.tiles import join_groups, second_solution
from bridges_sat.sat.large.windows import first_candidate
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.tuning import TUNED, Tuning
from bridges_sat.support.deadline import Deadline


def solutions(
    puzzle: Puzzle, deadline: Deadline, effort: Effort, tuning: Tuning = TUNED
) -> Iterator[list[int]]:
    """The bridge counts of every solution, each once. It ends only when no more exist."""
    bounds = tighten(puzzle, deadline, is_bare(puzzle)) if tuning.tighten else plain_bounds(puzzle)
    if bounds is None or quick_argument(puzzle, bounds):
        return
    deadline.check()
    encoding = Encoding(puzzle, bounds)
    found: list[list[int]] = []
    start: list[int] = []
    if tuning.connectivity == "lazy" and not effort.trace:
        for known in fewest_lane_solutions(encoding, deadline, effort, tuning):
            found.append(known)
            yield known
        if not found and len(encoding.lanes) >= tuning.large:
            work = Patchwork(encoding, deadline, effort, tuning)
            try:
                start = work.counts if first_candidate(work) else []
                is_solved = start and join_groups(work)
            except Refuted:
                return
            if is_solved:
                found.append(work.counts)
                yield work.counts
                if second := second_solution(work):
                    found.append(second)
                    yield second

    search = Search(encoding, Solver(deadline, tuning), effort)
    if search.finder.needs_graph:
        deadline.load("networkx")
    if tuning.connectivity == "eager":
        search.solver.add_all(eager_clauses(search.finder, search.fresh))
    if start:
        search.solver.prefer(encoding.literals(start))
    for known in found:
        search.block(known)
    while (counts := search.find()) is not None:
        yield counts
        search.block(counts)
