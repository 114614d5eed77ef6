"""Looking at every cell of a lattice: which hold islands, and how likely each clue is."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bridges_sat.model.geometry import Cell
from bridges_sat.vision.bare import captions, find_zeros, margin_numbers, without_typed_signs
from bridges_sat.vision.cells import (
    FAINTEST,
    SURELY_WATER,
    cell_chances,
    digit_frames,
    find_off_node,
)
from bridges_sat.vision.grid import cells_a_step
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.lattice import Lattice
from bridges_sat.vision.model import NOTHING, QUESTION
from bridges_sat.vision.outline import Outline, find_outline
from bridges_sat.vision.ringed import as_handwriting, hemmed_in, with_outline
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.spots import Spots

_MARGIN, _MOST_GROWTHS = 2, 4
_MOST_CELLS, _LONGEST_SIDE = 15_000, 400


@dataclass(frozen=True)
class Islands:
    """The cells that may hold an island."""

    nodes: Array
    centres: Array
    chances: Array
    """For the labels up to BLANK."""
    profiles: Array
    """As in `Rims`."""
    digit: float
    """A clue's height, in cells."""
    outline: Outline
    by_hand: bool
    is_ringed: bool
    """Whether the clues stand in circles, or in boxes that are not the cells of a grid."""
    has_grid: bool
    """Whether lines were seen between the cells. They are sought on small boards alone."""
    zeros: Array
    """The nodes that show a 0 for water."""
    badges: Array
    """As in `Spots`."""

    @property
    def cells(self) -> list[Cell]:
        """Rows and columns, from the first that has one of these nodes."""
        return [(row, column) for column, row in (self.nodes - self.nodes.min(axis=0)).tolist()]

    @property
    def labels(self) -> Array:
        return np.asarray(self.chances.argmax(axis=1))

    def only(self, kept: Array) -> Islands:
        if kept.all():
            return self
        parts = {
            name: getattr(self, name)[kept] for name in ("nodes", "centres", "chances", "profiles")
        }
        return replace(self, **parts)

    @cached_property
    def likely(self) -> Islands:
        return self.only(self.labels != NOTHING)

    @cached_property
    def lattice(self) -> Lattice:
        likely = self.likely
        steps = Lattice(likely.nodes, likely.centres).steps(likely.nodes)
        return Lattice(likely.nodes, likely.centres + steps @ self.outline.shift)


def find_islands(
    gray: Pyramid, nodes: Array, spots: Spots, own: Array, foreign: Array
) -> Islands | None:
    """From the `own` spots of a layout, at its nodes, keeping clear of the `foreign` points."""
    centres, heights = spots.centres[own], spots.heights[own]
    ring, lattice = float(np.median(spots.rings[own])), Lattice(nodes, centres)
    digit = float(np.median(heights / np.sqrt(np.abs(np.linalg.det(lattice.steps(nodes))))))
    finer = cells_a_step(gray, lattice, nodes, max(ring + 0.2, 0.8) * float(np.median(heights)))
    tiny = digit < {1: 0.3, 2: 0.33, 3: 0.33, 4: 0.26}.get(int(np.ptp(nodes, axis=0).max()), 0.1)
    has_grid, finer = bool(finer.all()), np.maximum(finer, 1)
    if not has_grid and finer.max() == 1 and tiny and ring * digit < 0.31:
        finer *= 2  # clues are not so small in their cells: every other row and column is empty
    if finer.max() > 1:
        nodes, digit = finer * nodes, float(np.sqrt(finer.prod())) * digit
    elif not has_grid and not ring:
        nodes, digit = _with_fewer_gaps(nodes, lattice, digit)
    height, grown = float(np.median(heights)), None
    # Islands in the margin may have others beyond them, which no spot was found for.
    for _ in range(_MOST_GROWTHS):
        found = _at_nodes(gray, nodes, centres, spots, foreign, digit, height, ring > 0, has_grid)
        if not found:
            break
        grown, likely = found, found.likely
        if (
            not found.outline.is_drawn
            or (np.ptp(likely.nodes, axis=0) <= np.ptp(nodes, axis=0)).all()
        ):
            break
        nodes, centres = likely.nodes.astype(float), likely.centres
    return grown


def _with_fewer_gaps(nodes: Array, lattice: Lattice, digit: float) -> tuple[Array, float]:
    """Where cells are oblong, as a text's are, nothing tells how many empty lines lie between
    evenly spaced ones. We take one."""
    strides = np.gcd.reduce((nodes - nodes.min(axis=0)).round().astype(int), axis=0)
    across, down = np.linalg.norm(lattice.steps(nodes[:1])[0], axis=0)
    if abs(np.log(across / down)) < 0.12 or strides.max() < 3:
        return nodes, digit
    scale = 2 / np.maximum(strides, 2)
    return ((nodes - nodes.min(axis=0)) * scale).round(), digit * float(np.sqrt(scale.prod()))


