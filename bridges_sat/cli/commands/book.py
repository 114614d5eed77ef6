"""`bridges-sat book`."""

from __future__ import annotations

import os
import sys
from contextlib import closing
from dataclasses import replace
from typing import Any

import click

from bridges_sat.cli.doubts import no_verdict
from bridges_sat.cli.inputs import entries
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.output import refuse_input
from bridges_sat.cli.progress import Meter
from bridges_sat.formats import Entry
from bridges_sat.model.doubt import puzzle_in_doubt
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.publish.book import PER_PAGE, TITLE, BookRefused, book, check_per_page, fault
from bridges_sat.publish.paper import PAPERS, paper_size
from bridges_sat.publish.words import ENGLISH
from bridges_sat.support.files import write_atomically


class _PaperSize(click.Choice[str]):
    """A name, or any width and height."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            paper_size(value.lower())
        except ValueError as error:
            self.fail(str(error), param, ctx)
        return value.lower()


class _PerPage(click.Choice[int]):
    """A number, or one for each of some grades: easy=4,hard=2."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if "=" not in str(value):
            return super().convert(value, param, ctx)
        counts = {}
        for part in value.lower().replace(" ", "").split(","):
            level, _, count = part.partition("=")
            counts[level] = super().convert(count, param, ctx)
        try:
            check_per_page(counts)
        except ValueError as error:
            self.fail(str(error), param, ctx)
        return counts


@click.command(epilog=f"\b\nThe words to copy and translate are in\n{ENGLISH}")
@inputs_argument
@click.option("-o", "--output", required=True, metavar="FILE.pdf", help="The book to write.")
@click.option("--force", is_flag=True, help="Allow writing over an input.")
@click.option("--title", default=TITLE, show_default=True, help="The book's title.")
@click.option("--author", default="", help="For a paperback's title page and copyright.")
@click.option(
    "--paper",
    type=_PaperSize(list(PAPERS)),
    default="a4",
    metavar="SIZE",
    help="a4 (the default), letter, or a paperback's trim size, such as 6x9in or 148x210mm.",
)
@click.option("--margin", metavar="LENGTH", help="The margins, such as 0.5in or 12mm.")
@click.option(
    "--gutter", metavar="LENGTH", help="A paperback's inside margin (default: by its pages)."
)
@click.option("--sort", is_flag=True, help="Easiest first, with a section for each grade.")
@click.option(
    "--per-page",
    type=_PerPage(PER_PAGE),
    help="Puzzles a page, or for some grades, as in easy=4,hard=2 "
    "(default: as many as leave room for a pencil).",
)
@click.option("--no-names", is_flag=True, help="Leave out the puzzles' own titles.")
@click.option("--no-bylines", is_flag=True, help="Leave out the puzzles' own authors.")
@click.option("--no-grid", is_flag=True, help="Draw no grid lines.")
@click.option("--preface", metavar="FILE.txt", help="A preface, in plain text.")
@click.option("--font", metavar="FONT", help="For the text: a font's file, or its name.")
@click.option("--words", metavar="FILE.toml", help="Other words, such as a translation.")
@shared("from", "rules", "timeout")
def command(
    inputs: tuple[str, ...],
    no_names: bool,
    no_bylines: bool,
    no_grid: bool,
    settings: Settings,
    **design: Any,
) -> int:
    """Make a PDF book: numbered and graded puzzles, with the answers at the back.

    A trim size, an author or a gutter makes it a paperback, with mirrored margins, a copyright
    page, contents and a worked example. It meets the rules of print-on-demand services, and its
    page count and spine width are printed.

    \b
    Examples:
      bridges-sat generate --count 24 | bridges-sat book -o book.pdf
      bridges-sat book puzzles/ --title "Winter Bridges" --per-page 2 --paper letter -o winter.pdf
      bridges-sat book puzzles/ --paper 6x9in --sort --author "Harbour Press" -o paperback.pdf

    Exits with 1, and writes nothing, if a puzzle is not unique; with 3 if time ran out on one.
    """
    path = settings.output or "-"
    if path == "-" and sys.stdout.isatty():
        raise click.UsageError("a PDF can't be shown on a terminal. Use -o FILE.pdf.")
    if path.endswith(("/", os.sep)) or os.path.isdir(path):
        raise click.UsageError("a book is one file, not a folder. Use -o FILE.pdf.")
    files = [design[name] for name in ("font", "words", "preface") if design[name]]
    refuse_input(path, [*(inputs or ["-"]), *files], settings)
    found = _read_all(inputs, settings)
    if found is None:
        _say("No book was written.")
        return 2
    if doubted := [entry for entry in found if puzzle_in_doubt(entry.doubts)]:
        for entry in doubted:
            _say(f"{entry.label}: {Status.UNKNOWN}. {no_verdict(entry)}")
        _say("No book was written.")
        return 3
    notes: list[str] = []
    try:
        with closing(Meter(lambda: len(found))) as meter:
            pdf = book(
                map(_without_default_name, found),
                names=not no_names,
                bylines=not no_bylines,
                grid=not no_grid,
                sources=[entry.label for entry in found],
                timeout=settings.timeout,
                progress=meter.advance,
                note=notes.append,
                **design,
            )
    except BookRefused as error:
        return _refuse(error, found)
    if path == "-":
        sys.stdout.buffer.write(pdf)
    else:
        write_atomically(path, pdf)
        _say(f"Wrote {len(found):,} {'puzzle' if len(found) == 1 else 'puzzles'} to {path}.")
    for note in notes:
        _say(note)
    return 0


def _read_all(inputs: tuple[str, ...], settings: Settings) -> list[Entry] | None:
    """The puzzles, or None after reporting each bad one: a book with a gap is of no use."""
    found, all_read = [], True
    for item in entries(inputs, settings):
        if isinstance(item, PuzzleError):
            _say(str(item))
            all_read = False
            continue
        found.append(item)
        for note in item.notes:
            _say(f"{item.label}: {note}")
    return found if all_read else None


def _without_default_name(entry: Entry) -> Puzzle:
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
