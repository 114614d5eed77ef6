"""What the work on one puzzle hands to the runner, which does the printing."""

from __future__ import annotations

from typing import Any, NamedTuple

from bridges_sat.cli.options import Settings
from bridges_sat.formats import Entry, Outline
from bridges_sat.model.result import Stats


class Out(NamedTuple):
    """A result, for stdout or `-o`. Text ends in a newline. `gap` goes before it if it is this
    puzzle's first, and another puzzle's came before."""

    data: str | bytes
    gap: str = ""
    outline: Outline | None = None
    """For a board of rows, whose gap depends on the board above it."""


class JsonResult(NamedTuple):
    """A result of `--json`. The runner adds how the input was read, and prints it as one line."""

    fields: dict[str, Any]


class Note(NamedTuple):
    """A line for stderr."""

    text: str


class Title(NamedTuple):
    """The puzzle's own title, after which its file in `-o FOLDER/` is named."""

    text: str


class Verdict(NamedTuple):
    """The word for the closing count, and the exit code."""

    word: str
    code: int


Event = Out | JsonResult | Note | Title | Verdict


def json_line(fields: dict[str, Any]) -> JsonResult:
    return JsonResult(fields)


def note(entry: Entry, settings: Settings, sentence: str) -> Note:
    """A note that, in a batch, names its puzzle."""
    return Note(f"{entry.label}: {sentence}" if settings.batch else sentence)


def stats_note(entry: Entry, settings: Settings, stats: Stats) -> Note:
    counts = [f"{name}: {value}" for name, value in vars(stats).items() if name != "seconds"]
    return note(entry, settings, ", ".join([f"{stats.seconds:.4f} s", *counts]))
