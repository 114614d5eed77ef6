"""The one list of formats."""

from bridges_sat.formats.catalog import FORMATS as _TEXT
from bridges_sat.model.errors import PuzzleError
from bridges_sat.puzzle_io.exports import EXPORTS
from bridges_sat.puzzle_io.format import Format
from bridges_sat.puzzle_io.picture import PICTURE

FORMATS = (
    *(Format(**{k: v for k, v in f._asdict().items() if k in Format._fields}) for f in _TEXT),
    PICTURE,
    *EXPORTS,
)
READABLE = tuple(format.name for format in FORMATS if format.readable)
WRITABLE = tuple(format.name for format in FORMATS if format.write)
_BY_NAME = {format.name: format for format in FORMATS}


def format_named(name: str, among: tuple[str, ...] = WRITABLE) -> Format:
    if name not in among:
        raise PuzzleError(f"there is no format {name!r}. Choose from {', '.join(among)}.")
    return _BY_NAME[name]
