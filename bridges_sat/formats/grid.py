"""`grid`: a character a cell. `wide` and `unicode` are its variants, and share its reader."""

from collections.abc import Iterator
from functools import partial

from bridges_sat.formats.format import Format
from bridges_sat.formats.text import clean
from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.formats.text.looks import is_row
from bridges_sat.model.grid import write


def _read(context: Context) -> Entry | Iterator[Part]:
    from bridges_sat.formats.loose import loose
    from bridges_sat.formats.text import numbered

    return loose(context) or numbered.read(context)


GRID = Format(
    "grid", "Text grid", (".txt", ".grid"), recognise=is_row, also=("matrix",),
    read=lambda context: clean.grid(context) or _read(context), write=write,
    options=("named",), bridges=True, rules=True,
)  # fmt: skip
_VARIANT = GRID._replace(suffixes=(), recognise=None)
FORMATS = [
    GRID,
    _VARIANT._replace(name="wide", title="Wide text grid", write=partial(write, wide=True)),
    _VARIANT._replace(name="unicode", title="Box drawing", write=partial(write, unicode=True)),
]
