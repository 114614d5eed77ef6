"""`bridges-sat solve`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import click

from bridges_sat.api import verdicts
from bridges_sat.cli.boards import board
from bridges_sat.cli.events import Event, Verdict, json_line, note, stats_note
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.runner import progress, run
from bridges_sat.formats import Entry, format_named
from bridges_sat.reports import result_json
from bridges_sat.result import Status


@click.command()
@inputs_argument
@click.option("--first", is_flag=True, help="Don't look for a second solution.")
@shared("engine", "from", "rules", "to", "output", "json", "stats", "timeout", "jobs")
def command(inputs: tuple[str, ...], first: bool, settings: Settings) -> int:
    """Print a solution, then look for a second one and say so if there is one.

    \b
    Examples:
      bridges-sat solve 2.2/.../2.2
      bridges-sat solve 'https://puzz.link/p?hashi/5/5/4g2i3h23k3g1g3g4g3'
      bridges-sat solve puzzle.txt -o answer.svg
      bridges-sat solve puzzles/ --json --jobs 4 --timeout 10

    Exits with 0 if solved, 1 if impossible, and 3 if time ran out before a solution.
    """
    if settings.to and not format_named(settings.to).bridges:
        raise click.UsageError(
            f"the {settings.to} format holds no bridges. Try grid, pzprv3, json or svg; "
            "or use `convert` to write the puzzle alone."
        )
    return run(partial(_solve, first), inputs, settings)


def _solve(first: bool, entry: Entry, settings: Settings) -> Iterator[Event]:
    search = verdicts(entry.puzzle, settings.timeout, settings.engine, progress.get())
    result = next(search)
    if result.solutions and not settings.json:
        yield board(entry.puzzle, result.solutions[0], settings)
    if not first:
        result = next(search, result)
    if settings.json:
        yield json_line({"name": entry.label, **result_json(result)})
    elif result.status is Status.MULTIPLE:
        yield note(entry, settings, "There is more than one solution; `verify` shows where.")
    elif result.status is Status.IMPOSSIBLE:
        yield note(entry, settings, "There is no solution; `verify` says why.")
    elif result.status is Status.UNKNOWN:
        yield note(entry, settings, "Time ran out, so it is unknown whether there is a solution.")
    elif result.status is Status.SOLVED and not first:
        yield note(entry, settings, "Time ran out, so it is unknown whether this is the only one.")
    if settings.stats:
        yield stats_note(entry, settings, result.stats)
    yield Verdict(result.status, {Status.IMPOSSIBLE: 1, Status.UNKNOWN: 3}.get(result.status, 0))
