"""Which files of a folder are read as puzzles."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from bridges_sat.errors import PuzzleError

_PASSED_OVER = r"(?is)\..*|(readme|licen[cs]e|copying)(\..*)?|thumbs\.db|.*\.(svg|png|pdf)"


def puzzle_files(folder: str, output: str | None = None) -> Iterator[str | PuzzleError]:
    """The files below a folder, by name, or the error for a folder that can't be listed.

    Left out are hidden files, a README or licence, pictures, linked folders and the folder
    `output`.
    """
    try:
        names = sorted(name for name in os.listdir(folder) if not re.fullmatch(_PASSED_OVER, name))
    except OSError as error:
        yield PuzzleError(f"{error.strerror}.", source=folder)
        return
    for name in names:
        path = os.path.join(folder, name)
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and not os.path.islink(path):
            is_output = output and os.path.realpath(path) == os.path.realpath(output)
            yield from () if is_output else puzzle_files(path, output)
