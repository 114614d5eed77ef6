"""What `logic` and `trails` share: one input, read as text."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator

from bridges_sat.cli.console import ask_for_input
from bridges_sat.cli.events import Event, Note, Verdict, json_line
from bridges_sat.cli.options import Settings
from bridges_sat.cli.runner import show
from bridges_sat.formats import text_of
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.result import Status


def run_on_text(
    work: Callable[[str, str], Iterable[Event]], argument: str, inline: bool, settings: Settings
) -> int:
    """Call `work(label, text)`. With `inline`, an argument that names no file is the text."""
    inline = inline and not os.path.lexists(argument)
    label = "stdin" if argument == "-" else "argument" if inline else argument

    def events() -> Iterator[Event]:
        try:
            yield from work(label, text_of(argument) if inline else _read(argument))
        except PuzzleError as error:
            placed = PuzzleError(error.message, error.line, error.column, label or "''")
            if settings.json:
                yield json_line({"name": label, "status": Status.ERROR, "error": str(placed)})
            yield Note(str(placed))
            yield Verdict("error", 2)

    return show([(label, events())], [argument], settings)


def _read(argument: str) -> str:
    try:
        if argument != "-":
            with open(argument, "rb") as stream:
                return text_of(stream)
        ask_for_input()
        return text_of(sys.stdin.buffer)
    except OSError as error:
        raise PuzzleError(f"can't read this file: {error.strerror or error}.") from None
