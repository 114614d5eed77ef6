"""`dimacs`: clauses for an outside solver."""

from bridges_sat.formats.format import Format
from bridges_sat.puzzle import Puzzle


def _write(puzzle: Puzzle) -> str:
    from bridges_sat.sat.dimacs import dimacs

    return dimacs(puzzle)


FORMATS = [Format(
    "dimacs", "DIMACS clauses", (".cnf", ".dimacs"), ".cnf", write=_write, gap=None, rules=True,
)]  # fmt: skip
