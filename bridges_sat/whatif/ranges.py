"""Former names of what is now in `sat.bounds`."""

from bridges_sat.puzzle import Puzzle
from bridges_sat.sat import bounds
from bridges_sat.sat.bounds import Limit
from bridges_sat.sat.counting import miscounted

__all__ = ["Limit", "Ranges", "with_clues"]

with_clues = Puzzle.with_clues


class Ranges(bounds.Ranges):
    def miscounted(self) -> bool:
        return miscounted(self)
