"""A first candidate for a large board, with few groups.

One solver takes quadratic time over this, since every restart reassigns the whole board. So go
down the board in bands of rows, with a small lazy loop for each. The rows above are held, and a
group is in order if it reaches the rows below. A band looks some rows ahead, and where it fails all
the same, the rows above are opened again, twice as many each time. If that does not help, the band
starts over and only meets its clues, which leaves its groups to `tiles`.

Two things are only wished for. What hangs down from above should be joined in; `tiles` joins what
is not. And a lane that reaches past the rows in view should be empty, since a wrong bridge there
would show too late to be taken back.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.sat.bounds import Bounds
from bridges_sat.sat.cuts import View
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.large.pieces import Workshop, grant, islands_round, lanes_within, reopen
from bridges_sat.sat.union_find import contract, renumbered

ROWS_AHEAD = 16
SLICES = 8
MOST_BACK = 2
"""In bands. To join the groups of many more rows at once is beyond one solver."""


def first_candidate(shop: Workshop) -> list[int] | None:
    """Counts that meet every clue and cross nowhere. None only means that it gave up."""
    puzzle, bounds, band = shop.puzzle, shop.bounds, shop.tuning.band
    lanes, size = puzzle.geometry.lanes, len(puzzle.islands)
    rows = len({row for row, _ in puzzle.geometry.cells})
    ahead = min(ROWS_AHEAD * size // rows, 2 * band)
    counts = bounds.low.copy()
    done, back, joining = 0, 0, True
    while done < size:
        start, end = max(0, done - back), min(size, done + band + ahead)
        islands, free = _band(puzzle, start, end)
        # After a failure, long bridges from further up are suspects: open the places they start.
        suspects = _long_bridges(puzzle, bounds, counts, start, ahead) if back else []
        for lane in suspects:
            top, bottom = lanes[lane]
            near = islands_round(puzzle, puzzle.geometry.cells[top], back // 8 + 1)
            place = [island for island in near if island < start]
            islands.update(place, (bottom,))
            free.update(
                lanes_within(puzzle, bounds, place), _ahead(puzzle, [bottom], start), [lane]
            )
        encoding = reopen(puzzle, bounds, counts, free, sorted(islands))
        view, hanging = _view(encoding, start, end) if joining else (View([], 1), [])
        search = shop.search(encoding, view)
        wishes = [
            -variable
            for lane, variable in encoding.first.items()
            if lanes[lane][0] < done + band and lanes[lane][1] >= end and not bounds.low[lane]
        ]
        wishes += [-search.finder.excuses[node] for node in hanging]
        if (found := grant(search, wishes, SLICES)) is not None:
            done, back, joining = size if end == size else done + band, 0, True
            for lane in free:
                if lanes[lane][0] < done:
                    counts[lane] = found[lane]
        elif joining and back > MOST_BACK * band:
            back, joining = 0, False
        elif start:
            back = max(ahead // 2, 2 * back, 1)
        else:
            return None
    return counts


def _band(puzzle: Puzzle, start: int, end: int) -> tuple[set[int], set[int]]:
    """A band's islands and free lanes. A lane down is judged with the island at its far end."""
    lanes, lanes_at = puzzle.geometry.lanes, puzzle.geometry.lanes_at
    islands = {lanes[lane][1] for island in range(start, end) for lane in lanes_at[island]}
    islands.update(range(start, end))
    return islands, _ahead(puzzle, islands, start)


def _ahead(puzzle: Puzzle, islands: Iterable[int], start: int) -> set[int]:
    """The islands' lanes, but for those that come from before the island `start`."""
    lanes, lanes_at = puzzle.geometry.lanes, puzzle.geometry.lanes_at
    return {lane for island in islands for lane in lanes_at[island] if lanes[lane][0] >= start}


def _long_bridges(
    puzzle: Puzzle, bounds: Bounds, counts: list[int], start: int, ahead: int
) -> list[int]:
    """The lanes in use, though not forced, that reach the island `start` from far above."""
    lanes = puzzle.geometry.lanes
    return [
        lane
        for lane in compress(range(len(lanes)), counts)
        if lanes[lane][0] < start <= lanes[lane][1]
        and lanes[lane][1] - lanes[lane][0] > ahead
        and not bounds.low[lane]
    ]


def _view(band: Encoding, start: int, end: int) -> tuple[View, list[int]]:
    """A band's links between what is held, and the loose nodes that should do without excuse."""
    lanes = band.puzzle.geometry.lanes
    node = contract(len(band.puzzle.islands), compress(lanes, band.low))
    links, number = renumbered([(i, *lanes[i]) for i in band.lanes if not band.low[i]], node)
    if not band.puzzle.rules.connected:
        return View(links, len(number)), []
    below = number.keys() & node[end:]
    above = [number[old] for old in sorted((number.keys() & node[:start]) - below)]
    view = View(links, len(number), above + [number[old] for old in sorted(below)])
    return view, above if below else above[1:]
