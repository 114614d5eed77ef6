"""Where results go: stdout, one file, or a folder with one file a puzzle."""

from __future__ import annotations

import os
import re
import stat
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO

import click

from bridges_sat.cli.events import Out
from bridges_sat.cli.options import ONE_A_FILE, Settings
from bridges_sat.errors import PuzzleError
from bridges_sat.support.folders import is_read

_SUFFIXES = {"dimacs": "cnf"} | {n: n for n in ("svg", "png", "json", "csv", "has", "pzprv3")}


def is_input(path: str, inputs: Sequence[str], settings: Settings) -> bool:
    """Whether writing `path` would replace something that the command reads."""
    if not os.path.isfile(path):
        return False
    for argument in inputs:
        with suppress(OSError, ValueError):
            source = os.fstat(sys.stdin.fileno()) if argument == "-" else os.stat(argument)
            if os.path.samestat(source, os.stat(path)):
                return True
            if stat.S_ISDIR(source.st_mode) and is_read(path, argument, settings.outputs):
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
        self._file: BinaryIO | None = None
        self._number, self._label = 0, ""
        self._written = self._begun = False
        if path:
            refuse_input(path, inputs, settings)
        if settings.batch and settings.to in ONE_A_FILE and not self.is_folder:
            raise click.UsageError(f"one {settings.to} file holds one puzzle. Use -o FOLDER/.")
        if settings.to == "png" and not path and sys.stdout.isatty():
            raise click.UsageError("a PNG can't be shown on a terminal. Use -o FILE.png.")

    def next_puzzle(self, label: str) -> None:
        self._number, self._label, self._begun = self._number + 1, label, False
        if self.is_folder:
            self.close()
            self._file, self._written = None, False

    def write(self, out: Out) -> None:
        data = out.data
        if isinstance(data, str) and self._written and not self._begun:
            data = out.gap + data
        self._written = self._begun = True
        if self.path:
            self._file = self._file or self._open(self.path)
            self._file.write(data.encode(errors="replace") if isinstance(data, str) else data)
        elif isinstance(data, str):
            sys.stdout.write(data)
            sys.stdout.flush()
        else:
            sys.stdout.buffer.write(data)

    def _open(self, path: str) -> BinaryIO:
        from bridges_sat.support.files import atomic_writer

        if self.is_folder:
            os.makedirs(path, exist_ok=True)
            stem = re.sub(r"\.\w+(?=:|$)", "", os.path.basename(self._label))
            stem = re.sub(r"[^\w-]+", "-", stem)[:60]
            suffix = "json" if self.settings.json else _SUFFIXES.get(self.settings.to or "", "txt")
            path = os.path.join(path, f"{self._number:04}-{stem}.{suffix}")
            refuse_input(path, self.inputs, self.settings)
        return self.enter_context(atomic_writer(path))
