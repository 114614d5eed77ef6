"""The output that `hint`, `explain` and `grade` share."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterator, Sequence

from bridges_sat.cli.events import Event, Verdict, note, stats_note
from bridges_sat.cli.options import Settings
from bridges_sat.deduce.steps import Step
from bridges_sat.formats import Entry
from bridges_sat.model.result import Result, Status

TROUBLE = {
    Status.MULTIPLE: "The puzzle has more than one solution; `verify` shows where.",
    Status.IMPOSSIBLE: "The puzzle has no solution; `verify` says why.",
    Status.UNKNOWN: "Time ran out, so nothing is decided.",
}


def steps_text(steps: Sequence[Step], settings: Settings, *, levels: bool = False) -> str:
    """Numbered steps, each with its chain."""
    digits = len(str(len(steps)))
    lines: list[tuple[str, str]] = []
    for number, step in enumerate(steps, 1):
        reason = f"{step.reason} ({step.level})" if levels else step.reason
        lines += [(f"{number:{digits}}. ", reason), *_chain_lines(step, digits + 2)]
    return _wrapped(lines, settings)


def step_text(step: Step, settings: Settings) -> str:
    """One step without a number, and its chain."""
    return _wrapped([("", step.reason), *_chain_lines(step, 2)], settings)


def _chain_lines(step: Step, indent: int) -> Iterator[tuple[str, str]]:
    for link in step.chain:
        yield " " * indent + "- ", link.reason
        yield from _chain_lines(link, indent + 2)


def _wrapped(lines: Sequence[tuple[str, str]], settings: Settings) -> str:
    """Each line is a lead and a text. Only a terminal gets its lines wrapped."""
    if not settings.terminal:
        return "".join(f"{lead}{text}\n" for lead, text in lines)
    width = max(30, min(100, shutil.get_terminal_size().columns))
    return "".join(
        textwrap.fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead)) + "\n"
        for lead, text in lines
    )


def ending(entry: Entry, result: Result, settings: Settings) -> Iterator[Event]:
    """The notes and the verdict of a command that wants a unique puzzle."""
    if result.status in TROUBLE and not settings.json:
        yield note(entry, settings, TROUBLE[result.status])
    if settings.stats:
        yield stats_note(entry, settings, result.stats)
    yield Verdict(result.status, {Status.UNIQUE: 0, Status.UNKNOWN: 3}.get(result.status, 1))
