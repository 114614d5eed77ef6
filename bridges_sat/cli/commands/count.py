"""`bridges-sat count`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import click

from bridges_sat.api import COUNT_LIMIT
from bridges_sat.cli.doubts import only_if_sure
from bridges_sat.cli.events import Event, Out, Verdict, json_line, note, stats_note
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.runner import progress, run
from bridges_sat.counting import TOO_WIDE, count
from bridges_sat.formats import Entry
from bridges_sat.reports import result_json


@click.command()
@inputs_argument
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help=f"Stop at this many (default {COUNT_LIMIT:,}).",
)
@click.option("--exact", is_flag=True, help="Count them all, however many there are.")
@shared("engine", "from", "rules", "output", "json", "stats", "timeout", "jobs")
def command(inputs: tuple[str, ...], limit: int | None, exact: bool, settings: Settings) -> int:
    """Count the solutions. Where the limit, time or memory stops it, it prints "at least N".

    \b
    Examples:
      bridges-sat count 3.3/.../3.3
      bridges-sat count 2.2/.../2.2 --allow-disconnected
      bridges-sat count puzzle.txt --exact
      bridges-sat count book.txt --limit 10 --json

    Exits with 0 if counted, and 3 if time or memory ran out.
    """
    if exact and limit:
        raise click.UsageError("choose --exact or --limit.")
    work = partial(_count, None if exact else limit or COUNT_LIMIT)
    return run(only_if_sure(work, "count", "exact"), inputs, settings)


def _count(limit: int | None, entry: Entry, settings: Settings) -> Iterator[Event]:
    timeout, choices = settings.timeout, settings.choices
    found = count(entry.puzzle, limit=limit, timeout=timeout, progress=progress.get(), **choices)
    too_wide = not (limit or found.exact or found.timed_out)
    if settings.json:
        with _any_number_of_digits():
            yield json_line({"name": entry.label, **result_json(found, "count", "exact")})
    else:
        yield Out(f"{entry.label}: {found.in_words}\n" if settings.batch else f"{found.in_words}\n")
        if found.timed_out:
            yield note(entry, settings, "Time ran out before the count was complete.")
        elif too_wide:
            yield note(entry, settings, TOO_WIDE)
    if settings.stats:
        yield stats_note(entry, settings, found.stats)
    yield Verdict("unfinished", 3) if found.timed_out or too_wide else Verdict("counted", 0)


@contextmanager
def _any_number_of_digits() -> Iterator[None]:
    """Python, and so `json`, writes no int of over 4,300 digits unless it is told to."""
    most = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(most)
