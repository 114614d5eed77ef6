"""Making puzzles: `placing` places islands, `planted` holds bridges between them, and `tuning`
changes those bridges until the clues read off them have the grade asked for."""

from bridges_sat.authoring.generate.attempts import generate
from bridges_sat.authoring.generate.request import GenerationError, Symmetry

__all__ = ["GenerationError", "Symmetry", "generate"]
