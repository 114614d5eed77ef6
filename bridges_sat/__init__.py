"""Solve, verify, mend and generate Bridges (Hashiwokakero) puzzles.

The names in `__all__` are the public surface. Each is loaded when it is first used, because
importing networkx takes longer than most solves.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Answer",
    "BookRefused",
    "Bridge",
    "Bridges",
    "Count",
    "GenerationError",
    "Island",
    "MissingExtra",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Rules",
    "Solution",
    "Stats",
    "Status",
    "audit_certificate",
    "batch",
    "book",
    "certify",
    "check",
    "count",
    "diagnose",
    "explain",
    "fix",
    "generate",
    "grade",
    "hint",
    "load",
    "parse",
    "parse_answer",
    "solve",
    "verify",
    "write",
]

if TYPE_CHECKING:
    from bridges_sat.api import count, solve, verify
    from bridges_sat.audit import audit_certificate
    from bridges_sat.authoring.book import BookRefused, book
    from bridges_sat.authoring.certify import certify
    from bridges_sat.authoring.check import check
    from bridges_sat.authoring.coaching import explain, grade, hint
    from bridges_sat.authoring.diagnose import diagnose
    from bridges_sat.authoring.fix import fix
    from bridges_sat.authoring.generate import GenerationError, generate
    from bridges_sat.batches import batch
    from bridges_sat.errors import MissingExtra, PuzzleError
    from bridges_sat.export import write
    from bridges_sat.formats import load, parse, parse_answer
    from bridges_sat.puzzle import Island, Puzzle, Rules
    from bridges_sat.result import Count, Result, Stats, Status
    from bridges_sat.rows import Bridges
    from bridges_sat.solution import Answer, Bridge, Solution
else:
    _HOMES = {
        "api": "count solve verify",
        "audit": "audit_certificate",
        "authoring.book": "BookRefused book",
        "authoring.certify": "certify",
        "authoring.check": "check",
        "authoring.coaching": "explain grade hint",
        "authoring.diagnose": "diagnose",
        "authoring.fix": "fix",
        "authoring.generate": "GenerationError generate",
        "batches": "batch",
        "errors": "MissingExtra PuzzleError",
        "export": "write",
        "formats": "load parse parse_answer",
        "puzzle": "Island Puzzle Rules",
        "result": "Count Result Stats Status",
        "rows": "Bridges",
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
