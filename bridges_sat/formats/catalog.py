"""The one list of formats."""

from importlib import import_module

from bridges_sat.formats.format import Format
from bridges_sat.model.errors import PuzzleError
from bridges_sat.text.looks import Opening

_FILES = """
    grid has csv janko tatham tatham_save puzzlink pzprv3 matrix json islands page picture
    dimacs drawn html
"""
"""The loosest come first, and a text is tried against them from the last to the first."""
_MODULES = [import_module(f"bridges_sat.formats.{name}") for name in _FILES.split()]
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
