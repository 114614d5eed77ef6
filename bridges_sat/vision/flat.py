"""A board as seen from straight above, with square cells, and the lines that are drawn on it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bridges_sat.vision import imaging
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.lattice import Lattice
from bridges_sat.vision.sampling import Pyramid, excess

MARGIN = 3
"""Cells round the outermost islands, in which empty rows and columns are sought."""


@dataclass(frozen=True)
class Flat:
    """Each cell is a square of `cell` pixels, with its node in the middle."""

    cell: int
    colours: Array
    """With three channels, or one."""
    paper: Array
    """What `colours` would be with nothing drawn."""
    pitch: float
    """A cell's side in the picture."""
    margin: int
    """In cells."""

    @cached_property
    def turned(self) -> Flat:
        """With columns as rows, so that code for lines across serves for lines down."""
        return replace(self, colours=self.colours.swapaxes(0, 1), paper=self.paper.swapaxes(0, 1))

    def at(self, line: float) -> int:
        """The pixel that begins at a row or column, counted from the first island's."""
        return round((line + self.margin + 0.5) * self.cell)

    @cached_property
    def gray(self) -> Array:
        return _gray(self.colours)

    @cached_property
    def ink(self) -> Array:
        """How far each pixel is from the paper's shade."""
        colours, paper = self._inner()
        return self._whole(_ink(np.maximum(colours, paper) - np.minimum(colours, paper)))

    @cached_property
    def lines(self) -> tuple[Array, Array]:
        """How much darker each pixel is than what lies above and below, and how much lighter.

        The edge of a shadow is neither. Nor is the gap in a double bridge, being paper.
        """
        window, (colours, paper) = (self.cell // 2 | 1, 1), self._inner()
        closed = imaging.eroded(imaging.dilated(colours, *window), *window).reshape(colours.shape)
        opened = imaging.dilated(imaging.eroded(colours, *window), *window).reshape(colours.shape)
        darker = excess(np.minimum(closed, np.minimum(paper, 243) + 12), colours)
        lighter = excess(colours, np.maximum(opened, paper))
        return self._whole(_ink(darker)), self._whole(_ink(lighter))

    def _inner(self) -> tuple[Array, Array]:
        """Without most of the margin, where no lane runs."""
        rim = self.at(-1)
        inner = np.s_[rim:-rim, rim:-rim]
        return np.ascontiguousarray(self.colours[inner]), np.ascontiguousarray(self.paper[inner])

    def _whole(self, inner: Array) -> Array:
        whole, rim = np.zeros(self.colours.shape[:2], np.uint8), self.at(-1)
        whole[rim:-rim, rim:-rim] = inner
        return whole


def _gray(colours: Array) -> Array:
    return colours[..., 0] if colours.shape[2] == 1 else imaging.gray(colours)


def _ink(difference: Array) -> Array:
    """Brightness counts most, since JPEG smears colour."""
    if difference.shape[2] == 1:
        return difference[..., 0]
    red, green, blue = np.moveaxis(difference, 2, 0)
    strongest = np.maximum(np.maximum(red, green), blue)
    return np.asarray(np.maximum(imaging.gray(difference), strongest // 2))


def flatten(colours: Pyramid, lattice: Lattice, nodes: Array, reach: float, margin: int) -> Flat:
    """`nodes` are the islands', and `reach` is their radius in cells."""
    low, high = nodes.min(axis=0), nodes.max(axis=0)
    columns, rows = (int(side) for side in high - low + 1 + 2 * margin)
    cell = 4 * round(
        float(np.clip(lattice.pitch * 1.5, 32, 48 if np.prod(high - low + 7) < 500 else 36)) / 4
    )
    # Four points a cell are computed, and one more all round, and the rest interpolated.
    x, y = ((np.arange(-1, 4 * side + 1) + 0.5) / 4 - 0.5 - margin for side in (columns, rows))
    coarse = lattice.pixels(np.stack(np.meshgrid(x, y), axis=-1) + low).astype(np.float32)
    zoom = cell // 4
    points = imaging.resized(coarse, zoom * len(y), zoom * len(x))[zoom:-zoom, zoom:-zoom]
    seen = np.atleast_3d(colours.at(points, lattice.pitch / cell))
    paper = _paper(seen, cell, nodes - low + margin if reach > 0.52 else nodes[:0], margin)
    light = _gray(paper)
    darkest, usual = np.percentile(light[:: cell // 2, :: cell // 2], (0, 80))
    if usual > 90 and darkest < 0.9 * usual:  # a shadow dims the ink along with the paper
        gain = (np.float32(usual) / np.maximum(light, 1))[..., None]
        seen, paper = (
            np.minimum(layer * gain + 0.5, 255).astype(np.uint8) for layer in (seen, paper)
        )
    return Flat(cell, seen, paper, lattice.pitch, margin)


def _paper(seen: Array, cell: int, large: Array, margin: int) -> Array:
    """Bridges do not cover the corners of cells, and a grid covers little of them. It takes two
    `large` islands to hide one."""
    near = np.round(np.array([-0.15, -0.09, 0.09, 0.15]) * cell - 0.5).astype(int)
    y, x = (
        (np.arange(0, side + 1, cell)[:, None] + near).clip(0, side - 1) for side in seen.shape[:2]
    )
    samples = seen[y[:, None, :, None], x[None, :, None, :]].reshape(len(y), len(x), 16, -1)
    corners = np.sort(samples, axis=2)[:, :, samples.shape[2] // 2]
    covers = np.zeros(corners.shape[:2], np.uint8)
    for column, row in large:
        covers[row : row + 2, column : column + 2] += 1
    if (hidden := covers > 1).any():
        shown = np.argwhere(~hidden)
        for corner in np.argwhere(hidden):
            nearest = shown[np.abs(shown - corner).sum(axis=1).argsort(kind="stable")[:5]]
            corners[tuple(corner)] = np.median(corners[tuple(nearest.T)], axis=0)
    # The board may lie on a panel that ends with its islands, so the inner corners speak for all.
    rims = [margin + 1 if side > 2 * margin + 2 else margin for side in corners.shape[:2]]
    inner = np.pad(
        corners[rims[0] : -rims[0], rims[1] : -rims[1]], [(1, 1), (1, 1), (0, 0)], "edge"
    )
    corners = np.median(sliding_window_view(inner, (3, 3), (0, 1)), axis=(3, 4)).astype(np.uint8)
    corners = np.pad(corners, [(rims[0],) * 2, (rims[1],) * 2, (0, 0)], "edge")
    half = cell // 2
    return np.atleast_3d(imaging.resized(corners, cell * len(y), cell * len(x)))[
        half:-half, half:-half
    ]
