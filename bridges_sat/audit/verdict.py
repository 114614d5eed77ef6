"""Whether a certificate proves its verdict.

Multiple needs two different solutions. Impossible needs clauses that every solution meets, and a
refutation of them. Unique needs one solution, and the same for every solution but that one.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from bridges_sat.audit.board import Board
from bridges_sat.audit.clauses import box_round, follows
from bridges_sat.audit.parents import GROUNDS
from bridges_sat.audit.proof import Formula, replay
from bridges_sat.audit.reading import Contents, Invalid, need, read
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
    need(verdict in SOLUTIONS, "the verdict must be unique, multiple or impossible")
    need(len(solutions) == SOLUTIONS[verdict], f"the number of solutions does not fit {verdict}")
    board = Board(puzzle)
    lanes = {(board.cells[a], board.cells[b]) for a, b in board.lanes}
    for number, solution in enumerate(solutions, 1):
        deadline.check()
        on_lanes = all((a, b) in lanes for a, b, _ in solution.bridges)
        need(on_lanes, f"solution {number} has a bridge that lies on no lane")
        for mistake in broken_rules(puzzle, solution):
            raise Invalid(f"solution {number} breaks a rule. {mistake.reason.rstrip('.')}")
    if verdict == "multiple":
        need(solutions[0] != solutions[1], "the two solutions are the same")
        need(not (clauses or proof or argument), "two solutions leave nothing to refute")
        return

    blocked = box_round(board, solutions[0]) if solutions else None
    formula = Formula(deadline)
    for number, claim in enumerate(clauses, 1):
        deadline.check()
        need(follows(board, claim, blocked), f"clause {number} does not follow from the rules")
        formula.add(claim.literals)
    parents = 2 * len(board.lanes) if any(claim.ground in GROUNDS for claim in clauses) else 0
    ended = replay(formula, proof, board.variables + parents)
    if argument is None:
        need(ended, "the proof stops before the empty clause")
    else:
        need(not formula.refuted, "a counting argument stands where propagation alone refutes")
        box = board.box(literal for literal in formula.true if abs(literal) <= board.variables)
        need(refutes(board, box, *argument), "the counting argument is wrong")
