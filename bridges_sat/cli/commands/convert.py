"""`bridges-sat convert`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import click

from bridges_sat.cli.boards import board
from bridges_sat.cli.doubts import only_if_sure
from bridges_sat.cli.events import Event, Verdict, note
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.runner import run
from bridges_sat.formats import Entry
from bridges_sat.model.checker import broken_rules
from bridges_sat.puzzle_io import format_named


@click.command()
@inputs_argument
@click.option("--no-bridges", is_flag=True, help="Leave out the bridges that the input carries.")
@shared("to", "encoding", "output", "from", "rules", "timeout", "jobs")
def command(inputs: tuple[str, ...], no_bridges: bool, settings: Settings) -> int:
    """Write puzzles in the format that --to or the suffix of -o names, or else as a grid.

    \b
    Examples:
      bridges-sat convert puzzle.txt --to puzzlink
      bridges-sat convert 7x7m2:2a6a2a1g4a6c4i1a1h23c2b -o puzzle.png
      bridges-sat convert book.txt --to svg -o pictures/
      bridges-sat convert puzzle.txt --to dimacs | cadical
    """
    if (settings.cardinality or settings.connectivity) and settings.to != "dimacs":
        raise click.UsageError("--cardinality and --connectivity go with --to dimacs.")
    work, settings = partial(_convert, no_bridges), replace(settings, to=settings.to or "grid")
    # A page to play judges the player by the clues.
    return run(only_if_sure(work) if settings.to == "html" else work, inputs, settings)


def _convert(no_bridges: bool, entry: Entry, settings: Settings) -> Iterator[Event]:
    answer = None if no_bridges else entry.answer
    if answer and settings.to and not format_named(settings.to).bridges:
        if answer.bridges:
            yield note(entry, settings, f"The bridges are left out: {settings.to} holds none.")
        answer = None
    if answer and settings.to == "html" and not broken_rules(entry.puzzle, answer):
        yield note(entry, settings, "The solution is left out, so that there is a game to play.")
    puzzle, is_titled = entry.puzzle, entry.puzzle.name != entry.label
    if puzzle.author and not is_titled and settings.to != "json":
        puzzle = replace(puzzle, name="")  # a label is no title to keep beside the author
    yield board(puzzle, answer, settings, named=is_titled or bool(puzzle.author))
    yield Verdict("converted", 0)
