"""`bridges-sat logic`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from bridges_sat.cli.companions import run_on_text
from bridges_sat.cli.events import Event, Note, Out, Verdict, json_line
from bridges_sat.cli.options import Settings, shared
from bridges_sat.companions.logic.language import FORMS, parse
from bridges_sat.companions.logic.replies import Outcome, solve
from bridges_sat.model.result import Status

_VERDICTS = {
    Status.UNIQUE: "The puzzle has one solution.",
    Status.MULTIPLE: "The puzzle has more than one solution.",
    Status.SOLVED: "The puzzle has at least one solution.",
}
_PATH = re.compile(r"[/\\]|\.\w+$")  # "my puzzles/the street" or "the old street.txt"
_FORMS_HELP = "\b\nSentences, with * for one word:\n" + "\n".join(f"  {f.pattern}" for f in FORMS)


@click.command(epilog=_FORMS_HELP)
@click.argument("file", default="-")
@shared("json", "timeout")
def command(file: str, settings: Settings) -> int:
    """Answer the questions of a logic-grid puzzle written in English.

    Each person has one occupation and one house colour, and no two share either. FILE may also be
    - for standard input (the default), or the sentences themselves.

    \b
    Examples:
      bridges-sat logic street.txt
      bridges-sat logic "Ann is not the baker. Bob lives around here. Who is the baker?"

    Exits with 0 if answered, 1 if the statements contradict each other, and 3 if time ran out.
    """
    return run_on_text(partial(_answer, settings), file, _is_prose(file), settings)


def _is_prose(argument: str) -> bool:
    """Whether this is sentences, perhaps without their last stop, rather than a mistyped path."""
    words = argument.split()
    if len(words) > 1 and any(word.endswith((".", "?")) for word in words):
        return True
    return len(words) > 2 and not _PATH.search(argument)


def _answer(settings: Settings, label: str, text: str) -> Iterator[Event]:
    puzzle = parse(text)
    outcome = solve(puzzle, timeout=settings.timeout)
    if settings.json:
        yield json_line({"name": label, **_fields(outcome)})
    else:
        yield Out("".join(f"{line}\n" for line in _lines(outcome, puzzle.size)))
    if outcome.status is Status.IMPOSSIBLE:
        if not outcome.complete:
            yield Note("Time ran out, so fewer of these sentences may clash too.")
        yield Verdict("impossible", 1)
    elif outcome.complete:
        yield Verdict("answered", 0)
    else:
        yield Note("Time ran out before all was answered. Allow more with --timeout.")
        yield Verdict("out of time", 3)


def _lines(outcome: Outcome, size: int) -> Iterator[str]:
    if outcome.status is Status.IMPOSSIBLE:
        yield "That's impossible."
        yield f"With {size} {'person' if size == 1 else 'people'} in all, this can't hold:"
        yield from (f"  line {sentence.line}: {sentence.text}" for sentence in outcome.clash)
    for reply in outcome.replies:
        yield reply.question.text
        yield f"  {reply.text}"
    if outcome.status in _VERDICTS:
        yield _VERDICTS[outcome.status]


def _fields(outcome: Outcome) -> dict[str, Any]:
    answers = [
        {
            "question": reply.question.text,
            "answer": reply.text,
            "known": reply.known,
            "possible": {kind.name.lower(): names for kind, names in reply.possible.items()},
        }
        for reply in outcome.replies
    ]
    return {
        "status": outcome.status,
        "answers": answers,
        "conflict": [{"line": each.line, "sentence": each.text} for each in outcome.clash],
        "complete": outcome.complete,
    }
