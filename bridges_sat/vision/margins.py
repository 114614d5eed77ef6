"""Empty rows and columns at a board's edge, which only its grid or its frame can show."""

from __future__ import annotations

import numpy as np

from bridges_sat.vision.flat import MARGIN, Flat
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.sampling import contrast

_FAINTEST = 1.2
"""Of a grid line, in shades of 255."""


def margins(flat: Flat, land: Array) -> list[int]:
    """How many lie above, to the left, below and to the right. `land` marks the islands' cells."""
    gray = flat.gray
    found = _by_grid(flat, gray, land)
    return found if any(found) else _by_frame(flat, gray, land)


def _by_grid(flat: Flat, gray: Array, land: Array) -> list[int]:
    """Each edge in turn is made the bottom one."""
    turns = [(gray[::-1], land[::-1]), (gray.T[::-1], land.T[::-1]), (gray, land), (gray.T, land.T)]
    edges = [_Edge(flat.cell, shades, cells) for shades, cells in turns]
    for shows in (_Edge.lines_between, _Edge.lines_through, _Edge.dots):
        # A grid with no end is squared paper, and tells nothing.
        found = [next((n for n in range(MARGIN) if not shows(edge, n)), 0) for edge in edges]
        if any(found):
            # Lines through the islands often run on to a frame one cell further out.
            spare = min(found) if shows is _Edge.lines_through else 0
            return [count - spare for count in found]
    return [0] * 4


class _Edge:
    """Whether the grid that the empty cells show goes on, so many rows below the last island.

    Each measure is a median over many cells, which drops noise and any text that stands there.
    """

    def __init__(self, cell: int, gray: Array, land: Array) -> None:
        self.cell, self.gray = cell, gray
        self.rows, self.columns = len(land), np.arange(land.shape[1])
        water = np.argwhere(~land)
        self.water = water[:: len(water) // 120 + 1]
        self._known: dict[tuple[tuple[float, float], bool], tuple[float, float]] = {}

    def lines_between(self, beyond: int) -> bool:
        """The lines down are sought at two depths, since a title's letters may pass at one."""
        return self._ratio(self._row(beyond + 0.5, 0), (0.5, 0), down=False) > 0.35 and all(
            self._ratio(self._row(beyond + depth, 0.5), (0, 0.5), down=True) > 0.35
            for depth in (0.1, -0.25)
        )

    def lines_through(self, beyond: int) -> bool:
        return (
            self._ratio(self._row(beyond, 0.5), (0, 0), down=False) > 0.35
            and self._ratio(self._row(beyond - 0.25, 0), (0, 0), down=True) > 0.3
        )

    def dots(self, beyond: int) -> bool:
        """Where lines join the dots they are crossings, and what stands beyond is a label."""
        if self._ratio(np.add(self.water, (0, 0.5)), (0, 0), down=False) > 0.7:
            return False
        row = self._row(beyond, 0)
        if not all(0.5 < self._ratio(row, (0, 0), down=down) < 2 for down in (False, True)):
            return False
        ink, usual = (
            np.median(self._boxes(at, 0.3, 0.3).std(axis=(1, 2))) for at in (row, self.water)
        )
        return bool(ink < 1.4 * usual)

    def _row(self, beyond: float, aside: float) -> Array:
        columns = self.columns[:-1] + aside if aside else self.columns
        return np.column_stack([np.full(len(columns), self.rows + beyond), columns])

    def _ratio(self, places: Array, aside: tuple[float, float], *, down: bool) -> float:
        """How strong a line is at these places, beside the one so far `aside` of empty cells."""
        if len(self.water) < 3 or len(places) < 2:
            return 0
        if (aside, down) not in self._known:
            ridges = self._ridges(self.water + aside, down)
            usual = np.median(ridges, axis=0)
            sign = np.sign(usual[np.abs(usual).argmax()])
            self._known[aside, down] = sign, np.percentile(sign * ridges, 35, axis=0).max()
        sign, strength = self._known[aside, down]
        if strength < _FAINTEST:
            return 0
        low, middle = np.percentile(sign * self._ridges(places, down), (25, 50), axis=0)
        return float((middle * (low > _FAINTEST / 4)).max() / strength)

    def _ridges(self, places: Array, down: bool) -> Array:
        """At each place and a little to either side, a line's shade less that beside it."""
        boxes = self._boxes(places, *((0.17, 0.22) if down else (0.22, 0.17)))
        profiles, step = boxes.mean(axis=1 if down else 2), round(0.13 * self.cell)
        return np.asarray(
            profiles[:, step:-step] - (profiles[:, : -2 * step] + profiles[:, 2 * step :]) / 2
        )

    def _boxes(self, places: Array, half_height: float, half_width: float) -> Array:
        middles = ((places + MARGIN + 0.5) * self.cell).round().astype(int)
        y, x = (
            (middles[:, axis, None] + np.arange(-reach, reach)).clip(0, self.gray.shape[axis] - 1)
            for axis, reach in enumerate(
                (round(half_height * self.cell), round(half_width * self.cell))
            )
        )
        return np.asarray(self.gray[y[:, :, None], x[:, None, :]])


def _by_frame(flat: Flat, gray: Array, land: Array) -> list[int]:
    """A frame stands equally far from the board's outermost cells on all four sides."""
    gaps = []
    for side, length in ((gray, land.shape[1]), (gray.T, land.shape[0])):
        strip = side[:, flat.at(-0.3) : flat.at(length - 0.7) : 4].astype(np.int16)
        low, middle, high = np.percentile(strip[3:] - strip[:-3], (20, 50, 80), axis=1)
        edges = (np.abs(middle) >= 4) & (low * high > 0)
        start = flat.at(-0.42)
        for outward in (edges[:start][::-1], edges[-start:]):
            if not outward.any():
                return [0] * 4
            gaps.append(0.42 + float(outward.argmax()) / flat.cell)
    above, below, left, right = extra = np.array(gaps) - min(gaps)
    centred = (above > 0.5 and below > 0.5) or (left > 0.5 and right > 0.5)
    if min(gaps) > 1.05 or centred or np.abs(extra - extra.round()).max() > 0.13:
        return [0] * 4
    counts = [round(count) for count in (above, left, below, right)]
    return counts if _are_empty(flat, gray, land, counts) else [0] * 4


def _are_empty(flat: Flat, gray: Array, land: Array, counts: list[int]) -> bool:
    """Between a board and the edge of its window there is often a title, or a row of buttons."""
    above, left, below, right = counts
    height, width = land.shape
    top, bottom = flat.at(-above - 0.3), flat.at(height + below - 0.7)
    start, end = flat.at(-left - 0.3), flat.at(width + right - 0.7)
    edges = contrast(gray, 3) > 40
    edges[flat.at(-0.75) : flat.at(height - 0.25), flat.at(-0.75) : flat.at(width - 0.25)] = False
    return bool(edges[top:bottom, start:end].sum() < flat.cell)
