"""Islands on a lattice that may be a board, and what their shape says about them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bridges_sat.model.doubt import Doubt
from bridges_sat.model.puzzle import CLASSIC
from bridges_sat.vision.clues import is_unsure, likeliest, options_of
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.islands import Islands
from bridges_sat.vision.layouts import row_and_column_groups
from bridges_sat.vision.model import NOTHING

LARGE = 7
"""Fewer islands than this may well be buttons, or digits that line up by chance."""


class Rival(NamedTuple):
    """Another layout, which the picture makes unlikely. It is never taken, but if it has a
    solution and the board has none, the board is in doubt."""

    doubt: Doubt
    boards: Sequence[Islands]


class FoundBoard:
    """Rows and columns count from the first island's."""

    def __init__(
        self,
        islands: Islands,
        closeness: float,
        doubts: Sequence[Doubt] = (),
        rivals: Sequence[Rival] = (),
    ) -> None:
        """`closeness` is that of its layout."""
        self.closeness, self.doubts, self.rivals = closeness, list(doubts), list(rivals)
        self.lattice = islands.lattice
        likely = islands.likely.nodes
        self.low, self.high = likely.min(axis=0), likely.max(axis=0)
        within = ((islands.nodes >= self.low) & (islands.nodes <= self.high)).all(axis=1)
        self.islands = islands.only(within)
        in_line = (islands.nodes[:, None] == likely).any(axis=(1, 2))
        self.may_go_on = bool((~within & in_line & (islands.chances[:, NOTHING] < 0.85)).any())
        """Whether a cell outside the board may, less likely than not, hold an island."""
        self.is_framed = False
        """Whether its picture has been cut to its frame."""
        self.options = options_of(self.islands)
        self.puzzle = likeliest(self.options, CLASSIC)
        self.size = len(self.puzzle.islands)
        self.unsure = sum(map(is_unsure, self.options.values()))
        """How many cells are hard to read."""
        self.is_linked = not row_and_column_groups(likely).any()
        """Whether lanes lead from each island to every other."""

    @property
    def is_large(self) -> bool:
        return self.size >= LARGE

    @property
    def is_rough(self) -> bool:
        return self.lattice.roughness > 0.025

    @property
    def overfull(self) -> int:
        """How many clues are too large for their lanes. A misprint makes at most one so."""
        both = zip(self.puzzle.clues, self.puzzle.geometry.lanes_at, strict=True)
        return sum((clue or 1) > CLASSIC.max_bridges * len(lanes) for clue, lanes in both)

    @property
    def is_shapely(self) -> bool:
        return self.is_linked and self.overfull <= 1

    @property
    def span(self) -> tuple[int, int]:
        """The cells from the first column of islands to the last, and from the first row."""
        across, down = (self.high - self.low).tolist()
        return across, down

    def distances(self, points: Array) -> Array:
        """How many cells each point lies outside the box round the islands."""
        nodes = self.lattice.nodes(points)
        return np.asarray(np.maximum(self.low - nodes, nodes - self.high).max(axis=1))

    def explains(self, points: Array) -> Array:
        """Whether each point is on one of the islands."""
        apart = np.abs(points[:, None] - self.islands.likely.centres).max(axis=2).min(axis=1)
        return np.asarray(apart < 0.5 * self.lattice.pitch)
