"""Where a board ends, on a lattice that it shares with other boards or with buttons.

Only an empty strip may lie between two boards, as it may within one. A bridge or a grid that
crosses the strip joins them, and a frame or a break in the grid parts them. With nothing drawn
there, their shapes decide. The clues never do.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bridges_sat.model.doubt import Doubt
from bridges_sat.vision.board import Rival
from bridges_sat.vision.cells import BLANK
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.islands import Islands
from bridges_sat.vision.model import QUESTION
from bridges_sat.vision.sampling import Pyramid

LEFT_OUT = Doubt((), "it without some digits beside it", "that they are islands")
_TAKEN_IN = Doubt((), "the digits at its edge as islands", "that some are not")
PARTED = Doubt((), "it as one of several", "that it goes on past the empty strip beside it")
_JOINED = Doubt((), "one board", "two with an empty strip between them")
_MOST_TRIES = 2
"""Of strips with nothing drawn in them."""
_SIDE = 20
"""Of a view of one cell, in pixels."""


class Strip(NamedTuple):
    """The empty columns, on axis 0, or rows between two lines of islands."""

    width: int
    axis: int
    first: int

    def halves(self, islands: Islands) -> list[Islands]:
        before = islands.nodes[:, self.axis] < self.first + (self.width - 1) / 2
        return [islands.only(before), islands.only(~before)]


class Part(NamedTuple):
    islands: Islands
    doubts: tuple[Doubt, ...] = ()
    rivals: tuple[Rival, ...] = ()


def parted(islands: Islands, gray: Pyramid) -> list[Part]:
    strips = [strip for strip in _strips(islands) if strip.width]
    cells = _Cells(islands, gray) if strips else None
    rivals: list[Rival] = []
    tries = _MOST_TRIES
    for strip in strips:
        assert cells
        halves = strip.halves(islands)
        fewest = min(len(half.likely.nodes) for half in halves)
        is_apart = cells.is_apart(strip)
        if is_apart:
            return _with_rival([part for half in halves for part in parted(half, gray)], islands)
        is_roomy = fewest >= 4 and min(_size(half).min() for half in halves) >= 3
        if is_apart is None and is_roomy and tries:
            tries -= 1
            parts = [part for half in halves for part in parted(half, gray)]
            if (is_sure := _by_shape(islands, strip, parts)) is not None:
                if is_sure:
                    return _with_rival(parts, islands)
                return [part._replace(doubts=(PARTED,)) for part in parts]
            # Four islands have a solution by chance too often.
            if fewest > 4:
                rivals.append(Rival(_JOINED, [*halves, *(part.islands for part in parts[2:])]))
    return [Part(islands, (), tuple(rivals))]


def _with_rival(parts: list[Part], whole: Islands) -> list[Part]:
    return [part._replace(rivals=(*part.rivals, Rival(PARTED, [whole]))) for part in parts]


def _by_shape(whole: Islands, strip: Strip, parts: list[Part]) -> bool | None:
    """True if the parts are surely boards, False if they likely are, and None if likely not."""
    sizes = np.array([_size(part.islands) for part in parts])
    others = [other for part in parts for other in _strips(part.islands)]
    inner = max(other.width for other in others if other.axis == strip.axis)
    length, breadth = _size(whole)[[strip.axis, 1 - strip.axis]]
    alike = np.ptp(sizes, axis=0).max() <= 1 and sizes.max() < 1.7 * sizes.min() and sizes.min() > 3
    square = np.ptp(sizes) <= 1
    if strip.width >= max(4, inner + 2) and length > 1.5 * breadth:
        return bool(alike or strip.width > 4)
    if alike and strip.width > max(inner, 1):
        return bool(square or strip.width > 2)
    if alike and ((square and length > 1.8 * breadth and strip.width >= inner) or strip.width > 2):
        return False
    return None


def trimmed(part: Part) -> Part:
    """Without digits beside the board that fell on its lattice by chance. One that is drawn like
    the others stays unless it is far off, since it may be the very fault that an author seeks."""
    rivals = list(part.rivals)
    for width, core, rest in sorted(_cores(part.islands), key=lambda cut: len(cut[2].nodes)):
        ringed, likeness = core.outline.is_drawn, _likeness(core, rest)
        in_line = (rest.nodes[:, None] == core.likely.nodes).any()
        is_help_button = QUESTION in rest.labels and not _has_open_clue(core)
        is_help_button &= bool(_size(rest).min() == 1)
        cut = Part(core, part.doubts, (*part.rivals, Rival(LEFT_OUT, [part.islands])))
        if width >= (3 if ringed else 1) and not in_line:
            return trimmed(cut)
        if width and ringed and likeness < 0.6:
            doubts = (LEFT_OUT,) * bool(in_line and likeness > 0.4 and not _has_open_clue(rest))
            return trimmed(cut._replace(doubts=part.doubts + doubts))
        if width and is_help_button:
            return trimmed(cut._replace(doubts=(*part.doubts, LEFT_OUT)))
        if likeness < 0.88 if ringed else width:
            rivals.append(Rival(_TAKEN_IN, [core]))
    return part._replace(rivals=tuple(rivals))


class _Cells:
    """The lines that run through each cell, by row and column."""

    def __init__(self, islands: Islands, gray: Pyramid) -> None:
        nodes, lattice = islands.likely.nodes, islands.lattice
        self._low = nodes.min(axis=0)
        columns, rows = _size(islands)
        cells = np.stack(np.meshgrid(range(columns), range(rows)), axis=-1).reshape(-1, 2)
        cells += self._low
        views = gray.views(lattice.pixels(cells), lattice.steps(cells) * 1.45 / _SIDE, _SIDE)
        views = views.reshape(rows, columns, _SIDE, _SIDE).astype(np.int16)
        self._land = np.zeros((rows, columns), bool)
        self._land[tuple((nodes - self._low).T[::-1])] = True
        self._ink = float(np.median(np.ptp(views[self._land][:, 4:-4, 4:-4], axis=(1, 2))))
        ridges = [_ridges(turned) for turned in (views, views.swapaxes(2, 3))]
        thirds = (ridge.reshape(*ridge.shape[:3], 3, -1) for ridge in ridges)
        self._traces = [third.mean(axis=4).min(axis=3).max(axis=2) for third in thirds]
        """How strong any line across, and any line down, is. It may be dashed."""
        self._lines = [ridge.min(axis=3).max(axis=2) for ridge in ridges]
        """The same for lines that run unbroken through the whole cell."""

    def is_apart(self, strip: Strip) -> bool | None:
        """Whether what is drawn in the strip parts the islands. None if nothing is drawn."""
        axis, start = strip.axis, strip.first - self._low[strip.axis]
        land, crossing, bridging, along = (
            table.T if axis else table
            for table in (self._land, self._traces[axis], self._lines[axis], self._lines[1 - axis])
        )
        within = slice(start, start + strip.width)
        water = ~land
        water[:, within] = False
        for side in (np.s_[:, :start], np.s_[:, start:]):  # one board may be lower than the other
            own = np.flatnonzero(land[side].any(axis=1))
            water[side][: own[0]] = water[side][own[-1] + 1 :] = False
        lanes = land[:, :start].any(axis=1) & land[:, start:].any(axis=1)
        if (bridging[lanes, within].min(axis=1) > 0.2 * self._ink).any():
            return False
        traces = np.sort(crossing[water])
        grid = traces[round(0.15 * len(traces))] if len(traces) > 7 else 0
        # The rims of large islands reach into the cells beside them, but not into every one.
        if grid > max(5, 0.03 * self._ink):
            if (share := np.median(crossing[:, within], axis=0).min() / grid) < 0.3:
                return True
            if share > 0.6 and strip.width < 3:
                return False
        frame = np.percentile(along[:, within], 30, axis=0).max()
        elsewhere = np.median(along[water]) if water.sum() > 3 else frame
        return True if frame > max(0.15 * self._ink, 4 * elsewhere) and grid < 6 else None


def _ridges(views: Array) -> Array:
    """How much darker or lighter each pixel is than those above and below. The edge of a shadow is
    neither. Every other column in the middle cell is kept."""
    above, middle, below = (views[:, :, top : _SIDE - 4 + top, 4:-4:2] for top in (0, 2, 4))
    ridges = np.maximum(np.minimum(above, below) - middle, middle - np.maximum(above, below))
    return np.asarray(np.maximum(ridges[:, :, 1:], ridges[:, :, :-1]).clip(0))


def _size(islands: Islands) -> Array:
    return np.asarray(np.ptp(islands.likely.nodes, axis=0) + 1)


def _has_open_clue(islands: Islands) -> bool:
    return bool(np.isin(islands.labels, (QUESTION, BLANK)).any())


def _strips(islands: Islands) -> list[Strip]:
    """The widest first, and of those the most central. Some are 0 wide."""
    nodes = islands.likely.nodes
    middle = (nodes.min(axis=0) + nodes.max(axis=0)) / 2
    strips = [
        Strip(after - before - 1, axis, before + 1)
        for axis in (0, 1)
        for before, after in pairwise(np.unique(nodes[:, axis]).tolist())
    ]
    return sorted(strips, key=lambda strip: (-strip.width, abs(strip.first - middle[strip.axis])))


def _cores(islands: Islands) -> Iterator[tuple[int, Islands, Islands]]:
    """Each way to cut a few islands off: the empty lines between, the core, and the few."""
    nodes = islands.likely.nodes
    for strip in _strips(islands):
        before = (nodes[:, strip.axis] < strip.first).sum()
        if min(before, len(nodes) - before) <= min(6, len(nodes) / 3):
            rest, core = strip.halves(islands)[:: 1 if 2 * before < len(nodes) else -1]
            yield strip.width, core, rest.likely


def _likeness(core: Islands, rest: Islands) -> float:
    """Near 1 if one of the rest is drawn as like an island as islands are like each other."""
    own = core.likely.profiles
    mutual = own @ own.T - np.eye(len(own))
    usual = np.percentile(mutual.max(axis=1), 10)
    best = float(np.abs(own @ rest.profiles.T).max())  # a chosen island may be drawn in negative
    return best if usual > 0.85 else 1 if best > usual - 0.1 else 0.7
