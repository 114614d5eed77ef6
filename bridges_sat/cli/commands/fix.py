"""`bridges-sat fix`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import click

from bridges_sat.cli.boards import board
from bridges_sat.cli.doubts import only_if_sure
from bridges_sat.cli.events import Event, Out, Verdict, json_line, note, stats_note
from bridges_sat.cli.options import Settings, inputs_argument, shared
from bridges_sat.cli.runner import progress, run
from bridges_sat.diagnosis.misprints import misprint_reason
from bridges_sat.formats import Entry
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.repair import Fix, fix
from bridges_sat.reports import fix_json

COMMA = re.compile(r"\s*,\s*")  # "3 , 5"
CELL = re.compile(r"([1-9][0-9]{0,5}),([1-9][0-9]{0,5})")  # "3,5"
KEEPS_ANSWER = "This keeps the drawn answer."


class _Flags(NamedTuple):
    keep: list[Cell]
    effort: int
    listing: bool
    pick: int | None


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
@click.option("--list", "listing", is_flag=True, help="List the fixes that are equally small.")
@click.option("--pick", type=click.IntRange(1), metavar="N", help="Make fix N of that list.")
@shared("from", "rules", "to", "output", "json", "stats", "timeout", "jobs")
def command(
    inputs: tuple[str, ...],
    keep: list[Cell],
    effort: int,
    listing: bool,
    pick: int | None,
    settings: Settings,
) -> int:
    """Print a nearby puzzle that has exactly one solution. The edits go to stderr.

    If the input has its answer drawn in, it prefers the fix that keeps that answer. It finds some
    fix first, and then spends a second or so for each 100 islands on fewer edits. It adds or
    removes islands only where no change of clues will do. A unique puzzle comes back unchanged.
    At --timeout it prints the best that it has.

    \b
    Examples:
      bridges-sat fix 3.3/.../3.3
      bridges-sat fix draft.txt --keep 1,1 --keep 3,5 -o mended.txt
      bridges-sat fix draft.txt --list
      bridges-sat fix draft.txt --pick 2 -o mended.txt

    Exits with 0 if done, 1 if none was found, and 3 if time ran out before any was.
    """
    if listing and pick:
        raise click.UsageError("choose --list or --pick.")
    if listing and (settings.to or settings.force):
        raise click.UsageError("--list prints fixes in words. To write a puzzle, use --pick N.")
    work = partial(_fix, _Flags(keep, effort, listing, pick))
    return run(only_if_sure(work, "puzzle", "edits"), inputs, settings)


def _fix(flags: _Flags, entry: Entry, settings: Settings) -> Iterator[Event]:
    if settings.to and not settings.json:
        _try_format(entry.puzzle, settings)
    found = fix(
        entry.puzzle,
        answer=entry.answer,
        keep=flags.keep,
        timeout=settings.timeout,
        effort=flags.effort,
        progress=progress.get(),
    )
    if flags.pick and found.edits:
        found = _picked(found, flags.pick)
    if settings.json:
        yield json_line({"name": entry.label, **fix_json(found)})
    else:
        results = []
        if found.edits and flags.listing:
            results = [_list(found, f"{entry.label}:\n" if settings.batch else "")]
        elif found.puzzle and not flags.listing:
            results = [_titled_board(found.puzzle, entry, settings)]
        for sentence in _sentences(found, entry.puzzle, flags):
            yield note(entry, settings, sentence)
        yield from results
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


def _picked(found: Fix, number: int) -> Fix:
    fixes = [replace(found, alternatives=()), *found.alternatives]
    if number > len(fixes):
        raise PuzzleError(f"there is no fix {number}: --list shows {len(fixes)}.")
    picked = fixes.pop(number - 1)
    return replace(picked, stats=found.stats, misprints=found.misprints, alternatives=tuple(fixes))


def _titled_board(puzzle: Puzzle, entry: Entry, settings: Settings) -> Out:
    """A puzzle with no title is named after its file, and that is no title to write."""
    titled = puzzle.name != entry.label
    if puzzle.author and not titled:
        puzzle = replace(puzzle, name="")
    return board(puzzle, None, settings, named=titled or bool(puzzle.author))


def _list(found: Fix, heading: str) -> Out:
    fixes = [found, *found.alternatives]
    width, lines = len(str(len(fixes))), []
    for number, each in enumerate(fixes, 1):
        first, *rest = [*map(str, each.edits), *[KEEPS_ANSWER] * each.keeps_answer]
        lines += [f"{number:{width}}. {first}", *(" " * (width + 2) + line for line in rest)]
    return Out(heading + "".join(f"{line}\n" for line in lines), "\n")


def _sentences(found: Fix, puzzle: Puzzle, flags: _Flags) -> Iterator[str]:
    if found.misprints and not found.keeps_answer:
        yield misprint_reason(puzzle, found.misprints)
        if found.edits and not (flags.pick or flags.keep):
            yield "But then the puzzle has several solutions, so the answer must change too."
    if found.status is Status.UNKNOWN:
        yield "Time ran out before a unique puzzle was found."
    elif found.puzzle is None:
        remedy = "Keep fewer islands" if flags.keep else "Give the board more room or more islands"
        yield f"No unique puzzle was found nearby. {remedy}."
    elif not found.edits:
        yield "The puzzle has exactly one solution already."
    elif flags.listing:
        if not found.alternatives_complete:
            yield "There may be more fixes of this size. A higher --effort looks for longer."
    else:
        yield from map(str, found.edits)
        yield _size(found)
        if found.alternatives and not flags.pick:
            yield _others(found)


def _size(found: Fix) -> str:
    number = len(found.edits)
    unit = "clue change" if all(edit.kind == "change" for edit in found.edits) else "edit"
    size = f"{number} {unit}{'s' * (number > 1)}."
    if found.keeps_answer:
        size += f" {KEEPS_ANSWER}"
    if number == 1 or ((found.keeps_answer or found.misprints) and not found.least_changes):
        return size
    if found.least:
        return f"{size} No single edit of any kind is enough."
    if found.least_changes:
        return f"{size} No {'single change is' if number == 2 else 'fewer changes are'} enough."
    return f"{size} Fewer may be enough: a higher --effort looks for longer."


def _others(found: Fix) -> str:
    number = len(found.alternatives)
    others = "1 other fix is" if number == 1 else f"{number} other fixes are"
    if not found.alternatives_complete:
        others = f"At least {others}"
    return f"{others} as small. --list shows the choice, and --pick N takes one."
