"""`bridges-sat audit`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace

import click

from bridges_sat.audit import Audit, audit_certificate
from bridges_sat.audit.reading import MAX_BYTES
from bridges_sat.cli.events import Event, Out, Verdict, json_line
from bridges_sat.cli.options import Settings, shared
from bridges_sat.cli.runner import failure, for_output, show
from bridges_sat.formats import to_json
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.puzzle_io import write

CODES = {"valid": 0, "invalid": 1, "unknown": 3}
PROVED = {"unique": "exactly one solution", "multiple": "several solutions"}


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@shared("json", "timeout")
def command(files: tuple[str, ...], settings: Settings) -> int:
    """Check a certificate, with no SAT solver, and print the puzzle that it certifies.

    \b
    Examples:
      bridges-sat verify puzzle.txt --certificate proof.json
      bridges-sat audit proof.json
      bridges-sat audit proofs/*.json --json

    Exits with 0 if valid, 1 if invalid, and 3 if time ran out.
    """
    files = files or ("-",)
    settings = for_output(replace(settings, batch=len(files) > 1))
    return show(((path, _audit(path, settings)) for path in files), files, settings)


def _audit(path: str, settings: Settings) -> Iterator[Event]:
    label = "stdin" if path == "-" else path
    try:
        found = audit_certificate(_read(path), timeout=settings.timeout)
    except PuzzleError as error:
        yield from failure(PuzzleError(error.message, source=label), settings)
        return
    if settings.json:
        yield json_line({"name": label, **_json(found)})
    else:
        yield Out(f"{label}: " * settings.batch + f"{found.status}\n", "\n")
        if found.puzzle:
            proved = PROVED.get(found.verdict or "", "no solution")
            yield Out(f"This puzzle has {proved}:\n{_text(found.puzzle)}")
        else:
            yield Out(f"{found.reason}\n")
    yield Verdict(found.status, CODES[found.status])


def _json(found: Audit) -> dict[str, object]:
    return {
        "status": found.status,
        "reason": found.reason,
        "verdict": found.verdict,
        "puzzle": found.puzzle and to_json(found.puzzle),
    }


def _read(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with open(path, "rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise PuzzleError(f"{error.strerror}.") from None


def _text(puzzle: Puzzle) -> str:
    """A grid names any rules but the classic ones. It has no sign for a clue above 16."""
    try:
        return str(write(puzzle, "grid"))
    except PuzzleError:
        return str(write(puzzle, "json"))
