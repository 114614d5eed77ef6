"""Where results go: stdout, one file, or a folder with one file a puzzle."""

import errno
import os
import stat
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any, BinaryIO

import click

from bridges_sat.cli.events import Out
from bridges_sat.cli.options import Settings
from bridges_sat.formats import needs_wider_gap
from bridges_sat.model.errors import PuzzleError
from bridges_sat.puzzle_io import format_named
from bridges_sat.support.folders import is_read
from bridges_sat.support.patterns import pattern

_SUFFIX = pattern(r"\.\w+(?=:|$)", "book.txt:12")
_PUNCTUATION = pattern(r"[^\w-]+", ": ")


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
        self._number, self._label = 0, ""
        self._above = ""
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
        self.push(lambda kind, *_: None if kind else self._join())
        return bool(super().__exit__(*failure))

    def next_puzzle(self, label: str) -> None:
        if self.is_folder:
            self.close()
            self._file, self._written = None, False
        self._number, self._label, self._begun = self._number + 1, label, False

    def write(self, out: Out) -> None:
        data = out.data
        if isinstance(data, str) and self._written and not self._begun:
            data = out.gap * (2 if out.gap and needs_wider_gap(self._above, data) else 1) + data
        self._above = out.data if isinstance(out.data, str) else ""
        self._written = self._begun = True
        if self.format.join:
            self._parts.append(out.data)
        else:
            self._send(data)

    def _join(self) -> None:
        """A page with a puzzle missing could be published unseen, so it is all or nothing."""
        parts, self._parts = self._parts, []
        if not self.format.join or not parts:
            return
        if self.is_folder or len(parts) >= self._number:
            self._send(self.format.join(parts, **self.settings.write_options))
        else:
            print("Nothing was written, since some puzzles failed.", file=sys.stderr)

    def _send(self, data: str | bytes) -> None:
        if self.path:
            self._file = self._file or self._open(self.path)
            self._file.write(data.encode(errors="replace") if isinstance(data, str) else data)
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

    def _open(self, path: str) -> BinaryIO:
        from bridges_sat.support.files import atomic_writer

        if self.is_folder:
            os.makedirs(path, exist_ok=True)
            stem = _SUFFIX.sub("", os.path.basename(self._label))
            stem = _PUNCTUATION.sub("-", stem)[:60]
            path = os.path.join(path, f"{self._number:04}-{stem}{self.format.saved_as}")
            refuse_input(path, self.inputs, self.settings)
        return self.enter_context(atomic_writer(path))
