"""Looking at every cell of a lattice: which hold islands, and how likely each clue is."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from bridges_sat.model.geometry import Cell
from bridges_sat.vision.grid import cells_a_step
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.lattice import Lattice
from bridges_sat.vision.model import NOTHING, QUESTION, look
from bridges_sat.vision.outline import Outline, Rims, find_outline
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.spots import Spots
from bridges_sat.vision.writing import among_letters

BLANK = NOTHING + 1
"""A label beside the model's: an outline with no clue in it."""
FAINTEST = 0.03
"""A reading less likely than this is not thought of."""
_BEYOND_DOUBT, _LEGIBLE = 0.999, 12
"""A digit with this chance, and so many pixels high, needs no second look."""
_PRIOR = np.array([0.5, *[1] * 8, *[0.3] * 8, 0.2, 1, 1])
"""By label. Boards have fewer of 0, 9 to 16 and `?` than the training scenes have."""
_MARGIN, _MOST_GROWTHS = 2, 4
_ASIDES = 0.17 * np.array([(1, 1), (-1, -1), (1, -1), (-1, 1), (2, 0), (-2, 0), (0, 2), (0, -2)])
_MOST_CELLS, _LONGEST_SIDE = 15_000, 400


@dataclass(frozen=True)
class Islands:
    """The cells that may hold an island."""

    nodes: Array
    centres: Array
    chances: Array
    """For the labels up to BLANK."""
    looks: Array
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
            name: getattr(self, name)[kept] for name in ("nodes", "centres", "chances", "looks")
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
    finer = cells_a_step(gray, lattice, nodes, max(ring, 0.7) * float(np.median(heights)))
    tiny = digit < {1: 0.3, 2: 0.33, 3: 0.33, 4: 0.26}.get(int(np.ptp(nodes, axis=0).max()), 0.1)
    has_grid, finer = bool(finer.all()), np.maximum(finer, 1)
    if not has_grid and finer.max() == 1 and tiny and ring * digit < 0.31:
        finer *= 2  # clues are not so small in their cells: every other row and column is empty
    if finer.max() > 1:
        nodes, digit = finer * nodes, float(np.sqrt(finer.prod())) * digit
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
    frames = _frames(steps, digit)
    chances, places = _chances(gray, places, frames, len(nodes))
    if by_hand := _is_by_hand(lattice, chances, has_rings):
        _look_aside(gray, chances, places, steps, frames, len(nodes))
    seen, zeros = chances[:, NOTHING] < 0.5, cells[:0]
    if seen.sum() < 2:
        return None
    outline, rims = find_outline(gray, places, steps, seen, inside & ~seen, digit)
    if (chances.argmax(axis=1) == 0)[inside].mean() > 0.4:  # a matrix, with 0 for water
        outline = Outline.bare(digit)
    elif (inside & ~seen).sum() <= max(3, 0.15 * inside.sum()) and not outline.is_round:
        outline = Outline.bare(digit)  # with no water to compare, it may be a table's cell
    if outline.is_drawn:
        seen_as = chances[:, 1:9] + 1e-9
        numbers = _margin_numbers(cells, chances.argmax(axis=1), 7)  # too high for edge islands
        chances = _with_outline(chances, rims, inside, _hemmed(cells, seen))
        chances[numbers] = np.eye(BLANK + 1)[NOTHING]
        if by_hand:
            chances = _as_handwriting(chances, seen_as / seen_as.sum(axis=1, keepdims=True))
    else:
        labels = chances.argmax(axis=1)
        water = (labels == 0) & ((labels == 0).sum() > 0.25 * inside.sum())  # as programs print it
        zeros = cells[water]
        water |= ~inside & (chances[:, NOTHING] > 0.02)
        bars = np.isin(labels, (1, 11, NOTHING)) & (chances[:, NOTHING] > 0.1)
        bars &= chances[:, 1] + chances[:, 11] > 0.1  # a bridge that is typed as | or ‖
        bars = _in_a_column(cells, bars, (labels != NOTHING) & ~bars)
        water |= bars & (chances[:, NOTHING] > 0.5)
        chances[bars] = 0.8 * np.eye(BLANK + 1)[NOTHING] + 0.2 * np.eye(BLANK + 1)[1]
        chances[water | _margin_numbers(cells, labels, 5)] = np.eye(BLANK + 1)[NOTHING]
    if not outline.is_drawn:
        captions = _captions(gray, cells, places, chances, height)
        text = spots.centres[spots.in_text]
        captions |= ~inside & ~_clear_of(places, text, 0.7 * lattice.pitch)
        chances[captions] = np.eye(BLANK + 1)[NOTHING]
    is_ringed = outline.is_drawn or (by_hand and has_rings)
    facts = digit, outline, by_hand, is_ringed, has_grid, zeros.astype(int), spots.badges
    found = Islands(cells.astype(int), places, chances, rims.looks, *facts)
    found = found.only(chances[:, NOTHING] < 1 - FAINTEST)
    return _pooled(gray, found) if len(found.likely.nodes) > 1 else None


