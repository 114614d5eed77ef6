"""What the commands say about a board whose picture leaves it in doubt."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bridges_sat.cli.events import Event, JsonResult, Out, Verdict, json_line, note
from bridges_sat.cli.findings import Findings
from bridges_sat.cli.options import Settings
from bridges_sat.cli.runner import Work
from bridges_sat.formats import Entry
from bridges_sat.model.doubt import puzzle_in_doubt, sure_part
from bridges_sat.model.result import Result, Status
from bridges_sat.reports import result_json

PAGE_AND_PLACE = re.compile(r"(.*):(\d+)#\d+", re.DOTALL)  # "book.pdf:3#2"
LIKELIEST = "The picture leaves the puzzle in doubt. This goes by the likeliest reading."
SURE_BRIDGES = "Some bridges are unclear in the picture, and only the clear ones are judged."
_UNVOUCHED: dict[object, Status] = {
    Status.UNIQUE: Status.SOLVED,
    Status.MULTIPLE: Status.SOLVED,
    Status.IMPOSSIBLE: Status.UNKNOWN,
}


def only_if_sure(work: Work, *fields: str) -> Work:
    """For a command that vouches for a puzzle: while that is in doubt, the work is not done, and
    the status is unknown. The command's own JSON `fields` are then null."""
    return partial(_only_if_sure, work, fields)


def on_likeliest_reading(work: Work) -> Work:
    """For a command that helps a player: it goes on, and says so, but vouches for nothing."""
    return partial(_on_likeliest_reading, work)


def no_verdict(entry: Entry) -> str:
    """Why, and the command that saves the board for correcting."""
    source, pages = entry.label, ""
    if not os.path.exists(source) and (found := PAGE_AND_PLACE.fullmatch(source)):
        source = found[1]
        pages = f" --pages {found[2]}" if source.lower().endswith(".pdf") else ""
    if source.startswith("-"):
        source = os.path.join(os.curdir, source)
    saved = f"{os.path.splitext(os.path.basename(source))[0]}-as-read.txt"
    if source == "stdin" and not os.path.exists(source):
        source = "-"
    return (
        "There is no verdict while the picture leaves the puzzle in doubt. Save the board, correct "
        f"it, and check that file: bridges-sat convert {shlex.quote(source)}{pages} "
        f"-o {shlex.quote(os.path.join(os.curdir, saved) if saved[0] == '-' else saved)}"
    )


def _only_if_sure(
    work: Work, fields: tuple[str, ...], entry: Entry, settings: Settings
) -> Iterator[Event]:
    if not puzzle_in_doubt(entry.doubts):
        yield from work(entry, settings)
        return
    if settings.json:
        unknown = result_json(Result(Status.UNKNOWN))
        yield json_line({"name": entry.label, **dict.fromkeys(fields), **unknown})
    else:
        yield Findings(entry, settings).verdict(Status.UNKNOWN)
    yield note(entry, settings, no_verdict(entry))
    yield Verdict(Status.UNKNOWN, 3)


def _on_likeliest_reading(work: Work, entry: Entry, settings: Settings) -> Iterator[Event]:
    in_doubt, caveats = puzzle_in_doubt(entry.doubts), []
    if in_doubt:
        caveats.append(LIKELIEST)
    if (
        entry.answer
        and (sure := sure_part(entry.puzzle, entry.answer, entry.doubts)) != entry.answer
    ):
        entry = replace(entry, answer=sure)
        caveats.append(SURE_BRIDGES)
    is_plain = settings.to in (None, "grid") and not settings.json
    for event in work(entry, settings):
        if caveats and is_plain and isinstance(event, Out) and isinstance(event.data, str):
            # As comments, so that a grid below them can still be read back.
            comments = "".join(f"# {caveat}\n" for caveat in caveats)
            if not event.data.startswith("<"):  # a page
                event, caveats = Out(comments + event.data, event.gap), []
        elif in_doubt and isinstance(event, JsonResult):
            status = event.fields["status"]
            event = json_line(event.fields | {"status": _UNVOUCHED.get(status, status)})
        elif in_doubt and isinstance(event, Verdict) and event.word in _UNVOUCHED:
            event = Verdict(Status.UNKNOWN, 3) if event.code else Verdict(Status.SOLVED, 0)
        if isinstance(event, Verdict):
            yield from (note(entry, settings, caveat) for caveat in caveats)
            if event.word == Status.UNKNOWN and in_doubt:
                yield note(entry, settings, no_verdict(entry))
        yield event
