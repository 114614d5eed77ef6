"""Small numbers on the lanes, with which a drawing of a graph says how many bridges run there."""

from __future__ import annotations

import numpy as np

from bridges_sat.vision.imaging import Array

_MOST_ISLANDS = 600


def badges(centres: Array, radii: Array, labels: Array) -> Array:
    """Which spots are badges. `radii` are those of their rings, or 0. A badge has a smaller ring
    than the islands, or none, and stands halfway between two. So must nearly all that are like it.
    """
    found = np.zeros(len(centres), bool)
    if (radii > 0).sum() < 3:
        return found
    radius = np.percentile(radii[radii > 0], 80)
    islands = centres[radii >= 0.78 * radius]
    small = (radii < 0.78 * radius) & (centres > islands.min(axis=0) - radius).all(axis=1)
    small &= (centres < islands.max(axis=0) + radius).all(axis=1)
    if small.sum() < 2 or len(islands) > _MOST_ISLANDS:
        return found
    for spot in np.flatnonzero(small & (labels >= 1) & (labels <= 4)):
        for along, aside in ((islands - centres[spot]).T, (islands - centres[spot]).T[::-1]):
            in_line = along[np.abs(aside) < 0.6 * radius]
            if (in_line < 0).any() and (in_line > 0).any():
                before, after = -in_line[in_line < 0].max(), in_line[in_line > 0].min()
                found[spot] |= abs(before - after) < 0.5 * radius
    enough = max(0.75 * small.sum(), 2 if radii[found].all() else 3)
    are_badges = found.sum() >= enough and (labels[found] <= 2).sum() >= 0.7 * found.sum()
    return found & bool(are_badges)
