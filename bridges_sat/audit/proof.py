"""Replay a DRAT proof by unit propagation.

A step is accepted only if it is implied: with all its literals false, unit propagation on the
earlier clauses must end in a conflict (RUP). DRAT also allows RAT steps, which keep a formula
satisfiable but may lose solutions; they are refused. So every clause held here is true of every
solution, and deletions can be ignored: keeping an implied clause does no harm.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from bridges_sat.audit.reading import require
from bridges_sat.support.deadline import Deadline

_STEP = re.compile(r"(d +)?((?:-?[1-9][0-9]{0,8} +)*+)0")
"""A line of DRAT, such as `3 -12 0`, or a deletion, such as `d 3 -12 0`."""


class UnitPropagator:
    """Each clause of two literals or more watches its first two, which are not false."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.true: set[int] = set()
        """Between calls: the literals that unit propagation has shown to be true."""
        self.refuted = False
        self._watchers: defaultdict[int, list[list[int]]] = defaultdict(list)

    def add(self, literals: Iterable[int]) -> None:
        clause = [literal for literal in set(literals) if -literal not in self.true]
        if len(clause) > 1:
            self._watchers[clause[0]].append(clause)
            self._watchers[clause[1]].append(clause)
        elif not clause or self._conflict(clause, []):
            self.refuted = True

    def implies(self, literals: list[int]) -> bool:
        if self.refuted:
            return True
        trail: list[int] = []
        conflict = self._conflict([-literal for literal in literals], trail)
        self.true.difference_update(trail)
        return conflict

    def _conflict(self, assumed: list[int], trail: list[int]) -> bool:
        """Make these literals true, and all that they force. Each new one goes on `trail`."""
        true, watchers = self.true, self._watchers
        for literal in assumed:
            if -literal in true:
                return True
            if literal not in true:
                true.add(literal)
                trail.append(literal)
        for literal in trail:
            self.deadline.check()
            false = -literal
            clauses, watchers[false] = watchers[false], []
            while clauses:
                clause = clauses.pop()
                if clause[0] == false:
                    clause[0], clause[1] = clause[1], false
                other = clause[0]
                if other not in true:
                    for i in range(2, len(clause)):
                        if -clause[i] not in true:
                            clause[1], clause[i] = clause[i], false
                            break
                    else:
                        if -other in true:
                            watchers[false] += [clause, *clauses]
                            return True
                        true.add(other)
                        trail.append(other)
                watchers[clause[1]].append(clause)
        return False


def replay(formula: UnitPropagator, proof: list[str], variables: int) -> bool:
    """Check every step and add it to the formula. Returns whether one was the empty clause."""
    ended = False
    for number, line in enumerate(proof, 1):
        formula.deadline.check()
        step = _STEP.fullmatch(line)
        require(step, f"step {number} of the proof is not a line of DRAT")
        if step and not step[1]:
            literals = [int(word) for word in step[2].split()]
            known = all(abs(literal) <= variables for literal in literals)
            require(known, f"step {number} of the proof names no variable of this puzzle")
            require(formula.implies(literals), f"step {number} of the proof does not follow")
            formula.add(literals)
            ended = ended or not literals
    return ended