def _at_nodes(
    gray: Pyramid,
    nodes: Array,
    centres: Array,
    spots: Spots,
    foreign: Array,
    digit: float,
    height: float,
    has_rings: bool,
    has_grid: bool,
) -> Islands | None:
    """In and round the box of the nodes. A digit is `digit` cells or `height` pixels high."""
    lattice = Lattice(nodes, centres)
    low, high = nodes.min(axis=0), nodes.max(axis=0)
    if (
        not 0.08 < digit < 1
        or np.prod(high - low + 5) > _MOST_CELLS
        or (high - low).max() > _LONGEST_SIDE
    ):
        return None
    columns, rows = (
        np.arange(a - _MARGIN, b + _MARGIN + 1) for a, b in zip(low, high, strict=True)
    )
    cells = np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2)
    places = lattice.pixels(cells)
    known = ((nodes - low + _MARGIN) @ (1, len(columns))).astype(int)
    places[known] = centres
    inside = ((cells >= low) & (cells <= high)).all(axis=1)
    wanted = gray.holds(places)
    wanted[~inside] &= _clear_of(places[~inside], foreign, 0.7 * lattice.pitch)
    wanted &= _clear_of(places, spots.badges[:, :2], 0.4 * lattice.pitch)
    cells, places, inside = cells[wanted], places[wanted], inside[wanted]

    steps = lattice.steps(cells)
    frames = digit_frames(steps, digit)
    chances, places = cell_chances(gray, places, frames, len(nodes))
    if by_hand := _is_by_hand(lattice, chances, has_rings):
        find_off_node(gray, chances, places, steps, frames, len(nodes))
    seen, zeros = chances[:, NOTHING] < 0.5, cells[:0]
    if seen.sum() < 2:
        return None
    empty = ~seen & (inside | (has_grid and (inside & ~seen).sum() <= 3))
    outline, rims = find_outline(gray, places, steps, seen, empty, digit)
    if (chances.argmax(axis=1) == 0)[inside].mean() > 0.4:  # a matrix, with 0 for water
        outline = Outline.bare(digit)
    elif empty.sum() <= max(3, 0.15 * inside.sum()) and not outline.is_round:
        outline = Outline.bare(digit)  # with no water to compare, it may be a table's cell
    if outline.is_drawn:
        seen_as = chances[:, 1:9] + 1e-9
        numbers = margin_numbers(cells, chances.argmax(axis=1), 7)  # too high for edge islands
        chances = with_outline(chances, rims, inside, hemmed_in(cells, seen))
        chances[numbers] = SURELY_WATER
        if by_hand:
            chances = as_handwriting(chances, seen_as / seen_as.sum(axis=1, keepdims=True))
    else:
        zeros = cells[find_zeros(chances, inside)]
        text = captions(gray, cells, places, chances, height)
        chances = without_typed_signs(cells, chances, inside)
        text |= ~inside & ~_clear_of(places, spots.centres[spots.in_text], 0.7 * lattice.pitch)
        chances[text] = SURELY_WATER
    is_ringed = outline.is_drawn or (by_hand and has_rings)
    facts = digit, outline, by_hand, is_ringed, has_grid, zeros.astype(int), spots.badges
    found = Islands(cells.astype(int), places, chances, rims.profiles, *facts)
    found = found.only(chances[:, NOTHING] < 1 - FAINTEST)
    return _pooled_by_glyph(gray, found) if len(found.likely.nodes) > 1 else None


def _clear_of(places: Array, points: Array, distance: float) -> Array:
    x, y = (np.abs(places[:, axis, None] - points[:, axis]) > distance for axis in (0, 1))
    return np.asarray((x | y).all(axis=1))


def _is_by_hand(lattice: Lattice, chances: Array, has_rings: bool) -> bool:
    """Print strays from its lattice by about 0.01 cells, even in a photo, and is read with ease."""
    sure = chances[chances[:, NOTHING] < 0.9].max(axis=1) > 0.97
    return lattice.roughness > (0.04 if sure.sum() >= 0.8 * len(sure) or not has_rings else 0.02)


def _pooled_by_glyph(gray: Pyramid, islands: Islands) -> Islands:
    """One board has one font, so a doubtful clue shares its chances with glyphs just like it."""
    weak = np.flatnonzero(islands.chances.max(axis=1) < 0.995)
    if not len(weak):
        return islands
    frames = digit_frames(islands.lattice.steps(islands.nodes), islands.digit)
    glyphs = gray.views(islands.centres, frames / 14, 16)[:, :, 2:-2].reshape(len(frames), -1)
    glyphs = glyphs - glyphs.mean(axis=1, keepdims=True)
    glyphs /= np.linalg.norm(glyphs, axis=1, keepdims=True) + 1e-6
    twins = np.abs(glyphs[weak] @ glyphs.T)
    weights = np.exp((twins - 1) / 0.03) * (twins > 0.93)
    weights[np.arange(len(weak)), weak] = 1
    chances = islands.chances.copy()
    pooled = np.exp(weights @ np.log(chances + 1e-5) / weights.sum(axis=1, keepdims=True))
    # Nor is it a digit that the board shows clearly elsewhere, in quite another shape.
    labels, sure = islands.labels, islands.chances.max(axis=1) > 0.98
    for label in np.unique(labels[sure & (labels < QUESTION)]) if not islands.by_hand else ():
        unlike = twins[:, sure & (labels == label)].max(axis=1) < 0.65
        pooled[unlike & (labels[weak] != label), label] *= 0.1
    chances[weak] = pooled / pooled.sum(axis=1, keepdims=True)
    return replace(islands, chances=chances)
