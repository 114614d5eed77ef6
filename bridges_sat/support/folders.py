"""Which files of a folder are read as puzzles."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from bridges_sat.model.errors import PuzzleError

_NO_PUZZLE = re.compile(r"(?is)\..*|(readme|licen[cs]e|copying)(\..*)?|thumbs\.db")
Names = tuple[str, ...]


def _is_wanted(name: str, passed_over: Names) -> bool:
    return not (_NO_PUZZLE.fullmatch(name) or name.lower().endswith(passed_over))


def puzzle_files(
    folder: str, outputs: Collection[str] = (), passed_over: Names = ()
) -> Iterator[str | PuzzleError]:
    """The files below a folder, by name, or the error for a folder that can't be listed.

    Left out are hidden files, a README or licence, the suffixes `passed_over`, linked folders and
    the folders `outputs`.
    """
    try:
        names = sorted(name for name in os.listdir(folder) if _is_wanted(name, passed_over))
    except OSError as error:
        yield PuzzleError(f"{error.strerror}.", source=folder)
        return
    for name in names:
        path = os.path.join(folder, name)
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and not os.path.islink(path):
            is_output = os.path.realpath(path) in map(os.path.realpath, outputs)
            if not is_output:
                yield from puzzle_files(path, outputs, passed_over)


def is_read(path: str, folder: str, outputs: Collection[str] = (), passed_over: Names = ()) -> bool:
    """Whether `puzzle_files` gives this file."""
    target, top = Path(path).resolve(), Path(folder).resolve()
    if top not in target.parents:
        return False
    way = target.parents[: target.parents.index(top)]
    if any(Path(output).resolve() in way for output in outputs):
        return False
    return all(_is_wanted(part.name, passed_over) for part in (target, *way))
