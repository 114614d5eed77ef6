"""`bridges-sat fix`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

import click

from bridges_sat.cli.boards import board
from bridges_sat.cli.doubts import only_if_sure
from bridges_sat.cli.events import Event, Verdict, json_line, note, stats_note
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.runner import progress, run
from bridges_sat.formats import Entry
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.repair import Fix, fix
from bridges_sat.reports import fix_json

COMMA = re.compile(r"\s*,\s*")  # "3 , 5"
CELL = re.compile(r"([1-9][0-9]{0,5}),([1-9][0-9]{0,5})")  # "3,5"


def _cells(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> list[Cell]:
    cells = []
    for word in COMMA.sub(",", " ".join(values)).replace(";", " ").split():
        if found := CELL.fullmatch(word):
            cells.append((int(found[1]) - 1, int(found[2]) - 1))
        else:
            raise click.BadParameter(f"{word!r} is not ROW,COLUMN, counted from 1, as in 3,5.")
    return cells


@click.command()
@inputs_argument
@click.option(
    "--keep",
    multiple=True,
    callback=_cells,
    metavar="ROW,COLUMN",
    help="An island that must stay as it is, counted from 1. May be repeated.",
)
@click.option(
    "--effort",
    type=click.IntRange(0, 1_000_000),
    default=1,
    metavar="N",
    help="Work N times as long on fewer edits. With 0, it prints the first fix that it finds.",
)
@shared("from", "rules", "to", "output", "json", "stats", "timeout", "jobs")
def command(inputs: tuple[str, ...], keep: list[Cell], effort: int, settings: Settings) -> int:
    """Print a nearby puzzle that has exactly one solution. The edits go to stderr.

    It finds some fix first, and then spends a second or so for each 100 islands on fewer edits. It
    adds or removes islands only where no change of clues will do. A unique puzzle comes back
    unchanged. At --timeout it prints the best that it has.

    \b
    Examples:
      bridges-sat fix 3.3/.../3.3
      bridges-sat fix draft.txt --keep 1,1 --keep 3,5 -o mended.txt

    Exits with 0 if done, 1 if none was found, and 3 if time ran out before any was.
    """
    return run(only_if_sure(partial(_fix, keep, effort), "puzzle", "edits"), inputs, settings)


def _fix(keep: list[Cell], effort: int, entry: Entry, settings: Settings) -> Iterator[Event]:
    if settings.to and not settings.json:
        _try_format(entry.puzzle, settings)
    found = fix(
        entry.puzzle, keep=keep, timeout=settings.timeout, effort=effort, progress=progress.get()
    )
    if settings.json:
        yield json_line({"name": entry.label, **fix_json(found)})
    else:
        mended = [board(found.puzzle, None, settings)] if found.puzzle else []
        for sentence in (*map(str, found.edits), _summary(found, bool(keep))):
            yield note(entry, settings, sentence)
        yield from mended
    if settings.stats:
        yield stats_note(entry, settings, found.stats)
    if found.puzzle:
        yield Verdict("fixed" if found.edits else "unchanged", 0)
    else:
        timed_out = found.status is Status.UNKNOWN
        yield Verdict("out of time", 3) if timed_out else Verdict("not fixed", 1)


def _try_format(puzzle: Puzzle, settings: Settings) -> None:
    """Fail before the search where the format can't hold the board or its rules. A clue that is
    too large for it may be the very one to be mended, so all are tried as 1."""
    board(puzzle.with_clues([clue and 1 for clue in puzzle.clues]), None, settings)


def _summary(found: Fix, keeps: bool) -> str:
    if found.status is Status.UNKNOWN:
        return "Time ran out before a unique puzzle was found."
    if found.puzzle is None:
        way_out = "Keep fewer islands" if keeps else "Give the board more room or more islands"
        return f"No unique puzzle was found nearby. {way_out}."
    if not found.edits:
        return "The puzzle has exactly one solution already."
    size = "1 edit" if len(found.edits) == 1 else f"{len(found.edits)} edits"
    if found.least:
        return f"{size}, proved least."
    if found.least_changes:
        return f"{size}, proved least unless islands are added or removed."
    return f"{size}, not proved least. A higher --effort may find fewer."
