"""Empty rows and columns at a board's edge, which only its grid or its frame can show."""

from __future__ import annotations

import cv2
import numpy as np

from bridges_sat.vision.flat import MARGIN, Flat
from bridges_sat.vision.sampling import Array


def margins(flat: Flat, land: Array) -> list[int]:
    """How many lie above, to the left, below and to the right. `land` marks the islands' cells."""
    gray = cv2.cvtColor(flat.colours, cv2.COLOR_RGB2GRAY)
    found = _by_grid(flat, gray, land)
    return _by_frame(flat, gray, land) if found is None else found


def _ridges(gray: Array, cell: int) -> Array:
    """Thin lines across, dark or light, in eighths of a shade. Dashes run together."""
    smooth = cv2.boxFilter(gray, cv2.CV_32F, (cell // 3, 1))
    step = cell // 8
    above, below = smooth - np.roll(smooth, step, axis=0), smooth - np.roll(smooth, -step, axis=0)
    ridges = np.maximum(np.minimum(above, below), -np.maximum(above, below)).clip(0) * 8
    return cv2.dilate(ridges, np.ones((step | 1,) * 2, np.uint8))[::2, ::2]


def _by_grid(flat: Flat, gray: Array, land: Array) -> list[int] | None:
    """A line of cells belongs to the board if it shows what the board's empty cells show."""
    cell = flat.cell
    lines = np.stack([_ridges(gray, cell), _ridges(cv2.transpose(gray), cell).T])
    half = cell // 2
    cells = lines.reshape(2, -1, half, lines.shape[2] // half, half).transpose(1, 3, 0, 2, 4)
    inner = slice(MARGIN, -MARGIN)
    water = cells[inner, inner][~land]
    if len(water) < 3:
        return None
    usual = np.sort(water[:: len(water) // 150 + 1], axis=0)
    usual = usual[len(usual) // 8].astype(float)
    floor = np.median(usual)
    aside = np.abs(np.arange(half) + 0.5 - half / 2) / half
    # Large islands reach into the cells beside them, but not to the middle, nor to the corners.
    usual *= (np.maximum.outer(aside, aside) < 0.25) | (np.minimum.outer(aside, aside) > 0.38)
    if usual.max() - floor < max(10, floor):
        return None
    pattern = usual - floor > 0.5 * (usual.max() - floor)

    def goes_on(line: Array) -> bool:
        shown = np.median(line[:, pattern], axis=0) - floor > 0.4 * (usual[pattern] - floor)
        return bool(shown.mean() > 0.62)

    found = []
    for side in (cells[:, inner], cells[inner].swapaxes(0, 1)):
        for outward in (side[MARGIN - 1 :: -1], side[-MARGIN:]):
            count = next((n for n, line in enumerate(outward) if not goes_on(line)), 0)
            found.append(count)  # a grid with no end is squared paper
    above, below, left, right = found
    # Lines through the islands often run on to a frame one cell further out.
    spare = min(found) if pattern[:, half // 2, half // 2].any() else 0
    return [count - spare for count in (above, left, below, right)]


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
    edges = cv2.morphologyEx(gray, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > 40
    edges[flat.at(-0.75) : flat.at(height - 0.25), flat.at(-0.75) : flat.at(width - 0.25)] = False
    return bool(edges[top:bottom, start:end].sum() < flat.cell)
