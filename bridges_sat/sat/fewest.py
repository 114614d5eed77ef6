"""A search for boards without loops on which nearly every island must use its fewest lanes.

A 3 needs two lanes, and the degrees of a forest on n islands add up to at most 2(n - 1). So on a
board of 3s only a few islands can have three, but the solver can't see that, and tries everywhere.
Here a totalizer bounds the extra lanes. This only finds solutions: a proof that depended on the
totalizer would have no certificate.

The first try allows extra lanes only at and beside a `?`. A board that need not be connected gets
that try however much degree is spare, since there fewer lanes can only help.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Effort
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.counting import fewest_lanes, spare_degree
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.quota import GaveUp
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.totalizer import add_totalizer
from bridges_sat.sat.tuning import NEVER, Tuning
from bridges_sat.support.deadline import Deadline

MAX_SPARE_DEGREE = 40
SLICES = 40
ROUNDS = 200


def fewest_lane_solutions(
    encoding: Encoding, deadline: Deadline, effort: Effort, tuning: Tuning
) -> Iterator[list[int]]:
    """Solutions, each once, if the board is of that kind and for as long as they come easily."""
    puzzle, bounds = encoding.puzzle, Bounds(encoding.low, encoding.spare)
    if puzzle.rules.allow_loops or len(encoding.islands) < tuning.fewest_from:
        return
    spare = spare_degree(puzzle, bounds)
    is_tight = 0 <= spare <= min(MAX_SPARE_DEGREE, len(encoding.islands) // tuning.fewest_from)
    if not is_tight and puzzle.rules.connected:
        return
    steered = tuning._replace(parents_after=NEVER, steer_after=1)
    search = Search(encoding, Solver(deadline, steered), effort)
    extras = _extra_lanes(search, bounds)
    search.solver.prefer(range(1, encoding.variables + 1))
    near = _near_unknown_clues(puzzle)
    none_elsewhere = [-extra for extra, island in extras.items() if island not in near]
    tries = [none_elsewhere] if near or not is_tight else []
    if is_tight:
        more_than = add_totalizer(search, list(extras), spare + 1)
        search.solver.add_all([-output] for output in more_than[spare:])
        tries.append([])
    for assumptions in tries:
        with suppress(GaveUp):
            while (counts := search.find(assumptions, search.quota(SLICES, ROUNDS))) is not None:
                yield counts
                search.block(counts)


def _extra_lanes(search: Search, bounds: Bounds) -> dict[int, int]:
    """Adds a variable for each lane that an island uses beyond its fewest, and names the island."""
    encoding, extras = search.encoding, {}
    for island in encoding.islands:
        own = encoding.puzzle.geometry.lanes_at[island]
        forced = sum(encoding.low[lane] > 0 for lane in own)
        used = [encoding.first[n] for n in own if encoding.spare[n] and not encoding.low[n]]
        fewest = fewest_lanes(encoding.puzzle, bounds, island)
        for more in range(fewest - forced + 1, len(used) + 1):
            extras[extra := next(search.fresh)] = island
            search.solver.add_all([extra, *(-v for v in c)] for c in combinations(used, more))
    return extras


def _near_unknown_clues(puzzle: Puzzle) -> set[int]:
    """Each `?`, and its neighbours."""
    lanes = puzzle.geometry.lanes
    return {i for ends in lanes if not all(puzzle.clues[end] for end in ends) for i in ends}
