"""Looking at every cell of a lattice: which hold islands, and how likely each clue is."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from bridges_sat.vision.imaging import Array
from bridges_sat.vision.lattice import Lattice
from bridges_sat.vision.model import NOTHING, QUESTION, look
from bridges_sat.vision.outline import Outline, Rims, find_outline
from bridges_sat.vision.sampling import Pyramid

BLANK = NOTHING + 1
"""A label beside the model's: an outline with no clue in it."""
FAINTEST = 0.03
"""A reading less likely than this is not thought of."""
_MARGIN = 2
_ASIDES = 0.17 * np.array([(1, 1), (-1, -1), (1, -1), (-1, 1)])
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

    @property
    def labels(self) -> Array:
        return np.asarray(self.chances.argmax(axis=1))

    def only(self, kept: Array) -> Islands:
        parts = {
            name: getattr(self, name)[kept] for name in ("nodes", "centres", "chances", "looks")
        }
        return replace(self, **parts)

    def likely(self) -> Islands:
        return self.only(self.labels != NOTHING)

    def lattice(self) -> Lattice:
        likely = self.likely()
        steps = Lattice(likely.nodes, likely.centres).steps(likely.nodes)
        return Lattice(likely.nodes, likely.centres + steps @ self.outline.shift)


def find_islands(
    gray: Pyramid, nodes: Array, centres: Array, heights: Array, ring: float, foreign: Array
) -> Islands | None:
    """From the spots of a layout, keeping clear of the `foreign` spots of all else. `ring`
    is the radius of their rings, in digit heights."""
    lattice = Lattice(nodes, centres)
    digit = float(np.median(heights / np.sqrt(np.abs(np.linalg.det(lattice.steps(nodes))))))
    tiny = digit < {2: 0.33, 3: 0.33, 4: 0.26}.get(int(np.ptp(nodes, axis=0).max()), 0.1)
    if tiny and ring * digit < 0.31:
        # Clues are not so small in their cells: every other row and column is empty.
        nodes, digit = 2 * nodes, 2 * digit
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
    for spot in foreign:
        wanted &= inside | (np.abs(places - spot).max(axis=1) > 0.7 * lattice.pitch)
    cells, places, inside = cells[wanted], places[wanted], inside[wanted]

    steps = lattice.steps(cells)
    frames = _frames(steps, digit)
    chances, places = _chances(gray, places, frames, len(nodes))
    if by_hand := _is_by_hand(lattice, chances):
        _look_aside(gray, chances, places, steps, frames, len(nodes))
    seen = chances[:, NOTHING] < 0.5
    if seen.sum() < 2:
        return None
    outline, rims = find_outline(gray, places, steps, seen, inside & ~seen, digit)
    if outline.is_drawn:
        seen_as = chances[:, 1:9] + 1e-9
        numbers = _margin_numbers(cells, chances.argmax(axis=1), 7)  # too high for edge islands
        chances = _with_outline(chances, rims, inside)
        chances[numbers] = np.eye(BLANK + 1)[NOTHING]
        if by_hand:
            chances = _as_handwriting(chances, seen_as / seen_as.sum(axis=1, keepdims=True))
    else:
        labels = chances.argmax(axis=1)
        water = (labels == 0) & ((labels == 0).sum() > 0.4 * inside.sum())  # as programs print it
        water |= ~inside & (chances[:, NOTHING] > 0.02)
        bars = np.isin(labels, (1, 11, NOTHING)) & (chances[:, NOTHING] > 0.1)
        bars &= chances[:, 1] + chances[:, 11] > 0.1  # a bridge that is typed as | or ‖
        bars = _in_a_column(cells, bars, (labels != NOTHING) & ~bars)
        chances[bars] = 0.95 * np.eye(BLANK + 1)[NOTHING] + 0.05 * np.eye(BLANK + 1)[1]
        chances[water | _margin_numbers(cells, labels, 5)] = np.eye(BLANK + 1)[NOTHING]
    found = Islands(cells.astype(int), places, chances, rims.looks, digit, outline, by_hand)
    found = found.only(chances[:, NOTHING] < 1 - FAINTEST)
    return _pooled(gray, found) if len(found.likely().nodes) > 1 else None


