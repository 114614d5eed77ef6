"""The blobs in which the model sees a clue."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from bridges_sat.vision.badges import badges
from bridges_sat.vision.blobs import blobs
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.model import QUESTION, TURNED, classify
from bridges_sat.vision.outline import DIRECTIONS
from bridges_sat.vision.sampling import Pyramid, widened
from bridges_sat.vision.writing import among_letters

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
    is_label: Array
    """Whether it is surely no island: it numbers a row or a column, or is a 0 for water."""
    is_zero: Array
    is_wordy: Array
    """Whether it has no ring, and letters stand in its line."""
    badges: Array
    """Rows of x, y and the height, for the numbers on lanes. They are not among the spots."""
    turns: int
    """The quarter turns to the left after which most digits would be upright."""

    def only(self, kept: Array) -> Spots:
        return Spots._make([*(part[kept] for part in self[:-2]), self.badges, self.turns])

    def within(self, box: tuple[int, int, int, int]) -> Spots:
        """Those in a box of left, top, right and bottom, with its corner as their origin."""
        own = self.only(((self.centres >= box[:2]) & (self.centres < box[2:])).min(axis=1))
        return own._replace(centres=own.centres - box[:2], badges=own.badges - (*box[:2], 0))


def find_spots(gray: Pyramid, halvings: int) -> Spots:
    found = blobs(gray, halvings)[-_MOST_BLOBS:]
    prediction = classify(gray, found[:, :2], np.eye(2) * found[:, 2, None, None])
    heights = found[:, 2] * prediction.heights
    sure = prediction.chances[:, : QUESTION + 1].sum(axis=1)
    kept = _strongest(prediction.centres, heights, sure - 0.1 * np.abs(np.log(prediction.heights)))
    # Only these look like no other digit when they are turned.
    upright = prediction.chances[:, [2, 3, 4, 5, 7]].sum(axis=1)
    votes = (np.column_stack([upright, prediction.chances[:, TURNED]]) > 0.8).sum(axis=0)
    labels = prediction.chances[kept].argmax(axis=1)
    spots = _described(gray, prediction.centres[kept], heights[kept], labels, None)
    spots = _with_empty_rings(gray, spots, found[sure < 0.4])
    return spots._replace(turns=int(votes.argmax()))


def printed_spots(gray: Pyramid, digits: Array) -> Spots:
    """From a PDF's rows of x, y, height, number, and whether it is in a line of words."""
    return _described(gray, digits[:, :2], digits[:, 2], digits[:, 3], digits[:, 4] > 0)


def _described(
    gray: Pyramid, centres: Array, heights: Array, labels: Array, wordy: Array | None
) -> Spots:
    inks, rings, crowded = _surroundings(gray, centres, heights)
    is_zero = (rings == 0) & (labels == 0)
    is_label = _counting(centres, heights, labels) | is_zero
    if wordy is None:
        wordy = rings == 0
        wordy[rings == 0] = among_letters(gray, centres[wordy], heights[wordy], centres)
    wordy = wordy & (rings == 0)
    in_text = is_label | wordy | ((rings == 0) & crowded)
    on_lanes, among = np.zeros(len(inks), bool), (inks > 0) & ~is_label
    on_lanes[among] = badges(centres[among], (rings * heights)[among], labels[among])
    numbers = np.column_stack([centres, heights])[on_lanes]
    spots = Spots(centres, heights, inks, rings, in_text, is_label, is_zero, wordy, numbers, 0)
    return spots.only((inks > 0) & ~on_lanes)


def _with_empty_rings(gray: Pyramid, spots: Spots, blank: Array) -> Spots:
    """Those of the `blank` blobs that are circles just like the ones round the digits."""
    ringed = (spots.rings > 0) & ~spots.in_text
    if ringed.sum() < 2:
        return spots
    height, ring = np.median(spots.heights[ringed]), np.median(spots.rings[ringed])
    blank = blank[np.abs(np.log(blank[:, 2] / (ring * height))) < 0.35, :2]
    models = spots.centres[ringed][:: ringed.sum() // 8 + 1]
    radii = ring * height * np.linspace(0.8, 1.55, 9)
    points = np.vstack([models, blank])[:, None] + (DIRECTIONS[:, None] * radii[:, None]).reshape(
        -1, 2
    )
    if not 0 < len(blank) < 5000:
        return spots
    rims = gray.at(points, ring * height / 5).astype(np.float32)
    edges = np.abs(np.diff(rims[: len(models)].reshape(len(models), 4, -1, len(radii)))).sum((0, 1))
    edges **= 2
    if (
        np.ptp(edges @ radii[1:] / (edges.sum(axis=1) + 1)) > 0.13 * ring * height
    ):  # boxes, which the cells of a grid are too
        return spots
    rims -= rims.mean(axis=1, keepdims=True)
    strengths = np.linalg.norm(rims, axis=1) + 1e-6
    count = len(models)
    likeness = (rims[count:] @ rims[:count].T / strengths[:count]).max(axis=1) / strengths[count:]
    likeness *= strengths[count:] > 0.7 * np.median(strengths[:count])
    insides = gray.views(blank, np.tile(np.eye(2) * ring * height / 9, (len(blank), 1, 1)), 8)
    likeness *= np.ptp(insides, axis=(1, 2)) < 0.3 * np.median(spots.inks[ringed])
    new = blank[_strongest(blank, np.full(len(blank), 2 * height), likeness * (likeness > 0.8))]
    new = new[np.abs(new[:, None] - spots.centres).max(axis=2).min(axis=1) > ring * height]
    if len(new) > 8 * ringed.sum():  # a pattern
        return spots
    # Each takes all but its place from a ringed digit of the usual size.
    usual = np.where(ringed, np.abs(spots.heights - height), np.inf).argmin()
    more = spots.only(np.append(np.arange(len(ringed)), np.full(len(new), usual)))
    return more._replace(centres=np.vstack([spots.centres, new]))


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
