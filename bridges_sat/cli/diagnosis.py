"""A diagnosis in words, for `verify`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from bridges_sat.cli.events import Event, Out, note
from bridges_sat.cli.findings import Findings
from bridges_sat.diagnosis import Diagnosis, more_reasons
from bridges_sat.diagnosis.misprints import misprint_reason
from bridges_sat.diagnosis.other_rules import rules_reason
from bridges_sat.drawing import Marks
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.result import Status

OUT_OF_TIME = "Incomplete: time ran out, so {}. Give it longer with --timeout."
MISPLACED = "If an island is misplaced, any one of these gives exactly one solution:"
MISSING = "If an island is missing, any one of these gives exactly one solution:"
LISTED = 20
FEW_ADDITIONS = 5
"""Islands to add that are listed beside changes of a clue, which are the likelier cause."""
LONG = 30
"""After more lines than this, the verdict may have scrolled away."""


def diagnosis_events(found: Diagnosis, findings: Findings) -> Iterator[Event]:
    describe = {Status.UNIQUE: _unique, Status.MULTIPLE: _multiple, Status.IMPOSSIBLE: _impossible}
    events = list(describe[found.status](found, findings))
    yield from events
    if findings.settings.to:
        return
    if sum(str(event.data).count("\n") for event in events if isinstance(event, Out)) > LONG:
        solutions = "several solutions" if found.solutions else "no solution"
        verdict = f"The puzzle is {found.status}: it has {solutions}."
        yield findings.words("", f"{verdict} For a picture, add -o FILE.svg.")


def _unique(found: Diagnosis, findings: Findings) -> Iterator[Event]:
    entry, settings = findings
    if found.misprints:
        yield note(entry, settings, misprint_reason(entry.puzzle, found.misprints))
    if settings.to:
        yield findings.board(found.solutions)


def _multiple(found: Diagnosis, findings: Findings) -> Iterator[Event]:
    lanes = {(a, b): counts for a, b, counts in found.open_lanes}
    if findings.settings.to and not found.complete:
        yield findings.board(found.solutions)
    else:
        yield findings.board(found.settled, Marks(open_lanes=lanes))
    size = "1 lane is" if len(lanes) == 1 else f"{len(lanes)} lanes are"
    listed = [f"  {place(a)} to {place(b)}: {_either(counts)}" for a, b, counts in found.open_lanes]
    yield findings.words(
        "",
        f"{size} not settled:" if found.complete else f"At least {size} not settled:",
        *_shortened(listed),
    )
    if found.misprints:
        yield findings.words("", misprint_reason(findings.entry.puzzle, found.misprints))
    elif moves := _slips(found, "move"):
        yield findings.words("", MISPLACED, *moves)
    if not found.complete:
        yield findings.words(OUT_OF_TIME.format("lanes and counts may be missing"))


def _impossible(found: Diagnosis, findings: Findings) -> Iterator[Event]:
    puzzle = findings.entry.puzzle
    if found.misprints:  # The drawing names the fault, so every guess at it is left out.
        yield findings.words(misprint_reason(puzzle, found.misprints))
        yield findings.board(findings.entry.answer, Marks(islands=[*dict(found.misprints)]))
        yield findings.words("", "Run `fix` to correct the puzzle, or `fix --list` for other ways.")
        return
    yield findings.words(found.reason or "", *more_reasons(puzzle))
    if found.conflict or found.changes or findings.settings.to:
        yield findings.board(None, Marks(islands=found.conflict))
    if found.other_rules:
        yield findings.words(
            "", *(rules_reason(puzzle.rules, other) for other in found.other_rules)
        )
    sections = {
        MISPLACED: _slips(found, "move"),
        "Any one of these changes gives exactly one solution:": _changes(puzzle, found, True),
        "Any one of these changes gives several solutions:": _changes(puzzle, found, False),
        MISSING: _slips(found, "add", FEW_ADDITIONS if found.changes else LISTED),
    }
    for heading, lines in sections.items():
        if lines:
            yield findings.words("", heading, *lines)
    if found.complete and not found.causes_complete:
        yield findings.words(
            "", "The search for other rules and for misplaced or missing islands was cut short."
        )
    if not found.complete:
        doubt = "changes may be missing, and fewer clues than these may be in conflict"
        yield findings.words("", OUT_OF_TIME.format(doubt))
    elif not found.changes:
        remedy = "" if found.slips or found.other_rules else " Try `fix`."
        yield findings.words("", f"No change of a single clue gives a solution.{remedy}")


def _slips(found: Diagnosis, kind: str, most: int = LISTED) -> list[str]:
    return _shortened([f"  {slip}" for slip in found.slips if slip.kind == kind], most)


def _shortened(lines: list[str], most: int = LISTED) -> list[str]:
    more = len(lines) - most
    return [*lines[:most], f"  and {more} more, which --json lists"] if more > 1 else lines


def _changes(puzzle: Puzzle, found: Diagnosis, unique: bool) -> list[str]:
    clues: dict[Cell, list[int]] = {}
    for change in found.changes:
        if change.unique == unique:
            clues.setdefault(change.cell, []).append(change.clue)
    return [
        f"  the {puzzle.clues[puzzle.geometry.island_at[cell]]} at {place(cell)} to {_either(new)}"
        for cell, new in clues.items()
    ]


def _either(numbers: Iterable[int]) -> str:
    *others, last = map(str, sorted(numbers))
    return f"{', '.join(others)} or {last}" if others else last
