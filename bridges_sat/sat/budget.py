"""A limit on a search that is counted, not timed, so that every run ends the same way."""

from __future__ import annotations

import math
from dataclasses import dataclass


class GaveUp(Exception):
    """A search has used up its budget, and is left undecided."""


@dataclass
class Budget:
    """The solver's slices that may still end undecided, and the candidates that it may find."""

    slices: float = math.inf
    rounds: float = math.inf

    def check(self) -> None:
        if self.slices <= 0 or self.rounds <= 0:
            raise GaveUp
