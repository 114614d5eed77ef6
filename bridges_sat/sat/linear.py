"""The linear relaxation of a board without loops: counting with a weight on every island.

A forest has so few lanes that most islands need a double bridge, and whether the doubles fit can
depend on the whole board. A weighted sum of inequalities shows that they don't, and the simplex
finds the weights. docs/certificates.md lists the kinds of inequality.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import compress

from bridges_sat.sat.bounds import Bounds, Limit
from bridges_sat.sat.counting import leaving
from bridges_sat.sat.cuts import Cut, Term
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.simplex import Row, Simplex
from bridges_sat.sat.union_find import contract

THRESHOLDS = (0.01, 0.9)
"""Sets of islands are sought as the components of the lanes that are fuller than these."""
MIN_VIOLATION = 0.4
SCALE = 720_720
"""Multipliers are rounded to multiples of 1 / SCALE, which is exact for denominators up to 16."""


class LinearProgram:
    """The encoding's variables as fractions. Inequalities on sets of islands are added lazily."""

    def __init__(self, encoding: Encoding) -> None:
        self._encoding, puzzle = encoding, encoding.puzzle
        self._simplex, self._geometry = Simplex(encoding.variables + 1), puzzle.geometry
        counts = range(puzzle.rules.max_bridges + 1)
        used, unused = [min(n, 1) for n in counts], [-min(n, 1) for n in counts]
        self._worth = {"clue": [*counts], "odd": [n % 2 for n in counts]}
        """For each kind of inequality, what a lane adds to its sum with each count."""
        self._worth |= {"lanes": used, "spanning": used, "forest": unused, "crossing": unused}
        self._terms: dict[int, Term] = {}
        for v in range(2, encoding.variables + 1):
            if encoding.lane_of[v] == encoding.lane_of[v - 1]:
                self._simplex.add({v - 1: 1, v: -1}, 0, math.inf)
        for island in encoding.islands:
            for kind in ("lanes", "clue") if puzzle.clues[island] else ("lanes",):
                self._add(Term(kind, 1, (island,)))
        for a, b in self._geometry.crossings:
            self._add(Term("crossing", 1, (*self._geometry.lanes[a], *self._geometry.lanes[b])))
        for kind in ("forest", "spanning") if puzzle.rules.connected else ("forest",):
            self._add(Term(kind, 1, tuple(range(len(puzzle.islands)))))

    def refute(self, bounds: Bounds, charge: Callable[[int], None]) -> Cut | None:
        """A lemma that excludes these bounds, if the relaxation has no solution within them."""
        simplex, encoding = self._simplex, self._encoding
        for ends, counts in ((simplex.low, bounds.low), (simplex.high, bounds.high())):
            ends[1 : encoding.variables + 1] = [v > 0 for v in encoding.literals(counts)]
        while (multipliers := simplex.solve(charge)) is None:
            if not (violated := list(filter(self._is_violated, dict.fromkeys(self._separate())))):
                return None
            for term in violated:
                self._add(term)
        return self._lemma(multipliers, bounds)

    def most_fractional(self, favoured: set[int], variables: list[int]) -> int:
        """A literal to branch on, with the sign that is nearer to true. Some lanes are favoured."""
        x, lane_of = self._simplex.value, self._encoding.lane_of
        v = max(variables, key=lambda v: x[v] * (1 - x[v]) * (1 + 9 * (lane_of[v] in favoured)))
        return v if x[v] > 0.5 else -v

    def _inequality(self, term: Term) -> tuple[list[int], int]:
        """The lanes of a term, and the least that their worth adds up to."""
        geometry, puzzle, islands = self._geometry, self._encoding.puzzle, term.islands
        if term.kind in ("clue", "lanes", "odd"):
            clue = puzzle.clues[islands[0]] or 1
            least = {"clue": clue, "lanes": math.ceil(clue / puzzle.rules.max_bridges), "odd": 1}
            return leaving(puzzle, islands), least[term.kind]
        inside, own = set(islands), [(i, n) for i in islands for n in geometry.lanes_at[i]]
        if term.kind == "crossing":
            return [*{n for _, n in own if geometry.lanes[n] in (islands[:2], islands[2:])}], -1
        between = [n for i, n in own if i < (other := geometry.across(n, i)) and other in inside]
        return between, (len(islands) - 1) * self._worth[term.kind][1]

    def _form(self, kind: str, lanes: list[int]) -> tuple[Row, int]:
        """The worth of some lanes, as a linear form of the variables and a constant."""
        encoding, worth = self._encoding, self._worth[kind]
        form = {
            encoding.at_least(lane, count): float(worth[count] - worth[count - 1])
            for lane in lanes
            for count in range(
                encoding.low[lane] + 1, encoding.low[lane] + encoding.spare[lane] + 1
            )
            if worth[count] != worth[count - 1]
        }
        return form, sum(worth[encoding.low[lane]] for lane in lanes)

    def _value(self, kind: str, lanes: list[int]) -> float:
        form, constant = self._form(kind, lanes)
        return constant + sum(factor * self._simplex.value[v] for v, factor in form.items())

    def _add(self, term: Term) -> None:
        lanes, least = self._inequality(term)
        form, constant = self._form(term.kind, lanes)
        most = least if term.kind == "clue" else math.inf
        self._terms[self._simplex.add(form, least - constant, most - constant)] = term

    def _is_violated(self, term: Term) -> bool:
        lanes, least = self._inequality(term)
        return self._value(term.kind, lanes) < least - MIN_VIOLATION

    def _separate(self) -> Iterator[Term]:
        """Inequalities that may be violated: on the components that the fullest lanes make."""
        lanes, clues = self._geometry.lanes, self._encoding.puzzle.clues
        for kind in ("forest", "odd"):
            fill = [abs(self._value(kind, [lane])) for lane in range(len(lanes))]
            for threshold in THRESHOLDS:
                components = defaultdict(list)
                node = contract(len(clues), compress(lanes, [x > threshold for x in fill]))
                for island in range(len(clues)):
                    components[node[island]].append(island)
                for islands in components.values():
                    own = [clues[island] or 0 for island in islands]
                    if len(own) > 1 and (kind == "forest" or (all(own) and sum(own) % 2)):
                        yield Term(kind, 1, tuple(islands))

    def _lemma(self, multipliers: Row, bounds: Bounds) -> Cut | None:
        """Add up the terms in integers, and keep only the bounds that the contradiction needs."""
        encoding, most = self._encoding, self._encoding.puzzle.rules.max_bridges
        weights = {v: round(x * SCALE) for v, x in multipliers.items() if v in self._terms}
        unit = math.gcd(*weights.values())
        terms = [self._terms[v]._replace(weight=w // unit) for v, w in weights.items() if w]
        terms = [term for term in terms if term.weight > 0 or term.kind == "clue"]
        total, missing = [[0] * (most + 1) for _ in bounds.low], 0
        for term in terms:
            lanes, least = self._inequality(term)
            missing += term.weight * least
            for lane in lanes:
                for count, worth in enumerate(self._worth[term.kind]):
                    total[lane][count] += term.weight * worth
        clause = []
        for lane, (low, high) in enumerate(zip(bounds.low, bounds.high(), strict=True)):
            missing -= (best := max(total[lane][low : high + 1]))
            low = 0 if max(total[lane][: high + 1]) == best else low
            high = most if max(total[lane][low:]) == best else high
            clause += [-literal for literal in encoding.limit_literals(Limit(lane, low, high))]
        return Cut(clause, (), "linear", terms) if missing > 0 else None
