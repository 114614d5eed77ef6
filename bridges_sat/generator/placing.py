"""Picks the islands' cells: the best looking of a few boards."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from bridges_sat.generator.packing import Packing
from bridges_sat.generator.request import Request, Symmetry
from bridges_sat.generator.sea import ISLAND, WATER, Sea
from bridges_sat.generator.spreading import Spreading
from bridges_sat.generator.style import Style
from bridges_sat.model.geometry import Cell
from bridges_sat.support.deadline import Deadline

_ISLANDS_COMPARED = 440
_MOST_BOARDS = 12


class Placing(NamedTuple):
    cells: list[Cell]
    """In reading order."""
    joined: set[tuple[Cell, Cell]]
    """Lanes that cross nowhere and close no loop. They join most of the islands, or all."""


def place_islands(
    request: Request, style: Style, rng: Random, deadline: Deadline
) -> Placing | None:
    """About as many islands as the style has, and no more. None if they miss an edge."""
    template = request.template
    if template and not template.free:
        return Placing(sorted(template.given), set())
    stretch = _stretch(request, style)
    seas = []
    for _ in range(max(1, min(_MOST_BOARDS, _ISLANDS_COMPARED // style.islands))):
        sea = _begun(request, style, rng)
        if not request.is_full(style.islands):
            Spreading(sea, style.islands, rng).fill(deadline)
        else:
            Packing(sea, style, stretch, rng).fill(deadline)
            if request.islands or not template or style.islands < request.usual_islands:
                _thin_out(sea, style.islands, rng)
        if len(sea.islands) > 1 and (template or _reaches_the_edges(sea)):
            seas.append(sea)
    if not seas:
        return None
    best = min(seas, key=lambda sea: _flaws(sea, style)) if len(seas) > 1 else seas[0]
    return Placing([best.cell(spot) for spot in sorted(best.islands)], set(best.bridges()))


def _stretch(request: Request, style: Style) -> float:
    """Longer bridges leave room for fewer islands. This was fitted to where packing ends."""
    if request.template:
        return 0.2
    share = style.islands / ((request.width + 1) * (request.height + 1))
    most = 0.38 - 0.39 * (1 / request.width + 1 / request.height)
    return min(0.8, max(0.14, 10 * (most - share)))


def _begun(request: Request, style: Style, rng: Random) -> Sea:
    sea, template = Sea(request, rng), request.template
    if not template:
        for cell in _first_cells(request, style.islands, rng):
            sea.settle(sea.spot(cell))
    elif not (template.given or request.is_full(style.islands)):
        for spot in sea.orbit(sea.spot(rng.choice(sorted(template.free)))):
            sea.settle(spot)
    else:
        for cell in template.given:
            sea.drop(sea.spot(cell))
        for cell, clue in template.given.items():
            if clue:
                _give_neighbours(sea, sea.spot(cell), -(-clue // request.rules.max_bridges), rng)
    return sea


def _first_cells(request: Request, islands: int, rng: Random) -> list[Cell]:
    """A start that is joined up and has the symmetry."""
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


def _give_neighbours(sea: Sea, island: int, wanted: int, rng: Random) -> None:
    """A fixed clue gets the neighbours that it needs before other bridges can wall it in."""
    for step in rng.sample(sea.steps, 4):
        if len(sea.bridged(island)) >= wanted:
            return
        spot, spots = island + step, []
        while sea.marks[spot] == WATER:
            if sea.orbit(spot):
                spots.append(spot)
            spot += step
        if spots:
            first, *image = sea.orbit(rng.choice(spots[:2]))
            sea.settle(first, -step)
            for spot in image:
                sea.settle(spot)
        elif sea.reaches(island, step):
            sea.bridge(island, step)


def _thin_out(sea: Sea, islands: int, rng: Random) -> None:
    """Lift islands that others can do without: those on a straight bridge, then those at an end."""
    if len(sea.islands) <= islands:
        return
    request = sea.request
    given = request.template.given if request.template else {}

    def loss(spot: int) -> float:
        steps = sea.bridged(spot)
        straight = len(steps) == 2 and steps[0] == -steps[1]
        touching = [sea.marks[spot + step] for step in sea.diagonals].count(ISLAND)
        kind = 1.0 if straight else len(steps) ** 2
        return kind + rng.random() - 0.3 * touching

    spots = sorted((spot for spot in sea.islands if sea.cell(spot) not in given), key=loss)
    in_pairs = request.symmetry is not Symmetry.NONE
    for may_leave_a_gap in False, True:
        for spot in spots:
            orbit = [sea.spot(cell) for cell in request.orbit(sea.cell(spot))]
            excess = len(sea.islands) - islands
            if not excess:
                return
            # Under a symmetry, islands go in pairs, and one on the axis only to even the number.
            fits = len(orbit) <= excess and (len(orbit) == 2 or excess % 2 or not in_pairs)
            if (
                fits
                and sea.marks[spot] == ISLAND
                and (may_leave_a_gap or not _is_missed(sea, spot))
            ):
                for each in orbit:
                    sea.lift(each)


def _is_missed(sea: Sea, island: int) -> bool:
    """Whether a spot would be lonely without this island."""
    sea.marks[island] = WATER
    near = [island + step for step in (0, *sea.steps, *sea.diagonals)]
    missed = any(sea.shape[spot] and sea.is_lonely(spot) for spot in near)
    sea.marks[island] = ISLAND
    return missed


def _reaches_the_edges(sea: Sea) -> bool:
    rows, columns = map(set, zip(*map(sea.cell, sea.islands), strict=True))
    return {0, sea.request.height - 1} <= rows and {0, sea.request.width - 1} <= columns


def _flaws(sea: Sea, style: Style) -> float:
    """Too few islands, patches of open water, bare rows or columns, and no room for the style."""
    request = sea.request
    missing = style.islands - len(sea.islands)
    if request.islands:
        missing = abs(missing)
    lonely = set(sea.lonely_spots())
    deep = [spot for spot in lonely if lonely.issuperset(spot + step for step in sea.steps)]
    flaws = sum(0.4 if sea.outside(spot) and not request.template else 1.0 for spot in lonely)
    flaws += 3 * len(deep) + missing * (1000.0 if request.islands else 0.7)
    if request.template:
        outline = [spot for spot, inside in enumerate(sea.shape) if inside and sea.outside(spot)]
        flaws += 0.7 * [sea.marks[spot] == ISLAND for spot in outline].count(False)
        flaws += 3 * (len(sea.islands) - len(list(sea.bridges())))  # the parts to be joined
    if style.every_line and style.cover:
        rows, columns = map(set, zip(*map(sea.cell, sea.islands), strict=True))
        flaws += 3 * (request.height - len(rows) + request.width - len(columns))
    if style.cover:
        water = sea.marks.count(WATER) / (request.width * request.height)
        short = style.cover - style.loops * 0.3 - (1 - water)
        flaws += 200 * short if short > 0 else -40 * short
        free = [sea.reaches(spot, step) > 0 for spot in sea.islands for step in (1, sea.stride)]
        flaws += 0.8 * max(0.0, 1.3 * style.loops * len(sea.islands) - free.count(True))
    return flaws
