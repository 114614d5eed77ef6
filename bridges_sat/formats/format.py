"""What a format declares."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.formats.text.looks import Opening
from bridges_sat.model.errors import PuzzleError


class Format(NamedTuple):
    """Declaring is cheap: a reader or writer imports any solver or library when it is called."""

    name: str
    title: str
    suffixes: tuple[str, ...] = ()  # those of `-o` that choose it
    saved_as: str = ".txt"  # in `-o FOLDER/`
    media_type: str = "text/plain"
    in_folders: bool = True  # else its suffixes are passed over, unless `--from` names it
    # Text is recognised by a line, and read from there: one puzzle, or a part for each of several.
    recognise: Callable[[Opening], object] | None = None
    read: Callable[[Context], Entry | Iterable[Part]] | None = None
    also: tuple[str, ...] = ()  # other formats that may be found when `--from` names this one
    # A binary file is recognised by its first bytes, and read whole: (data, source, rules).
    recognise_bytes: Callable[[bytes], bool] = lambda start: False
    read_bytes: Callable[..., Iterable[Entry | PuzzleError]] | None = None
    # (puzzle, answer, **options), without the answer if it holds no bridges.
    write: Callable[..., str | bytes] | None = None
    options: tuple[str, ...] = ()
    gap: str | None = "\n"  # between two puzzles; None if a file holds one
    join: Callable[..., str | bytes] | None = None  # (all that `write` gave, **options) to a file
    bridges: bool = False
    rules: bool = False  # whether a puzzle with rules of its own can be written
    binary: bool = False
