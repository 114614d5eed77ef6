"""`bridges-sat explain`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import click

from bridges_sat.cli.boards import marked_board
from bridges_sat.cli.doubts import on_likeliest_reading
from bridges_sat.cli.events import Event, Out, json_line
from bridges_sat.cli.inputs import one_entry
from bridges_sat.cli.options import Settings, shared
from bridges_sat.cli.runner import run_one
from bridges_sat.cli.steps import ending, steps_text
from bridges_sat.deduce.steps import after
from bridges_sat.drawing import Marks
from bridges_sat.formats import Entry
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Answer
from bridges_sat.play.coaching import explain
from bridges_sat.reports import explanation_json
from bridges_sat.web.explanation import explanation_page


@click.command()
@click.argument("source", default="-", metavar="[INPUT]")
@shared("from", "rules", "output", "json", "stats", "timeout")
def command(source: str, settings: Settings) -> int:
    """Give every step from the empty board, each by the easiest technique that applies.

    With -o FILE.html it writes one self-contained page that steps through the pictures.

    \b
    Examples:
      bridges-sat explain 7x7m2:2a6a2a1g4a6c4i1a1h23c2b
      bridges-sat explain puzzle.txt -o steps.html

    Exits with 0 if done, 1 if the puzzle is not unique, and 3 if time ran out.
    """
    name = (settings.output or "").lower()
    as_page = name.endswith((".html", ".htm"))
    if as_page and settings.json:
        raise click.UsageError("--json prints results and -o FILE.html writes a page. Choose one.")
    if name.endswith((".svg", ".png", ".pdf")):
        raise click.UsageError("one picture can't hold an explanation. Use -o FILE.html.")
    read = partial(one_entry, source, settings)
    return run_one(on_likeliest_reading(partial(_explain, as_page)), read, [source], settings)


def _explain(as_page: bool, entry: Entry, settings: Settings) -> Iterator[Event]:
    puzzle = entry.puzzle
    result = explain(puzzle, timeout=settings.timeout)
    unique = result.status is Status.UNIQUE
    last_words = "That solves the puzzle." if unique else "The rules get no further."
    if settings.json:
        yield json_line({"name": entry.label, **explanation_json(result)})
    elif result.solutions and as_page:
        title = f"Bridges {puzzle.width}x{puzzle.height}, step by step"
        more = "" if unique else " The puzzle has more than one solution."
        steps = [step.to_json() for step in result.steps]
        yield Out(explanation_page(puzzle, steps, title, last_words + more, solved=unique))
    elif result.solutions:
        yield Out(f"{steps_text(result.steps, settings, levels=True)}{last_words}\n\n")
        drawn = result.solutions[0] if unique else after(Answer(), result.steps)
        yield marked_board(puzzle, drawn, Marks(), settings)
    yield from ending(entry, result, settings)
