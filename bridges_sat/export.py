"""Every format that we write, behind one call."""

from __future__ import annotations

from bridges_sat import formats
from bridges_sat.puzzle import Puzzle
from bridges_sat.solution import Answer


def write(
    puzzle: Puzzle, format: str = "grid", answer: Answer | None = None, *, named: bool = False
) -> str | bytes:
    """The text of a puzzle and its bridges, or for `png` the bytes. DIMACS holds no bridges.

    With `named`, a grid keeps the puzzle's name in a comment.
    """
    if format == "dimacs":
        from bridges_sat.sat.dimacs import dimacs

        return dimacs(puzzle)
    if format in ("svg", "png"):
        from bridges_sat.drawing import png, svg

        return svg(puzzle, answer) if format == "svg" else png(puzzle, answer)
    return formats.write(puzzle, format, answer, named=named)


def holds_bridges(format: str) -> bool:
    return formats.holds_bridges(format) if format in formats.WRITABLE else format != "dimacs"
