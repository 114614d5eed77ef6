"""A second solution of a large board, sought near the first.

Most ambiguity is local, and finding it in a tile spares encoding the whole board.
"""

from __future__ import annotations

import random
from itertools import compress

from bridges_sat.sat.large.pieces import Workshop, grant, islands_round, lanes_within, reopen

ISLANDS = 200
SLICES = 3


def nearby_solution(shop: Workshop, counts: list[int]) -> list[int] | None:
    """Another solution that differs from this one within a small tile, if one turns up."""
    puzzle, bounds, tuning = shop.puzzle, shop.bounds, shop.tuning
    open_lanes = list(compress(range(len(counts)), bounds.spare))
    for lane in random.Random(0).sample(open_lanes, min(tuning.nearby_tries, len(open_lanes))):
        islands = islands_round(puzzle, puzzle.geometry.ends(lane)[0], ISLANDS)
        tile = reopen(puzzle, bounds, counts, lanes_within(puzzle, bounds, islands), islands)
        search = shop.search(tile, None, tile.literals(counts))
        search.block(counts)
        if (other := grant(search, [], SLICES)) is not None:
            return other
    return None
