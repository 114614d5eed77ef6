"""`bridges-sat review`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing

import click

from bridges_sat.cli.inputs import entries
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.output import refuse_input
from bridges_sat.cli.progress import Meter
from bridges_sat.editorial.assess import assess_all
from bridges_sat.editorial.html_report import html_report
from bridges_sat.editorial.repeats import find_repeats
from bridges_sat.editorial.results import Advice, Review
from bridges_sat.editorial.submissions import gather, label_of, unread_files
from bridges_sat.editorial.tables import csv_report, line, printable, review_json, tally
from bridges_sat.formats import Entry, Item
from bridges_sat.model.result import Status
from bridges_sat.support.files import write_atomically

MAX_NAME_WIDTH = 40
"""Names up to this long are padded, so that the advice stands in a column."""


@click.command()
@inputs_argument
@click.option(
    "--against",
    multiple=True,
    metavar="INPUT",
    help="An archive to look for repeats in. It is never solved. May be repeated.",
)
@click.option("-o", "--output", metavar="FILE", help="Write a report: FILE.html or FILE.csv.")
@click.option("--force", is_flag=True, help="Allow writing over an input.")
@shared("from", "rules", "json", "timeout", "jobs")
def command(inputs: tuple[str, ...], against: tuple[str, ...], settings: Settings) -> int:
    """Sort submissions: a verdict, a grade and advice for each puzzle.

    \b
    accept  It has exactly one solution, and is new.
    mend    There is a fix, for the puzzle or for its answer.
    repeat  It is in the archive or was submitted before, perhaps turned or mirrored.
    look    A picture leaves it in doubt or can't be read, or time ran out.
    reject  No small fix was found, or its text can't be read.

    \b
    Examples:
      bridges-sat review inbox/
      bridges-sat review inbox/ --against published/ -o report.html
      bridges-sat review letter.txt photo.jpg --timeout 10 --jobs 2 -o report.csv

    Exits with 0 if all are accepted. Else it exits with 2 for bad input, then 3 for a puzzle to
    look at, and then 1.
    """
    inputs = inputs or ("-",)
    if [*inputs, *against].count("-") > 1:
        raise click.UsageError("standard input can be read only once.")
    path = None if settings.output == "-" else settings.output
    suffix = os.path.splitext(path or "")[1].lower()
    if path:
        if os.path.isdir(path) or suffix not in (".html", ".htm", ".csv"):
            raise click.UsageError("a report is one file. Use -o FILE.html or -o FILE.csv.")
        refuse_input(path, [*inputs, *against], settings)

    notes: list[str] = []
    submissions = gather(_read(inputs, settings, "Reading", notes), notes.append)
    # The rule flags hold for the archive too, but not those on how to read the inputs.
    archive_settings = Settings(jobs=settings.jobs, output=path, **settings.rule_flags)
    archives = [_read([name], archive_settings, "Reading the archive", notes) for name in against]
    repeats = find_repeats(submissions, archives, notes.append)
    for entry in (item for item in submissions if isinstance(item, Entry)):
        for note in entry.notes:
            if "\n" not in note:  # a picture's board in text would bury the other lines
                _say(f"{entry.label}: {note}")
    for note in notes:
        _say(note)

    width = min(max((len(label_of(item)) for item in submissions), default=0), MAX_NAME_WIDTH)
    reviews = []
    results = assess_all(submissions, repeats, settings.timeout, settings.jobs)
    with closing(results), closing(Meter(lambda: len(submissions))) as meter:
        for review in results:
            with meter.aside():
                text = json.dumps(review_json(review)) if settings.json else line(review, width)
                print(text, flush=True)
            reviews.append(review)
            meter.advance()
    if len(reviews) > 1 and sys.stderr.isatty():
        _say(tally(reviews))
    if path:
        report = csv_report(reviews) if suffix == ".csv" else html_report(reviews, notes)
        write_atomically(path, report)
        _say(f"Wrote {path}.")
    return _exit_code(reviews)


def _read(inputs: Sequence[str], settings: Settings, word: str, notes: list[str]) -> Iterator[Item]:
    """With a meter, unless the screen belongs to the user or to a command that pipes into this."""
    for folder in filter(os.path.isdir, inputs):
        notes += unread_files(folder, settings.source_format, settings.output or "")
    items = entries(inputs, settings, boardless=lambda error: notes.append(str(error)))
    if "-" in inputs:
        yield from items
        return
    with closing(Meter(word=word)) as meter:
        for item in items:
            meter.advance()
            yield item


def _exit_code(reviews: Sequence[Review]) -> int:
    if any(review.status is Status.ERROR for review in reviews):
        return 2
    advice = {review.advice for review in reviews}
    return 3 if Advice.LOOK in advice else 0 if advice <= {Advice.ACCEPT} else 1


def _say(text: str) -> None:
    print(printable(text), file=sys.stderr)