def _is_by_hand(lattice: Lattice, chances: Array) -> bool:
    """Print strays from its lattice by about 0.01 cells, even in a photo, and is read with ease."""
    sure = chances[chances[:, NOTHING] < 0.9].max(axis=1) > 0.97
    return lattice.roughness > (0.04 if sure.sum() >= 0.8 * len(sure) else 0.02)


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
    """Oblong cells may come of a slant, which squeezes digits too, or may not: we go halfway."""
    lengths = np.linalg.norm(steps, axis=1, keepdims=True)
    return np.asarray(steps * digit * (lengths[..., ::-1] / lengths) ** 0.25)


def _chances(gray: Pyramid, places: Array, frames: Array, islands: int) -> tuple[Array, Array]:
    """One look at each cell with ink, and two more, better aimed, where there may be a clue. What
    shows through from the back of the page is far fainter than the islands."""
    chances = np.zeros((len(places), BLANK + 1))
    chances[:, NOTHING] = 1
    inks = gray.views(places, frames / 10, 10).std(axis=(1, 2))
    busy = np.flatnonzero(inks > max(3, 0.12 * np.median(np.sort(inks)[-islands:])))
    first = look(gray, places[busy], frames[busy])
    again = first.chances[:, NOTHING] < 0.99
    busy, aimed = busy[again], first.centres[again]
    looks = [look(gray, aimed, frames[busy] * zoom) for zoom in (0.9, 1.1)]
    mean = (first.chances[again] + 2 * looks[0].chances + 2 * looks[1].chances) / 5
    chances[busy, :NOTHING] = mean[:, :NOTHING]
    chances[busy, NOTHING] = mean[:, NOTHING:].sum(axis=1)
    places = places.copy()
    clear = chances[busy, NOTHING] < 0.5
    places[busy[clear]] = ((looks[0].centres + looks[1].centres) / 2)[clear]
    return chances, places


def _with_outline(chances: Array, rims: Rims, inside: Array) -> Array:
    """Where all else is ringed, a bare digit may be a note, and a bare ring an island."""
    bare = rims.strengths < np.where(inside, 0.12, 0.4)
    seen = inside & (chances[:, NOTHING] < 0.3)
    if seen.any() and np.percentile(rims.strengths[seen], 20) < 0.6:  # as when drawn by hand
        bare &= chances[:, NOTHING] > 0.3
    chances[bare & seen, NOTHING] = 0.25
    chances[bare & ~seen] = np.eye(BLANK + 1)[NOTHING]
    blank = rims.hollow & (rims.strengths > 0.2) & ~bare
    if seen.any():  # a blot in a ring that is just like the others
        alike = (rims.looks @ rims.looks[seen][:50].T).max(axis=1) > 0.85
        blank |= inside & alike & (rims.strengths > 0.6)
    marked = inside & (rims.strengths > 0.6)  # a blot that runs into its ring, or many bridges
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


def _pooled(gray: Pyramid, islands: Islands) -> Islands:
    """One board has one font, so a clue in doubt takes the word of its twins."""
    weak = np.flatnonzero(islands.chances.max(axis=1) < 0.995)
    frames = _frames(islands.lattice().steps(islands.nodes), islands.digit)
    glyphs = gray.views(islands.centres, frames / 14, 16)[:, :, 2:-2].reshape(len(frames), -1)
    glyphs = glyphs - glyphs.mean(axis=1, keepdims=True)
    glyphs /= np.linalg.norm(glyphs, axis=1, keepdims=True) + 1e-6
    twins = np.abs(glyphs[weak] @ glyphs.T)
    weights = np.exp((twins - 1) / 0.03) * (twins > 0.93)
    weights[np.arange(len(weak)), weak] = 1
    chances = islands.chances.copy()
    pooled = np.exp(weights @ np.log(chances + 1e-5) / weights.sum(axis=1, keepdims=True))
    chances[weak] = pooled / pooled.sum(axis=1, keepdims=True)
    return replace(islands, chances=chances)
