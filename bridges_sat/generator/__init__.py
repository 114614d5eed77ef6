"""Making puzzles. `style` draws what one puzzle is to be like, `placing` picks its cells,
`planted` holds bridges between them, and `tuning` changes those until the clues read off them
have the grade asked for. `attempts` is the loop round all that."""

from bridges_sat.generator.attempts import generate
from bridges_sat.generator.request import GenerationError, Symmetry

__all__ = ["GenerationError", "Symmetry", "generate"]
