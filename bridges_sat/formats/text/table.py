"""Rows of cells that remember where they stood in the text. Every board of rows is read as one."""

import re
from collections.abc import Container, Sequence
from itertools import islice
from typing import Self

from bridges_sat.formats.text.signs import CLUES
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import MAX_ISLANDS, MAX_SIDE, check_size
from bridges_sat.support.patterns import pattern

_SIGN, _TOKEN = pattern(r"\S", "2"), pattern(r"\S+", "12")
MAX_TEXT_SIDE = 2 * MAX_SIDE
"""No board, even a wide one, has this many rows or cells in a row."""

Row = tuple[int, int, str]
"""A line's number, how many characters of the line come before the row, and the row."""


class Table:
    """`cells` are cut from `rows`. The pattern `cell` finds them again, to place an error."""

    def __init__(
        self, rows: Sequence[Row], cells: Sequence[Sequence[str]], cell: re.Pattern[str]
    ) -> None:
        self.rows, self.cells, self._cell = rows, cells, cell

    @classmethod
    def of_signs(cls, rows: Sequence[Row]) -> Self:
        return cls(rows, [text.strip() for _, _, text in rows], _SIGN)

    @classmethod
    def of_tokens(cls, rows: Sequence[Row]) -> Self:
        check_height(rows)
        cells = []
        for line, _, text in rows:
            cells.append(text.split(None, MAX_SIDE))
            if len(cells[-1]) > MAX_SIDE:
                raise too_large("wide", line)
        return cls(rows, cells, _TOKEN)

    @classmethod
    def of_cells(cls, cells: Sequence[Sequence[str]], line: int) -> Self:
        """Cells of which only the line is known."""
        return cls([(line, 0, "")] * len(cells), cells, _TOKEN)

    def error(self, message: str, cell: Cell) -> PuzzleError:
        line, offset, text = self.rows[cell[0]]
        match = next(islice(self._cell.finditer(text), cell[1], None), None)
        return PuzzleError(message, line, offset + (match.start() + 1 if match else len(text)))

    def shape(self, water: str = ".", *, wide: bool = False) -> tuple[int, int]:
        """The height and width, where all rows are equally long and within the limits."""
        height, width = len(self.cells), len(self.cells[0])
        for row, cells in enumerate(self.cells):
            if len(cells) != width:
                raise self._ragged(row, water)
        if wide:
            check_size((height + 1) // 2, (width + 1) // 2)
        else:
            check_size(height, width)
        return height, width

    def _ragged(self, row: int, water: str) -> PuzzleError:
        length, width, others = len(self.cells[row]), len(self.cells[0]), "above"
        if row == 1 and len(self.cells) > 2 and len(self.cells[2]) == length:
            row, length, width, others = 0, width, length, "below"
        way_out = f"Add '{water}' for water" if length < width else "Remove the extra cells"
        return self.error(
            f"this row has {length} cell{'' if length == 1 else 's'}, but the rows {others} have "
            f"{width}. {way_out}.",
            (row, max(0, min(length - 1, width))),
        )

    def islands(self, water: Container[str], advice: str) -> list[tuple[int, int, int | None]]:
        """Every cell that is not in `water` must be a clue."""
        islands: list[tuple[int, int, int | None]] = []
        for row, cells in enumerate(self.cells):
            try:
                islands += [(row, i, CLUES[s]) for i, s in enumerate(cells) if s not in water]
            except KeyError as unknown:
                sign = unknown.args[0]
                message = f"{sign[:20]!r} is not a clue or water. {advice}"
                if row == 0 and self.rows[0][0] != self.rows[-1][0]:
                    message += " If this line is a title, put '#' before it."
                raise self.error(message, (row, cells.index(sign))) from None
            check_count(len(islands))
        return islands


def check_count(islands: int) -> None:
    if islands > MAX_ISLANDS:
        raise PuzzleError(f"the board has more than {MAX_ISLANDS:,} islands, which is the limit.")


def check_height(rows: Sequence[object]) -> None:
    if len(rows) >= MAX_TEXT_SIDE:
        raise too_large("high")


def too_large(way: str, line: int | None = None) -> PuzzleError:
    return PuzzleError(f"the board is over {MAX_SIDE:,} cells {way}, which is the limit.", line)
