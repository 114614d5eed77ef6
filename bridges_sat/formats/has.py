"""`has`: the header `WIDTH HEIGHT ISLANDS`, then rows of numbers with 0 for water."""

from bridges_sat.formats.format import Format
from bridges_sat.formats.loose import loose
from bridges_sat.puzzle import Puzzle
from bridges_sat.text import headed, numbered
from bridges_sat.text.entry import Context, Entry
from bridges_sat.text.looks import HEADER
from bridges_sat.text.signs import token_rows


def read(context: Context) -> Entry:
    return headed.read(context, 3) if context.format else numbered.read(context)


def write(puzzle: Puzzle) -> str:
    rows = [" ".join(f"{cell:>2}" for cell in row) for row in token_rows(puzzle, "has", "0")]
    return "\n".join([f"{puzzle.width} {puzzle.height} {len(puzzle.islands)}", *rows, ""])


FORMATS = [Format(
    "has", "Benchmark file (has)", (".has",), ".has",
    recognise=lambda opening: HEADER.fullmatch(opening.bare),
    read=lambda context: loose(context) or read(context), write=write,
)]  # fmt: skip
