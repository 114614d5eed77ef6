"""Where results go: stdout, one file, or a folder with one file a puzzle."""

import errno
import os
import stat
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import click

from bridges_sat.cli.events import Out
from bridges_sat.cli.options import Settings
from bridges_sat.formats import Outline
from bridges_sat.model.errors import PuzzleError
from bridges_sat.puzzle_io import format_named
from bridges_sat.support.file_names import numbered_stem, title_stem
from bridges_sat.support.files import atomic_writer, write_atomically
from bridges_sat.support.folders import is_read


def is_input(path: str, inputs: Sequence[str], settings: Settings) -> bool:
    """Whether writing `path` would replace something that the command reads."""
    if not os.path.isfile(path):
        return False
    for argument in [*inputs, settings.font or ""]:
        with suppress(OSError, ValueError):
            source = os.fstat(sys.stdin.fileno()) if argument == "-" else os.stat(argument)
            if os.path.samestat(source, os.stat(path)):
                return True
            if stat.S_ISDIR(source.st_mode) and is_read(
                path, argument, settings.outputs, settings.passed_over
            ):
                return True
    return False


def refuse_input(path: str, inputs: Sequence[str], settings: Settings) -> None:
    if not settings.force and is_input(path, inputs, settings):
        raise PuzzleError("this file is an input. Name another, or add --force.", source=path)


class Output(ExitStack):
    """A file is replaced when the block ends well, and only if something was written."""

    def __init__(self, inputs: Sequence[str], settings: Settings) -> None:
        super().__init__()
        self.inputs, self.settings = inputs, settings
        self.path = path = None if settings.output == "-" else settings.output
        self.is_folder = bool(path and (path.endswith(("/", os.sep)) or os.path.isdir(path)))
        self.replaces_input = bool(path and is_input(path, inputs, settings))
        self.format = format = format_named("json" if settings.json else settings.to or "grid")
        self._parts: list[str | bytes] = []
        self._file: BinaryIO | None = None
        self._number, self._label, self.title = 0, "", ""
        self._taken: set[str] = set()
        self._outlines: list[Outline | None] = []  # of the last two results
        self._written = self._begun = False
        if path:
            refuse_input(path, inputs, settings)
        if settings.batch and format.gap is None and not self.is_folder:
            raise click.UsageError(f"one {settings.to} file holds one puzzle. Use -o FOLDER/.")
        if format.binary and not path and sys.stdout.isatty():
            kind = format.name
            raise click.UsageError(
                f"a {kind.upper()} can't be shown on a terminal. Use -o FILE.{kind}."
            )

    def __exit__(self, *failure: Any) -> bool:
        self.push(lambda kind, *_: None if kind else self._flush())
        return bool(super().__exit__(*failure))

    def next_puzzle(self, label: str) -> None:
        if self.is_folder:
            self._flush()
            self._written = False
        self._number, self._label, self.title, self._begun = self._number + 1, label, "", False

    def write(self, out: Out) -> None:
        data = out.data
        if isinstance(data, str) and self._written and not self._begun:
            above, is_second = self._outlines[-1], len(self._outlines) == 1
            gap = above and out.outline and out.outline.gap_below(above, is_second=is_second)
            data = (gap or out.gap) + data
        self._outlines = [*self._outlines[-1:], out.outline]
        self._written = self._begun = True
        if self.format.join:
            self._parts.append(out.data)
        elif self.is_folder:
            self._parts.append(data)
        else:
            self._send(data)

    def _flush(self) -> None:
        """A page with a puzzle missing could be published unseen, so it is all or nothing."""
        parts, self._parts = self._parts, []
        if not parts:
            return
        if not self.is_folder and len(parts) < self._number:
            print("Nothing was written, since some puzzles failed.", file=sys.stderr)
            return
        if self.format.join:
            parts = [self.format.join(parts, **self.settings.write_options)]
        if self.path and self.is_folder:
            self._save_in_folder(self.path, b"".join(map(_as_bytes, parts)))
        else:
            self._send(parts[0])

    def _save_in_folder(self, folder: str, data: bytes) -> None:
        """A title comes from the input, so it does not get to replace a file unless forced."""
        os.makedirs(folder, exist_ok=True)
        titled = title_stem(self.title)
        stem, spared = titled or numbered_stem(self._number, self._label), None
        for copy in count(1):
            name = stem + (f"-{copy}" if copy > 1 else "") + self.format.saved_as
            path = os.path.join(folder, name)
            if name.casefold() in self._taken:
                continue
            if not titled or self.settings.force or not os.path.lexists(path) or _holds(path, data):
                break
            spared = spared or path
        self._taken.add(name.casefold())
        refuse_input(path, self.inputs, self.settings)
        write_atomically(path, data)
        if spared:
            print(f"{spared} exists, so this went to {name}. --force replaces it.", file=sys.stderr)

    def _send(self, data: str | bytes) -> None:
        if self.path:
            self._file = self._file or self.enter_context(atomic_writer(self.path))
            self._file.write(_as_bytes(data))
            return
        try:
            if isinstance(data, str):
                sys.stdout.write(data)
            else:
                sys.stdout.buffer.write(data)
            sys.stdout.flush()
        except OSError as error:
            if error.errno == errno.ENOSPC:
                error.filename = "standard output"
            raise


def _as_bytes(data: str | bytes) -> bytes:
    return data.encode(errors="replace") if isinstance(data, str) else data


def _holds(path: str, data: bytes) -> bool:
    file = Path(path)
    return file.is_file() and file.stat().st_size == len(data) and file.read_bytes() == data
