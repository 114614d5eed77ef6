"""Boards on disk, one file a draft.

No file is ever written over. A save writes a new file, and then removes the one that it replaces.
So two tabs, or two servers, that start from one draft end with one each, and need no lock; and a
file that can't be read is never touched.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bridges_sat.errors import PuzzleError
from bridges_sat.studio.board import Board
from bridges_sat.support.files import write_atomically

_PATTERN = "draft-*.json"


class Draft(NamedTuple):
    id: str
    saved: float
    """Seconds since the epoch."""
    board: Board | None
    problem: str | None = None
    """Why there is no board."""


class Drafts:
    """An id is only ever compared with the folder's listing, and never made into a path."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __iter__(self) -> Iterator[Draft]:
        """Newest first, each read when it is reached."""
        dated = []
        for path in self.folder.glob(_PATTERN):
            with suppress(FileNotFoundError):  # another tab has just replaced it
                dated.append((path.stat().st_mtime, path))
        for _, path in sorted(dated, reverse=True):
            if draft := _read(path):
                yield draft

    def __contains__(self, id: str) -> bool:
        return self._path(id) is not None

    def get(self, id: str) -> Draft | None:
        path = self._path(id)
        return _read(path) if path else None

    def save(self, board: Board, replaces: str | None = None) -> str:
        """Gives the id of the new draft."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        id = f"draft-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{os.urandom(3).hex()}"
        write_atomically(self.folder / f"{id}.json", json.dumps(board.to_json()) + "\n")
        if replaces:
            self.remove(replaces)
        return id

    def add(self, board: Board) -> None:
        """Make a board the newest draft, in place of an equal one."""
        self.save(board, next((draft.id for draft in self if draft.board == board), None))

    def remove(self, id: str) -> None:
        if path := self._path(id):
            path.unlink(missing_ok=True)

    def _path(self, id: str) -> Path | None:
        return next((path for path in self.folder.glob(_PATTERN) if path.stem == id), None)


def _read(path: Path) -> Draft | None:
    saved = 0.0
    try:
        saved = path.stat().st_mtime
        return Draft(path.stem, saved, Board.from_json(json.loads(path.read_bytes())))
    except FileNotFoundError:
        return None
    except PuzzleError as error:
        cause = error.message
    except (ValueError, RecursionError):
        cause = "it is not valid JSON."
    except OSError as error:
        cause = f"{error.strerror}."
    problem = f"The draft {path} can't be opened: {cause} The file is left as it is."
    return Draft(path.stem, saved, None, problem)
