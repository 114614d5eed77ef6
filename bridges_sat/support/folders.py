"""Which files of a folder are read as puzzles."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from bridges_sat.errors import PuzzleError

_PASSED_OVER = r"(?is)\..*|(readme|licen[cs]e|copying)(\..*)?|thumbs\.db|.*\.(svg|png|pdf)"


def puzzle_files(folder: str, outputs: Collection[str] = ()) -> Iterator[str | PuzzleError]:
    """The files below a folder, by name, or the error for a folder that can't be listed.

    Left out are hidden files, a README or licence, pictures, linked folders and the folders
    `outputs`.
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
            is_output = os.path.realpath(path) in map(os.path.realpath, outputs)
            yield from () if is_output else puzzle_files(path, outputs)


def is_read(path: str, folder: str, outputs: Collection[str] = ()) -> bool:
    """Whether `puzzle_files` gives this file."""
    target, top = Path(path).resolve(), Path(folder).resolve()
    if top not in target.parents:
        return False
    way = target.parents[: target.parents.index(top)]
    if any(Path(output).resolve() in way for output in outputs):
        return False
    return not any(re.fullmatch(_PASSED_OVER, part.name) for part in (target, *way))
