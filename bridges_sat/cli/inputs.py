"""From INPUT arguments to a stream of puzzles."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import click

from bridges_sat import puzzle_io
from bridges_sat.cli.console import ask_for_input
from bridges_sat.cli.inline import looks_inline
from bridges_sat.cli.options import Settings
from bridges_sat.cli.progress import Meter
from bridges_sat.formats import Entry, answer_for
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.solution import Answer


def _name_on_stderr(error: PuzzleError) -> None:
    print(error, file=sys.stderr)


def entries(
    inputs: Sequence[str],
    settings: Settings,
    *,
    as_answer: bool = False,
    boardless: Callable[[PuzzleError], object] = _name_on_stderr,
) -> Iterator[Entry | PuzzleError]:
    """Every puzzle of every input, under the rule flags. Bad input is yielded, not raised."""
    for argument in inputs or ["-"]:
        for entry in _read(argument, settings, as_answer, boardless):
            if isinstance(entry, Entry):
                rules = settings.rules_for(entry.puzzle.rules)
                if rules is not entry.puzzle.rules:
                    entry = replace(entry, puzzle=replace(entry.puzzle, rules=rules))
            yield entry


def one_entry(argument: str, settings: Settings, *, as_answer: bool = False) -> Entry:
    """The only puzzle of an input."""
    first, *more = islice(entries([argument], settings, as_answer=as_answer), 2)
    if isinstance(first, PuzzleError):
        raise first
    if more:
        source = "standard input" if argument == "-" else argument
        raise PuzzleError("this holds several puzzles. Give the command one.", source=source)
    return first


def entry_with_answer(argument: str, answer: str | None, settings: Settings) -> Entry:
    """A puzzle with the bridges of ANSWER, or else with its own, which may be none."""
    if argument == answer == "-":
        raise click.UsageError("INPUT and ANSWER can't both be standard input.")
    entry = one_entry(argument, settings, as_answer=answer is None)
    if answer is None:
        return replace(entry, answer=entry.answer or Answer())
    drawn = one_entry(answer, Settings(max_bridges=entry.puzzle.rules.max_bridges), as_answer=True)
    bridges = answer_for(entry.puzzle, drawn)
    doubts = entry.doubts + tuple(doubt for doubt in drawn.doubts if doubt.about == "bridge")
    return replace(entry, answer=bridges, notes=entry.notes + drawn.notes, doubts=doubts)


def _read(
    argument: str, settings: Settings, as_answer: bool, boardless: Callable[[PuzzleError], object]
) -> Iterator[Entry | PuzzleError]:
    options: dict[str, Any] = {
        "format": settings.source_format,
        "size": settings.source_size,
        "as_answer": as_answer,
        "rule_flags": settings.rule_flags,
        "pages": settings.pages,
        "jobs": settings.jobs,
        "progress": Meter.reading_pages,
    }
    if argument == "-":
        ask_for_input()
        yield from puzzle_io.read_stream(sys.stdin.buffer, "stdin", **options)
    elif os.path.isdir(argument):
        yield from puzzle_io.read_folder(argument, settings.outputs, boardless, **options)
    elif os.path.lexists(argument):
        yield from puzzle_io.read_file(argument, **options)
    elif looks_inline(argument):
        name = argument if len(argument) <= 40 and argument.isprintable() else "argument"
        yield from puzzle_io.read_text(argument, name, **options)
    else:
        reason = "there is no such file, and it is not an ID, a URL or row/row/row either."
        yield PuzzleError(reason, source=argument or "''")
