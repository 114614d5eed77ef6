"""Boards on disk, one file a draft.

A draft keeps its `identity` for life. Its `id`, the file's name, also says which save it was:

    draft-20260102-030405-000006-a1b2c3.17.9f8e7d6c     identity . revision . writer

No file is ever written over. A save writes the next revision, and then removes the one that it
started from. If that is gone, someone else saved first, and the new file becomes a copy with an
identity of its own. So two tabs, or two servers, need no lock.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bridges_sat.model.errors import PuzzleError
from bridges_sat.studio.board import Board
from bridges_sat.studio.fields import Json
from bridges_sat.support.files import write_atomically

_FILES = "draft-*.json"
_REVISED = re.compile(r"(.+)\.(\d{1,9})\.([0-9a-f]{8})")  # draft-x.17.9f8e7d6c
_COPY = "-copy"
_BLANK_BYTES = 500
"""A blank draft is smaller than this, so larger files need not be read to find one."""
_TICKS = (10**3, 10**7, 2 * 10**9)
"""Nanoseconds, enough to tell two file times apart on most disks, on exFAT, and on FAT."""


class Id(NamedTuple):
    identity: str
    revision: int = 0
    writer: str = ""

    @classmethod
    def of(cls, text: str) -> Id:
        match = _REVISED.fullmatch(text)
        return cls(match[1], int(match[2]), match[3]) if match else cls(text)

    @property
    def is_copy(self) -> bool:
        return self.identity.endswith(_COPY)

    def __str__(self) -> str:
        return f"{self.identity}.{self.revision}.{self.writer}" if self.writer else self.identity


class Draft(NamedTuple):
    id: str
    saved: float
    """Seconds since the epoch."""
    board: Board | None
    problem: str | None = None
    """Why there is no board."""


class Drafts:
    """Any id that a draft has had still names it. An id from outside is only ever compared with
    the folder's listing, and never made into a path."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.place = str(folder)
        """What messages call the folder."""

    def __iter__(self) -> Iterator[Draft]:
        """Newest first, each read when it is reached."""
        for _, path in sorted(self._modified_times(), reverse=True):
            if draft := self._read(path):
                yield draft

    def present_id(self, id: str) -> str | None:
        path = self._path(id)
        return path.stem if path else None

    def get(self, id: str) -> Draft | None:
        for _ in range(2):  # a save may come between the listing and the reading
            path = self._path(id)
            draft = self._read(path) if path else None
            if draft:
                return draft
        return None

    def save(self, board: Board, replaces: str | None = None, writer: str | None = None) -> str:
        """Gives the new id. `writer` is any text that names the tab. If a tab missed the answer to
        its last save, and so has an old id, its next save is still not taken for a conflict."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        writer_hash = sha256(ascii(writer).encode() if writer else os.urandom(8)).hexdigest()[:8]
        old = self._path(replaces) if replaces else None
        if not old:
            path = self._write(board, Id(_new_identity(), 1, writer_hash))
            self._remove_blanks(keep=path)
            return path.stem
        present, copy = Id.of(old.stem), Id(_new_identity() + _COPY, 1, writer_hash)
        if old.stem != replaces and present.writer != writer_hash:
            return self._write(board, copy).stem
        path = self._write(board, Id(present.identity, present.revision + 1, writer_hash))
        try:
            old.unlink()
        except FileNotFoundError:
            path = path.rename(self.folder / f"{copy}.json")
        return path.stem

    def add(self, board: Board) -> str:
        """Make a board the newest draft. If an equal draft is there, that one is used."""
        equal = next((draft.id for draft in self if draft.board == board), None)
        if not equal:
            return self.save(board)
        path = self.folder / f"{equal}.json"
        os.utime(path)
        self._make_newest(path)
        return equal

    def reading(self, id: str) -> object:
        """The picture that a draft was read from, with its doubts, or None."""
        path = self._path(id)
        with suppress(OSError, ValueError, RecursionError):
            return json.loads(_reading_of(path).read_bytes()) if path else None
        return None

    def keep_reading(self, id: str, reading: Json | None) -> None:
        path = self._path(id)
        if path and reading:
            _reading_of(path).parent.mkdir(mode=0o700, exist_ok=True)
            write_atomically(_reading_of(path), json.dumps(reading))
        elif path:
            _reading_of(path).unlink(missing_ok=True)

    def remove(self, id: str) -> None:
        self.keep_reading(id, None)
        for path in self.folder.glob(_FILES):
            if Id.of(path.stem).identity == Id.of(id).identity:
                path.unlink(missing_ok=True)

    def file_name(self, path: Path) -> str:
        """What messages call a draft's file."""
        return str(path)

    def _read(self, path: Path) -> Draft | None:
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
        name = self.file_name(path)
        problem = f"The draft {name} can't be opened: {cause} The file is left as it is."
        return Draft(path.stem, saved, None, problem)

    def _write(self, board: Board, id: Id) -> Path:
        path = self.folder / f"{id}.json"
        write_atomically(path, json.dumps(board.to_json()) + "\n")
        self._make_newest(path)
        return path

    def _make_newest(self, path: Path) -> None:
        """File times order the drafts, and two saves can fall in one tick of the disk's clock."""
        last = max((time for time, other in self._modified_times() if other != path), default=0)
        with suppress(OSError):  # the draft is saved, even if it can't be dated
            for step in _TICKS:
                if path.stat().st_mtime_ns <= last:
                    os.utime(path, ns=(last + step, last + step))

    def _modified_times(self) -> Iterator[tuple[int, Path]]:
        for path in self._latest_revisions().values():
            with suppress(FileNotFoundError):  # another tab has just replaced it
                yield path.stat().st_mtime_ns, path

    def _remove_blanks(self, keep: Path) -> None:
        for path in self._latest_revisions().values():
            with suppress(OSError):
                if path == keep or path.stat().st_size >= _BLANK_BYTES:
                    continue
                draft = self._read(path)
                if draft and draft.board and draft.board.is_blank:
                    path.unlink()
                    _reading_of(path).unlink(missing_ok=True)

    def _latest_revisions(self) -> dict[str, Path]:
        """By identity. A save that was cut short may have left the revision before."""
        files = sorted((Id.of(path.stem), path) for path in self.folder.glob(_FILES))
        return {id.identity: path for id, path in files}

    def _path(self, id: str) -> Path | None:
        return self._latest_revisions().get(Id.of(id).identity)


def _reading_of(draft: Path) -> Path:
    return draft.parent / ".pictures" / f"{Id.of(draft.stem).identity}.json"


def _new_identity() -> str:
    return f"draft-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{os.urandom(3).hex()}"
