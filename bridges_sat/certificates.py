"""Write a certificate: what a sceptic needs to check a verdict with `audit`.

docs/certificates.md gives the format. The lazy loop runs again on the plain encoding to collect
its cuts, and then a fresh solver refutes all the clauses and writes the proof.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from bridges_sat.api import verify
from bridges_sat.audit.reading import FORMAT, MAX_BYTES, VERSION, Claim, Term
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Result, Status
from bridges_sat.model.solution import counts_of
from bridges_sat.sat.bounds import closed_pairs, plain_bounds, tighten
from bridges_sat.sat.counting import Argument, flow_argument, quick_argument
from bridges_sat.sat.cuts import Cut
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline, OutOfTime


@dataclass(frozen=True)
class Certificate(Result):
    """`text` is the file, in JSON. It is None where time ran out, on the verdict or the proof."""

    text: str | None = None


def certify(puzzle: Puzzle, *, timeout: float | None = None) -> Certificate:
    """Verify a puzzle, and prove the verdict. A proof too large for `audit` is a PuzzleError."""
    deadline = Deadline(timeout)
    result = verify(puzzle, timeout=timeout)
    return Certificate(**vars(result), text=certificate_text(puzzle, result, deadline))


def certificate_text(puzzle: Puzzle, result: Result, deadline: Deadline) -> str | None:
    """`result` is trusted: it must be what `verify` said of this very puzzle."""
    if result.status not in (Status.UNIQUE, Status.MULTIPLE, Status.IMPOSSIBLE):
        return None
    try:
        clauses, proof, argument = _evidence(puzzle, result, deadline)
    except OutOfTime:
        return None
    board = {"height": puzzle.height, "width": puzzle.width, "rules": asdict(puzzle.rules)}
    solutions = [[[*a, *b, count] for a, b, count in each.bridges] for each in result.solutions]
    fields = {
        "format": json.dumps(FORMAT),
        "version": json.dumps(VERSION),
        "verdict": json.dumps(result.status),
        "puzzle": json.dumps(board | {"islands": puzzle.islands}),
        "solutions": _one_a_line(solutions),
        "clauses": _one_a_line([[c.ground, c.literals, c.terms or c.islands] for c in clauses]),
        "proof": _one_a_line(proof),
        "argument": json.dumps(argument and argument._asdict()),
    }
    lines = ",\n".join(f'"{name}": {value}' for name, value in fields.items())
    text = f"{{\n{lines}\n}}\n"
    if len(text) > MAX_BYTES:
        raise PuzzleError(
            f"the puzzle is {result.status}, but its certificate would be over {MAX_BYTES >> 20} "
            "MiB, the most that `audit` reads. Verify it without a certificate."
        )
    return text


def _evidence(
    puzzle: Puzzle, result: Result, deadline: Deadline
) -> tuple[list[Claim], list[str], Argument | None]:
    if result.status is Status.MULTIPLE:
        return [], [], None
    impossible = result.status is Status.IMPOSSIBLE
    if impossible and (argument := quick_argument(puzzle, plain_bounds(puzzle))):
        return [], [], argument
    encoding = Encoding(puzzle)
    clauses = list(_rule_clauses(encoding, deadline))
    bounds = tighten(puzzle, deadline)
    if impossible and bounds:
        # The auditor finds these bounds again, by unit propagation on the clauses.
        argument = quick_argument(puzzle, bounds) or flow_argument(puzzle, bounds, deadline)
        if argument:
            return clauses, [], argument
    for solution in result.solutions:
        clauses.append(Claim("block", [*encoding.blocking_clause(counts_of(puzzle, solution))], []))
    learnt = _cuts(encoding, clauses, deadline) if bounds else []
    clauses += [claim for claim in learnt if claim.ground != "implied"]
    implied = [claim.literals for claim in learnt if claim.ground == "implied"]
    return clauses, _refutation(clauses, implied, deadline), None


def _rule_clauses(encoding: Encoding, deadline: Deadline) -> Iterator[Claim]:
    puzzle = encoding.puzzle
    for clause in encoding.lane_clauses():
        yield Claim("order" if max(clause) > 0 else "crossing", [*clause], [])
    for island, clue in enumerate(puzzle.clues):
        deadline.check()
        for clause in encoding.clue_clauses(island, clue):
            yield Claim("clue", [*clause], [island])
    for lane, count in closed_pairs(puzzle):
        yield Claim("pair", [-encoding.at_least(lane, count)], [*puzzle.geometry.lanes[lane]])


def _cuts(encoding: Encoding, clauses: list[Claim], deadline: Deadline) -> list[Claim]:
    """Cuts and lemmas that leave these clauses no model."""
    found: list[Cut] = []
    search = Search(encoding, Solver(deadline), on_cut=found.append)
    search.solver.add_all(each.literals for each in clauses if each.ground in ("pair", "block"))
    if search.find() is not None:
        raise RuntimeError("a fault in bridges-sat: the verdict to be certified is wrong.")
    claims: dict[frozenset[int], Claim] = {}
    for clause, islands, ground, terms in found:
        islands = [*islands] if ground == "loop" else sorted(islands)
        claim = Claim(ground, [*clause], islands, [Term(k, w, [*on]) for k, w, on in terms])
        claims.setdefault(frozenset(clause), claim)
    return list(claims.values())


def _refutation(clauses: list[Claim], implied: list[list[int]], deadline: Deadline) -> list[str]:
    """The DRAT proof. It opens with the `implied` clauses, which follow by unit propagation.
    Deletions are left out, since `audit` has no use for them."""
    solver = Solver(deadline, proof=True)
    solver.add_all([*(claim.literals for claim in clauses), *implied])
    if solver.solve():
        raise RuntimeError("a fault in bridges-sat: the clauses to be refuted have a model.")
    steps = [" ".join(map(str, [*clause, 0])) for clause in implied]
    steps += (" ".join(line.split()) for line in solver.proof())
    return [step for step in steps if step != "0" and not step.startswith("d")] + ["0"]


def _one_a_line(items: list[Any]) -> str:
    return "[\n" + ",\n".join(map(json.dumps, items)) + "\n]" if items else "[]"
