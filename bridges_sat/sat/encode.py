"""From a puzzle to clauses: everything but connectivity and loops, which `cuts` adds lazily.

A lane has one variable for each count that it may reach: "at least 1", "at least 2" and so on.
An island has at most four lanes, so its sum needs no helper variables. On the plain bounds, the
variable for "lane `i` has at least `k`" is `i * max_bridges + k`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, compress, product

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds, plain_bounds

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

    def at_least(self, lane: int, count: int) -> int:
        """The variable for a count that the bounds leave open."""
        return self.first[lane] + count - self.low[lane] - 1

    def clauses(self) -> Iterator[Clause]:
        clues = map(self.puzzle.clues.__getitem__, self.islands)
        sums = chain.from_iterable(map(self.clue_clauses, self.islands, clues))
        return chain(self.lane_clauses(), sums)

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
        need = clue or 1
        widths, firsts = [], []
        for lane in self.puzzle.geometry.lanes_at[island]:
            need -= self.low[lane]
            if width := self.spare[lane]:
                widths.append(width)
                firsts.append(self.first[lane])
        return _sum_template(need, clue is not None, *widths)(*firsts)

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
        phases = list(range(-1, -self.variables - 1, -1))
        for lane, variable in self.first.items():
            if not self.low[lane]:
                phases[variable - 1] = variable
        return phases


@cache
def _sum_template(total: int, exact: bool, *widths: int) -> Callable[..., list[Clause]]:
    """A function from the lanes' first variables to the clauses for "they add up to `total`" (or
    more, unless `exact`). One clause forbids each least way to have too many bridges, or to leave
    too many out. It is compiled, as a namedtuple is, which halves the time to encode. For a total
    of 1 on two lanes of width 1, it is `lambda a, b: [(-a, -b), (a, b)]`.
    """
    room, names = sum(widths), "abcd"[: len(widths)]
    clauses: list[list[str]] = [[]] if total > room or (exact and total < 0) else []
    for parts in () if clauses else product(*(range(width + 1) for width in widths)):
        used = [lane for lane in zip(names, widths, parts, strict=True) if lane[2]]
        if exact and sum(parts) == total + 1:
            clauses.append([f"-{name}" + _plus(1 - part) for name, _, part in used])
        if sum(parts) == room - total + 1:
            clauses.append([name + _plus(width - part) for name, width, part in used])
    body = ", ".join(
        "(" + "".join(f"{literal}, " for literal in clause) + ")" for clause in clauses
    )
    template: Callable[..., list[Clause]] = eval(f"lambda {', '.join(names)}: [{body}]", {})
    return template


def _plus(offset: int) -> str:
    return f"{offset:+}" if offset else ""
