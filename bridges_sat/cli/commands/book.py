"""`bridges-sat book`."""

from __future__ import annotations

import os
import sys
from contextlib import closing
from dataclasses import replace

import click

from bridges_sat.cli.inputs import entries
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.output import refuse_input
from bridges_sat.cli.progress import Meter
from bridges_sat.errors import PuzzleError
from bridges_sat.formats import Entry
from bridges_sat.publish.book import PAPERS, PER_PAGE, TITLE, BookRefused, book, fault
from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Status
from bridges_sat.support.files import write_atomically


@click.command()
@inputs_argument
@click.option("-o", "--output", required=True, metavar="FILE.pdf", help="The book to write.")
@click.option("--force", is_flag=True, help="Allow writing over an input.")
@click.option("--title", default=TITLE, show_default=True, help="The book's title.")
@click.option(
    "--per-page",
    type=click.Choice(PER_PAGE),
    help="Puzzles a page (default: as many as leave room for a pencil).",
)
@click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", show_default=True
)
@click.option("--no-names", is_flag=True, help="Leave out the puzzles' own titles.")
@click.option("--font", metavar="FILE.ttf", help="A TrueType font for the title and the names.")
@shared("from", "rules", "timeout")
def command(
    inputs: tuple[str, ...],
    title: str,
    per_page: int | None,
    paper: str,
    no_names: bool,
    font: str | None,
    settings: Settings,
) -> int:
    """Make a PDF book: numbered and graded puzzles, with the answers at the back.

    \b
    Examples:
      bridges-sat generate --count 24 | bridges-sat book -o book.pdf
      bridges-sat book puzzles/ --title "Winter Bridges" --per-page 2 --paper letter -o winter.pdf

    Exits with 1, and writes nothing, if a puzzle is not unique; with 3 if time ran out on one.
    """
    path = settings.output or "-"
    if path == "-" and sys.stdout.isatty():
        raise click.UsageError("a PDF can't be shown on a terminal. Use -o FILE.pdf.")
    if path.endswith(("/", os.sep)) or os.path.isdir(path):
        raise click.UsageError("a book is one file, not a folder. Use -o FILE.pdf.")
    refuse_input(path, [*(inputs or ["-"]), *([font] if font else [])], settings)
    found = _read_all(inputs, settings)
    if found is None:
        _say("No book was written.")
        return 2
    try:
        with closing(Meter(lambda: len(found))) as meter:
            pdf = book(
                map(_named, found),
                title=title,
                per_page=per_page,
                paper=paper,
                names=not no_names,
                font=font,
                timeout=settings.timeout,
                progress=meter.advance,
            )
    except BookRefused as error:
        return _refuse(error, found)
    if path == "-":
        sys.stdout.buffer.write(pdf)
    else:
        write_atomically(path, pdf)
        _say(f"Wrote {len(found):,} {'puzzle' if len(found) == 1 else 'puzzles'} to {path}.")
    return 0


def _read_all(inputs: tuple[str, ...], settings: Settings) -> list[Entry] | None:
    """The puzzles, or None after reporting each bad one: a book with a gap is of no use."""
    found, sound = [], True
    first: dict[Puzzle, int] = {}
    for number, item in enumerate(entries(inputs, settings), 1):
        if isinstance(item, PuzzleError):
            _say(str(item))
            sound = False
            continue
        found.append(item)
        for note in item.notes:
            _say(f"{item.label}: {note}")
        if first.setdefault(item.puzzle, number) != number:
            _say(f"{item.label}: puzzle {number} repeats puzzle {first[item.puzzle]}.")
    return found if sound else None


def _named(entry: Entry) -> Puzzle:
    """A puzzle with no title is named after its file and line, which don't belong in a book."""
    return replace(entry.puzzle, name="") if entry.puzzle.name == entry.label else entry.puzzle


def _refuse(error: BookRefused, found: list[Entry]) -> int:
    for number, puzzle, status in error.refused:
        _say(f"{found[number - 1].label}: puzzle {fault(number, puzzle, status)}")
    if any(status is Status.UNKNOWN for _, _, status in error.refused):
        _say("No book was written. Allow more time with --timeout.")
        return 3
    _say("No book was written. `bridges-sat verify` shows why, and `bridges-sat fix` mends it.")
    return 1


def _say(text: str) -> None:
    print(text, file=sys.stderr)
