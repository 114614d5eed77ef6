"""Rows of text cut into cells. Every board of rows and every bare list becomes one such table."""

import csv
import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bridges_sat.formats.signs import BRIDGES, CLUES, OTHER_DOWN, WATER, is_number, value
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import MAX_ISLANDS, MAX_SIDE, check_size

MAX_TEXT_SIDE = 2 * MAX_SIDE
"""No board, even a wide one, has this many rows or cells in a row."""

Row = tuple[int, int, str]
"""A line's number, how many characters of the line come before the row, and the row."""
Cells = Sequence[Sequence[str]]
Island = tuple[int, int, int | None]

CHARACTERS = ""
"""The separator of `2.2`."""
SPACED_CHARACTERS = "spaces"
"""The separator of `2 2` where that is three cells, and the space is water."""
_WRAPPED = r"""\s*(?:([\[({])(.*)[\])}]|"([^"]{2,})"|'([^']{2,})')\s*[,;+]?\s*"""
_OURS = r"[-.·1-9A-H?=~%|!$x×─═┅┉│║┇┋]+|0|[0-9?]+(?:,[0-9?]+)+"


@dataclass(frozen=True)
class Table:
    cells: Cells
    locate: Callable[[int, int], tuple[int, int | None]]
    """The line and the column of the text at which a cell stands."""
    separator: str = ","
    format: str = "grid"
    """What `--from` calls this spelling."""
    is_tuples: bool = False
    is_ours: bool = False
    """It is spelt just as we write `grid` or `csv`, so it may be a text that we wrote."""

    def error(self, message: str, cell: Cell) -> PuzzleError:
        return PuzzleError(message, *self.locate(*cell))

    def without(self, top: int = 0, left: int = 0, right: int | None = None) -> "Table":
        """With the rows above `top` and the columns outside `left:right` cut off."""
        return replace(
            self,
            cells=[row[left:right] for row in self.cells[top:]],
            locate=lambda row, column: self.locate(row + top, column + left),
        )

    def shape(self, water: str = ".", *, wide: bool = False) -> tuple[int, int]:
        """The height and width, where all rows are equally long and within the limits."""
        height, width = len(self.cells), len(self.cells[0])
        for row, cells in enumerate(self.cells):
            if len(cells) != width:
                raise self._ragged(row, water)
        check_size(*(((height + 1) // 2, (width + 1) // 2) if wide else (height, width)))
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

    def islands(self, water: Container[str], advice: str) -> list[Island]:
        """Every cell that is not in `water` must be a clue."""
        islands: list[Island] = []
        for row, cells in enumerate(self.cells):
            try:
                islands += [(row, i, CLUES[s]) for i, s in enumerate(cells) if s not in water]
            except KeyError as unknown:
                sign = unknown.args[0]
                message = f"{sign[:20]!r} is not a clue or water. {advice}"
                if row == 0 and len(self.cells) > 1:
                    message += " If this line is a title, put '#' before it."
                raise self.error(message, (row, cells.index(sign))) from None
            check_count(len(islands))
        return islands


def cut(rows: Sequence[Row], separator: str | None = None) -> Table:
    """The rows as cells: between separators, or else a character each."""
    is_ours = all(re.fullmatch(_OURS, text) for _, _, text in rows)
    rows, bracket = _unwrapped(rows)
    texts = [text for _, _, text in rows]
    if separator is None:
        separator = _separator(texts)
    cells: Cells
    if separator == SPACED_CHARACTERS:
        return _padded(rows)
    if separator == CHARACTERS:
        cells, pattern = [text.strip() for text in texts], r"\S"
    elif separator == " ":
        cells, pattern = [[*map(value, t.split(None, MAX_TEXT_SIDE))] for t in texts], r"\S+"
    else:
        cells = [_split(text, separator, line) for line, _, text in rows]
        pattern = rf"(?:^|(?<=[{separator}]))[^{separator}]*"
    format = "matrix" if bracket else "grid" if separator in (CHARACTERS, " ") else "csv"
    return Table(cells, _locator(rows, pattern), separator, format, bracket == "(", is_ours)


def _unwrapped(rows: Sequence[Row]) -> tuple[Sequence[Row], str]:
    """Without the brackets or quotes round each row, or a `,` or `;` that only ends rows."""
    bracket, bare = "", list(rows)
    wrapped = [re.fullmatch(_WRAPPED, text) for _, _, text in rows]
    are_all = all(wrapped)
    for at, match in enumerate(wrapped):
        if match and (match[1] or are_all):  # `"` may be a bridge at both ends of a row
            inner, (line, offset, _) = match.lastindex or 0, rows[at]
            bracket, bare[at] = match[1] or "", (line, offset + match.start(inner), match[inner])
    for end in ";,":
        if end in bare[-1][2] and not any(end in text.rstrip()[:-1] for _, _, text in bare):
            bare = [(line, offset, text.rstrip().removesuffix(end)) for line, offset, text in bare]
    return bare, bracket


def _separator(texts: Sequence[str]) -> str:
    for sign in ";,":
        if 2 * sum(sign in text for text in texts) > len(texts):
            return sign
    if 2 * sum("\t" in text for text in texts) > len(texts) and (
        any("\t" in text.strip() for text in texts) or all(len(t.strip()) < 2 for t in texts)
    ):
        return "\t"
    for sign in "|:/":  # two are bridges too, but no bridge runs down from the top row
        if sign in texts[0] and len({text.count(sign) for text in texts}) == 1:
            return sign
    signs = set("".join(texts))
    has_gaps = any(len(text.split(None, 1)) > 1 for text in texts)
    if has_water(texts):
        return " " if has_gaps else CHARACTERS
    words = [text.split(None, 6) for text in texts]
    is_even = len(words) > 1 and {len(row) for row in words} in ({3}, {4}, {5})
    if is_even and all(is_number(word) for row in words for word in row) and _are_in_line(texts):
        return " "  # which may be a list, so `shapes` decides
    is_ragged = len({len(text.rstrip()) for text in texts}) > 1
    is_padded = len(set(map(len, texts))) == 1
    is_trimmed = is_ragged and (is_padded or not signs.isdisjoint([*BRIDGES, *OTHER_DOWN]))
    indents = {len(text) - len(text.lstrip()) for text in texts}
    is_spaced = has_gaps or is_trimmed or len(indents) > 1 or not all(texts)
    return SPACED_CHARACTERS if is_spaced else CHARACTERS


def _are_in_line(texts: Sequence[str]) -> bool:
    """Whether numbers stand in columns. Single digits that don't have spaces for water."""
    layouts = {re.sub("[0-9]", "1", text.rstrip()) for text in texts}
    return 2 * len(layouts) <= len(texts) or any("11" in layout for layout in layouts)


def has_water(texts: Sequence[str]) -> bool:
    """Whether some sign is the water of these rows. If none is, their spaces are."""
    signs = set("".join(texts)) - set(" \t")
    if not signs.isdisjoint(WATER) or not signs.isdisjoint(",;"):
        return True
    others = signs.difference(CLUES)
    if len(others) != 1 or others <= set('|"H│║'):
        return False
    if any(" " in text.strip() for text in texts):  # `2 - 2` has dashes for water, `2-2 1` not
        words = [text.split() for text in texts]
        return len(set(map(len, words))) == 1 and all(len(w) < 3 for row in words for w in row)
    return len({len(text.strip()) for text in texts}) == 1


def _split(text: str, separator: str, line: int) -> list[str]:
    if text.count(separator) > 8 * MAX_TEXT_SIDE and text.strip(separator):
        raise too_large("wide", line)
    # A lone `"` is a double bridge, and opens no quotation. Only `"2,0"` needs its quotes.
    quote = '"' if '"' in text and re.search(r'"[0-9]+,[0-9]', text) else None
    try:
        cells = next(csv.reader([text], delimiter=separator, quotechar=quote), [])
    except csv.Error:
        raise PuzzleError("this row holds a cell that is far too long.", line) from None
    return [*map(value, cells)] or [""]


def _padded(rows: Sequence[Row]) -> Table:
    """Spaces are water, and those at the end of a row may be gone."""
    indent = min((len(t) - len(t.lstrip()) for _, _, t in rows if t.strip()), default=0)
    rows = [(line, offset + indent, text[indent:].rstrip()) for line, offset, text in rows]
    width = max(len(text) for _, _, text in rows)
    if width > 2 * MAX_TEXT_SIDE:
        raise too_large("wide", rows[0][0])
    texts = [text.ljust(width) for _, _, text in rows]
    # In `2 = 2`, a space stands between all cells as well as for water.
    if set("".join(texts)) & set("-=─═") and not any(text[1::2].strip() for text in texts):
        return Table([text[::2] for text in texts], _locator(rows, "..?"), SPACED_CHARACTERS)
    return Table(texts, _locator(rows, "."), SPACED_CHARACTERS)


def _locator(rows: Sequence[Row], cell: str) -> Callable[[int, int], tuple[int, int]]:
    def locate(row: int, column: int) -> tuple[int, int]:
        line, offset, text = rows[row]
        match = next(islice(re.finditer(cell, text), column, None), None)
        return line, offset + (match.start() + 1 if match else len(text))

    return locate


def check_count(islands: int) -> None:
    if islands > MAX_ISLANDS:
        raise PuzzleError(f"the board has more than {MAX_ISLANDS:,} islands, which is the limit.")


def too_large(way: str, line: int | None = None) -> PuzzleError:
    return PuzzleError(f"the board is over {MAX_SIDE:,} cells {way}, which is the limit.", line)
