"""Whether a certificate proves its verdict.

Multiple needs two different solutions. Impossible needs clauses that every solution meets, and a
refutation of them. Unique needs one solution, and the same for every solution but that one.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from bridges_sat.audit.clauses import blocking_box, follows
from bridges_sat.audit.lanes import LaneTable
from bridges_sat.audit.parents import GROUNDS
from bridges_sat.audit.proof import UnitPropagator, replay
from bridges_sat.audit.reading import Contents, Invalid, read, require
from bridges_sat.audit.sums import refutes
from bridges_sat.model.checker import broken_rules
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support.deadline import Deadline, OutOfTime

SOLUTIONS = {"impossible": 0, "unique": 1, "multiple": 2}


@dataclass(frozen=True)
class Audit:
    """`puzzle` and `verdict` are what was proved, so only a valid certificate has them."""

    status: Literal["valid", "invalid", "unknown"]
    reason: str | None = None
    """Why it is not valid."""
    puzzle: Puzzle | None = None
    verdict: str | None = None


def audit_certificate(certificate: str | bytes, *, timeout: float | None = None) -> Audit:
    """Check the text of a certificate. What is no certificate at all raises PuzzleError."""
    deadline = Deadline(timeout)
    try:
        contents = read(certificate)
        _check(contents, deadline)
    except Invalid as fault:
        return Audit("invalid", f"{str(fault)[0].upper()}{str(fault)[1:]}.")
    except OutOfTime:
        return Audit("unknown", "Time ran out before the certificate was checked.")
    return Audit("valid", None, contents.puzzle, contents.verdict)


def _check(contents: Contents, deadline: Deadline) -> None:
    verdict, puzzle, solutions, clauses, proof, argument = contents
    require(verdict in SOLUTIONS, "the verdict must be unique, multiple or impossible")
    require(len(solutions) == SOLUTIONS[verdict], f"the number of solutions does not fit {verdict}")
    table = LaneTable(puzzle)
    lanes = {(table.cells[a], table.cells[b]) for a, b in table.lanes}
    for number, solution in enumerate(solutions, 1):
        deadline.check()
        on_lanes = all((a, b) in lanes for a, b, _ in solution.bridges)
        require(on_lanes, f"solution {number} has a bridge that lies on no lane")
        for mistake in broken_rules(puzzle, solution):
            raise Invalid(f"solution {number} breaks a rule. {mistake.reason.rstrip('.')}")
    if verdict == "multiple":
        require(solutions[0] != solutions[1], "the two solutions are the same")
        require(not (clauses or proof or argument), "multiple takes no clauses, proof or argument")
        return

    blocked = blocking_box(table, solutions[0]) if solutions else None
    formula = UnitPropagator(deadline)
    for number, claim in enumerate(clauses, 1):
        deadline.check()
        require(follows(table, claim, blocked), f"clause {number} does not follow from the rules")
        formula.add(claim.literals)
    parents = 2 * len(table.lanes) if any(claim.ground in GROUNDS for claim in clauses) else 0
    ended = replay(formula, proof, table.variables + parents)
    if argument is None:
        require(ended, "the proof stops before the empty clause")
    else:
        require(not formula.refuted, "it has a counting argument, but propagation refutes it")
        box = table.box(literal for literal in formula.true if abs(literal) <= table.variables)
        require(refutes(table, box, *argument), "the counting argument is wrong")
