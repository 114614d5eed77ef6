"""`csv`: a spreadsheet's cells, between commas, semicolons or tabs. Water is 0 or empty."""

from collections.abc import Iterator

from bridges_sat.formats.format import Format
from bridges_sat.formats.text import clean
from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.formats.text.looks import (
    Opening,
    has_clue_cells,
    is_copied,
    is_row,
    is_worded,
)
from bridges_sat.formats.text.signs import CLUE_SIGNS, check_clues, token_rows
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support.patterns import pattern

_EMPTY_ROW = pattern("[,;]+", ",,")
_CLUE = pattern(r"[1-9?]|1[0-6]", "12")


def _recognise(opening: Opening) -> bool:
    text = opening.bare
    if ";" in text and is_copied(text, opening.below()):
        return False
    if text.removeprefix('"').startswith("sep=") or has_clue_cells(text):
        return not is_worded(opening.text)
    return ("," in text or ";" in text or _has_tabbed_cells(opening.line)) and is_row(opening)


def _has_tabbed_cells(line: str) -> bool:
    """Tabs between cells, as against a tab before or after a row."""
    cells = [cell.strip(' "') for cell in line[:10_000].split("\t")]
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and len(cells) > 1:
        return _CLUE.fullmatch(filled[0]) is not None
    return len(filled) > 1 and " " not in filled[0]


def _read(context: Context) -> Entry | Iterator[Part]:
    from bridges_sat.formats import islands
    from bridges_sat.formats.loose import loose
    from bridges_sat.formats.text import spreadsheet

    delimiter = spreadsheet.named_delimiter(context.lines)
    empty = len(context.lines.run(_EMPTY_ROW.fullmatch))
    if (delimiter or empty) and not context.format and islands.has_headings(context.lines, empty):
        context.lines.drop(empty)
        return islands.read(context)
    # Other readers find the delimiter for themselves, and `|` is a bridge to them.
    other = None if delimiter == "|" else loose(context)
    return other or spreadsheet.read(context, delimiter)


def write(puzzle: Puzzle) -> str:
    rows = token_rows(puzzle, "csv", "0")
    if puzzle.width == 1:  # with no comma in the file, 10 would read back as two cells
        check_clues(puzzle, "csv", 16)
        rows = [[cell if len(cell) == 1 else CLUE_SIGNS[int(cell)]] for (cell,) in rows]
    return "".join(",".join(row) + "\n" for row in rows)


FORMATS = [Format(
    "csv", "CSV", (".csv",), ".csv",
    recognise=_recognise, read=lambda context: clean.csv(context) or _read(context), write=write,
)]  # fmt: skip
