"""The smooth map from a board's columns and rows to pixels.

It is a polynomial whose higher terms are held small, which follows perspective and a bent page
alike, and stays tame on a board of ten islands.
"""

from __future__ import annotations

import numpy as np

from bridges_sat.vision.imaging import Array

_POWERS = np.array([(degree - k, k) for degree in range(5) for k in range(degree + 1)])
DEGREES = _POWERS.sum(axis=1)
NOISE = 0.04
"""How far a digit's middle is from its cell's, in cells."""


def terms(points: Array) -> Array:
    """1, x, y, x², xy and so on."""
    powers = np.ones((*points.shape, 5))
    powers[..., 1:] = points[..., None]
    powers = powers.cumprod(axis=-1)
    return powers[..., 0, _POWERS[:, 0]] * powers[..., 1, _POWERS[:, 1]]


class Lattice:
    """A node is (column, row), in the order of a pixel's (x, y)."""

    def __init__(self, nodes: Array, centres: Array) -> None:
        self._middle = (nodes.min(axis=0) + nodes.max(axis=0)) / 2
        self._reach = max(float(np.ptp(nodes, axis=0).max()) / 2, 3)
        design = terms((nodes - self._middle) / self._reach)
        fits = []
        for bends in ((1e-7, 1e-7, 1e-7), (0.06, 0.02, 0.008)):
            spreads = np.array([1e4, 1e4, *bends])[DEGREES] * self._reach
            normal = design.T @ design + np.diag((NOISE / spreads) ** 2)
            weights = np.linalg.solve(normal, design.T @ centres)
            freedom = len(nodes) - np.trace(np.linalg.solve(normal, design.T @ design))
            fits.append((((design @ weights - centres) ** 2).sum() / max(freedom, 0.1), weights))
        (flat_error, flat), (bent_error, bent) = fits
        self._is_flat = flat_error < 1.5 * bent_error
        self._weights = flat if self._is_flat else bent
        for axis in (0, 1):  # a board of one row or column has square cells too
            if not np.ptp(nodes[:, axis]):
                x, y = self._weights[2 - axis]
                self._weights[1 + axis] = (-y, x) if axis else (y, -x)
        self.pitch = float(np.sqrt(abs(np.linalg.det(self.steps(self._middle[None])[0]))))
        """The side of a cell in pixels, at the middle of the board."""
        self.roughness = float(np.sqrt(min(flat_error, bent_error) / 2)) / max(self.pitch, 1e-6)
        """How far a typical centre is from its node, in cells."""

    def pixels(self, nodes: Array) -> Array:
        if self._is_flat:
            return np.asarray(
                self._weights[0] + (nodes - self._middle) / self._reach @ self._weights[1:3]
            )
        return np.asarray(terms((nodes - self._middle) / self._reach) @ self._weights)

    def steps(self, nodes: Array) -> Array:
        """At each node, the matrix whose columns are one cell across, and one down."""
        if self._is_flat:
            return np.tile(self._weights[1:3].T / self._reach, (len(nodes), 1, 1))
        halves = np.eye(2) / 2
        return np.stack([self.pixels(nodes + h) - self.pixels(nodes - h) for h in halves], axis=-1)

    def nodes(self, pixels: Array) -> Array:
        """The reverse of `pixels`, which is rough for points far from the board."""
        back = np.linalg.inv(self.steps(self._middle[None])[0]).T
        rough = self._middle + (pixels - self.pixels(self._middle)) @ back
        if self._is_flat:
            return np.asarray(rough)
        nodes = rough.copy()
        near = np.abs(rough - self._middle).max(axis=1) < 1.5 * self._reach + 2
        for _ in range(8):
            nodes[near] += (pixels[near] - self.pixels(nodes[near])) @ back
            nodes = nodes.clip(rough - self._reach / 2, rough + self._reach / 2)
        return np.asarray(nodes)
