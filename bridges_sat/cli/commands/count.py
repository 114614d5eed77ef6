"""`bridges-sat count`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import click

from bridges_sat.api import COUNT_LIMIT, count
from bridges_sat.cli.doubts import only_if_sure
from bridges_sat.cli.events import Event, Out, Verdict, json_line, note, stats_note
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.runner import progress, run
from bridges_sat.formats import Entry
from bridges_sat.reports import result_json


@click.command()
@inputs_argument
@click.option(
    "--limit",
    type=click.IntRange(1, 10**15),
    default=COUNT_LIMIT,
    metavar="N",
    help=f"Stop at this many (default {COUNT_LIMIT:,}).",
)
@shared("engine", "from", "rules", "output", "json", "stats", "timeout", "jobs")
def command(inputs: tuple[str, ...], limit: int, settings: Settings) -> int:
    """Count the solutions. Where the limit or the time stops it, it prints "at least N".

    \b
    Examples:
      bridges-sat count 3.3/.../3.3
      bridges-sat count 2.2/.../2.2 --allow-disconnected
      bridges-sat count book.txt --limit 10 --json

    Exits with 0 if counted, and 3 if time ran out.
    """
    return run(only_if_sure(partial(_count, limit), "count", "exact"), inputs, settings)


def _count(limit: int, entry: Entry, settings: Settings) -> Iterator[Event]:
    timeout, choices = settings.timeout, settings.choices
    found = count(entry.puzzle, limit=limit, timeout=timeout, progress=progress.get(), **choices)
    if settings.json:
        yield json_line({"name": entry.label, **result_json(found, "count", "exact")})
    else:
        text = str(found.count) if found.exact else f"at least {found.count}"
        yield Out(f"{entry.label}: {text}\n" if settings.batch else f"{text}\n")
        if found.timed_out:
            yield note(entry, settings, "Time ran out before the count was complete.")
    if settings.stats:
        yield stats_note(entry, settings, found.stats)
    yield Verdict("out of time", 3) if found.timed_out else Verdict("counted", 0)
