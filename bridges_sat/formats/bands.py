"""Whether blocks of rows are parts of one board, by where their islands are."""

from collections.abc import Iterable
from itertools import chain

from bridges_sat.formats.signs import CLUES
from bridges_sat.formats.table import Cells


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
    """Whether bands may be those of several boards: two before the last are odd, or they are tall
    and not an odd number of equals, or both halves stand alone."""
    heights, width = list(map(len, bands)), len(bands[0][0])
    if max(map(heights[:-1].count, heights)) < len(bands) - 2:
        return True
    if sum(heights) >= 2 * width:
        return len(set(heights)) > 1 or len(bands) % 2 == 0 or sum(heights) % width == 0
    if len(bands) < 4 or sum(heights) == width:
        return False
    return any(
        _is_one_piece(chain(*bands[:half])) and _is_one_piece(chain(*bands[half:]))
        for half in {len(bands) // 2, (len(bands) + 1) // 2}
    )


def may_be_two(above: Cells, below: Cells) -> bool:
    """Whether the rows on either side of a gap are shaped as boards, or have nothing in common."""
    return (is_shaped(above) and is_shaped(below)) or not _is_one_piece(chain(above, below))


def is_shaped(rows: Cells) -> bool:
    """Whether a block looks like a board of its own."""
    return is_filled(rows) and _is_one_piece(rows)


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
