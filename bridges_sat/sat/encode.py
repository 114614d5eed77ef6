"""From a puzzle to clauses: everything but connectivity and loops, which `cuts` adds lazily.

A lane has one variable for each count that it may reach: "at least 1", "at least 2" and so on.
An island has at most four lanes, so its sum needs no helper variables. On the plain bounds, the
variable for "lane `i` has at least `k`" is `i * max_bridges + k`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, product
from operator import itemgetter

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds, plain_bounds

Clause = Sequence[int]


class Encoding:
    """The variables of a puzzle's open lanes. What the bounds have settled gets none."""

    def __init__(self, puzzle: Puzzle, bounds: Bounds | None = None) -> None:
        self.puzzle = puzzle
        self.low, self.spare = bounds or plain_bounds(puzzle)
        self.lanes = list(compress(range(len(self.spare)), self.spare))
        self.first: dict[int, int] = {}
        """The variable of each open lane's first spare bridge. Its others follow."""
        self.lane_of = [-1]
        for lane in self.lanes:
            self.first[lane] = len(self.lane_of)
            self.lane_of += [lane] * self.spare[lane]
        self.variables = len(self.lane_of) - 1

    def at_least(self, lane: int, count: int) -> int:
        """The variable for a count that the bounds leave open."""
        return self.first[lane] + count - self.low[lane] - 1

    def clauses(self) -> Iterator[Clause]:
        yield from self.lane_clauses()
        lanes, clues = self.puzzle.geometry.lanes, self.puzzle.clues
        for island in sorted({island for lane in self.lanes for island in lanes[lane]}):
            yield from self.clue_clauses(island, clues[island])
        for island, own in enumerate(self.puzzle.geometry.lanes_at):
            if not own:
                yield from self.clue_clauses(island, clues[island])

    def lane_clauses(self) -> Iterator[Clause]:
        """At least 2 implies at least 1, and of two lanes that cross, one is unused."""
        first, crossed_by = self.first, self.puzzle.geometry.crossed_by
        for lane, variable in first.items():
            for higher in range(variable + 1, variable + self.spare[lane]):
                yield (-higher, higher - 1)
            for other in crossed_by[lane]:
                if other > lane and other in first:
                    yield (-variable, -first[other])

    def clue_clauses(self, island: int, clue: int | None) -> list[Clause]:
        """The clauses that give an island this clue, which need not be its own."""
        need = clue or 1
        widths: list[int] = []
        literals: list[int] = []
        for lane in self.puzzle.geometry.lanes_at[island]:
            need -= self.low[lane]
            if width := self.spare[lane]:
                widths.append(width)
                literals += range(self.first[lane], self.first[lane] + width)
        literals += [-variable for variable in literals]
        return [pick(literals) for pick in _sum_template(tuple(widths), need, clue is not None)]

    def counts(self, model: Sequence[int]) -> list[int]:
        """The number of bridges on each lane of the puzzle."""
        counts, lane_of = self.low.copy(), self.lane_of
        for literal in model[: self.variables]:
            if literal > 0:
                counts[lane_of[literal]] += 1
        return counts

    def literals(self, counts: Sequence[int]) -> list[int]:
        """The model that `counts` reads."""
        return [
            first + k if self.low[lane] + k < counts[lane] else -first - k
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
        """One bridge on every lane. More lanes in use means fewer groups."""
        return self.literals([1] * len(self.low))


@cache
def _sum_template(
    widths: tuple[int, ...], total: int, exact: bool
) -> list[Callable[[list[int]], Clause]]:
    """Clauses for "these lanes add up to `total`" (or more, unless `exact`).

    Each is a function that picks its literals from the lanes' variables followed by their
    negations. One forbids each least way to have too many bridges, or to leave too many out.
    """
    room = sum(widths)
    if total > room or (exact and total < 0):
        return [_picker([])]
    starts = [sum(widths[:i]) for i in range(len(widths))]
    clauses = []
    for parts in product(*(range(width + 1) for width in widths)):
        used = [lane for lane in zip(starts, widths, parts, strict=True) if lane[2]]
        if exact and sum(parts) == total + 1:
            clauses.append(_picker(room + start + part - 1 for start, _, part in used))
        if sum(parts) == room - total + 1:
            clauses.append(_picker(start + width - part for start, width, part in used))
    return clauses


def _picker(positions: Iterable[int]) -> Callable[[list[int]], Clause]:
    picked = list(positions)
    if len(picked) > 1:
        return itemgetter(*picked)
    return itemgetter(slice(picked[0], picked[0] + 1) if picked else slice(0))
