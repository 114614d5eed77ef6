"""Sorting spots into boards, and giving each its column and row.

From each guess at the cells round a seed, a layout grows outward: a spot joins if it lies where
the fit so far expects a node, and the fit is then made again. The guess that explains most with
the coarsest lattice wins. What is off every lattice, such as a clock or a numbered button, is left
over.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bridges_sat.vision.guesses import guesses
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.lattice import DEGREES, NOISE, terms
from bridges_sat.vision.spots import Spots


class Surface(NamedTuple):
    """How regular a board is taken to be."""

    bends: tuple[float, ...]
    """How far the fit's terms of each degree may stray from a guess, in cells."""
    noise: float
    """How far a digit's middle is from its cell's, in digit heights."""
    sizes: float
    """How far the log of a digit's height may be from the seed's."""


_SCREEN = Surface((0.1, 0.012, 1e-6, 1e-8, 1e-10), 0.07, 0.3)
_PHOTO = Surface((0.1, 0.04, 0.008, 0.0005, 0.00002), 0.07, 0.42)
_STEEP = Surface((0.1, 0.1, 0.035, 0.003, 0.0002), 0.07, 0.8)
_BY_HAND = Surface((0.2, 0.05, 0.008, 0.0005, 0.00002), 0.28, 0.5)
_KNOWN = Surface((0.1, 0.03, 0.003, 0.0001, 0.000003), 0.07, 0.42)
"""A photo in which the cells were measured. It is stiff, and so reaches over wide water."""
EXACT, FAIR, POOR = (_SCREEN,), (_SCREEN, _PHOTO), (_STEEP, _BY_HAND)

_LONGEST_STEP = 7
"""In cells, from the layout to a spot that joins it and shares no row or column with it."""
_MOST_SEEDS, _FEW_SEEDS = 40, 5
"""The second is for spots that mostly stand among letters."""
_EXPLAINED = 2.5


class Layout(NamedTuple):
    spots: Array
    nodes: Array
    gains: Array
    """The log of how much likelier each spot's place is on this lattice than by chance."""
    pitch: float
    """In digit heights."""
    strays: int
    """Like spots that lie among these, but off the lattice."""

    @property
    def closeness(self) -> float:
        """About 6 on a screen, 5 in a photo, and 3 on a board that is drawn by hand."""
        return float(self.gains.mean())

    @property
    def score(self) -> float:
        """A close fit to one board beats a loose fit to two."""
        share = len(self.spots) / (len(self.spots) + self.strays)
        return float(self.gains.sum() * self.closeness**2 * share**8)


def layouts(spots: Spots, wanted: Array, surfaces: Sequence[Surface]) -> Iterator[Layout]:
    """The best first. Layouts from several seeds compete, and the losers' spots are tried again."""
    free, rivals = wanted.copy(), list[Layout]()
    untried = wanted.copy()
    budget = _FEW_SEEDS if spots.is_wordy[wanted].sum() > wanted.sum() / 2 else _MOST_SEEDS
    while True:
        unexplained = free & untried
        for rival in rivals:
            unexplained[rival.spots[rival.gains > _EXPLAINED]] = False
        if budget and unexplained.any():
            budget -= 1
            seed = _most_crowded(spots, unexplained)
            untried[seed] = False
            if layout := _from_seed(spots, seed, free, surfaces):
                rivals.append(layout)
                untried[layout.spots] &= layout.closeness > _EXPLAINED and len(layout.spots) > 5
            if not layout or len(layout.spots) < 30 or layout.closeness < _EXPLAINED:
                continue
        if not rivals:
            return
        best = max(rivals, key=lambda rival: rival.score)
        yield best
        free[best.spots] = False
        for rival in rivals:
            untried[rival.spots] |= not free[rival.spots].all()
        rivals = [rival for rival in rivals if free[rival.spots].all()]


def layout_on(spots: Spots, seed: int, peers: Array, cell: Array) -> Layout:
    """Where a cell near the seed is known: its columns are one step across and one down."""
    height = spots.heights[seed]
    points = (spots.centres[peers] - spots.centres[seed]) / height
    sizes = np.log(spots.heights[peers] / height)
    layout = _grown(points, sizes, spots.rings[peers] > 0, cell / height, _KNOWN)
    stride = round(layout.pitch * height / np.sqrt(abs(np.linalg.det(cell))))
    return layout._replace(spots=peers[layout.spots], nodes=layout.nodes * stride)


