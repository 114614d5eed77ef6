"""`bridges-sat verify`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import click

from bridges_sat.api import verify
from bridges_sat.cli.doubts import only_if_sure
from bridges_sat.cli.events import Event, Out, Verdict, json_line, note, stats_note
from bridges_sat.cli.findings import Findings, only_pictures
from bridges_sat.cli.inputs import one_entry
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.output import refuse_input
from bridges_sat.cli.runner import progress, run, run_one
from bridges_sat.formats import Entry
from bridges_sat.model.result import Result, Status
from bridges_sat.reports import diagnosis_json, result_json
from bridges_sat.support.deadline import Deadline
from bridges_sat.support.files import write_atomically

CODES = {Status.UNIQUE: 0, Status.MULTIPLE: 1, Status.IMPOSSIBLE: 1}
FAILING = (Status.MULTIPLE, Status.IMPOSSIBLE)
UNSAFE_IN_NAME = re.compile(r"[^\w-]+")  # the ".txt #" of "book.txt #3"
UNDECIDED = {
    Status.SOLVED: "There is a solution, but time ran out on whether it is the only one.",
    Status.UNKNOWN: "Time ran out, so it is unknown whether there is a solution.",
}


class _Flags(NamedTuple):
    why: bool | None
    inputs: tuple[str, ...]


@click.command()
@inputs_argument
@click.option(
    "--why/--no-why",
    default=None,
    help="Say why a puzzle fails. This is the default for one puzzle, but not for a batch.",
)
@click.option(
    "--certificate",
    metavar="FILE",
    help="Write a proof of the verdict, for `audit`. For a batch, give a FOLDER/.",
)
@shared("engine", "from", "rules", "to", "output", "json", "stats", "timeout", "jobs")
def command(inputs: tuple[str, ...], why: bool | None, settings: Settings) -> int:
    """Say whether a puzzle is unique, multiple or impossible, and why.

    For several solutions it marks the lanes that are not settled. For none, it gives the reason
    and what would help: another rule, an island moved by a cell or put back, or one changed clue.
    If the input has its answer drawn in, it names the clue that the answer shows to be misprinted.
    The diagnosis gets what is left of --timeout, or else 5 seconds. With --to svg or png, the
    board is a picture and the words go to stderr.

    \b
    Examples:
      bridges-sat verify 3.3/.../3.3
      bridges-sat verify puzzle.txt -o why.svg
      bridges-sat verify puzzle.txt --certificate proof.json
      bridges-sat verify book.txt --why --jobs 4

    Exits with 0 if unique, 1 if multiple or impossible, and 3 if time ran out on the verdict or
    on its certificate.
    """
    only_pictures(settings, "verify")
    inputs, certificate = inputs or ("-",), settings.certificate
    work = only_if_sure(partial(_verify, _Flags(why, inputs)))
    if certificate is None or _is_folder(certificate):
        return run(work, inputs, settings)
    if len(inputs) > 1:
        raise click.UsageError("one certificate holds one puzzle. Use --certificate FOLDER/.")
    if certificate in ("", "-"):
        raise click.UsageError("--certificate needs the name of a file.")
    if settings.output and os.path.realpath(settings.output) == os.path.realpath(certificate):
        raise click.UsageError("--certificate and -o name the same file.")
    refuse_input(certificate, inputs, settings)
    return run_one(work, partial(one_entry, inputs[0], settings), inputs, settings)


def _verify(flags: _Flags, entry: Entry, settings: Settings) -> Iterator[Event]:
    deadline, findings = Deadline(settings.timeout), Findings(entry, settings)
    result = verify(
        entry.puzzle, timeout=settings.timeout, progress=progress.get(), **settings.choices
    )
    code = CODES.get(result.status, 3)
    if not settings.json:
        yield findings.verdict(result.status)
        if code == 3 and not settings.batch:
            yield note(entry, settings, UNDECIDED[result.status])
    if settings.certificate and not _certify(flags, entry, result, deadline, settings):
        yield note(entry, settings, "Time ran out, so no certificate was written.")
        code = 3
    why = not settings.batch if flags.why is None else flags.why
    if why and (result.status in FAILING or (result.status is Status.UNIQUE and entry.answer)):
        from bridges_sat.cli.diagnosis import diagnosis_events  # lazy: most puzzles are unique
        from bridges_sat.diagnosis import diagnose_verdict

        if not (settings.json or settings.to) and result.status is Status.MULTIPLE:
            yield findings.board(result.solutions)
        found = diagnose_verdict(entry.puzzle, result, deadline.remaining, entry.answer)
        if settings.json:
            yield json_line({"name": entry.label, **diagnosis_json(found)})
        else:
            yield from diagnosis_events(found, findings)
        if settings.batch and result.status in FAILING and not (settings.json or settings.to):
            yield Out("\n")
    elif settings.json:
        yield json_line({"name": entry.label, **result_json(result)})
    elif settings.to or (result.status is Status.MULTIPLE and not settings.batch):
        yield findings.board(result.solutions)
    if settings.stats:
        yield stats_note(entry, settings, result.stats)
    yield Verdict(result.status, code)


def _is_folder(path: str) -> bool:
    return path.endswith(("/", os.sep)) or os.path.isdir(path)


def _certify(
    flags: _Flags, entry: Entry, result: Result, deadline: Deadline, settings: Settings
) -> bool:
    """In a folder, the name ends in a digest of the puzzle, so no other puzzle's file is lost."""
    from hashlib import sha256  # lazy, as is the next: only --certificate needs them

    from bridges_sat.certificates import certificate_text

    puzzle, path = entry.puzzle, settings.certificate or ""
    text = certificate_text(puzzle, result, deadline)
    if text is None:
        return False
    if _is_folder(path):
        os.makedirs(path, exist_ok=True)
        stem = UNSAFE_IN_NAME.sub("-", os.path.basename(entry.label))[:60]
        digest = sha256(repr((puzzle.height, puzzle.width, puzzle.islands, puzzle.rules)).encode())
        path = os.path.join(path, f"{stem}-{digest.hexdigest()[:12]}.json")
        refuse_input(path, flags.inputs, settings)
    write_atomically(path, text)
    return True
