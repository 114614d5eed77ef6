"""The choices, and the speed-ups, each with its switch. None of them changes a verdict.

The benchmark switches them off one at a time, and the tests force them on for small boards.
"""

from __future__ import annotations

from typing import NamedTuple

NEVER = 1 << 60


class Tuning(NamedTuple):
    solver: str = "minisat22"
    """PySAT's name for it."""
    cardinality: str = "direct"
    """`direct`, or PySAT's name for an encoding (`cardinality`)."""
    connectivity: str = "lazy"
    """`lazy`, or `eager` for all of it in the formula (`eager`)."""
    tighten: bool = True
    """Take forced lanes out before encoding (`bounds`)."""
    phases: bool = True
    """Try one bridge on every lane first."""
    parents_after: int = 18
    """Groups without a loop after which every island has to name a parent (`parents`)."""
    steer_after: int = 12
    """Rounds and groups with loops after which a search keeps its best candidate (`steering`)."""
    recount_after: int = 1
    """Undecided slices after which a small board is counted again (`recount`)."""
    sparing: int = 20
    """Open islands for each end of a lane left over, from which `fewest` is tried."""
    large: int = 4_000
    """Open lanes from which a board is worked piece by piece (`large`)."""
    band: int = 1_800
    """Islands that one band settles."""
    tile: int = 700
    """Islands in a tile, to begin with."""
    nearby_tries: int = 4
    """Tiles of a large board's solution in which a second one is sought."""


TUNED = Tuning()
