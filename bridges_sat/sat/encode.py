"""From a puzzle to clauses: everything but connectivity and loops, which `cuts` adds lazily.

A lane has one variable for each count that it may reach: "at least 1", "at least 2" and so on.
An island has at most four lanes, so its sum needs no helper variables. On the plain bounds, the
variable for "lane `i` has at least `k`" is `i * max_bridges + k`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain, compress, product
from operator import itemgetter

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds, Limit, is_bare, plain_bounds

Clause = Sequence[int]


class Encoding:
    """The variables of a puzzle's open lanes. What the bounds have settled gets none.

    With `islands`, it is a piece of the board: their clues and their lanes only.
    """

    def __init__(
        self, puzzle: Puzzle, bounds: Bounds | None = None, islands: Sequence[int] | None = None
    ) -> None:
        self.puzzle = puzzle
        self.low, self.spare = _, spare = bounds or plain_bounds(puzzle)
        lanes, lanes_at = puzzle.geometry.lanes, puzzle.geometry.lanes_at
        self.is_whole = islands is None
        if islands is None:
            self.lanes = list(compress(range(len(spare)), spare))
            lone = [island for island, own in enumerate(lanes_at) if not own]
            islands = sorted({*chain.from_iterable(compress(lanes, spare)), *lone})
        else:
            self.lanes = sorted({lane for i in islands for lane in lanes_at[i] if spare[lane]})
        self.islands = islands
        self.first: dict[int, int] = {}
        """The variable of each open lane's first spare bridge. Its others follow."""
        self.lane_of = lane_of = [-1]
        for lane in self.lanes:
            self.first[lane] = len(lane_of)
            lane_of += [lane] * spare[lane]
        self.variables = len(lane_of) - 1
        self._signed = [0] * (2 * len(lane_of))
        """`v` at index `2 * v`, followed by `-v`."""
        self._signed[::2], self._signed[1::2] = range(len(lane_of)), range(0, -len(lane_of), -1)

    @cached_property
    def is_bare(self) -> bool:
        return is_bare(self.puzzle)

    def at_least(self, lane: int, count: int) -> int:
        """The variable for a count that the bounds leave open."""
        return self.first[lane] + count - self.low[lane] - 1

    def limit(self, literal: int) -> Limit:
        """What a literal says of its lane."""
        lane = self.lane_of[abs(literal)]
        count = self.low[lane] + abs(literal) - self.first[lane] + 1
        if literal > 0:
            return Limit(lane, count, self.puzzle.rules.max_bridges)
        return Limit(lane, 0, count - 1)

    def limit_literals(self, limit: Limit) -> list[int]:
        """What must be true for a limit that the bounds leave possible."""
        lane, low, high = limit
        literals = [self.at_least(lane, low)] if low > self.low[lane] else []
        if high < self.low[lane] + self.spare[lane]:
            literals.append(-self.at_least(lane, high + 1))
        return literals

    def clauses(self, cardinality: str, fresh: Iterator[int]) -> Iterator[Clause]:
        """Helper variables, which the `direct` encoding has none of, come from `fresh`."""
        clues = map(self.puzzle.clues.__getitem__, self.islands)
        if cardinality == "direct":
            sums: Iterator[Sequence[Clause]] = map(self.clue_clauses, self.islands, clues)
        else:
            sums = (self._library_clauses(island, cardinality, fresh) for island in self.islands)
        return chain(self.lane_clauses(), chain.from_iterable(sums))

    def _library_clauses(self, island: int, name: str, fresh: Iterator[int]) -> Sequence[Clause]:
        from bridges_sat.sat.cardinality import sum_clauses

        own, clue = self.puzzle.geometry.lanes_at[island], self.puzzle.clues[island]
        variables = [self.first[lane] + k for lane in own for k in range(self.spare[lane])]
        need = (clue or 1) - sum(self.low[lane] for lane in own)
        return sum_clauses(name, variables, need, clue is not None, fresh)

    def lane_clauses(self) -> Iterator[Clause]:
        """At least 2 implies at least 1, and of two lanes that cross, one is unused."""
        first, crossed_by, lane_of = self.first, self.puzzle.geometry.crossed_by, self.lane_of
        orders = ((-v, v - 1) for v in range(2, len(lane_of)) if lane_of[v] == lane_of[v - 1])
        crossings = (
            (-variable, -first[other])
            for lane, variable in first.items()
            for other in crossed_by[lane]
            if other > lane and other in first
        )
        return chain(orders, crossings)

    def clue_clauses(self, island: int, clue: int | None) -> list[Clause]:
        """The clauses that give an island this clue, which need not be its own."""
        need, low, spare = clue or 1, self.low, self.spare
        widths, literals = [], []
        for lane in self.puzzle.geometry.lanes_at[island]:
            need -= low[lane]
            if width := spare[lane]:
                start = 2 * self.first[lane]
                widths.append(width)
                literals += self._signed[start : start + 2 * width]
        return [pick(literals) for pick in _sum_clauses(need, clue is not None, *widths)]

    def counts(self, model: Sequence[int]) -> list[int]:
        """The number of bridges on each lane of the puzzle."""
        counts, lane_of = self.low.copy(), self.lane_of
        for literal in model[: self.variables]:
            if literal > 0:
                counts[lane_of[literal]] += 1
        return counts

    def literals(self, counts: Sequence[int]) -> list[int]:
        """The model that `counts` reads."""
        return [v if counts[lane] >= least else -v for v, lane, least in self._meanings]

    @cached_property
    def _meanings(self) -> list[tuple[int, int, int]]:
        """Each variable, its lane, and the count that makes it true."""
        return [
            (first + k, lane, self.low[lane] + k + 1)
            for lane, first in self.first.items()
            for k in range(self.spare[lane])
        ]

    def blocking_clause(self, counts: Sequence[int]) -> Clause:
        """Excludes these counts, and no other candidate.

        Any other candidate has fewer bridges on some lane, since the clues fix the sums. Only
        between two `?` can it have more and nothing less.
        """
        low, first = self.low, self.first
        clause = [low[i] - counts[i] - first[i] + 1 for i in self.lanes if counts[i] > low[i]]
        lanes, clues = self.puzzle.geometry.lanes, self.puzzle.clues
        if None in clues:
            for lane in self.lanes:
                a, b = lanes[lane]
                if clues[a] is clues[b] is None and counts[lane] < low[lane] + self.spare[lane]:
                    clause.append(self.at_least(lane, counts[lane] + 1))
        return clause

    def first_phases(self) -> list[int]:
        """One bridge on every lane. More lanes in use means fewer groups. Where loops are the
        only fault, all the bridges that a lane takes, since fewer lanes means fewer loops."""
        if not (self.puzzle.rules.allow_loops or self.puzzle.rules.connected):
            return list(range(1, self.variables + 1))
        phases = list(range(-1, -self.variables - 1, -1))
        for lane, variable in self.first.items():
            if not self.low[lane]:
                phases[variable - 1] = variable
        return phases


@cache
def _sum_clauses(total: int, exact: bool, *widths: int) -> list[Callable[[Clause], Clause]]:
    """The clauses for "lanes of these widths add up to `total`" (or more, unless `exact`), each as
    a function that picks it out of the lanes' `_signed` literals. One clause forbids each minimal
    way to have too many bridges, or to leave too many out. For a total of 1 on two lanes of width
    1, they pick `(-a, -b)` and `(a, b)` out of `(a, -a, b, -b)`.
    """
    room, starts = sum(widths), list(accumulate(widths, initial=0))
    if total > room or (exact and total < 0):
        return [_picker([])]
    clauses = []
    for parts in product(*(range(width + 1) for width in widths)):
        used = [(lane, part) for lane, part in enumerate(parts) if part]
        if exact and sum(parts) == total + 1:
            clauses.append([2 * (starts[lane] + part) - 1 for lane, part in used])
        if sum(parts) == room - total + 1:
            clauses.append([2 * (starts[lane + 1] - part) for lane, part in used])
    return list(map(_picker, clauses))


def _picker(places: list[int]) -> Callable[[Clause], Clause]:
    if len(places) > 1:
        return itemgetter(*places)
    return lambda literals: [literals[place] for place in places]
