"""What a format declares. The flags, the suffixes of `-o` and the studio's menus follow from it."""

from collections.abc import Callable
from typing import NamedTuple


class Format(NamedTuple):
    name: str
    title: str
    suffixes: tuple[str, ...] = ()  # those of `-o` that choose it
    saved_as: str = ".txt"  # in `-o FOLDER/`
    media_type: str = "text/plain"
    readable: bool = True
    in_folders: bool = True  # else its suffixes are passed over, unless `--from` names it
    # (puzzle, answer, **options), without the answer if the format holds no bridges.
    write: Callable[..., str | bytes] | None = None
    options: tuple[str, ...] = ()
    gap: str | None = "\n"  # between two puzzles; None if a file holds one
    join: Callable[..., str | bytes] | None = None  # (all that `write` gave, **options) to a file
    bridges: bool = False
    rules: bool = False  # whether a puzzle with rules of its own can be written
    binary: bool = False
