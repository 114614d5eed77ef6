"""A simplex for feasibility on a sparse tableau, of the kind that SMT solvers use.

It works in floating point, so `linear` checks each of its refutations again in integers.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable

Row = dict[int, float]
TOLERANCE = 1e-6


class Simplex:
    """Variables with bounds, which may change between calls to `solve`. A constraint is a further
    variable that equals a linear form of the first `size`."""

    def __init__(self, size: int) -> None:
        self.low, self.high, self.value = [0.0] * size, [1.0] * size, [0.0] * size
        self._rows: dict[int, Row] = {}
        """Each basic variable in terms of the nonbasic ones."""
        self._columns: list[set[int]] = [set() for _ in range(size)]
        self._rng = random.Random(0)

    def add(self, form: Row, low: float, high: float) -> int:
        """Add a constraint, and return its variable."""
        self._rows[new := len(self.value)] = {}
        self._columns.append(set())
        for variable, factor in form.items():
            self._add_multiple(new, factor, self._rows.get(variable, {variable: 1.0}))
        self.value.append(sum(factor * self.value[v] for v, factor in form.items()))
        self.low.append(low)
        self.high.append(high)
        return new

    def solve(self, charge: Callable[[int], None]) -> Row | None:
        """None if `value` now meets every bound. Otherwise Farkas multipliers: weighted by them,
        the variables add up to 0, though their bounds make the sum positive.
        `charge` is told the steps of each pivot, and may raise."""
        low, high, value, rows = self.low, self.high, self.value, self._rows
        for v, x in enumerate(value):
            if v not in rows and not low[v] <= x <= high[v]:
                self._move(v, low[v] if x < low[v] else high[v])
        pivots: Counter[int] = (
            Counter()
        )  # against cycling, a variable costs more each time it enters
        while violated := [
            (max(low[v] - x, x - high[v]) / (1 + len(row)), v)
            for v, row in rows.items()
            if (x := value[v]) < low[v] - TOLERANCE or x > high[v] + TOLERANCE
        ]:
            _, leaving = max(violated)
            row, columns, noise = rows[leaving], self._columns, self._rng.random
            sign, bound = (
                (1, low[leaving]) if value[leaving] < low[leaving] else (-1, high[leaving])
            )
            costs = [  # short columns keep the tableau sparse
                (len(columns[v]) * (1 + pivots[v] + 0.3 * noise()), v)
                for v, factor in row.items()
                if (value[v] < high[v] if sign * factor > 0 else value[v] > low[v])
            ]
            if not costs:
                return {v: -sign * factor for v, factor in row.items()} | {leaving: sign}
            _, entering = min(costs)
            charge((len(rows) + len(row) * (2 + len(columns[entering]))) // 8)
            self._move(entering, value[entering] + (bound - value[leaving]) / row[entering])
            value[leaving] = bound
            self._pivot(leaving, entering)
            pivots[entering] += 1
        return None

    def _move(self, nonbasic: int, to: float) -> None:
        change, self.value[nonbasic] = to - self.value[nonbasic], to
        for basic in self._columns[nonbasic]:
            self.value[basic] += change * self._rows[basic][nonbasic]

    def _pivot(self, leaving: int, entering: int) -> None:
        old, self._rows[entering] = self._rows.pop(leaving), {}
        for variable in old:
            self._columns[variable].remove(leaving)
        self._add_multiple(entering, -1 / old.pop(entering), old | {leaving: -1.0})
        while self._columns[entering]:
            basic = self._columns[entering].pop()
            self._add_multiple(basic, self._rows[basic].pop(entering), self._rows[entering])

    def _add_multiple(self, basic: int, multiple: float, other: Row) -> None:
        row, columns = self._rows[basic], self._columns
        for variable, factor in other.items():
            if variable not in row:
                row[variable] = multiple * factor
                columns[variable].add(basic)
            elif -1e-9 < (total := row[variable] + multiple * factor) < 1e-9:
                del row[variable]
                columns[variable].remove(basic)
            else:
                row[variable] = total
