"""Which strokes are bridges.

A grid line also runs where there is no lane, so those places show what one looks like. A guide
lane is fainter than a bridge, and is on nearly every free lane, even where two cross.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.vision.flat import Flat
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.narrow import narrow_lanes
from bridges_sat.vision.outline import Outline
from bridges_sat.vision.strokes import (
    HALF_WIDTH,
    Stroke,
    Strokes,
    pieces,
    slant,
    strokes_in,
    summed_up,
)

Side = tuple[Flat, tuple[Array, Array]]
"""A flat board with its dark and light lines across. The second side is the first, turned."""

_FAINT, _CLEAR = 0.1, 0.16
"""As shares of the clues' ink: below the first a stroke is dirt, and below the second, in doubt."""
_RAGGED, _CROSSES = 0.18, 0.23
"""Of `slant`: above the first a bridge is in doubt, and above the second it is none."""
_RULED = 0.42
"""The pen that wrote the clues drew the bridges too, so what is fainter came with the paper."""


def stroked_lanes(
    flat: Flat, puzzle: Puzzle, outline: Outline, reach: Array, clue_ink: float, by_hand: bool
) -> tuple[dict[int, int], dict[int, int]]:
    """The number of bridges by lane, and the other reading of the lanes in doubt. `reach` is from
    an island's middle to where its lanes are clear of it, across and down."""
    geometry = puzzle.geometry
    sides = (flat, flat.lines), (flat.turned, flat.turned.lines)
    sides = _without_casing(sides, puzzle, reach, clue_ink)
    # Four bridges fill their lane, and run right up to the islands that they pass.
    if max(outline.reach) > 0.5 and all((clue or 0) <= 8 for clue in puzzle.clues):
        sides = _without_islands(sides, puzzle, reach)
    without_grid = _grid_lines(sides, puzzle, clue_ink)
    seen: dict[int, Strokes] = {}
    narrow, crossed = [], set()
    faint = _RULED if by_hand else _FAINT
    for lane in range(len(geometry.lanes)):
        a, b = geometry.ends(lane)
        down = a[1] == b[1]
        start, end = a[not down] + reach[int(down)], b[not down] - reach[int(down)]
        if end - start < 0.04:
            narrow.append(lane)
            continue
        found = pieces(*sides[down], a[down], start, end)
        strokes = summed_up([without_grid(piece) for piece in found])
        can_tell = any(found) and end - start > 0.3 and not _are_even(found)
        aslant, darkest = slant(*sides[down], a[down], start, end) if can_tell else (0, 0)
        if aslant > _CROSSES:
            if darkest > 0.45 * clue_ink:
                crossed.add(lane)
        elif strokes.depth > faint * clue_ink:
            seen[lane] = (
                strokes._replace(other=0) if aslant > _RAGGED and strokes.number else strokes
            )
    guides = _guides(seen, puzzle, {*narrow, *crossed}, clue_ink)
    drawn = {lane: strokes for lane, strokes in seen.items() if lane not in guides}
    lit = _lit_lanes(drawn, puzzle, clue_ink)
    counts, others = _counts({lane: drawn[lane] for lane in drawn.keys() - lit}, clue_ink)
    if len(lit) == 1:
        counts, others = counts | dict.fromkeys(lit, 0), others | dict.fromkeys(lit, 1)
    if _are_hollow(counts, puzzle):
        others = {} if 4 in counts.values() else dict(counts)
        counts = {lane: count // 2 for lane, count in counts.items()}
    flats = sides[0][0], sides[1][0]
    gap = (1 - 2 * max(outline.reach)) * flats[0].pitch
    for lane, count, other in narrow_lanes(flats, puzzle, narrow, dict(counts), gap, clue_ink):
        counts[lane] = count
        if other is not None:
            others[lane] = other
    # Between islands side by side, a grid line may fill the gap of a double bridge.
    single = [n for n in drawn if counts.get(n) == 1 and math.dist(*geometry.ends(n)) == 1]
    for lane, count, other in narrow_lanes(flats, puzzle, single, dict(counts), gap, clue_ink):
        if count == 2 and other is None:
            counts[lane], others[lane] = 2, 1
    others = {lane: other for lane, other in others.items() if other != counts[lane]}
    for lane, other in others.items():  # of two readings, the one that breaks no rule
        if _clashes(counts, puzzle, {lane}) and other < counts[lane]:
            counts[lane], others[lane] = other, counts[lane]
    for lane, count in counts.items():
        if count and any(counts.get(other) for other in geometry.crossed_by[lane]):
            others.setdefault(lane, 0)
    return {lane: count for lane, count in counts.items() if count}, others


def _are_even(found: list[list[Stroke]]) -> bool:
    """Whether all pieces of a lane show the same strokes, as only ruled lines do."""
    if len(found) < 4 or len({len(piece) for piece in found}) > 1:
        return False
    depths, asides = ([getattr(piece[0], part) for piece in found] for part in ("depth", "aside"))
    return bool(min(depths) > 0.8 * max(depths) and max(asides) - min(asides) < 0.01)


def _without_casing(
    sides: tuple[Side, Side], puzzle: Puzzle, reach: Array, clue_ink: float
) -> tuple[Side, Side]:
    """Where bridges are cores of one shade between edges of the other, only one shade counts. It is
    the edges' if some lanes have no core, for then a core is the gap in a double bridge."""
    if min(ink.max() for ink in sides[0][1]) < 0.1 * clue_ink:
        return sides
    lanes = []
    for a, b in map(puzzle.geometry.ends, range(len(puzzle.geometry.lanes))):
        down = int(a[1] == b[1])
        flat, inks = sides[down]
        columns = slice(flat.at(a[1 - down] + reach[down]), flat.at(b[1 - down] - reach[down]), 4)
        rows = slice(flat.at(a[down] - HALF_WIDTH), flat.at(a[down] + HALF_WIDTH))
        bands = [ink[rows, columns] for ink in inks]
        if bands[0].shape[1] > 3 and max(band.max() for band in bands) > 0.2 * clue_ink:
            found = (strokes_in(band.mean(axis=1).tolist(), flat.cell) for band in bands)
            lanes.append([[s.depth for s in some if s.depth > 0.18 * clue_ink] for some in found])
    for edge, core in ((0, 1), (1, 0)):
        cored = [lane for lane in lanes if len(lane[edge]) > len(lane[core]) > 0]
        if len(cored) < max(0.1 * len(lanes), 1):
            continue
        depth = median(max(lane[edge]) for lane in cored)
        if any(not n[core] and len(n[edge]) == 1 and n[edge][0] > 0.7 * depth for n in lanes):
            shade = edge
        elif any(len(lane[core]) == 2 for lane in cored):
            shade = core
        else:
            continue
        first, second = ((flat, (inks[shade], inks[shade])) for flat, inks in sides)
        return first, second
    return sides


def _without_islands(sides: tuple[Side, Side], puzzle: Puzzle, reach: Array) -> tuple[Side, Side]:
    """Islands that are larger than their cells bulge into the lanes that pass them."""
    (flat, (dark, light)), (turned, (dark_down, light_down)) = sides
    water = np.ones_like(dark)
    across_radius, down_radius = (reach * flat.cell).round().astype(int).tolist()
    y, x = np.ogrid[-down_radius : down_radius + 1, -across_radius : across_radius + 1]
    rows, columns = np.nonzero(np.hypot(x / (across_radius + 0.5), y / (down_radius + 0.5)) <= 1)
    for row, column in puzzle.geometry.cells:
        water[rows + flat.at(row) - down_radius, columns + flat.at(column) - across_radius] = 0
    across = flat, (dark * water, light * water)
    return across, (turned, (dark_down * water.T, light_down * water.T))


def _lit_lanes(drawn: dict[int, Strokes], puzzle: Puzzle, clue_ink: float) -> set[int]:
    """The broad, pale bands with which apps show where the chosen island's bridges could go."""
    widths = {lane: strokes.mass / strokes.depth for lane, strokes in drawn.items()}
    pale = {lane for lane, s in drawn.items() if s.number == 1 and s.depth < 0.5 * clue_ink}
    lit = {lane for lane in pale if widths[lane] > 0.24}
    rest = [widths[lane] for lane in drawn.keys() - lit]
    lit = {lane for lane in lit if not rest or widths[lane] > 1.8 * median(rest)}
    return lit if any(lit <= set(lanes) for lanes in puzzle.geometry.lanes_at) else set()


def _grid_lines(
    sides: tuple[Side, Side], puzzle: Puzzle, clue_ink: float
) -> Callable[[list[Stroke]], list[Stroke]]:
    """Takes from a piece the one stroke that is no more than what runs where no lane does."""
    found: list[Stroke | None] = []
    for down, side in enumerate(sides):
        lines: dict[int, list[int]] = {}
        for cell in puzzle.geometry.cells:
            lines.setdefault(cell[down], []).append(cell[not down])
        count, length = (puzzle.width, puzzle.height) if down else (puzzle.height, puzzle.width)
        for line in range(0, count, 1 + count // 10):
            places = lines.get(line, [length - 0.3])
            for start, end in ((0.1, min(places) - 0.75), (max(places) + 0.75, length - 1.1)):
                if end - start > 0.1:
                    for piece in pieces(*side, line, start, end)[::2]:
                        middle = [stroke for stroke in piece if abs(stroke.aside) < 0.14]
                        found.append(max(middle, key=lambda stroke: stroke.depth, default=None))
    grid = [stroke for stroke in found if stroke]
    if len(grid) < max(0.4 * len(found), 2):
        return list
    aside = median(stroke.aside for stroke in grid)
    _, depth, mass, tint = np.percentile(grid, 85, axis=0)
    # A short lane may show one dash of a faint grid, which is deeper than the dashes' mean.
    most = max(1.4, min(2.6, 0.2 * clue_ink / depth))

    def is_like(s: Stroke) -> bool:
        faint = s.depth < most * depth and s.mass < most * mass
        return faint and abs(s.aside - aside) < 0.12 and s.tint < tint + 50

    def without_grid(piece: list[Stroke]) -> list[Stroke]:
        line = min(filter(is_like, piece), key=lambda s: abs(s.aside - aside), default=None)
        return [stroke for stroke in piece if stroke is not line]

    return without_grid


def _guides(
    seen: dict[int, Strokes], puzzle: Puzzle, unseen: set[int], clue_ink: float
) -> set[int]:
    """Of the classes that may be guides, the first that leaves bridges which keep the rules.
    The `unseen` lanes are too short to show one, or crossed out."""
    geometry, crossed_by = puzzle.geometry, puzzle.geometry.crossed_by
    numbers = {lane: strokes.number for lane, strokes in seen.items()}
    if list(puzzle.clues) == [sum(numbers.get(n, 0) for n in at) for at in geometry.lanes_at]:
        return set()  # a finished board
    found: list[tuple[int, int, set[int]]] = []
    for faint in _faint_classes(seen):
        bold = seen.keys() - faint
        barred = {other for lane in bold for other in crossed_by[lane]} | unseen
        share = len(faint) / max(len(geometry.lanes) - len(bold | (barred - faint)), 1)
        depth = median(seen[lane].depth for lane in faint)
        kinds = Counter(max(numbers[lane], 1) for lane in faint if seen[lane].depth < 2 * depth)
        alike = max(kinds.values()) > 0.85 * len(faint)
        pale = depth < 0.42 * clue_ink
        crossing = sum(not seen.keys().isdisjoint(crossed_by[lane]) for lane in faint) / len(faint)
        too_many = (
            share > 0.95 and None not in puzzle.clues and _clashes(numbers, puzzle, faint) > 2
        )
        if alike and ((share > 0.8 and pale) or (share > 0.4 and crossing > 0.15) or too_many):
            left = _clashes({lane: numbers[lane] for lane in bold}, puzzle, bold)
            found.append((left if left > 0.25 * len(bold) else 0, len(found), faint))
    return min(found)[2] if found else set()


def _faint_classes(seen: dict[int, Strokes]) -> Iterator[set[int]]:
    """The lanes below each wide gap in strength, the widest gap first, and at last all lanes."""
    classes = []
    for power in (0, 0.5, 1):
        ranked = sorted((s.depth**power * s.mass ** (1 - power), lane) for lane, s in seen.items())
        for number in range(1, len(ranked)):
            if (gap := ranked[number][0] / ranked[number - 1][0]) > 1.25:
                classes.append((gap, {lane for _, lane in ranked[:number]}))
    yield from (lanes for _, lanes in sorted(classes, key=lambda found: -found[0])[:9])
    if seen:
        yield set(seen)


def _are_hollow(counts: dict[int, int], puzzle: Puzzle) -> bool:
    """A plank with an outline is two strokes."""
    lanes = {lane for lane, count in counts.items() if count}
    if len(lanes) < 2 or any(count % 2 for count in counts.values()) or None in puzzle.clues:
        return False
    if 4 in counts.values():
        return all((clue or 0) <= 8 for clue in puzzle.clues)
    halved = dict.fromkeys(lanes, 1)
    return _clashes(counts, puzzle, lanes) > 1 and not _clashes(halved, puzzle, lanes)


def _clashes(counts: dict[int, int], puzzle: Puzzle, lanes: set[int]) -> int:
    """How many of these lanes cross a bridge, or end at an island with too many."""
    geometry = puzzle.geometry

    def is_over(island: int) -> bool:
        clue = puzzle.clues[island]
        return (
            clue is not None
            and sum(counts.get(lane, 0) for lane in geometry.lanes_at[island]) > clue
        )

    return sum(
        any(counts.get(other) for other in geometry.crossed_by[lane])
        or any(map(is_over, geometry.lanes[lane]))
        for lane in lanes
    )


def _counts(drawn: dict[int, Strokes], clue_ink: float) -> tuple[dict[int, int], dict[int, int]]:
    """Each lane is held against the board's other bridges."""
    counts = {lane: strokes.number for lane, strokes in drawn.items()}
    others = {lane: strokes.other for lane, strokes in drawn.items() if strokes.other is not None}
    if not drawn:
        return counts, others
    usual = float(np.percentile([strokes.depth for strokes in drawn.values()], 70))
    one = float(np.percentile([s.mass for s in drawn.values() if s.depth > 0.5 * usual], 30))
    width = np.percentile([s.mass / s.depth for s in drawn.values()], 30)
    low, high = np.percentile([strokes.depth for strokes in drawn.values()], (25, 75))
    even = len(drawn) > 7 and low > 0.85 * high  # as a program draws them
    for lane, strokes in drawn.items():
        if strokes.depth < 0.3 * usual or usual < _CLEAR * clue_ink:
            counts[lane], others[lane] = 0, strokes.number or strokes.other or 1
            if strokes.depth < 0.2 * usual:
                del others[lane]
        elif usual < 0.35 * clue_ink and len(drawn) < 4:  # a fold, or the tip of a shadow
            is_wide = strokes.mass > 0.15 * strokes.depth
            counts[lane], others[lane] = (0, counts[lane] or 1) if is_wide else (counts[lane], 0)
        elif strokes.number == 1 and strokes.mass > max(1.75 * one, 1.15 * width * strokes.depth):
            # Two that have run together.
            counts[lane], others[lane] = 2, 1
        elif even and strokes.number and strokes.depth < 0.78 * low:  # an ornament
            others.setdefault(lane, strokes.number - 1)
    return counts, others
