"""Hiking trails on a map of heights: from a 0 to a 9, up by exactly 1 at each step.

No trail is ever listed. From the 9s downwards, each cell takes the sum of its higher neighbours'
trails and the union of their summits, so the time is linear in the cells.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridges_sat.formats import plain
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell

MAX_CELLS = 10_000_000

_TILE = 19
"""A set of summits is the bits of an integer, one for each place in a square of this side, tiled
over the map. The summits that a cell reaches lie within 9 steps of it, so no two share a bit."""

# A comment has a letter, so that a row which begins with # for a wall is never skipped.
_COMMENT = re.compile(r"\s*(```|#.*[^\W\d]|#\s*$)")  # "# the north face"
_SEPARATED = re.compile(r"[0-9.][ \t,;]+[0-9.]")  # "0, 1"
_LONG_CELL = re.compile(r"[0-9.]{2,}")  # the "10" of "9 10"
_EMPTY_CELL = re.compile(r"^ *[,;]|[,;] *[,;]|(?<=[0-9.])\t\t")  # the ",," of "0,,2"
_UNKNOWN = re.compile(r"""[^0-9. \t,;"'\[\]{}]""")  # the "x" of "01x3"
_ROW = re.compile("[^/]+")  # each half of "0123/7654"
_FAULTS = {
    _UNKNOWN: "{!r} is not a height. Write 0 to 9, or '.' for an impassable cell.",
    _LONG_CELL: "{!r} is not a height. Set all cells apart, or none, and use 0 to 9.",
    _EMPTY_CELL: "there is an empty cell here. Write '.' for an impassable one.",
}
_SEPARATORS = str.maketrans("", "", " \t,;\"'[]{}")


class Trailhead(NamedTuple):
    """A 0, with the number of 9s that it reaches and its number of trails."""

    cell: Cell
    score: int
    rating: int


def trailheads(rows: Sequence[str]) -> list[Trailhead]:
    """Every 0 of a map that `parse` gave, in reading order."""
    stride = len(rows[0]) + 1
    flat = "." * stride + ".".join(rows) + "." * (stride + 1)  # a rim, so no step leaves the map

    def cells_of(height: str) -> Iterator[tuple[int, int, int]]:
        for found in re.finditer(height, flat):
            yield found.start(), *divmod(found.start() - stride, stride)

    bits = [1 << place for place in range(_TILE**2)]
    summits = {at: bits[row % _TILE * _TILE + column % _TILE] for at, row, column in cells_of("9")}
    trails = dict.fromkeys(summits, 1)
    for height in "876543210":
        lower_summits: dict[int, int] = {}
        lower_trails: dict[int, int] = {}
        for at, reached in summits.items():
            for below in at - stride, at - 1, at + 1, at + stride:
                if flat[below] == height:
                    lower_summits[below] = lower_summits.get(below, 0) | reached
                    lower_trails[below] = lower_trails.get(below, 0) + trails[at]
        summits, trails = lower_summits, lower_trails
    return [
        Trailhead((row, column), summits.get(at, 0).bit_count(), trails.get(at, 0))
        for at, row, column in cells_of("0")
    ]


def parse(text: str) -> list[str]:
    """The rows of a map, each a string of digits and dots."""
    rows: list[str] = []
    for line, start, written in _written_rows(text):
        for pattern, fault in _FAULTS.items():
            found = pattern.search(written)
            if found and (pattern is not _LONG_CELL or _SEPARATED.search(written)):
                raise PuzzleError(fault.format(found[0][:12]), line, start + found.start() + 1)
        row = written.translate(_SEPARATORS)
        if rows and len(row) != len(rows[0]):
            fault = f"this row has {len(row)} cells, but the rows above have {len(rows[0])}."
            raise PuzzleError(f"{fault} Write '.' for an impassable cell.", line, start + 1)
        rows.append(row)
        if len(rows) * len(row) > MAX_CELLS:
            raise PuzzleError(f"the map has more than {MAX_CELLS:,} cells, the limit.", line)
    if not rows:
        raise PuzzleError("there is no map here. Write rows of heights from 0 to 9.")
    return rows


def _written_rows(text: str) -> Iterator[tuple[int, int, str]]:
    """Each row's line, its offset in the line, and its text."""
    begun = ended = False
    for number, line in enumerate(plain(text).splitlines(), 1):
        if _COMMENT.match(line):
            continue
        if not line.translate(_SEPARATORS):
            ended = begun
            continue
        if ended:
            message = "a second map begins here. Give one map, with no blank line inside it."
            raise PuzzleError(message, number)
        begun = True
        for part in _ROW.finditer(line.rstrip()):
            yield number, part.start(), part[0]
