"""`bridges-sat hint`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import click

from bridges_sat.cli.doubts import on_likeliest_reading
from bridges_sat.cli.events import Event, Verdict, json_line, note
from bridges_sat.cli.findings import Findings
from bridges_sat.cli.inputs import entry_with_answer
from bridges_sat.cli.options import PICTURES, Settings, shared
from bridges_sat.cli.runner import run_one
from bridges_sat.cli.steps import ending, step_text, steps_text
from bridges_sat.deduce.steps import after
from bridges_sat.drawing import Marks
from bridges_sat.formats import Entry
from bridges_sat.model.checker import broken_rules
from bridges_sat.model.solution import Answer
from bridges_sat.play.coaching import Explanation, hint_in_parts
from bridges_sat.reports import explanation_json, mistakes_json
from bridges_sat.support.deadline import Deadline

NUDGES_SHOWN = {"where": 1, "technique": 2}


@click.command()
@click.argument("source", default="-", metavar="[INPUT]")
@click.argument("answer", required=False)
@click.option(
    "--show",
    type=click.Choice([*NUDGES_SHOWN, "move"]),
    default="move",
    show_default=True,
    help="How much to give away: where to look, which technique too, or the move.",
)
@click.option("--why", is_flag=True, help="For a wrong bridge or cross, show what it breaks.")
@shared("from", "rules", "to", "output", "json", "stats", "timeout")
def command(source: str, answer: str | None, show: str, why: bool, settings: Settings) -> int:
    """Give the easiest next bridge and the reason for it, starting from the bridges you have drawn.

    A mistake in them is pointed out first. A drawn grid or a saved game is both INPUT and ANSWER.

    \b
    Examples:
      bridges-sat hint 7x7m2:2a6a2a1g4a6c4i1a1h23c2b
      bridges-sat hint '2-2/.../2.2' --show where
      bridges-sat hint '2.4/|../1.3' --why
      bridges-sat hint puzzle.txt so-far.txt -o hint.png

    Exits with 0 if done, 1 for a mistake or a puzzle that is not unique, and 3 if time ran out.
    """
    if settings.to and settings.to not in PICTURES:
        raise click.UsageError(f"{settings.to} can't show a hint. Use svg or png, or plain text.")
    read = partial(entry_with_answer, source, answer, settings)
    inputs = [source, answer] if answer else [source]
    return run_one(on_likeliest_reading(partial(_hint, show, why)), read, inputs, settings)


def _hint(show: str, why: bool, entry: Entry, settings: Settings) -> Iterator[Event]:
    answer = entry.answer or Answer()
    findings, deadline = Findings(entry, settings), Deadline(settings.timeout)
    parts = hint_in_parts(entry.puzzle, answer, why, deadline)
    first = next(parts)
    if first.mistakes and not settings.json:
        yield findings.words("There is a mistake to mend first.")
    result = [first, *parts][-1]
    if settings.json:
        fields = {
            "nudges": [nudge.to_json() for nudge in result.nudges],
            "mistakes": mistakes_json(result.mistakes),
        }
        yield json_line({"name": entry.label, **explanation_json(result), **fields})
    elif result.solutions:
        if result.mistakes:
            text, marks = _mistakes(answer, result, settings)
        elif not result.steps:
            solved = not broken_rules(entry.puzzle, answer)
            text = "The puzzle is solved.\n" if solved else "No rule gives another bridge.\n"
            marks = Marks()
        elif show in NUDGES_SHOWN:
            nudges = result.nudges[: NUDGES_SHOWN[show]]
            text = "".join(step_text(nudge, settings) for nudge in nudges)
            marks = Marks(nudges[-1].islands)
        else:
            text, marks = _move(result, settings)
            answer = after(answer, result.steps)
        yield findings.words(text.rstrip())
        yield findings.board(answer, marks)
        if result.mistakes and deadline.remaining == 0:
            yield note(entry, settings, "Time ran out, so there may be more to say.")
    *notes, verdict = ending(entry, result, settings)
    yield from notes
    yield Verdict("wrong", 1) if result.mistakes else verdict


def _move(result: Explanation, settings: Settings) -> tuple[str, Marks]:
    *grounds, move = result.steps
    text = step_text(move, settings)
    if grounds:
        text += f"This rests on:\n{steps_text(grounds, settings)}"
    return text, Marks(move.islands, [(a, b) for a, b, _, _ in move.lanes])


def _mistakes(answer: Answer, result: Explanation, settings: Settings) -> tuple[str, Marks]:
    text = "".join(f"{mistake.reason}\n" for mistake in result.mistakes)
    if len(result.steps) > 1:
        text += f"\nWhy, with the others taken back:\n{steps_text(result.steps, settings)}"
    elif result.steps:
        text += f"\n{step_text(result.steps[0], settings)}"
    drawn = {*answer.crosses, *((a, b) for a, b, _ in answer.bridges)}
    lanes = [(m.cells[0], m.cells[1]) for m in result.mistakes if m.cells in drawn]
    islands = [cell for m in result.mistakes for cell in m.cells]
    return text, Marks(islands, lanes)
