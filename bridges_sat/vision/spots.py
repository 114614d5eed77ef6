"""The blobs in which the model sees a clue."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from bridges_sat.vision.blobs import blobs
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.model import QUESTION, TURNED, look
from bridges_sat.vision.outline import DIRECTIONS
from bridges_sat.vision.sampling import Pyramid, widened

_MOST_BLOBS = 20_000
_FAINTEST = 22


class Spots(NamedTuple):
    centres: Array
    heights: Array
    """Of the digits, in pixels."""
    inks: Array
    """How far each stands out from what it is written on, in shades of 255."""
    rings: Array
    """The radius of the circle or box round each, in digit heights, or 0."""
    in_text: Array
    """Whether each seems to be part of a text, or to number a row or a column."""
    turns: int
    """The quarter turns to the left after which most digits would be upright."""


def find_spots(gray: Pyramid, halvings: int) -> Spots:
    found = blobs(gray, halvings)[-_MOST_BLOBS:]
    sight = look(gray, found[:, :2], np.eye(2) * found[:, 2, None, None])
    heights = found[:, 2] * sight.heights
    sure = sight.chances[:, : QUESTION + 1].sum(axis=1)
    kept = _strongest(sight.centres, heights, sure - 0.1 * np.abs(np.log(sight.heights)))
    # Only these look like no other digit when they are turned.
    upright = sight.chances[:, [2, 3, 4, 5, 7]].sum(axis=1)
    votes = (np.column_stack([upright, sight.chances[:, TURNED]]) > 0.8).sum(axis=0)
    centres, heights = sight.centres[kept], heights[kept]
    labels = sight.chances[kept].argmax(axis=1)
    inks, rings, crowded = _surroundings(gray, centres, heights)
    in_text = ((rings == 0) & (crowded | (labels == 0))) | _counting(centres, heights, labels)
    clear = inks > 0
    parts = (part[clear] for part in (centres, heights, inks, rings, in_text))
    centres, heights, inks, rings, in_text = parts
    return Spots(centres, heights, inks, rings, in_text, int(votes.argmax()))


def _counting(centres: Array, heights: Array, labels: Array) -> Array:
    """The spots in a line that counts 1, 2, 3 and on, as rows and columns are numbered."""
    points = centres @ (1, 1j)
    found = np.zeros(len(points), bool)
    for five in np.flatnonzero(labels == 5):
        height, offsets = heights[five], points - points[five]
        alike = np.abs(np.log(heights / height)) < 0.2
        for step in -offsets[alike & (labels == 4) & (np.abs(offsets) < 20 * height)]:
            in_step = alike & (np.abs(offsets - (labels - 5) * step) < 0.35 * height)
            if in_step.sum() >= 6:
                found |= alike & (np.abs((offsets / step).imag * abs(step)) < 0.6 * height)
    return found


def _surroundings(gray: Pyramid, centres: Array, heights: Array) -> tuple[Array, Array, Array]:
    """Each spot's ink, its ring, and whether other signs stand close beside it.

    In these views a digit is 12 pixels high.
    """
    views = gray.views(centres, np.eye(2) * heights[:, None, None] / 12, 56).astype(np.float32)
    radii = np.arange(7, 27)
    rays = _along_rays(views, radii)
    least = np.maximum(0.09 * np.ptp(views[:, 22:34, 23:33], axis=(1, 2)), 6)
    near = widened(np.abs(rays[..., 2:] - rays[..., :-2]) > least[:, None, None], 1)
    # A ring shows at one distance in all four quarters, whatever the ray's slant.
    shared = near.reshape(len(views), 4, len(DIRECTIONS) // 4, len(radii) - 2).min(axis=1)
    ringed = shared.any(axis=2).mean(axis=1) > 0.7
    rings = ringed * radii[1 + shared[:, [0, -1]].any(axis=1).argmax(axis=1)] / 12
    upright = np.abs(np.diff(views[:, 23:35], axis=2)).mean(axis=1)
    left, own, right = (upright[:, part].sum(axis=1) for part in np.s_[13:21, 22:33, 34:42])
    # A digit is two shades. Grain, which the model may take for one, is all shades.
    boxes = np.sort(views[:, 21:35, 23:33].reshape(len(views), 140), axis=1)
    inks = boxes[:, -3] - boxes[:, 2]
    paper = np.abs(
        boxes - np.median(views[:, 20:36, 20:36].reshape(len(views), 256), axis=1)[:, None]
    )
    inks[
        (inks < _FAINTEST)
        | (np.percentile(paper, 20, axis=1) > 0.08 * inks) & (rings == 0) & (inks < 70)
    ] = 0
    return inks, rings, np.maximum(left, right) > 0.4 * own


def _along_rays(views: Array, radii: Array) -> Array:
    """The shades of each view in each direction from its middle, at each radius."""
    points = DIRECTIONS[:, None] * radii[:, None] + (views.shape[1] - 1) / 2
    x, y = np.moveaxis(points.astype(int), 2, 0)
    right, down = np.moveaxis((points % 1).astype(np.float32), 2, 0)
    above, below = (
        views[:, row, x] * (1 - right) + views[:, row, x + 1] * right for row in (y, y + 1)
    )
    return np.asarray(above * (1 - down) + below * down)


def _strongest(centres: Array, heights: Array, strengths: Array) -> list[int]:
    """One spot for each digit."""
    free = strengths > 0.6
    kept = []
    for spot in np.argsort(-strengths)[: free.sum()]:
        if free[spot]:
            kept.append(int(spot))
            free &= np.abs(centres - centres[spot]).max(axis=1) > 0.7 * heights[spot]
    return kept
