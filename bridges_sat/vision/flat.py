"""A board as seen from straight above, with square cells, and the lines that are drawn on it."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from bridges_sat.vision.lattice import Lattice
from bridges_sat.vision.sampling import Array, Pyramid

MARGIN = 3
"""Cells round the outermost islands."""


@dataclass(frozen=True)
class Flat:
    """Each cell is a square of `cell` pixels, with its node in the middle."""

    cell: int
    colours: Array
    paper: Array
    """What `colours` would be with nothing drawn."""
    pitch: float
    """A cell's side in the picture."""

    def turned(self) -> Flat:
        """With columns as rows, so that code for lines across serves for lines down."""
        return Flat(self.cell, cv2.transpose(self.colours), cv2.transpose(self.paper), self.pitch)

    def at(self, line: float) -> int:
        """The pixel that begins at a row or column, counted from the first island's."""
        return round((line + MARGIN + 0.5) * self.cell)

    def lines_across(self) -> tuple[Array, Array]:
        """How much darker each pixel is than what lies above and below, and how much lighter.

        The edge of a shadow is neither. Nor is the gap in a double bridge, being paper.
        """
        window = np.ones((self.cell // 2 | 1, 1), np.uint8)
        closed = cv2.min(
            cv2.morphologyEx(self.colours, cv2.MORPH_CLOSE, window), cv2.add(self.paper, (12,) * 4)
        )
        opened = cv2.max(cv2.morphologyEx(self.colours, cv2.MORPH_OPEN, window), self.paper)
        return ink(cv2.subtract(closed, self.colours)), ink(cv2.subtract(self.colours, opened))


def ink(difference: Array) -> Array:
    """Brightness counts most, since JPEG smears colour."""
    red, green, blue = cv2.split(difference)
    strongest = cv2.convertScaleAbs(cv2.max(cv2.max(red, green), blue), alpha=0.5)
    return cv2.max(cv2.cvtColor(difference, cv2.COLOR_RGB2GRAY), strongest)


def flatten(colours: Pyramid, lattice: Lattice, nodes: Array, reach: float) -> Flat:
    """`nodes` are the islands', and `reach` is their radius in cells."""
    low, high = nodes.min(axis=0), nodes.max(axis=0)
    columns, rows = (int(side) for side in high - low + 1 + 2 * MARGIN)
    cell = 4 * round(
        float(np.clip(lattice.pitch * 1.5, 32, 48 if columns * rows < 500 else 36)) / 4
    )
    # Four points a cell are computed, and one more all round, and the rest interpolated.
    x, y = ((np.arange(-1, 4 * side + 1) + 0.5) / 4 - 0.5 - MARGIN for side in (columns, rows))
    coarse = lattice.pixels(np.stack(np.meshgrid(x, y), axis=-1) + low).astype(np.float32)
    zoom = cell // 4
    points = cv2.resize(coarse, None, fx=zoom, fy=zoom)[zoom:-zoom, zoom:-zoom]
    seen = colours.at(points, lattice.pitch / cell)
    paper = _paper(seen, cell, nodes - low + MARGIN if reach > 0.52 else nodes[:0])
    light = cv2.cvtColor(paper, cv2.COLOR_RGB2GRAY)
    darkest, usual = np.percentile(light[:: cell // 2, :: cell // 2], (0, 80))
    if usual > 90 and darkest < 0.9 * usual:  # a shadow dims the ink along with the paper
        light = cv2.merge([light] * 3)
        seen, paper = (cv2.divide(layer, light, scale=float(usual)) for layer in (seen, paper))
    return Flat(cell, seen, paper, lattice.pitch)


def _paper(seen: Array, cell: int, large: Array) -> Array:
    """Bridges do not cover the corners of cells, and a grid covers little of them. It takes two
    `large` islands to hide one."""
    near = np.round(np.array([-0.15, -0.09, 0.09, 0.15]) * cell - 0.5).astype(int)
    y, x = (
        (np.arange(0, side + 1, cell)[:, None] + near).clip(0, side - 1) for side in seen.shape[:2]
    )
    samples = seen[y[:, None, :, None], x[None, :, None, :]].reshape(len(y), len(x), -1, 3)
    corners = np.sort(samples, axis=2)[:, :, samples.shape[2] // 2]
    covers = np.zeros(corners.shape[:2], np.uint8)
    for column, row in large:
        covers[row : row + 2, column : column + 2] += 1
    corners = cv2.inpaint(corners, (covers > 1).astype(np.uint8), 1, cv2.INPAINT_NS)
    # The board may lie on a panel that ends with its islands, so the inner corners speak for all.
    rims = [MARGIN + 1 if side > 2 * MARGIN + 2 else MARGIN for side in corners.shape[:2]]
    corners = cv2.medianBlur(corners[rims[0] : -rims[0], rims[1] : -rims[1]].copy(), 3)
    corners = np.pad(corners, [(rims[0],) * 2, (rims[1],) * 2, (0, 0)], "edge")
    half = cell // 2
    return cv2.resize(corners, None, fx=cell, fy=cell)[half:-half, half:-half].copy()
