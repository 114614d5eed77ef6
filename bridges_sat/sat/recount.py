"""Counting again, under all that is fixed, when the solver is stuck.

The sums of the whole board may fit, and those of a part fail only once a lane or two are known. So
fix the lanes that the flow settles, count again, and then branch and count. Whatever fails becomes
a lemma: a clause that names all the bounds that it depends on, so that it holds under any
assumptions, and so that `audit` can check it alone.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from statistics import mode

from bridges_sat.sat import counting
from bridges_sat.sat.bounds import Bounds, Limit, Ranges
from bridges_sat.sat.branching import Branching
from bridges_sat.sat.counting import Argument, Kind, quick_argument
from bridges_sat.sat.cuts import Cut
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.flow import Flow
from bridges_sat.sat.linear import LinearProgram
from bridges_sat.sat.quota import STEPS_PER_LANE, GaveUp, Quota
from bridges_sat.sat.rooms import rooms
from bridges_sat.support.deadline import Deadline

PASSES = 8
MAX_DOOR_STATES = 256
"""A room whose doors can be used in more ways is skipped."""
MAX_UNUSUAL_LANES = 32
MAX_UNUSUAL_NODES = 150
MAX_SIMPLEX_ISLANDS = 150
"""Beyond so many undecided islands, the simplex is too slow to help."""
ISLANDS_PER_SPARE_DEGREE = 4
"""With more degree to spare, counting lanes refutes nothing."""


class Recount:
    def __init__(self, encoding: Encoding, deadline: Deadline) -> None:
        self._encoding, self._deadline = encoding, deadline
        self._node_steps = 10 * STEPS_PER_LANE * len(encoding.low)
        self._lemmas: dict[frozenset[int], Cut] = {}
        self._solutions: list[list[int]] = []

    def run(self, fixed: Sequence[int], quota: Quota) -> tuple[list[Cut], list[int] | None]:
        """New lemmas that help where the literals `fixed` are true, and the counts of a new
        solution if the branching meets one. `quota` is for the simplex."""
        lemmas, solutions = len(self._lemmas), len(self._solutions)
        with suppress(GaveUp):
            self.refutes(fixed, quota)
        return list(self._lemmas.values())[lemmas:], next(iter(self._solutions[solutions:]), None)

    def refutes(self, fixed: Sequence[int], quota: Quota) -> bool:
        """Whether counting shows that no solution has the literals `fixed`. False proves nothing.
        The simplex may raise GaveUp."""
        encoding, puzzle = self._encoding, self._encoding.puzzle
        ranges = Ranges(puzzle, self._deadline, Bounds(encoding.low, encoding.spare))
        fixed = [literal for literal in fixed if abs(literal) <= encoding.variables]
        if not ranges.add_own_clues() or not self._propagate(ranges, fixed):
            return True
        bounds, branching = ranges.bounds(), partial(Branching, encoding, ranges, self._learn)
        # Sums see only the open lanes, but a count of lanes sees the settled ones too.
        found = (r for v in (bounds.spare, bounds.high()) for r in rooms(puzzle, v, self._deadline))
        all_doors: list[int] = []
        for room in map(list, dict.fromkeys(map(tuple, found))):
            leaving = counting.leaving(puzzle, room)
            doors = [lane for lane in leaving if bounds.spare[lane]]
            if doors and math.prod(bounds.spare[lane] + 1 for lane in doors) <= MAX_DOOR_STATES:
                all_doors += doors
                if puzzle.rules.connected and not any(bounds.low[lane] for lane in leaving):
                    self._learn(_way_out(encoding, room))
                if branching(partial(self._count_room, room, doors), doors).refute(fixed):
                    return True
        if puzzle.rules.allow_loops:
            return False
        unusual, spare = _unusual_lanes(encoding, bounds), counting.spare_degree(puzzle, bounds)
        # Two `?` can be the ends of a path, and then only the simplex refutes anything.
        if spare < len(unusual) <= MAX_UNUSUAL_LANES and puzzle.clues.count(None) < 2:
            count = partial(self._count_board, Quota(MAX_UNUSUAL_NODES * self._node_steps))
            with suppress(GaveUp):
                if branching(count, unusual).refute(fixed):
                    return True
        is_tight = ISLANDS_PER_SPARE_DEGREE * spare <= len(encoding.islands)
        if quota.left <= 0 or not is_tight or len(encoding.islands) > MAX_SIMPLEX_ISLANDS:
            return False
        choose = partial(self._program.most_fractional, {*all_doors, *unusual})
        return branching(partial(self._count_linear, quota), encoding.lanes, choose).refute(fixed)

    def _propagate(self, ranges: Ranges, fixed: Sequence[int]) -> bool:
        """Narrow the ranges by these literals and by lemmas. False if no solution is left."""
        encoding, puzzle = self._encoding, self._encoding.puzzle
        limits = list(map(encoding.limit, fixed))
        for _ in range(PASSES):
            if not ranges.limit(limits):
                return False  # the solver's own propagation will see it
            bounds = ranges.bounds()
            if islands := counting.cut_off(puzzle, bounds):
                self._learn(_way_out(encoding, islands))
                return False
            argument = quick_argument(puzzle, bounds) or counting.too_few(puzzle, bounds)
            if argument or (flow := Flow(puzzle, bounds, self._deadline)).hall_set:
                argument = argument or Argument(Kind.DEMAND, flow.hall_set)
                self._learn(_lemma(encoding, bounds, argument))
                return False
            found = list(_settled(encoding, bounds, flow))
            for cut, _ in found:
                self._learn(cut)
            if not (limits := [limit for _, limit in found]):
                break
        return True

    def _learn(self, cut: Cut) -> None:
        self._lemmas.setdefault(frozenset(cut.clause), cut)

    def _count_room(self, room: list[int], doors: list[int], bounds: Bounds) -> Cut | None:
        if any(bounds.spare[lane] for lane in doors):
            return None
        argument = counting.room_argument(self._encoding.puzzle, bounds, room)
        return argument and _lemma(self._encoding, bounds, argument)

    def _charge(self, quota: Quota, steps: int) -> None:
        self._deadline.check()
        quota.check()
        quota.spend(steps)

    def _count_board(self, quota: Quota, bounds: Bounds) -> Cut | None:
        self._charge(quota, self._node_steps)
        argument = quick_argument(self._encoding.puzzle, bounds)
        return argument and _lemma(self._encoding, bounds, argument)

    def _count_linear(self, quota: Quota, bounds: Bounds) -> Cut | None:
        """The first new solution ends the branching."""
        charge = partial(self._charge, quota)
        lemma = self._count_board(quota, bounds) or self._program.refute(bounds, charge)
        if not lemma and not any(bounds.spare) and bounds.low not in self._solutions:
            self._solutions.append(bounds.low)
            raise GaveUp
        return lemma

    @cached_property
    def _program(self) -> LinearProgram:
        return LinearProgram(self._encoding)


def _unusual_lanes(encoding: Encoding, bounds: Bounds) -> list[int]:
    """The open lanes at each `?` and each clue unlike most. Small clues, with fewer ways, first."""
    clues, lanes_at = encoding.puzzle.clues, encoding.puzzle.geometry.lanes_at
    usual = mode(clues)
    islands = [i for i, clue in enumerate(clues) if clue != usual]
    islands.sort(key=lambda i: clues[i] or usual or 0)
    return [lane for i in islands for lane in lanes_at[i] if bounds.spare[lane]]


def _lemma(encoding: Encoding, bounds: Bounds, argument: Argument) -> Cut:
    limits = counting.premises(encoding.puzzle, bounds, argument)
    clause = [-literal for limit in limits for literal in encoding.limit_literals(limit)]
    return Cut(list(dict.fromkeys(clause)), argument.islands, argument.kind)


def _way_out(encoding: Encoding, islands: list[int]) -> Cut:
    leaving = counting.leaving(encoding.puzzle, islands)
    return Cut([encoding.first[lane] for lane in leaving if lane in encoding.first], islands)


def _settled(encoding: Encoding, bounds: Bounds, flow: Flow) -> Iterator[tuple[Cut, Limit]]:
    for barred, islands in flow.settled():
        lane, low, spare = barred.lane, bounds.low.copy(), bounds.spare.copy()
        count = low[lane] if barred.low > low[lane] else low[lane] + spare[lane]
        low[lane], spare[lane] = barred.low, barred.high - barred.low
        lemma = _lemma(encoding, Bounds(low, spare), Argument(Kind.DEMAND, islands))
        yield lemma, Limit(lane, count, count)
