"""A round of the loop in cells, for whoever is watching."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress

from bridges_sat.model.geometry import Cell
from bridges_sat.model.result import Round
from bridges_sat.model.solution import Answer, bridges_of, on_board
from bridges_sat.sat.cuts import Cut
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.union_find import contract


def round_of(number: int, encoding: Encoding, model: Sequence[int], cuts: list[Cut]) -> Round:
    puzzle, counts = encoding.puzzle, encoding.counts(model)
    geometry = puzzle.geometry
    groups: dict[int, list[Cell]] = {}
    joined = contract(len(geometry.cells), compress(geometry.lanes, counts))
    for group, cell in zip(joined, geometry.cells, strict=True):
        groups.setdefault(group, []).append(cell)

    def lanes(ground: str) -> tuple[tuple[tuple[Cell, Cell], ...], ...]:
        clauses = [cut.clause for cut in cuts if cut.ground == ground]
        return tuple(
            tuple(sorted(geometry.ends(encoding.lane_of[abs(literal)]) for literal in clause))
            for clause in clauses
        )

    candidate = on_board(puzzle, Answer(bridges_of(puzzle, counts)))
    by_size = tuple(sorted(map(tuple, groups.values()), key=len, reverse=True))
    return Round(number, candidate, by_size, lanes("cut"), lanes("loop"))
