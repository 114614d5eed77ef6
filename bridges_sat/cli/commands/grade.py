"""`bridges-sat grade`."""

from __future__ import annotations

from collections.abc import Iterator

import click

from bridges_sat.cli.doubts import only_if_sure
from bridges_sat.cli.events import Event, Out, Verdict, json_line
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.runner import run
from bridges_sat.cli.steps import ending
from bridges_sat.formats import Entry
from bridges_sat.play.coaching import grade
from bridges_sat.reports import result_json


@click.command()
@inputs_argument
@shared("from", "rules", "output", "json", "stats", "timeout", "jobs")
def command(inputs: tuple[str, ...], settings: Settings) -> int:
    """Give the level of the hardest step, and a score that orders puzzles within a level.

    The levels are easy, medium, hard, expert and extreme. They come from solving techniques, and
    are not calibrated on people.

    \b
    Examples:
      bridges-sat grade 7x7m2:2a6a2a1g4a6c4i1a1h23c2b
      bridges-sat grade book.txt --json --jobs 4

    Exits with 0 if graded, 1 if a puzzle is not unique, and 3 if time ran out.
    """
    return run(only_if_sure(_grade, "grade", "score"), inputs, settings)


def _grade(entry: Entry, settings: Settings) -> Iterator[Event]:
    result = grade(entry.puzzle, timeout=settings.timeout)
    if settings.json:
        yield json_line({"name": entry.label, **result_json(result, "grade", "score")})
    else:
        text = f"{result.grade}, score {result.score}" if result.grade else result.status
        yield Out(f"{entry.label}: {text}\n" if settings.batch else f"{text}\n")
    *notes, verdict = ending(entry, result, settings)
    yield from notes
    yield Verdict(result.grade, 0) if result.grade else verdict
