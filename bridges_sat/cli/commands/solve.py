"""`bridges-sat solve`."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from functools import partial

import click

from bridges_sat.api import COUNT_LIMIT, Run
from bridges_sat.cli.boards import board
from bridges_sat.cli.doubts import on_likeliest_reading
from bridges_sat.cli.events import Event, Out, Verdict, json_line, note, stats_note
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.output import refuse_input
from bridges_sat.cli.runner import progress, run
from bridges_sat.formats import Entry
from bridges_sat.model.result import Result, Status
from bridges_sat.puzzle_io import format_named
from bridges_sat.reports import result_json
from bridges_sat.support.files import check_writable, write_atomically

_NOTES = {
    Status.IMPOSSIBLE: "There is no solution; `verify` says why.",
    Status.UNKNOWN: "Time ran out, so it is unknown whether there is a solution.",
}
_CODES = {Status.IMPOSSIBLE: 1, Status.UNKNOWN: 3}
Work = Generator[Event, None, tuple[Result, int]]
"""It returns the result and the exit code."""
Task = Callable[[Run, Entry, Settings], Work]


@click.command()
@inputs_argument
@click.option("--first", is_flag=True, help="Don't look for a second solution.")
@click.option("--all", "every", is_flag=True, help="Print every solution, up to --limit.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help=f"For --all: {COUNT_LIMIT}.")
@click.option("--random", is_flag=True, help="Draw a solution, each as likely as any other.")
@click.option("--seed", type=int, metavar="S", help="For --random: the same seed, the same draw.")
@click.option("--trace", metavar="FILE.html", help="Write a page that steps through the rounds.")
@shared("engine", "from", "rules", "to", "output", "json", "stats", "timeout", "jobs")
def command(
    inputs: tuple[str, ...],
    first: bool,
    every: bool,
    limit: int | None,
    random: bool,
    seed: int | None,
    trace: str | None,
    settings: Settings,
) -> int:
    """Print a solution, then look for a second one and say so if there is one.

    \b
    Examples:
      bridges-sat solve 2.2/.../2.2
      bridges-sat solve 'https://puzz.link/p?hashi/5/5/4g2i3h23k3g1g3g4g3'
      bridges-sat solve puzzle.txt -o answer.svg
      bridges-sat solve 3.3/.../3.3 --all
      bridges-sat solve 3.3/.../3.3 --random --seed 7
      bridges-sat solve puzzles/ --json --jobs 4 --timeout 10

    Exits with 0 if solved, 1 if impossible, and 3 if time ran out before a solution, or with --all
    before the last.
    """
    format = format_named(settings.to or "grid")
    if not format.bridges or format.name == "html":
        raise click.UsageError(
            f"the {settings.to} format shows no solution. Try grid, pzprv3, json or svg; "
            "or use `convert` to write the puzzle alone."
        )
    if first + every + random > 1:
        raise click.UsageError("choose one of --first, --all and --random.")
    if seed is not None and not random:
        raise click.UsageError("--seed goes with --random.")
    if limit and not every:
        raise click.UsageError("--limit goes with --all.")
    if every and (format.gap is None or format.join):
        raise click.UsageError(f"one {format.name} file holds one solution. Use grid or json.")
    if trace is not None:
        if settings.engine != "sat":
            raise click.UsageError("--trace shows the SAT engine's rounds.")
        if trace in ("", "-") or os.path.realpath(trace) == os.path.realpath(settings.output or ""):
            raise click.UsageError("--trace needs a file of its own.")
        refuse_input(trace, inputs or ["-"], settings)
        check_writable(trace)
    task: Task = partial(_one, first)
    if every or random:
        task = partial(_all, limit or COUNT_LIMIT) if every else partial(_random, seed)
    return run(on_likeliest_reading(partial(_solve, task, trace)), inputs, settings)


def _solve(task: Task, trace: str | None, entry: Entry, settings: Settings) -> Iterator[Event]:
    page = None
    if trace:
        from bridges_sat.web.trace import TracePage  # only here, to keep start-up short

        if settings.batch:
            raise click.UsageError("--trace shows one puzzle. Give the command one.")
        page = TracePage(entry.puzzle)
    watch = page.add if page else None
    search = Run(
        entry.puzzle, settings.timeout, progress=progress.get(), trace=watch, **settings.choices
    )
    result, code = yield from task(search, entry, settings)
    if result.status in _NOTES and not settings.json:
        yield note(entry, settings, _NOTES[result.status])
    if page and trace:
        write_atomically(trace, page.text(entry.puzzle.name, result.status))
    if settings.stats:
        yield stats_note(entry, settings, result.stats)
    yield Verdict(result.status, code)


def _one(first: bool, search: Run, entry: Entry, settings: Settings) -> Work:
    verdicts = search.verdicts()
    result = next(verdicts)
    if result.solutions and not settings.json:
        yield board(entry.puzzle, result.solutions[0], settings)
    if not first:
        result = next(verdicts, result)
    if settings.json:
        yield json_line({"name": entry.label, **result_json(result)})
    elif result.status is Status.MULTIPLE:
        yield note(entry, settings, "There is more than one solution; `verify` shows where.")
    elif result.status is Status.SOLVED and not first:
        yield note(entry, settings, "Time ran out, so it is unknown whether this is the only one.")
    return result, _CODES.get(result.status, 0)


def _all(limit: int, search: Run, entry: Entry, settings: Settings) -> Work:
    kept = []
    for number, solution in enumerate(search.up_to(limit)):
        if settings.json:
            kept.append(solution)
            continue
        out = board(entry.puzzle, solution, settings)
        yield Out(out.gap + str(out.data)) if number else out
    result = search.counted(limit)
    if settings.json:
        fields = result_json(replace(result, solutions=tuple(kept)), "count", "exact")
        yield json_line({"name": entry.label, **fields})
    elif result.timed_out and result.count:
        yield note(entry, settings, f"Time ran out after {result.count:,}; there may be more.")
    elif result.count and not result.exact:
        yield note(entry, settings, f"There are more than these {limit:,}. Raise --limit.")
    return result, 3 if result.timed_out else _CODES.get(result.status, 0)


def _random(seed: int | None, search: Run, entry: Entry, settings: Settings) -> Work:
    from bridges_sat.counting import TOO_WIDE, draw  # it would slow every other solve's start

    drawn = draw(search, seed)
    result = replace(search.counted(None), solutions=(drawn,) if drawn else ())
    if settings.json:
        yield json_line({"name": entry.label, **result_json(result)})
    elif drawn:
        yield board(entry.puzzle, drawn, settings)
    if search.found and not drawn:
        why = "Time ran out." if search.timed_out else TOO_WIDE
        yield note(entry, settings, f"No solution was drawn. {why}")
        return result, 3
    return result, _CODES.get(result.status, 0)
