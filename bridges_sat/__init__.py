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
    from bridges_sat.authoring.certify import Certificate, certify
    from bridges_sat.authoring.diagnose import (
        Change,
        Diagnosis,
        OpenLane,
        OtherRules,
        Slip,
        diagnose,
    )
    from bridges_sat.authoring.fix import Edit, Fix, fix
    from bridges_sat.authoring.generate import GenerationError, generate
    from bridges_sat.batches import batch
    from bridges_sat.checker import Mistake
    from bridges_sat.deduce.steps import LaneBounds, Level, Step
    from bridges_sat.errors import MissingExtra, PuzzleError
    from bridges_sat.formats import load, parse, parse_answer, write
    from bridges_sat.play.check import Check, Standing, check
    from bridges_sat.play.coaching import Explanation, Grade, explain, grade, hint
    from bridges_sat.publish.book import BookRefused, book
    from bridges_sat.puzzle import Island, Puzzle, Rules
    from bridges_sat.result import Count, Result, Round, Stats, Status
    from bridges_sat.rows import Bridges
    from bridges_sat.sat.formula import Formula, encode
    from bridges_sat.solution import Answer, Bridge, Solution
else:
    _HOMES = {
        "api": "count solutions solve verify",
        "audit": "Audit audit_certificate",
        "publish.book": "BookRefused book",
        "authoring.certify": "Certificate certify",
        "play.check": "Check Standing check",
        "play.coaching": "Explanation Grade explain grade hint",
        "authoring.diagnose": "Change Diagnosis OpenLane OtherRules Slip diagnose",
        "authoring.fix": "Edit Fix fix",
        "authoring.generate": "GenerationError generate",
        "batches": "batch",
        "deduce.steps": "LaneBounds Level Step",
        "errors": "MissingExtra PuzzleError",
        "formats": "load parse parse_answer write",
        "puzzle": "Island Puzzle Rules",
        "result": "Count Result Round Stats Status",
        "rows": "Bridges",
        "checker": "Mistake",
        "sat.formula": "Formula encode",
        "solution": "Answer Bridge Solution",
    }

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"bridges_sat.{module}"), name)
                return value
        raise AttributeError(f"module 'bridges_sat' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
