"""The one list of formats."""

from bridges_sat.formats import (
    csv,
    grid,
    has,
    islands,
    janko,
    json,
    matrix,
    page,
    puzzlink,
    pzprv3,
    tatham,
    tatham_save,
)
from bridges_sat.formats.format import Format
from bridges_sat.formats.text.looks import Opening
from bridges_sat.model.errors import PuzzleError

_MODULES = [
    grid,
    has,
    csv,
    janko,
    tatham,
    tatham_save,
    puzzlink,
    pzprv3,
    matrix,
    json,
    islands,
    page,
]
FORMATS: tuple[Format, ...] = tuple(format for module in _MODULES for format in module.FORMATS)
READABLE = tuple(format.name for format in FORMATS if format.read or format.read_bytes)
WRITABLE = tuple(format.name for format in FORMATS if format.write)


def format_named(name: str, among: tuple[str, ...] = WRITABLE) -> Format:
    if name not in among:
        raise PuzzleError(f"there is no format {name!r}. Choose from {', '.join(among)}.")
    return next(format for format in FORMATS if format.name == name)


def format_at(opening: Opening) -> Format | None:
    """The format that starts at a line, or None for a title."""
    return next((f for f in reversed(FORMATS) if f.recognise and f.recognise(opening)), None)
