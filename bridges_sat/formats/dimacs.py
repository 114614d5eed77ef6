"""`dimacs`: clauses for an outside solver."""

from typing import Any

from bridges_sat.formats.format import Format
from bridges_sat.model.puzzle import Puzzle


def _write(puzzle: Puzzle, **options: Any) -> str:
    from bridges_sat.sat.dimacs import dimacs

    return dimacs(puzzle, **options)


FORMATS = [Format(
    "dimacs", "DIMACS clauses", (".cnf", ".dimacs"), ".cnf", write=_write, gap=None, rules=True,
    options=("cardinality", "connectivity"),
)]  # fmt: skip
