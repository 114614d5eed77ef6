"""`bridges-sat check`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import click

from bridges_sat.cli.doubts import on_likeliest_reading
from bridges_sat.cli.events import Event, Verdict, json_line, note, stats_note
from bridges_sat.cli.findings import Findings, only_pictures
from bridges_sat.cli.inputs import entry_with_answer
from bridges_sat.cli.options import Settings, shared
from bridges_sat.cli.runner import progress, run_one
from bridges_sat.drawing import Marks
from bridges_sat.formats import Entry
from bridges_sat.model.result import Effort
from bridges_sat.model.solution import Answer
from bridges_sat.play.check import NO_SOLUTION, Check, Standing, check_in_parts
from bridges_sat.reports import check_json
from bridges_sat.support.deadline import Deadline

CODES = {Standing.WRONG: 1, Standing.UNKNOWN: 3}


@click.command()
@click.argument("puzzle", default="-", metavar="[INPUT]")
@click.argument("answer", required=False, metavar="[ANSWER]")
@shared("from", "rules", "to", "output", "json", "stats", "timeout")
def command(puzzle: str, answer: str | None, settings: Settings) -> int:
    """Judge an answer, whole or partial: correct, incomplete (right so far) or wrong.

    A drawn grid or a saved game is both puzzle and answer. For a wrong answer it lists every
    broken rule, and a set of bridges and crosses to take back, which is minimal unless it says
    otherwise. It gives nothing else away. If a finished answer shows that a clue is misprinted,
    it names that clue.

    \b
    Examples:
      bridges-sat check '2-2/|../2.2'
      bridges-sat check puzzle.txt answer.txt
      bridges-sat check game.sav -o mistakes.png

    Exits with 0 if right so far, 1 for a mistake, and 3 if time ran out.
    """
    only_pictures(settings, "check")
    read = partial(entry_with_answer, puzzle, answer, settings)
    return run_one(
        on_likeliest_reading(_check), read, [puzzle, answer] if answer else [puzzle], settings
    )


def _check(entry: Entry, settings: Settings) -> Iterator[Event]:
    answer, findings = entry.answer or Answer(), Findings(entry, settings)
    deadline = Deadline(settings.timeout)
    parts = check_in_parts(entry.puzzle, answer, deadline, Effort(progress.get()))
    verdict = next(parts)
    if not settings.json:
        yield findings.words(verdict.status, *(mistake.reason for mistake in verdict.broken))
    found = next(parts, verdict)
    if settings.json:
        yield json_line({"name": entry.label, **check_json(found)})
    else:
        if advice := found.mistakes[len(found.broken) :]:
            yield findings.words(*(mistake.reason for mistake in advice))
        if found.status is Standing.INCOMPLETE:
            yield findings.words("It is right so far, and can be completed.")
        lanes = [(a, b) for a, b, _ in found.take_back.bridges] + list(found.take_back.crosses)
        islands = [cell for mistake in found.broken for cell in mistake.cells]
        islands += [cell for cell, _ in found.misprints]
        if lanes or islands or settings.to:
            yield findings.board(answer, Marks(islands=islands, lanes=lanes))
        if NO_SOLUTION in found.mistakes and not found.misprints:
            yield findings.words("Run `verify` on the puzzle for the reason and the likely cause.")
        if not found.complete:
            yield note(entry, settings, _cut_short(found, timed_out=deadline.remaining == 0))
    if settings.stats:
        yield stats_note(entry, settings, found.stats)
    yield Verdict(found.status, CODES.get(found.status, 0))


def _cut_short(found: Check, timed_out: bool) -> str:
    cause = "Time ran out" if timed_out else "The search reached its limit"
    if found.status is Standing.UNKNOWN:
        return "Time ran out, so it is unknown whether it is right."
    if found.take_back == Answer():
        return f"{cause}, so it is unknown what to take back."
    return f"{cause}: it is enough to take these back, but fewer may do."
