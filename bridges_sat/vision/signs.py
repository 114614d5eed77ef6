"""Small signs on a lane: a player's crosses, and bridges that are typed as `=` or `||`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import product

import numpy as np

from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.vision.flat import Flat
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.sampling import widened
from bridges_sat.vision.strokes import strokes_in

_ARMS = (0.055, 0.08, 0.12, 0.18)
"""How far from its middle a cross is looked for, in cells."""


def crosses(
    flat: Flat, puzzle: Puzzle, lanes: Iterable[int], reach: Array, clue_ink: float
) -> tuple[set[int], set[int]]:
    """Those of the lanes that are crossed out, and those with a cross that may be another's."""
    geometry = puzzle.geometry
    marked: dict[int, set[tuple[float, float]]] = {}
    for lane in lanes:
        a, b = geometry.ends(lane)
        down = int(a[1] == b[1])
        start, end = a[1 - down] + reach[down], b[1 - down] - reach[down]
        if found := _crosses_along(flat.turned if down else flat, a[down], start, end, clue_ink):
            marked[lane] = {(place, a[1]) if down else (a[0], place) for place in found}

    def middle(lane: int) -> tuple[float, float]:
        a, b = geometry.ends(lane)
        return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2

    claims = Counter(place for places in marked.values() for place in places)
    sure = {lane for lane, places in marked.items() if any(claims[place] == 1 for place in places)}
    taken = {place for lane in sure for place in marked[lane]}
    rest = {lane for lane in marked.keys() - sure if marked[lane] - taken}
    # Programs put one cross in the middle of its lane.
    middles = Counter(middle(lane) for lane in rest if middle(lane) in marked[lane])
    sure |= {lane for lane in rest if middle(lane) in marked[lane] and middles[middle(lane)] == 1}
    taken = {place for lane in sure for place in marked[lane]}
    return sure, {lane for lane in rest if marked[lane] - taken}


def _crosses_along(flat: Flat, row: int, start: float, end: float, clue_ink: float) -> set[float]:
    """The columns, to half a cell, with ink in a middle and on its diagonals but not between."""
    left, right = flat.at(start - 0.05), flat.at(end + 0.05)
    if right - left < 0.25 * flat.cell:
        return set()
    ink = flat.ink[flat.at(row - 0.36) : flat.at(row + 0.36), left:right]
    if ink.max() < 0.25 * clue_ink:
        return set()
    ink = ink - ink.min(axis=0)  # lines that cross the lane
    ink = ink - np.minimum(ink, ink.min(axis=1, keepdims=True))  # and those along it
    if ink.max() < 0.25 * clue_ink:
        return set()
    rim, off = round(0.25 * flat.cell), round(0.1 * flat.cell)
    whole = flat.ink[flat.at(row - 0.36) : flat.at(row + 0.36), left:right]
    ink = np.pad(ink, ((0, 0), (rim, rim)))
    top, width = len(ink) // 2 - off, right - left

    def beside(down: int, across: int) -> Array:
        return ink[top + down : top + down + 2 * off, rim + across : rim + across + width]

    found = np.zeros(width, bool)
    for arm in {max(round(share * flat.cell), 2) for share in _ARMS}:
        arms = np.min([beside(y * arm, x * arm) for y, x in product((-1, 1), repeat=2)], axis=0)
        arms = np.minimum(arms, whole[top : top + 2 * off])
        far = round(1.3 * arm)
        gaps = np.max([beside(*at) for at in ((far, 0), (-far, 0), (0, far), (0, -far))], axis=0)
        found |= ((arms > 0.2 * clue_ink) & (gaps < 0.45 * arms)).any(axis=0)
    found = widened(found, 1)
    edges = np.flatnonzero(np.diff(found, prepend=False, append=False)).reshape(-1, 2)
    places = start - 0.05 + edges.mean(axis=1) / flat.cell
    return set((np.round(2 * places) / 2).tolist())


def typed_bridges(flat: Flat, puzzle: Puzzle, clue_ink: float) -> dict[int, int]:
    """The lanes with the same sign in each of their cells: one or two short strokes that point
    along the lane. A sign that also fills the cells on no lane stands for water."""
    geometry = puzzle.geometry
    water = set(product(range(puzzle.height), range(puzzle.width))) - set(geometry.cells)
    signs = {cell: _sign(flat, cell, clue_ink) for cell in water}
    found, off_lanes = {}, [set(water), set(water)]
    for lane in range(len(geometry.lanes)):
        (top, left), (bottom, right) = geometry.ends(lane)
        down = int(left == right)
        cells = water.intersection(product(range(top, bottom + 1), range(left, right + 1)))
        off_lanes[down] -= cells
        if len(shown := {signs[cell] for cell in cells}) == 1:
            way, count = shown.pop()
            if count and way == down:
                found[lane] = down, count
    fillers = {
        sign
        for sign in found.values()
        if sum(signs[cell] == sign for cell in off_lanes[sign[0]]) > 0.3 * len(off_lanes[sign[0]])
    }
    return {lane: sign[1] for lane, sign in found.items() if sign not in fillers}


def _sign(flat: Flat, cell: Cell, clue_ink: float) -> tuple[int, int]:
    """Whether the strokes in a cell run down, and how many they are."""
    rows, columns = (slice(flat.at(line - 0.36), flat.at(line + 0.36)) for line in cell)
    ink = flat.ink[rows, columns]
    if ink.max() < 0.35 * clue_ink:
        return 0, 0
    ink = ink.astype(np.float32)
    steps = [float((np.diff(ink, axis=axis) ** 2).sum()) for axis in (0, 1)]
    down = int(steps[1] > steps[0])
    if max(steps) < 2.2 * min(steps):
        return 0, 0
    profile = np.sort(ink.T if down else ink, axis=1)[:, -flat.cell // 8 :].mean(axis=1)
    strokes = [s for s in strokes_in(profile.tolist(), flat.cell) if s.depth > 0.5 * profile.max()]
    is_central = strokes and abs(np.mean([stroke.aside for stroke in strokes])) < 0.2
    return (down, len(strokes)) if is_central and len(strokes) <= 2 else (0, 0)
