"""`bridges-sat hint`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import click

from bridges_sat.checker import broken_rules
from bridges_sat.cli.boards import marked_board
from bridges_sat.cli.events import Event, Note, Out, Verdict, json_line
from bridges_sat.cli.inputs import entry_with_answer
from bridges_sat.cli.options import PICTURES, Settings, shared
from bridges_sat.cli.runner import run_one
from bridges_sat.cli.steps import ending, steps_text
from bridges_sat.deduce.steps import after
from bridges_sat.drawing import Marks
from bridges_sat.formats import Entry
from bridges_sat.play.coaching import Explanation, hint
from bridges_sat.reports import explanation_json, mistakes_json
from bridges_sat.solution import Answer


@click.command()
@click.argument("source", default="-", metavar="[INPUT]")
@click.argument("answer", required=False)
@shared("from", "rules", "to", "output", "json", "stats", "timeout")
def command(source: str, answer: str | None, settings: Settings) -> int:
    """Give the next bridge and the reasons for it, starting from the bridges you have drawn.

    A mistake in them is pointed out first. A drawn grid or a saved game is both INPUT and ANSWER.

    \b
    Examples:
      bridges-sat hint 7x7m2:2a6a2a1g4a6c4i1a1h23c2b
      bridges-sat hint '2-2/.../2.2'
      bridges-sat hint puzzle.txt so-far.txt -o hint.png

    Exits with 0 if done, 1 for a mistake or a puzzle that is not unique, and 3 if time ran out.
    """
    if settings.to and settings.to not in PICTURES:
        raise click.UsageError(f"{settings.to} can't show a hint. Use svg or png, or plain text.")
    read = partial(entry_with_answer, source, answer, settings)
    return run_one(_hint, read, [source, answer] if answer else [source], settings)


def _hint(entry: Entry, settings: Settings) -> Iterator[Event]:
    answer = entry.answer or Answer()
    result = hint(entry.puzzle, answer, timeout=settings.timeout)
    if settings.json:
        mistakes = mistakes_json(result.mistakes)
        yield json_line({"name": entry.label, **explanation_json(result), "mistakes": mistakes})
    elif result.solutions:
        text, marks = _advice(entry, answer, result, settings)
        yield Note(text.rstrip()) if settings.to else Out(f"{text}\n")
        yield marked_board(entry.puzzle, after(answer, result.steps), marks, settings)
    *notes, verdict = ending(entry, result, settings)
    yield from notes
    yield Verdict("wrong", 1) if result.mistakes else verdict


def _advice(
    entry: Entry, answer: Answer, result: Explanation, settings: Settings
) -> tuple[str, Marks]:
    if result.mistakes:
        lines = ["There is a mistake to mend first.", *(m.reason for m in result.mistakes)]
        drawn = {*answer.crosses, *((a, b) for a, b, _ in answer.bridges)}
        lanes = [(m.cells[0], m.cells[1]) for m in result.mistakes if m.cells in drawn]
        islands = [cell for m in result.mistakes for cell in m.cells]
        return "".join(f"{line}\n" for line in lines), Marks(islands, lanes)
    if result.steps:
        last = result.steps[-1]
        marks = Marks(last.islands, [(a, b) for a, b, _, _ in last.lanes])
        return steps_text(result.steps, settings), marks
    if broken_rules(entry.puzzle, answer):
        return "No rule gives another bridge.\n", Marks()
    return "The puzzle is solved.\n", Marks()
