"""Solve, verify, mend and generate Bridges (Hashiwokakero) puzzles.

The names in `__all__` are the public surface. Each is loaded when it is first used, because
importing networkx takes longer than most solves.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Answer",
    "Audit",
    "BookRefused",
    "Bridge",
    "Bridges",
    "Certificate",
    "Change",
    "Check",
    "Count",
    "Diagnosis",
    "Edit",
    "Explanation",
    "Fix",
    "Formula",
    "GenerationError",
    "Grade",
    "Island",
    "LaneBounds",
    "Level",
    "MissingExtra",
    "Mistake",
    "OpenLane",
    "OtherRules",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Round",
    "Rules",
    "Slip",
    "Solution",
    "Standing",
    "Stats",
    "Status",
    "Step",
    "audit_certificate",
    "batch",
    "book",
    "certify",
    "check",
    "count",
    "diagnose",
    "encode",
    "explain",
    "fix",
    "generate",
    "grade",
    "hint",
    "load",
    "parse",
    "parse_answer",
    "solutions",
    "solve",
    "verify",
    "write",
]

if TYPE_CHECKING:
    from bridges_sat.api import count, solutions, solve, verify
    from bridges_sat.audit import Audit, audit_certificate
    from bridges_sat.batches import batch
    from bridges_sat.certificates import Certificate, certify
    from bridges_sat.deduce.steps import LaneBounds, Level, Step
    from bridges_sat.diagnosis import (
        Change,
        Diagnosis,
        OpenLane,
        OtherRules,
        Slip,
        diagnose,
    )
    from bridges_sat.generator import GenerationError, generate
    from bridges_sat.model.checker import Mistake
    from bridges_sat.model.errors import MissingExtra, PuzzleError
    from bridges_sat.model.puzzle import Island, Puzzle, Rules
    from bridges_sat.model.result import Count, Result, Round, Stats, Status
    from bridges_sat.model.solution import Answer, Bridge, Solution
    from bridges_sat.play.check import Check, Standing, check
    from bridges_sat.play.coaching import Explanation, Grade, explain, grade, hint
    from bridges_sat.publish.book import BookRefused, book
    from bridges_sat.puzzle_io import load, parse, parse_answer, write
    from bridges_sat.repair import Edit, Fix, fix
    from bridges_sat.rows import Bridges
    from bridges_sat.sat.formula import Formula, encode
else:
    _HOMES = {
        "api": "count solutions solve verify",
        "audit": "Audit audit_certificate",
        "publish.book": "BookRefused book",
        "certificates": "Certificate certify",
        "play.check": "Check Standing check",
        "play.coaching": "Explanation Grade explain grade hint",
        "diagnosis": "Change Diagnosis OpenLane OtherRules Slip diagnose",
        "repair": "Edit Fix fix",
        "generator": "GenerationError generate",
        "batches": "batch",
        "deduce.steps": "LaneBounds Level Step",
        "model.errors": "MissingExtra PuzzleError",
        "puzzle_io": "load parse parse_answer write",
        "model.puzzle": "Island Puzzle Rules",
        "model.result": "Count Result Round Stats Status",
        "rows": "Bridges",
        "model.checker": "Mistake",
        "sat.formula": "Formula encode",
        "model.solution": "Answer Bridge Solution",
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"bridges_sat.{module}"), name)
                return value
        raise AttributeError(f"module 'bridges_sat' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
