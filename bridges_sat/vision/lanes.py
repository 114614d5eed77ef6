"""All that is drawn on a board's lanes: strokes, typed signs, badges and crosses."""

from __future__ import annotations

from itertools import product
from statistics import median

import numpy as np

from bridges_sat.model.doubt import CROSS, Doubt
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.vision.bridges import stroked_lanes
from bridges_sat.vision.flat import Flat
from bridges_sat.vision.islands import Islands
from bridges_sat.vision.model import classify
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.signs import crosses, typed_bridges

_CLEARANCE = 0.06
"""Between an island's outline and where its lanes are looked at, in cells."""


def read_lanes(flat: Flat, puzzle: Puzzle, islands: Islands) -> tuple[Answer, list[Doubt]]:
    """The bridges and crosses that are drawn, and the lanes in doubt."""
    geometry, outline = puzzle.geometry, islands.outline
    clue_ink = _clue_ink(flat, puzzle, islands.digit)
    reach = np.maximum(np.add(outline.reach, _CLEARANCE + 0.7 / flat.pitch), 0.46)
    counts, others = stroked_lanes(flat, puzzle, outline, reach, clue_ink, islands.by_hand)
    if not islands.is_ringed:
        for lane, count in typed_bridges(flat, puzzle, clue_ink).items():
            if lane not in counts or lane in others:
                counts[lane] = count
                others.pop(lane, None)
    if badged := _badged_lanes(flat, puzzle, islands):
        others = {lane: 2 for lane in counts if lane not in badged and counts[lane] == 1}
        counts |= badged
    for lane in _lanes_over_zeros(puzzle, islands):
        counts.pop(lane, None)
        others.pop(lane, None)
    free = [lane for lane in range(len(geometry.lanes)) if lane not in counts]
    # Among bare digits, an x is as often water or a bridge.
    crossed, unsure = crosses(flat, puzzle, free * islands.is_ringed, reach, clue_ink)
    if not counts and len(crossed | unsure) > 0.7 * len(free) > 2:  # the pattern of the water
        crossed = unsure = set()
    doubts = [
        Doubt(geometry.ends(lane), counts.get(lane, 0), other)
        for lane, other in sorted((dict.fromkeys(unsure, CROSS) | others).items())
        if lane not in crossed
    ]
    bridges = [(*geometry.ends(lane), count) for lane, count in counts.items()]
    return Answer(bridges, map(geometry.ends, crossed)), doubts


def _clue_ink(flat: Flat, puzzle: Puzzle, digit: float) -> float:
    """How far a typical clue stands out from what it is written on."""
    half = digit / 2
    boxes = (
        flat.gray[tuple(slice(flat.at(line - half), flat.at(line + half)) for line in island[:2])]
        for island in [island for island in puzzle.islands if island.clue][:40] or puzzle.islands
    )
    return float(median(int(box.max() - box.min()) for box in boxes)) or 1


def _badged_lanes(flat: Flat, puzzle: Puzzle, islands: Islands) -> dict[int, int]:
    """The number in the middle of each lane. Of two with one middle, the drawn one has it."""
    if not len(islands.badges) or not puzzle.geometry.lanes:
        return {}
    ends = [puzzle.geometry.ends(lane) for lane in range(len(puzzle.geometry.lanes))]
    middles = [(flat.at((a[1] + b[1]) / 2), flat.at((a[0] + b[0]) / 2)) for a, b in ends]
    height = np.median(islands.badges[:, 2]) * flat.cell / flat.pitch
    frames = np.tile(np.eye(2) * height, (len(middles), 1, 1))
    chances = classify(Pyramid(flat.gray), np.array(middles) - 0.5, frames).chances[:, 1:5]

    def is_drawn(lane: int) -> bool:
        (x, y), (a, b) = middles[lane], ends[lane]
        near, far = round(0.42 * flat.cell), round(0.52 * flat.cell)
        across, down = (flat.ink[y, x + near : x + far], flat.ink[y + near : y + far, x])
        return bool((across.min() > down.min()) == (a[0] == b[0]))

    return {
        lane: int(chances[lane].argmax()) + 1
        for lane, middle in enumerate(middles)
        if chances[lane].max() > 0.6 and (middles.count(middle) == 1 or is_drawn(lane))
    }


def _lanes_over_zeros(puzzle: Puzzle, islands: Islands) -> set[int]:
    """No bridge runs through a 0. Where all water is 0, the strokes are a matrix's commas."""
    corner, geometry = islands.nodes.min(axis=0), puzzle.geometry
    cells = set(product(range(puzzle.height), range(puzzle.width)))
    zeros = cells.intersection(map(tuple, (islands.zeros - corner)[:, ::-1].tolist()))
    if not zeros:
        return set()
    if len(zeros) > 0.9 * (len(cells) - len(puzzle.islands)):
        return set(range(len(geometry.lanes)))
    ends = map(geometry.ends, range(len(geometry.lanes)))
    return {
        lane
        for lane, (a, b) in enumerate(ends)
        if not zeros.isdisjoint(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1)))
    }
