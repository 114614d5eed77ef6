"""Whether blocks of rows are parts of one board, by where their islands are and what they need.

Clues count only where the places of the islands do not tell, and only to spare a refusal: one
misprint may get a text refused, but a reader never picks among boards by it.
"""

from collections.abc import Iterable
from itertools import chain

from bridges_sat.formats.signs import CLUES
from bridges_sat.formats.table import Cells
from bridges_sat.model.geometry import Geometry

_MOST_CELLS = 10_000
"""Each gap costs a pass over the whole, so larger boards go by their shape alone."""


def are_parts(bands: list[Cells]) -> bool:
    """Whether blocks make one piece, and as boards would have two flaws: being in several pieces,
    or too low for a bridge down. One flaw may be an island left out. Several rows with islands in
    only one count as two."""
    flaws = sum(
        (len(band) < 3) + (not _is_one_piece(band)) + 2 * (len(band) > 1 >= _rows_in_use(band))
        for band in bands
    )
    return flaws > 1 and _is_one_piece(chain(*bands))


def may_be_stack(bands: list[Cells]) -> bool:
    """Whether bands may be those of several boards: two are odd, or both halves stand alone."""
    heights, width = list(map(len, bands)), len(bands[0][0])
    if max(map(heights.count, heights)) < len(bands) - 1 or sum(heights) >= 2 * width:
        return True
    if len(bands) < 4 or sum(heights) == width:
        return False
    return any(
        _is_one_piece(chain(*bands[:half])) and _is_one_piece(chain(*bands[half:]))
        for half in {len(bands) // 2, (len(bands) + 1) // 2}
    )


def need_each_other(
    bands: list[Cells], max_bridges: int, *, is_styled: bool, is_ruled: bool = False
) -> bool:
    """Whether no gap shows two signs of parting boards, and the whole is sound or, by its style,
    one misprinted board. The signs are each sound side, two sides shaped as boards, and islands
    that would touch. Where wider gaps rule the columns, only equal sides count as shaped."""
    whole = [*chain(*bands)]
    if len(whole) * len(whole[0]) > _MOST_CELLS or not _is_one_piece(whole):
        return False
    for gap in range(1, len(bands)):
        sides = [*chain(*bands[:gap])], [*chain(*bands[gap:])]
        are_shaped = all(is_filled(side) and _is_one_piece(side) for side in sides)
        are_shaped = are_shaped and (not is_ruled or len(sides[0]) == len(sides[1]))
        touch = any(
            a in CLUES and b in CLUES for a, b in zip(sides[0][-1], sides[1][0], strict=False)
        )
        sound = sum(_is_sound(side, max_bridges) for side in sides)
        if sound + are_shaped + touch > 1:
            return False
        is_styled = is_styled and not sound and not are_shaped
    return is_styled or _is_sound(whole, max_bridges)


def _is_sound(rows: Cells, max_bridges: int) -> bool:
    """Whether the clues have an even total, and the bounds that they put on the lanes leave every
    island its clue and a way to the others. Such a board need not have a solution."""
    cells = [(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign in CLUES]
    clues = [CLUES[rows[r][c]] for r, c in cells]
    if len(cells) < 2 or (None not in clues and sum(filter(None, clues)) % 2):
        return False
    geometry = Geometry(cells, max(map(len, rows)))
    low, high = [0] * len(geometry.lanes), [max_bridges] * len(geometry.lanes)
    for lane, (a, b) in enumerate(geometry.lanes):
        if len(cells) > 2 and clues[a] == clues[b]:  # they may not use each other up
            high[lane] = min(max_bridges, (clues[a] or max_bridges + 1) - 1)
    waiting = set(range(len(cells)))
    while waiting:
        island = waiting.pop()
        if (clue := clues[island]) is None:
            continue
        lanes = geometry.lanes_at[island]
        lacking, spare = clue - sum(low[i] for i in lanes), sum(high[i] for i in lanes) - clue
        if lacking < 0 or spare < 0:
            return False
        for lane in lanes:
            bounds = max(low[lane], high[lane] - spare), min(high[lane], low[lane] + lacking)
            if bounds != (low[lane], high[lane]):
                low[lane], high[lane] = bounds
                waiting.update(geometry.lanes[lane])
    pieces = [{island} for island in range(len(cells))]
    for (a, b), room in zip(geometry.lanes, high, strict=True):
        if room and pieces[a] is not pieces[b]:
            small, large = sorted((pieces[a], pieces[b]), key=len)
            large |= small
            for island in small:
                pieces[island] = large
    return len(pieces[0]) == len(cells)


def could_be_board(rows: Cells) -> bool:
    return _rows_in_use(rows) > 1 and _is_one_piece(rows)


def is_filled(rows: Cells) -> bool:
    """Whether a block has an island on all four sides, as most boards do and few bands."""
    sides = rows[0], rows[-1], [r[0] for r in rows if r], [r[-1] for r in rows if r]
    return not any(map(CLUES.keys().isdisjoint, sides))


def _rows_in_use(rows: Cells) -> int:
    return sum(not CLUES.keys().isdisjoint(row) for row in rows)


def _is_one_piece(rows: Iterable[Iterable[str]]) -> bool:
    """Whether shared rows and columns link all the islands. A piece is the set of its columns."""
    pieces: list[set[int]] = []
    for row in rows:
        if columns := {column for column, cell in enumerate(row) if cell in CLUES}:
            met = [piece for piece in pieces if piece & columns]
            pieces = [piece for piece in pieces if not piece & columns] + [columns.union(*met)]
    return len(pieces) == 1
