"""Generates puzzles by planting a solution and reading the clues off it.

`style` samples the target features of one puzzle, `placement` picks the islands' cells, `planting`
draws a solution on them, and `tuning` edits that solution until the puzzle has the grade asked for.
`attempts` is the loop round all that, and has the result proved unique.
"""

from bridges_sat.generator.attempts import generate
from bridges_sat.generator.request import GenerationError, Symmetry

__all__ = ["GenerationError", "Symmetry", "generate"]
