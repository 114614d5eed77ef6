"""What can go with what, by SAT.

There is a variable for each pair of things of different kinds: "these two go together". Each
thing has exactly one partner of each other kind, and of the three pairs among a person, an
occupation and a colour, any two imply the third. A fact is one literal, passed as an assumption.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product

from bridges_sat.companions.logic.language import Fact, Kind, Thing
from bridges_sat.companions.logic.matching import narrow
from bridges_sat.sat.encode import Clause
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline


class Pairings:
    def __init__(self, size: int, deadline: Deadline) -> None:
        self.size, self.deadline = size, deadline
        self._variables = range(1, 3 * size**2 + 1)
        self._solver = Solver(deadline)
        self._solver.add_all(self._clauses())
        self._seen: set[int] = set()
        """The pairs that go together in some solution found."""
        self._excluded: set[int] = set()
        self._committed: Sequence[Fact] = ()

    def commit(self, facts: Sequence[Fact]) -> bool:
        """If the facts can all hold, take them as true from now on. Else change nothing."""
        literals = self._satisfied(facts)
        if literals is None:
            return False
        self._note_solution()
        self._solver.add_all([literal] for literal in literals)
        self._excluded = {-literal for literal in literals if literal < 0}
        self._committed = facts
        return True

    def partners(self, thing: Thing, kind: Kind) -> list[int]:
        """After `commit`: the things of a kind that go with `thing` in at least one solution."""
        return [n for n in range(self.size) if self._is_possible(thing, Thing(kind, n))]

    def cores(self, facts: Sequence[Fact]) -> Iterator[list[Fact]]:
        """Ever smaller unsatisfiable cores of these facts. The last one is minimal."""
        kept = list(facts)
        chunk = len(kept)
        while chunk > 1:
            chunk = (chunk + 1) // 2
            for start in reversed(range(0, len(kept), chunk)):
                rest = kept[:start] + kept[start + chunk :]
                if self._satisfied(rest) is None:
                    kept = rest
                    yield kept

    def _is_possible(self, a: Thing, b: Thing) -> bool:
        pair = self._variable(a, b)
        if pair not in self._seen and pair not in self._excluded:
            # Steered towards pairs not seen yet, one solution answers many later calls.
            self._solver.prefer([-v if v in self._seen else v for v in self._variables])
            verdict = self._solver.attempt([pair])
            if verdict is None:
                verdict = self._satisfied([*self._committed, Fact(a, b, True)]) is not None
            if verdict:
                self._note_solution()
            else:
                self._excluded.add(pair)
        return pair in self._seen

    def _satisfied(self, facts: Sequence[Fact]) -> list[int] | None:
        """Find a solution, and give the literals that it had to meet. None if there is none."""
        self.deadline.check()
        narrowed = narrow(self.size, facts)
        if narrowed is None:
            return None
        # Even with room for all, a few bad first choices leave the solver a pigeonhole problem.
        guess = set(map(self._literal, narrowed.guess))
        self._solver.prefer([v if v in guess else -v for v in self._variables])
        literals = list(dict.fromkeys(map(self._literal, [*facts, *narrowed.ruled_out])))
        return literals if self._solver.solve(literals) else None

    def _note_solution(self) -> None:
        self._seen.update(literal for literal in self._solver.model() if literal > 0)

    def _variable(self, a: Thing, b: Thing) -> int:
        a, b = min(a, b), max(a, b)
        return ((a.kind + b.kind - 1) * self.size + a.number) * self.size + b.number + 1

    def _literal(self, fact: Fact) -> int:
        return self._variable(fact.a, fact.b) * (1 if fact.together else -1)

    def _clauses(self) -> Iterator[Clause]:
        numbers = range(self.size)
        rows = {
            (one, other): [
                [self._variable(Thing(one, i), Thing(other, j)) for j in numbers] for i in numbers
            ]
            for one, other in permutations(Kind, 2)
        }
        for grid in rows.values():
            for row in grid:
                self.deadline.check()
                yield row
                yield from combinations([-pair for pair in row], 2)
        works, lives, works_and_lives = (rows[kinds] for kinds in combinations(Kind, 2))
        for person, occupation in product(numbers, numbers):
            self.deadline.check()
            x = works[person][occupation]
            for y, z in zip(lives[person], works_and_lives[occupation], strict=True):
                yield from ((-x, -y, z), (-x, y, -z), (x, -y, -z))