def _most_crowded(spots: Spots, among: Array) -> int:
    """The spot with the most spots of its own size near it."""
    seeds = np.flatnonzero(among)
    seeds = seeds[:: len(seeds) // 200 + 1]
    centres, heights = spots.centres[seeds], spots.heights[seeds]
    alike = np.abs(np.log(heights[:, None] / heights)) < 0.2
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) / heights
    return int(seeds[(alike * np.exp(-apart / 10)).sum(axis=1).argmax()])


def _from_seed(spots: Spots, seed: int, free: Array, surfaces: Sequence[Surface]) -> Layout | None:
    sizes = np.log(spots.heights / spots.heights[seed])
    like = np.abs(sizes) < max(surface.sizes for surface in surfaces)
    peers = np.flatnonzero(free & like & (spots.inks > 0.2 * spots.inks[seed]))
    points = (spots.centres[peers] - spots.centres[seed]) / spots.heights[seed]
    ringed = spots.rings[peers] > 0
    alike = (np.abs(sizes[peers]) < 0.25) & (ringed == (spots.rings[seed] > 0))
    ring = float(np.median(spots.rings[peers[alike]]))
    grown = [
        _grown(points, sizes[peers], ringed, basis, surface)
        for surface in surfaces
        for basis in guesses(
            points[alike], ring, upright=surface is _SCREEN, steep=surface is _STEEP
        )
    ]
    grown = [
        fine
        for fine in grown
        if not any(_is_needlessly_fine(fine, other, points) for other in grown)
    ]
    best = max(grown, key=lambda layout: layout.score, default=None)
    return best._replace(spots=peers[best.spots]) if best and len(best.spots) > 1 else None


def _is_needlessly_fine(fine: Layout, coarse: Layout, points: Array) -> bool:
    """A lattice of half the pitch fits a board too, and may fit the next board along with it."""
    if len(coarse.spots) < 8 or coarse.pitch < 1.1 * fine.pitch:
        return False
    own = points[coarse.spots]
    near = (points > own.min(axis=0) - 2 * fine.pitch) & (points < own.max(axis=0) + 2 * fine.pitch)
    covered = np.isin(fine.spots[near.all(axis=1)[fine.spots]], coarse.spots).all()
    return bool(covered and coarse.closeness > fine.closeness - 0.3)


def _grown(points: Array, sizes: Array, ringed: Array, basis: Array, surface: Surface) -> Layout:
    """A Bayesian fit, which also says how unsure it is of each spot's place."""
    pitch = np.sqrt(abs(np.linalg.det(basis)))
    guessed = points @ np.linalg.inv(basis).T
    design = terms(guessed)
    nodes, gains = np.zeros_like(guessed), np.zeros(len(points))
    steps = np.abs(guessed).max(axis=1)
    joined = steps == 0
    spreads = np.array(surface.bends)[DEGREES]
    noise = least = max(surface.noise / pitch, 0.015)
    oblong = np.log(np.divide(*np.linalg.norm(basis, axis=0))) ** 2
    while True:
        own = design[joined]
        spread = np.linalg.inv(own.T @ own / noise**2 + np.diag(spreads**-2.0))
        fitted = guessed + design @ spread @ own.T @ (nodes - guessed)[joined] / noise**2
        if surface is not _SCREEN:
            misses = (fitted - nodes)[joined]
            noise = max(np.sqrt(((misses**2).sum() + 8 * least**2) / (misses.size + 2)), least)
        unsure = np.sqrt(((design @ spread) * design).sum(axis=1) + noise**2)
        nearest = fitted.round()
        off = np.linalg.norm(fitted - nearest, axis=1)
        fit = ~joined & (off < np.minimum(4 * unsure, 0.5 if surface is _BY_HAND else 0.36))
        in_line = (nearest[:, None] == nodes[joined]).any(axis=(1, 2))
        fit &= steps < np.where(in_line, 3, 1) * _LONGEST_STEP
        fit &= (unsure < (1.2 if surface is _STEEP else 0.6)) & ~np.isin(
            nearest @ (1, 1j), nodes[joined] @ (1, 1j)
        )
        if surface is _SCREEN:
            fit &= np.abs(sizes - np.median(sizes[joined])) < 0.2
        if joined.sum() > 3 and ringed[joined].mean() > 0.8:
            low, high = nodes[joined].min(axis=0), nodes[joined].max(axis=0)
            fit &= ringed | ((nearest >= low) & (nearest <= high)).all(axis=1)
        if not fit.any():
            break
        fit &= steps <= max(steps[fit].min() + 0.3, 2.3 if joined.sum() < 25 else 4.3)
        fit &= unsure <= max(1.15 * unsure[fit].min(), 0.1)
        new = np.flatnonzero(fit)
        new = new[np.unique(nearest[new] @ (1, 1j), return_index=True)[1]]
        joined[new], nodes[new] = True, nearest[new]
        surprise = (off / unsure) ** 2 / 2 + 2 * np.log(unsure * pitch * (steps + 0.5))
        gains[new] = np.maximum(3.5 - 4 * oblong - surprise[new], 0.01)
        steps = np.minimum(steps, np.abs(guessed[:, None] - guessed[new]).max(axis=2).min(axis=1))
    joined = _own_board(joined, nodes, fitted, guessed, spreads)
    own = np.flatnonzero(joined)
    own = own[_largest_group(nodes[own])]
    gains[np.abs(guessed).max(axis=1) == 0] = np.median(gains[own])
    found = nodes[own] - nodes[own].min(axis=0)
    every = _strides(found.astype(int))
    among = (fitted > nodes[own].min(axis=0) - 0.4) & (fitted < nodes[own].max(axis=0) + 0.4)
    strays = among.all(axis=1) & ~joined & (ringed == (ringed[own].mean() > 0.5))
    pitch *= np.sqrt(every.prod())
    return Layout(own, found / every, gains[own], pitch, int(strays.sum()))


