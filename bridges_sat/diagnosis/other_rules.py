"""The looser rules under which an impossible puzzle has a solution."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from bridges_sat.diagnosis.results import OtherRules
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.model.result import Status
from bridges_sat.sat.quota import GaveUp, Quota
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.bounded import two_solutions
from bridges_sat.whatif.decided import decided

MOST_BRIDGES = 4


class RuleSearch:
    """`found` holds the strictest rules that give a solution. `run` may be stopped."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.found: list[OtherRules] = []

    def run(self, deadline: Deadline, quota: Quota) -> bool:
        """Returns whether all looser rules were decided."""
        own, complete = self.puzzle.rules, True
        counts = range(own.max_bridges, MOST_BRIDGES + 1)
        loops, connected = sorted({own.allow_loops, True}), sorted({own.connected, False})[::-1]
        _, *looser = [
            Rules(n, loop, joined) for joined, loop, n in product(connected, loops, counts)
        ]
        for rules in looser:  # each comes after all that are stricter
            if any(_covers(rules, found.rules) for found in self.found):
                continue
            puzzle = replace(self.puzzle, rules=rules)
            try:
                solutions = two_solutions(puzzle, deadline, quota.part(quota.left / 2))
            except GaveUp:
                complete = False
                continue
            if solutions:
                unique = len(solutions) == 1 and decided(puzzle, deadline).status is Status.UNIQUE
                self.found.append(OtherRules(rules, _flags(own, rules), unique))
        return complete


def rules_reason(own: Rules, other: OtherRules) -> str:
    ifs = []
    if other.rules.max_bridges != own.max_bridges:
        ifs.append(f"a lane may hold {other.rules.max_bridges} bridges")
    if other.rules.connected != own.connected:
        ifs.append("the islands need not be connected")
    ways = [f"add {other.flags}"] if other.flags else []
    if other.rules.allow_loops != own.allow_loops:
        ifs.append("loops are allowed")
        ways.append("drop --no-loops, or that rule in the file")
    solutions = "exactly one solution" if other.unique else "several solutions"
    return f"It has {solutions} if {' and '.join(ifs)}: {', and '.join(ways)}."


def _covers(loose: Rules, strict: Rules) -> bool:
    """Whether every solution under the strict rules is one under the loose."""
    return (
        loose.max_bridges >= strict.max_bridges
        and (loose.allow_loops or not strict.allow_loops)
        and (strict.connected or not loose.connected)
    )


def _flags(own: Rules, rules: Rules) -> str:
    flags = []
    if rules.max_bridges != own.max_bridges:
        flags.append(f"--max-bridges {rules.max_bridges}")
    if rules.connected != own.connected:
        flags.append("--allow-disconnected")
    return " ".join(flags)
