"""Narrows a template to the cells that can be used, or says why no puzzle fits it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bridges_sat.generator.request import GenerationError, Request
from bridges_sat.generator.template import Template
from bridges_sat.model.geometry import Cell, Geometry
from bridges_sat.model.puzzle import place
from bridges_sat.sat.union_find import UnionFind


def usable_part(template: Template, request: Request) -> Template:
    """The template with the request's symmetry, and with only those `+` that can be joined."""
    given = dict(template.given)
    for cell in template.given:
        image = request.orbit(cell)[-1]
        if image not in given and image not in template.free:
            raise GenerationError(
                f"for {request.symmetry} symmetry, the island at {place(cell)} needs another at "
                f"{place(image)}, which is water. Write '+' there, or ask for no symmetry."
            )
        given.setdefault(image, None)
    beside = {(r + d, c + e) for r, c in given for d, e in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    free = set(template.free).difference(given, beside)
    free = {cell for cell in free if free.issuperset(request.orbit(cell))}
    if not (given or free):
        raise GenerationError(
            f"the template has no {request.symmetry} symmetry. Ask for another, or for none."
        )
    geometry = Geometry(sorted(free.union(given)), template.width)
    _check_clues(geometry, given, request.rules.max_bridges)
    if request.rules.connected:
        free &= _linked_cells(geometry, given)
        free = {cell for cell in free if free.issuperset(request.orbit(cell))}
    if len(given) + len(free) < 2:
        raise GenerationError(
            "the template has no room for two islands in one row or column. Write more '+'."
        )
    return replace(template, given=given, free=frozenset(free))


def _check_clues(geometry: Geometry, given: dict[Cell, int | None], max_bridges: int) -> None:
    for cell, clue in given.items():
        most = max_bridges * len(geometry.lanes_at[geometry.island_at[cell]])
        if not most:
            raise GenerationError(
                f"the island at {place(cell)} can have no neighbour. "
                "Write a '+' or '?' in its row or column, two cells away or more."
            )
        if clue and clue > most:
            raise GenerationError(
                f"the {clue} at {place(cell)} has room for only {most} bridges. "
                "Lower it, or give it more neighbours."
            )


def _linked_cells(geometry: Geometry, given: dict[Cell, int | None]) -> set[Cell]:
    """The cells that lanes link to the given islands. With none given, the most that they link."""
    groups = UnionFind(len(geometry.cells), geometry.lanes)
    part = main_group(groups, (geometry.island_at[cell] for cell in given))
    cells = {geometry.cells[island] for island in part}
    for cell in given:
        if cell not in cells:
            raise GenerationError(
                f"no bridges can lead from {place(cell)} to {place(min(cells))}. Write a '+' that "
                "is in line with both parts of the template, or allow disconnected islands."
            )
    return cells


def main_group(groups: UnionFind, among: Iterable[int]) -> list[int]:
    """The group with the most of these islands, or the largest group if there are none."""
    islands = range(len(groups.parent))
    ((root, _),) = Counter(map(groups.find, list(among) or islands)).most_common(1)
    return [island for island in islands if groups.find(island) == root]
