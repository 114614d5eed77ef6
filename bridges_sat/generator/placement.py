"""Picks the islands' cells: of a few random placements, the one with the lowest penalty."""

from __future__ import annotations

import math
from collections import Counter
from random import Random
from typing import NamedTuple

from bridges_sat.generator.island_map import ISLAND, WATER, IslandMap
from bridges_sat.generator.packing import Packing
from bridges_sat.generator.request import Request, Symmetry
from bridges_sat.generator.spreading import Spreading
from bridges_sat.generator.style import Style
from bridges_sat.model.geometry import Cell
from bridges_sat.support.deadline import Deadline

_ISLANDS_COMPARED = 440
"""It tries as many placements as have this many islands in all, up to `_MOST_BOARDS`."""
_MOST_BOARDS = 12


class Placement(NamedTuple):
    cells: list[Cell]
    """In reading order."""
    joined: set[tuple[Cell, Cell]]
    """Lanes that cross nowhere and close no loop. They join most of the islands, or all."""


def place_islands(
    request: Request, style: Style, rng: Random, deadline: Deadline
) -> Placement | None:
    """About as many islands as the style has, and no more. None if they miss an edge."""
    template = request.template
    if template and not template.free:
        return Placement(sorted(template.given), set())
    length_decay = _length_decay(request, style)
    grids = []
    for _ in range(max(1, min(_MOST_BOARDS, _ISLANDS_COMPARED // style.islands))):
        grid = _with_first_islands(request, style, rng)
        if not request.is_full(style.islands):
            Spreading(grid, style.islands, rng).fill(deadline)
        else:
            Packing(grid, style, length_decay, rng).fill(deadline)
            if request.islands or not template or style.islands < request.usual_islands:
                _thin_out(grid, style, rng)
        if len(grid.islands) > 1 and (template or _reaches_the_edges(grid)):
            grids.append(grid)
    if not grids:
        return None
    best = min(grids, key=lambda grid: _penalty(grid, style)) if len(grids) > 1 else grids[0]
    return Placement([best.cell(spot) for spot in sorted(best.islands)], set(best.bridges()))


def _length_decay(request: Request, style: Style) -> float:
    """Longer bridges leave room for fewer islands, and cross more of the lanes that could close a
    loop. This was fitted to where packing ends."""
    if request.template:
        return 0.2
    share = style.islands / ((request.width + 1) * (request.height + 1))
    most = 0.38 - 0.39 * (1 / request.width + 1 / request.height)
    return min(0.8, max(0.14, 10 * (most - share))) * math.exp(-7 * max(0, style.loops - 0.08))


def _with_first_islands(request: Request, style: Style, rng: Random) -> IslandMap:
    grid, template = IslandMap(request, rng), request.template
    if not template:
        for cell in _first_cells(request, style.islands, rng):
            grid.add_joined(grid.spot(cell))
    elif not (template.given or request.is_full(style.islands)):
        for spot in grid.orbit(grid.spot(rng.choice(sorted(template.free)))):
            grid.add_joined(spot)
    else:
        for cell in template.given:
            grid.add(grid.spot(cell))
        for cell, clue in template.given.items():
            if clue:
                _give_neighbours(grid, grid.spot(cell), -(-clue // request.rules.max_bridges), rng)
    return grid


def _first_cells(request: Request, islands: int, rng: Random) -> list[Cell]:
    """The first islands, which can be joined and have the symmetry."""
    height, width = request.height, request.width
    if request.symmetry is Symmetry.NONE:
        return [(rng.randrange(height), rng.randrange(width))]
    if request.symmetry is Symmetry.ROTATIONAL and islands % 2:
        return [(height // 2, width // 2)]
    top = max(0, (height - 3) // 2 - rng.randrange(3))
    left = max(0, (width - 3) // 2 - rng.randrange(3))
    bottom, right = height - 1 - top, width - 1 - left
    if request.symmetry is Symmetry.MIRROR:
        return request.orbit((rng.randrange(height), width // 2 if islands % 2 else left))
    return [(top, left), (top, right), (bottom, right), (bottom, left)]


def _give_neighbours(grid: IslandMap, island: int, wanted: int, rng: Random) -> None:
    """A fixed clue gets the neighbours that it needs before other bridges can wall it in."""
    for step in rng.sample(grid.steps, 4):
        if len(grid.bridge_steps(island)) >= wanted:
            return
        spot, spots = island + step, []
        while grid.marks[spot] == WATER:
            if grid.orbit(spot):
                spots.append(spot)
            spot += step
        if spots:
            first, *image = grid.orbit(rng.choice(spots[:2]))
            grid.add_joined(first, -step)
            for spot in image:
                grid.add_joined(spot)
        elif grid.distance_to_island(island, step):
            grid.bridge(island, step)


def _thin_out(grid: IslandMap, style: Style, rng: Random) -> None:
    """Remove islands that no other depends on: those on a straight bridge, then leaves. At first it
    takes only those that leave no open water, and that keep the style's share on the border."""
    islands = style.islands
    if len(grid.islands) <= islands:
        return
    request = grid.request
    given = request.template.given if request.template else {}

    def loss(spot: int) -> float:
        steps = grid.bridge_steps(spot)
        straight = len(steps) == 2 and steps[0] == -steps[1]
        touching = [grid.marks[spot + step] for step in grid.diagonals].count(ISLAND)
        kind = 1.0 if straight else len(steps) ** 2
        return kind + rng.random() - 0.3 * touching

    spots = sorted((spot for spot in grid.islands if grid.cell(spot) not in given), key=loss)
    in_pairs = request.symmetry is not Symmetry.NONE
    on_border = round(style.border * islands)
    surplus = Counter(grid.sides_outside(spot) > 0 for spot in grid.islands)
    surplus.subtract({True: on_border, False: islands - on_border})
    for choosy in True, False:
        for spot in spots:
            orbit = [grid.spot(cell) for cell in request.orbit(grid.cell(spot))]
            excess = len(grid.islands) - islands
            if not excess:
                return
            # Under a symmetry, islands go in pairs, and one on the axis only to even the number.
            fits = len(orbit) <= excess and (len(orbit) == 2 or excess % 2 or not in_pairs)
            if not fits or grid.marks[spot] != ISLAND:
                continue
            border = grid.sides_outside(spot) > 0
            spare = request.template or surplus[border] > 0
            if not choosy or (spare and not _leaves_bare_spot(grid, spot)):
                surplus[border] -= len(orbit)
                for each in orbit:
                    grid.remove(each)


def _leaves_bare_spot(grid: IslandMap, island: int) -> bool:
    """Whether a spot would be bare without this island."""
    grid.marks[island] = WATER
    near = [island + step for step in (0, *grid.steps, *grid.diagonals)]
    missed = any(grid.shape[spot] and grid.is_bare(spot) for spot in near)
    grid.marks[island] = ISLAND
    return missed


def _reaches_the_edges(grid: IslandMap) -> bool:
    rows, columns = map(set, zip(*map(grid.cell, grid.islands), strict=True))
    return {0, grid.request.height - 1} <= rows and {0, grid.request.width - 1} <= columns


def _penalty(grid: IslandMap, style: Style) -> float:
    """For too few islands, open water, empty lines, a wrong border, and no room for loops."""
    request = grid.request
    missing = style.islands - len(grid.islands)
    if request.islands:
        missing = abs(missing)
    bare = set(grid.bare_spots())
    deep = [spot for spot in bare if bare.issuperset(spot + step for step in grid.steps)]
    penalty = sum(
        0.4 if grid.sides_outside(spot) and not request.template else 1.0 for spot in bare
    )
    penalty += 3 * len(deep) + missing * (1000.0 if request.islands else 0.7)
    if request.template:
        outline = [
            spot for spot, inside in enumerate(grid.shape) if inside and grid.sides_outside(spot)
        ]
        penalty += 0.7 * [grid.marks[spot] == ISLAND for spot in outline].count(False)
        penalty += 3 * (len(grid.islands) - len(list(grid.bridges())))  # the parts to be joined
    if style.every_line and style.cover:
        rows, columns = map(set, zip(*map(grid.cell, grid.islands), strict=True))
        penalty += 3 * (request.height - len(rows) + request.width - len(columns))
    if style.cover:
        border = sum(grid.sides_outside(spot) > 0 for spot in grid.islands)
        penalty += 1.5 * abs(border - style.border * len(grid.islands))
        water = grid.marks.count(WATER) / (request.width * request.height)
        short = style.cover - style.loops * 0.3 - (1 - water)
        penalty += 200 * short if short > 0 else -40 * short
        free = [
            grid.distance_to_island(spot, step) > 0
            for spot in grid.islands
            for step in (1, grid.stride)
        ]
        penalty += 0.8 * max(0.0, 1.3 * style.loops * len(grid.islands) - free.count(True))
    return penalty
