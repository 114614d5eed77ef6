"""The engine's encoding as a value, for a lazy loop on a solver of your own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, check_is_puzzle
from bridges_sat.model.solution import Answer, bridges_of, on_board
from bridges_sat.sat.choices import chosen
from bridges_sat.sat.cuts import GroupFinder
from bridges_sat.sat.eager import eager_clauses
from bridges_sat.sat.encode import Clause, Encoding


@dataclass(frozen=True, eq=False)
class Formula:
    """The variables from 1 on are the lanes', and any others are helpers. A model is a collection
    of literals, in any order; a variable that it leaves out is false."""

    clauses: list[list[int]] = field(repr=False)
    variables: int
    _encoding: Encoding = field(repr=False)

    def at_least(self, a: Cell, b: Cell, count: int) -> int:
        """The literal for "the lane between these cells has `count` bridges or more"."""
        puzzle = self._encoding.puzzle
        first, second = sorted([(a[0], a[1]), (b[0], b[1])])
        if (lane := puzzle.geometry.lane_between.get((first, second))) is None:
            raise ValueError(f"no lane runs from {first} to {second}")
        if count not in range(1, puzzle.rules.max_bridges + 1):
            raise ValueError(f"count must be 1 to {puzzle.rules.max_bridges}, not {count}")
        return self._encoding.at_least(lane, count)

    def decode(self, model: Iterable[int]) -> Answer:
        """The bridges of a model. They are a solution only if there are no `cuts`."""
        puzzle = self._encoding.puzzle
        return on_board(puzzle, Answer(bridges_of(puzzle, self._counts(model))))

    def cuts(self, model: Iterable[int]) -> list[list[int]]:
        """Clauses that every solution meets and this candidate breaks: none if it is a solution."""
        cuts = GroupFinder(self._encoding).cuts(self._encoding.literals(self._counts(model)))
        return [list(cut.clause) for cut in cuts]

    def block(self, model: Iterable[int]) -> list[int]:
        """The clause that excludes just this candidate's bridges, whatever the helpers are."""
        return list(self._encoding.blocking_clause(self._counts(model)))

    def _counts(self, model: Iterable[int]) -> list[int]:
        return self._encoding.counts(list({v for v in model if 0 < v <= self._encoding.variables}))


def encode(puzzle: Puzzle, *, cardinality: str = "direct", connectivity: str = "lazy") -> Formula:
    """The plain formula: every lane has its variables, and nothing is taken out beforehand."""
    check_is_puzzle(puzzle)
    chosen(cardinality=cardinality, connectivity=connectivity)
    encoding = Encoding(puzzle)
    fresh = count(encoding.variables + 1)
    clauses: list[Clause] = [*encoding.clauses(cardinality, fresh)]
    if connectivity == "eager":
        clauses += eager_clauses(GroupFinder(encoding), fresh)
    if not all(clauses):  # not every solver takes an empty clause
        both = next(fresh)
        clauses = [*filter(None, clauses), [both], [-both]]
    return Formula(list(map(list, clauses)), next(fresh) - 1, encoding)