def _clear_of(places: Array, points: Array, distance: float) -> Array:
    x, y = (np.abs(places[:, axis, None] - points[:, axis]) > distance for axis in (0, 1))
    return np.asarray((x | y).all(axis=1))


def _hemmed(cells: Array, land: Array) -> Array:
    """The cells with three or more islands round them, whose outlines may look like a ring."""
    around = [cells @ (1, 1j) + complex(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]
    return np.asarray(np.isin(around, cells[land] @ (1, 1j)).sum(axis=0) > 2)


def _is_by_hand(lattice: Lattice, chances: Array, has_rings: bool) -> bool:
    """Print strays from its lattice by about 0.01 cells, even in a photo, and is read with ease."""
    sure = chances[chances[:, NOTHING] < 0.9].max(axis=1) > 0.97
    return lattice.roughness > (0.04 if sure.sum() >= 0.8 * len(sure) or not has_rings else 0.02)


def _look_aside(
    gray: Pyramid, chances: Array, places: Array, steps: Array, frames: Array, islands: int
) -> None:
    """Fill in the chances and places of digits that stand well off their nodes."""
    for aside in _ASIDES:
        lost = np.flatnonzero(chances[:, NOTHING] > 0.5)
        again, at = _chances(gray, places[lost] + steps[lost] @ aside, frames[lost], islands)
        apart = np.linalg.norm(at[:, None] - places[chances[:, NOTHING] <= 0.5], axis=2)
        new = (apart > 0.6 * np.linalg.norm(steps[lost, :, :1], axis=1)).all(axis=1)
        new &= again[:, NOTHING] < 0.1
        chances[lost[new]], places[lost[new]] = again[new], at[new]


def _frames(steps: Array, digit: float) -> Array:
    """In a photo, oblong cells may come of a slant, which squeezes digits too: we go halfway."""
    is_upright = np.abs(steps[:, [0, 1], [1, 0]]).max() < 0.004 * np.abs(steps).max()
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    return np.asarray(
        steps * digit * (lengths[..., ::-1] / lengths) ** (0.5 if is_upright else 0.25)
    )


def _chances(gray: Pyramid, places: Array, frames: Array, islands: int) -> tuple[Array, Array]:
    """One look at each cell with ink, and two more, better aimed, where a clue is not sure. What
    shows through from the back of the page is far fainter than the islands."""
    chances = np.zeros((len(places), BLANK + 1))
    chances[:, NOTHING] = 1
    views = gray.views(places, frames * 1.4 / 12, 12).astype(np.float32)
    middles = views[:, 2:-2, 3:-3].std(axis=(1, 2))
    for axis in (1, 2):  # lines that run right through a cell are no clue
        views -= views.mean(axis=axis, keepdims=True)
    inks = views.std(axis=(1, 2))
    usual = [np.median(np.sort(ink)[-islands:]) for ink in (inks, middles)]
    busy = np.flatnonzero((inks > max(1.5, 0.1 * usual[0])) & (middles > max(2, 0.1 * usual[1])))
    first = look(gray, places[busy], frames[busy])
    places = places.copy()
    sure = first.chances[:, :QUESTION].max(axis=1, initial=0) > _BEYOND_DOUBT
    sure &= np.linalg.det(frames[busy]) > _LEGIBLE**2
    chances[busy[sure], : NOTHING + 1] = first.chances[sure, : NOTHING + 1]
    places[busy[sure]] = first.centres[sure]
    again = ~sure & (first.chances[:, NOTHING] < 0.99)
    busy, aimed = busy[again], first.centres[again]
    looks = [look(gray, aimed, frames[busy] * zoom) for zoom in (0.9, 1.1)]
    mean = (first.chances[again] + 2 * looks[0].chances + 2 * looks[1].chances) / 5
    chances[busy, :NOTHING] = mean[:, :NOTHING]
    chances[busy, NOTHING] = mean[:, NOTHING:].sum(axis=1)
    chances *= _PRIOR
    chances /= chances.sum(axis=1, keepdims=True)
    clear = chances[busy, NOTHING] < 0.5
    places[busy[clear]] = ((looks[0].centres + looks[1].centres) / 2)[clear]
    return chances, places


def _with_outline(chances: Array, rims: Rims, inside: Array, hemmed: Array) -> Array:
    """Where all else is ringed, a bare digit may be a note, and a bare ring an island."""
    bare = rims.strengths < np.where(inside, 0.12, 0.4)
    seen = inside & (chances[:, NOTHING] < 0.3)
    if seen.any() and np.percentile(rims.strengths[seen], 20) < 0.6:  # as when drawn by hand
        bare &= chances[:, NOTHING] > 0.3
    chances[bare & seen, NOTHING] = 0.25
    chances[bare & ~seen] = np.eye(BLANK + 1)[NOTHING]
    blank = rims.hollow & (rims.strengths > 0.2) & ~bare
    alike = (rims.looks @ rims.looks[seen][:50].T).max(axis=1) if seen.any() else np.ones(len(bare))
    blank &= ~hemmed | (alike > 0.85)
    blank |= inside & (alike > 0.85) & (rims.strengths > 0.6)  # a blot in a ring like the others
    marked = inside & (rims.strengths > 0.6) & (~hemmed | (alike > 0.6))  # a blot on its ring
    chances[marked, BLANK] = 0.2 * chances[marked, NOTHING]
    chances[blank, BLANK] = chances[blank, NOTHING]
    ringed = (rims.strengths > 0.6) & (inside | (chances[:, NOTHING] < 0.5))
    chances[blank | (ringed & (chances[:, NOTHING] < 0.99)), NOTHING] *= 0.005
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def _as_handwriting(chances: Array, digits: Array) -> Array:
    """What is in a ring and looks like no clue from 1 to 8 is most often one, oddly written.
    `digits` are the chances of those eight."""
    odd = [0, *range(9, NOTHING), BLANK]
    spare = chances[:, odd].sum(axis=1, keepdims=True)
    chances[:, odd] = 0
    chances[:, 1:9] += spare * (0.6 * digits + 0.4 / 8)
    return chances


def _in_a_column(cells: Array, bars: Array, islands: Array) -> Array:
    """Those of the bars that have an island somewhere above, and one below."""
    offsets = cells[bars, None] - cells[islands]
    rows = offsets[..., 1] * (offsets[..., 0] == 0)
    between = bars.copy()
    between[bars] = (rows > 0).any(axis=1) & (rows < 0).any(axis=1)
    return between


def _margin_numbers(cells: Array, labels: Array, least: int) -> Array:
    """The cells in and beyond a line near the edge that counts 1, 2, 3 and on, `least` or more."""
    numbers = np.zeros(len(cells), bool)
    seen = labels < QUESTION
    for axis, outward in product((0, 1), (-1, 1)):
        lines = outward * cells[:, axis]
        for edge in np.unique(lines[seen])[-3:]:
            line = seen & (lines == edge)
            starts = [(labels + sign * cells[:, 1 - axis])[line] for sign in (1, -1)]
            run = max(np.unique(start, return_counts=True)[1].max() for start in starts)
            if run >= least and edge > lines[seen].mean():
                numbers |= lines >= edge
    return numbers


def _captions(gray: Pyramid, cells: Array, places: Array, chances: Array, height: float) -> Array:
    """The cells in and beyond the lines of text above and below a board of bare digits. In a
    terminal they share its lattice."""
    seen = np.flatnonzero(chances[:, NOTHING] < 1 - FAINTEST)
    digits = places[chances[:, :QUESTION].sum(axis=1) > 0.9]
    wordy = among_letters(gray, places[seen], np.full(len(seen), height), digits)
    rows, own = cells[seen, 1], cells[seen[~wordy & (chances[seen, NOTHING] < 0.1)], 1]
    text = np.array([row for row in np.unique(rows) if wordy[rows == row].mean() > 0.5])
    if len(own) < len(seen) / 3 or not len(text):
        return np.zeros(len(cells), bool)
    middle = np.median(own)
    above, below = text[text < middle].max(initial=-np.inf), text[text > middle].min(initial=np.inf)
    return np.asarray((cells[:, 1] <= above) | (cells[:, 1] >= below))


def _pooled(gray: Pyramid, islands: Islands) -> Islands:
    """One board has one font, so a clue in doubt takes the word of its twins."""
    weak = np.flatnonzero(islands.chances.max(axis=1) < 0.995)
    if not len(weak):
        return islands
    frames = _frames(islands.lattice.steps(islands.nodes), islands.digit)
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
