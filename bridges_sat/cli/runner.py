"""Run a command's work over its inputs: in order, past bad puzzles, on one process or many."""

from __future__ import annotations

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from bridges_sat.api import Progress
from bridges_sat.cli import console
from bridges_sat.cli.events import Event, JsonResult, Note, Out, Title, Verdict, json_line
from bridges_sat.cli.inputs import entries
from bridges_sat.cli.options import Settings
from bridges_sat.cli.output import Output
from bridges_sat.cli.progress import Meter
from bridges_sat.formats import Entry
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.result import Result, Status
from bridges_sat.puzzle_io.picture import has_its_suffix
from bridges_sat.reports import result_json
from bridges_sat.support.folders import puzzle_files

Work = Callable[[Entry, Settings], Iterable[Event]]
"""A generator that ends with a Verdict. Under `--jobs` it is pickled."""

progress: ContextVar[Progress | None] = ContextVar("progress", default=None)
"""The callback that work hands to a search. There is one for a lone puzzle on a terminal."""


def run(work: Work, inputs: Sequence[str], settings: Settings) -> int:
    """Do the work for each puzzle of the inputs, and return the exit code."""
    inputs = inputs or ["-"]
    with _reading(inputs):
        stream = entries(inputs, settings)
        head = list(islice(stream, 2))
    settings = for_output(replace(settings, batch=len(head) > 1))
    items = chain(head, stream)
    total = partial(_count, inputs, settings)
    if settings.jobs == 1 or not settings.batch:
        return show((_labelled(work, settings, item) for item in items), inputs, settings, total)
    from bridges_sat.support.workers import ordered_map  # slow to load, so only for --jobs

    done = ordered_map(
        partial(_in_worker, work, settings), items, partial(_worker_failed, settings), settings.jobs
    )
    with closing(done):
        return show(done, inputs, settings, total)


def run_one(
    work: Work, read: Callable[[], Entry], inputs: Sequence[str], settings: Settings
) -> int:
    """Do the work for the one puzzle that `read` gives."""
    settings = for_output(settings)
    item: Entry | PuzzleError
    try:
        with _reading(inputs):
            item = read()
    except PuzzleError as error:
        item = error
    return show([_labelled(work, settings, item)], inputs, settings)


def _reading(inputs: Sequence[str]) -> AbstractContextManager[object]:
    """A meter, unless the screen belongs to the user or to the command that pipes into this one."""
    return nullcontext() if "-" in inputs else closing(Meter(word="Reading"))


def for_output(settings: Settings) -> Settings:
    """Settle whether results may use box drawing and colour."""
    on_screen = settings.output in (None, "-") and sys.stdout.isatty()
    terminal = on_screen and sys.stdout.encoding.lower().startswith("utf")
    colour = on_screen and console.shows_colour()
    return replace(settings, terminal=terminal, colour=colour)


def show(
    puzzles: Iterable[tuple[str, Iterable[Event]]],
    inputs: Sequence[str],
    settings: Settings,
    total: Callable[[], int | None] = lambda: None,
) -> int:
    """Print each labelled puzzle's events as they come, and return the exit code."""
    verdicts: Counter[Verdict] = Counter()
    with Output(inputs, settings) as output, closing(Meter(total)) as meter, ExitStack() as stack:
        if not settings.batch and sys.stderr.isatty():
            stack.callback(progress.reset, progress.set(meter.searching))
        shares_screen = not output.path and sys.stdout.isatty()
        for label, events in puzzles:
            output.next_puzzle(label)
            for event in _encoded(events, None):
                if isinstance(event, Verdict):
                    verdicts[event] += 1
                    continue
                if isinstance(event, Title):
                    output.title = event.text
                    continue
                with meter.aside() if shares_screen or isinstance(event, Note) else nullcontext():
                    if isinstance(event, Out):
                        output.write(event)
                    else:
                        print(event.text, file=sys.stderr)
            if settings.batch:
                meter.advance()
        meter.close()
        codes = {verdict.code for verdict in verdicts}
        if output.replaces_input and settings.batch and codes - {0}:
            raise PuzzleError("left as it was, since some puzzles failed.", source=output.path)
    if settings.batch and sys.stderr.isatty():
        counts = ", ".join(f"{n:,} {verdict.word}" for verdict, n in verdicts.most_common())
        print(f"{verdicts.total():,} puzzles: {counts}", file=sys.stderr)
    return next((code for code in (2, 3, 1) if code in codes), 0)


def failure(error: PuzzleError, settings: Settings) -> Iterator[Event]:
    """The events of bad input."""
    if settings.json:
        fields = result_json(Result(Status.ERROR))
        yield json_line({"name": _label(error), **fields, "error": str(error)})
    yield Note(str(error))
    yield Verdict("error", 2)


def _labelled(
    work: Work, settings: Settings, item: Entry | PuzzleError
) -> tuple[str, Iterable[Event]]:
    if isinstance(item, Entry):
        return item.label, _encoded(_events(work, settings, item), item)
    return _label(item), failure(item, settings)


def _encoded(
    events: Iterable[Event], entry: Entry | None
) -> Iterator[Out | Note | Title | Verdict]:
    """Every command's JSON passes here. `entry` is None where no puzzle was read."""
    for event in events:
        if isinstance(event, JsonResult):
            reading = {
                "notes": list(entry.notes) if entry else [],
                "doubts": [doubt.to_json() for doubt in entry.doubts] if entry else [],
            }
            yield Out(json.dumps(event.fields | reading) + "\n")
        else:
            yield event


def _events(work: Work, settings: Settings, entry: Entry) -> Iterator[Event]:
    if settings.output and entry.puzzle.name != entry.label:
        yield Title(entry.puzzle.name)
    for text in entry.notes:
        yield Note(f"{entry.label}: {text}")
    try:
        yield from work(entry, settings)
    except PuzzleError as error:
        placed = error if error.source else PuzzleError(error.message, source=entry.label)
        yield from failure(placed, settings)
    except MemoryError:
        if settings.json:
            yield json_line({"name": entry.label, **result_json(Result(Status.UNKNOWN))})
        yield Note(f"{entry.label}: memory ran out, so nothing more is known.")
        yield Verdict(Status.UNKNOWN, 3)


def _in_worker(
    work: Work, settings: Settings, item: Entry | PuzzleError
) -> tuple[str, Iterable[Event]]:
    label, events = _labelled(work, settings, item)
    return label, list(events)


def _worker_failed(
    settings: Settings, item: Entry | PuzzleError, error: Exception
) -> tuple[str, Iterable[Event]]:
    from bridges_sat.support.processes import WorkerDied
    from bridges_sat.support.workers import describe_failure

    if not isinstance(error, WorkerDied):
        raise error  # as it would have been raised without workers
    label = _label(item)
    return label, failure(PuzzleError(describe_failure(error), source=label), settings)


def _label(item: Entry | PuzzleError) -> str:
    if isinstance(item, Entry):
        return item.label
    return f"{item.source}:{item.line}" if item.line else item.source or ""


def _count(inputs: Sequence[str], settings: Settings) -> int | None:
    """The size of a batch, unless it comes from something that can be read only once, or from
    pictures, which are slow to read."""
    for name in inputs:
        if name == "-" or (
            os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))
        ):
            return None
        files = puzzle_files(name) if os.path.isdir(name) else [name]
        if any(has_its_suffix(str(file)) for file in files):
            return None
    return sum(1 for _ in entries(inputs, settings))
