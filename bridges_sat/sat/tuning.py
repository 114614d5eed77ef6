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
    """Add `parents` once acyclic groups have outnumbered the other cuts by this many."""
    steer_after: int = 12
    """Start `steering` after this many rounds and groups with loops."""
    recount_after: int = 1
    """Run `recount` after this many undecided slices, or more on a large board."""
    fewest_from: int = 20
    """Try `fewest` when there are at least this many undecided islands per spare degree."""
    large: int = 4_000
    """Solve a board piece by piece when it has at least this many open lanes (`large`)."""
    window: int = 1_100
    """The most islands that one window decides."""
    tile: int = 700
    """Islands in a tile, to begin with."""
    second_tries: int = 4
    """Tiles of a large board's solution in which a second one is sought."""


TUNED = Tuning()
