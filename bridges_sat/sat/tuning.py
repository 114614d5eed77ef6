"""The speed-ups, each with its switch. None of them changes a verdict.

The benchmark switches them off one at a time, and the tests force them on for small boards.
"""

from __future__ import annotations

from typing import NamedTuple

NEVER = 1 << 60


class Tuning(NamedTuple):
    backend: str = "Minisat22"
    """One of `solver.BACKENDS`."""
    tighten: bool = True
    """Take forced lanes out before encoding (`bounds`)."""
    phases: bool = True
    """Try one bridge on every lane first."""
    steer_after: int = 12
    """Rounds of one search before it starts to keep its best candidate (`steering`)."""
    large: int = 3_000
    """Open lanes from which a board is worked piece by piece (`bands`, `tiles`)."""
    band: int = 1_500
    """Islands that one band settles."""
    tile: int = 400
    """Islands in a tile, to begin with."""
    nearby_tries: int = 4
    """Tiles of a large board's solution in which a second one is sought."""


TUNED = Tuning()
