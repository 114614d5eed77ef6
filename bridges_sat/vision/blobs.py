"""Where a clue may stand: blobs with the shape of a lone digit, or of the inside of an island.

Nothing here knows a colour. A blob is darker, or lighter, than what lies round it. Missing some is
no harm, since they only have to give the lattice, on which every cell is then looked at.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from bridges_sat.vision import imaging
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.sampling import Pyramid, excess

_SMALLEST, _LARGEST = 5, 72
"""A blob's height in pixels. Larger ones are found in a halving of the picture."""
_DIGIT_IN_ISLAND = 0.56
_FAINTEST = 22


def blobs(gray: Pyramid, halvings: int) -> Array:
    """Rows of x, y and the height of the digit, from this halving of the picture and coarser."""
    found = [np.empty((0, 3))]
    smallest = _SMALLEST
    while min((pixels := gray.level(halvings)).shape) > 2 * smallest:
        for mask in _masks(pixels):
            boxes = _lone_boxes(mask, smallest)
            width, height = boxes[:, 2], boxes[:, 3]
            centres = boxes[:, :2] + boxes[:, 2:] / 2
            digits = np.column_stack([centres, height])[width <= 1.05 * height]
            square = (width >= 0.75 * height) & (height >= 9)
            islands = np.column_stack([centres, height * _DIGIT_IN_ISLAND])[square]
            found.append(np.vstack([digits, islands]) * 2**halvings - (0.5, 0.5, 0))
        halvings, smallest = halvings + 2, 12
    return _distinct(np.vstack(found))


def _masks(pixels: Array) -> Iterator[Array]:
    """A loose cut keeps thin strokes whole, and a strict one parts a digit from its circle."""
    darkest = imaging.eroded(pixels, 9, 9)
    contrast = imaging.dilated(pixels, 9, 9) - darkest
    mean = imaging.blurred(pixels, 21)
    loose = np.maximum(contrast // 10, _FAINTEST // 2)
    yield excess(mean, pixels) > loose
    yield excess(pixels, mean) > loose
    clear, above_darkest = contrast > _FAINTEST, pixels - darkest
    cut = contrast // 2 - contrast // 20
    yield clear & (above_darkest < cut)
    yield clear & (above_darkest > contrast - cut)


def _lone_boxes(mask: Array, smallest: int) -> Array:
    """Left, top, width and height of each blob of a fit shape that is not a letter in a word."""
    labels, stats = imaging.components(mask)
    stats[0] = 0
    _, _, width, height, area = stats.T
    fit = (height >= smallest) & (height <= _LARGEST) & (width <= 1.35 * height)
    fit &= (width >= 0.1 * height) & (area >= 0.14 * width * height)
    own = np.flatnonzero(fit)
    left, top, width, height, _ = stats[own].T
    in_word = np.zeros(len(own), bool)
    for gap in (0.15, 0.25, 0.35):
        for x in (left - 1 - gap * height, left + width + gap * height):
            for depth in (0.35, 0.6, 0.85):
                columns = x.round().astype(int).clip(0, mask.shape[1] - 1)
                other = labels[(top + depth * height).astype(int), columns]
                _, other_top, _, other_height, _ = stats[other].T
                level = np.abs(other_top + other_height - top - height) <= 0.12 * height
                alike = (other_height > 0.6 * height) & (other_height < 1.45 * height)
                in_word |= (other != own) & level & alike & (width < 0.92 * height)
    return np.asarray(stats[own[~in_word], :4], float)


def _distinct(found: Array) -> Array:
    """One of those that share a size and a place."""
    size = np.round(np.log(found[:, 2]) / 0.3)
    places = np.round(found[:, :2] / (0.4 * np.exp(0.3 * size))[:, None])
    _, first = np.unique(np.column_stack([size, places]), axis=0, return_index=True)
    return np.asarray(found[np.sort(first)])