def _strides(nodes: Array) -> Array:
    """How many columns, and rows, make one cell. Oblong cells fit a finer square lattice too, but
    many lines do not keep to one stride by chance."""
    strides = np.maximum(np.gcd.reduce(nodes, axis=0), 1)
    common = max(np.gcd.reduce(nodes.ravel()), 1)
    gaps = [len(np.unique(lines)) - 1 for lines in nodes.T]
    is_chance = np.log(strides / common) @ gaps < np.log(200)
    return np.full(2, common) if is_chance or not all(gaps) else strides


def row_and_column_groups(nodes: Array) -> Array:
    """For each node, the first that it is joined to by way of shared rows and columns."""
    x, y = nodes.T
    shares = (x[:, None] == x) | (y[:, None] == y)
    groups = np.arange(len(nodes))
    while ((merged := np.where(shares, groups, len(nodes)).min(axis=1)) != groups).any():
        groups = merged
    return groups


def _largest_group(nodes: Array) -> Array:
    """The nodes in the box round the largest group, since a board's islands are one group."""
    groups = row_and_column_groups(nodes)
    inner = nodes[groups == np.bincount(groups).argmax()]
    return np.asarray(((nodes >= inner.min(axis=0)) & (nodes <= inner.max(axis=0))).all(axis=1))


def _own_board(joined: Array, nodes: Array, fitted: Array, guessed: Array, spreads: Array) -> Array:
    """Without what lies past an empty line and belongs to another board: there many spots are
    off the lattice, or all are off by one step."""
    for axis in (0, 1, 0):
        lines = np.unique(nodes[joined, axis])
        for before, after in sorted(pairwise(lines), key=lambda g: g[0] - g[1]):
            if after - before < 2:
                break
            far = joined & ((nodes[:, axis] > before) if before >= 0 else (nodes[:, axis] < after))
            if not far.any():
                continue
            low, high = nodes[far].min(axis=0) - 0.6, nodes[far].max(axis=0) + 0.6
            among = ((fitted > low) & (fitted < high)).all(axis=1)
            strays = (among & ~joined).sum()
            if strays > max(0.35 * far.sum(), 1) or _is_out_of_step(
                guessed[joined], nodes[joined], far[joined], spreads
            ):
                joined = joined & ~far
    return joined


def _is_out_of_step(guessed: Array, nodes: Array, far: Array, spreads: Array) -> bool:
    """Whether the fit is much better if the `far` spots are all shifted by one offset."""
    if min(far.sum(), (~far).sum()) < 5:
        return False
    design = np.column_stack([terms(guessed), far])
    spread = np.linalg.inv(design.T @ design + np.diag((NOISE / np.append(spreads, 1)) ** 2))
    weights = spread @ design.T @ (nodes - guessed)
    noise = np.sqrt(((design @ weights - nodes + guessed) ** 2).sum() / (nodes.size - 10))
    return bool(np.abs(weights[-1]).max() > max(6 * noise * np.sqrt(spread[-1, -1]), 0.12))
