"""`has`: the header `WIDTH HEIGHT ISLANDS`, then rows of numbers with 0 for water."""

from collections.abc import Iterator

from bridges_sat.formats.format import Format
from bridges_sat.formats.text import clean
from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.formats.text.looks import HEADER
from bridges_sat.formats.text.signs import token_rows
from bridges_sat.model.puzzle import Puzzle


def _read(context: Context) -> Entry | Iterator[Part]:
    from bridges_sat.formats.loose import loose
    from bridges_sat.formats.text import headed, numbered

    return headed.read(context, 3) if context.format else loose(context) or numbered.read(context)


def write(puzzle: Puzzle) -> str:
    rows = [" ".join(f"{cell:>2}" for cell in row) for row in token_rows(puzzle, "has", "0")]
    return "\n".join([f"{puzzle.width} {puzzle.height} {len(puzzle.islands)}", *rows, ""])


FORMATS = [Format(
    "has", "Benchmark file (has)", (".has",), ".has",
    recognise=lambda opening: HEADER.fullmatch(opening.bare),
    read=lambda context: clean.has(context) or _read(context), write=write,
)]  # fmt: skip
