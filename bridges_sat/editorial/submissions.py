"""From the boards that were read to the submissions: each once, and with its answer."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace

from bridges_sat.formats import Entry, Item
from bridges_sat.model.doubt import puzzle_in_doubt, sure_part
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.solution import Answer
from bridges_sat.puzzle_io import passed_over
from bridges_sat.support.folders import puzzle_files

_ANSWER_FILE = re.compile(r"(?i)answer|solution|solved")
MAX_FILES_NAMED = 10
ISLANDS_PER_MISPRINT = 10
"""A board with bridges can be a puzzle's answer although one clue in so many differs."""


def label_of(item: Item) -> str:
    if isinstance(item, Entry):
        return item.label
    return f"{item.source}:{item.line}" if item.line else item.source or ""


def file_identity(source: str) -> Hashable:
    """The same for all paths to one file, and None for what is not a file."""
    try:
        status = os.stat(source)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(source)


def unread_files(folder: str, format: str | None = None, output: str = "") -> Iterator[str]:
    """A note, if reading a folder passes over files by their suffix: they may be submissions."""
    suffixes = passed_over(format)
    files = [f for f in puzzle_files(folder) if isinstance(f, str) and f.lower().endswith(suffixes)]
    if unread := [file for file in files if file_identity(file) != file_identity(output)]:
        names = ", ".join(os.path.relpath(file, folder) for file in unread[:MAX_FILES_NAMED])
        more = f" and {len(unread) - MAX_FILES_NAMED:,} more" if unread[MAX_FILES_NAMED:] else ""
        yield f"{folder}: passed over {names}{more}. Files of such kinds are not read in a folder."


def gather(items: Iterable[Item], note: Callable[[str], object]) -> list[Item]:
    """`note` is called with a sentence for each file that is left out."""
    kept: list[Item] = []
    seen: set[Hashable] = set()
    given_twice: dict[str, None] = {}
    for item in items:
        source = item.source or ""
        file, position = file_identity(source), label_of(item).removeprefix(source)
        key = file, position, item.puzzle if isinstance(item, Entry) else item.message
        if file is None or key not in seen:
            seen.add(key)
            kept.append(item)
        elif isinstance(item, Entry):
            given_twice[source] = None
    for source in given_twice:
        note(f"{source}: this file is given twice, and is reviewed once.")
    return _with_answers(kept)


def _with_answers(items: list[Item]) -> list[Item]:
    """A board with bridges, printed beside the same board without, is its answer and no repeat.

    It must stand in the same file, or in one whose name says that it holds answers.
    """
    entries = {n: item for n, item in enumerate(items) if isinstance(item, Entry)}
    solved = {n: entry for n, entry in entries.items() if entry.answer and entry.answer.bridges}
    if not solved:
        return items
    unsolved: dict[Hashable, list[int]] = {}
    for n, entry in entries.items():
        if n not in solved:
            unsolved.setdefault(_arrangement(entry.puzzle), []).append(n)
    merged = dict(enumerate(items))
    for allows_misprints in False, True:  # so that no puzzle takes another's exact answer
        for n, drawn in list(solved.items()):
            anywhere = _ANSWER_FILE.search(os.path.basename(drawn.source))
            alike = unsolved.get(_arrangement(drawn.puzzle), [])
            for m in (m for m in alike if anywhere or entries[m].source == drawn.source):
                if _answers(drawn.puzzle, entries[m].puzzle, allows_misprints):
                    merged[m] = _merge(entries[m], drawn)
                    del merged[n], solved[n]
                    alike.remove(m)
                    break
    return list(merged.values())


def _arrangement(puzzle: Puzzle) -> Hashable:
    """The islands' rows and columns, less margins and scale: an answer is often drawn wider."""
    axes = []
    for positions in zip(*puzzle.geometry.cells, strict=True):
        offsets = [position - positions[0] for position in positions]
        step = math.gcd(*offsets) or 1
        axes.append(tuple(offset // step for offset in offsets))
    return tuple(axes)


def _other_clues(puzzle: Puzzle, other: Puzzle) -> list[int]:
    """The numbers of the islands whose clues differ. An answer may fill in a `?`."""
    pairs = zip(puzzle.clues, other.clues, strict=True)
    return [island for island, (own, theirs) in enumerate(pairs) if own not in (theirs, None)]


def _answers(drawn: Puzzle, puzzle: Puzzle, allows_misprints: bool) -> bool:
    """The two have the same arrangement."""
    most = max(1, len(puzzle.islands) // ISLANDS_PER_MISPRINT) if allows_misprints else 0
    authors = {drawn.author, puzzle.author} - {""}
    return len(authors) < 2 and len(_other_clues(puzzle, drawn)) <= most


def _merge(entry: Entry, drawn: Entry) -> Entry:
    puzzle, notes = entry.puzzle, [f"took the board at {drawn.label} as its answer."]
    if puzzle_in_doubt(drawn.doubts):
        notes = [f"passed over its answer at {drawn.label}, whose picture is unclear."]
        return replace(entry, notes=(*entry.notes, *notes))
    cell = dict(zip(drawn.puzzle.geometry.cells, puzzle.geometry.cells, strict=True))
    sure = sure_part(drawn.puzzle, drawn.answer or Answer(), drawn.doubts)
    for island in _other_clues(puzzle, drawn.puzzle):
        notes.append(
            f"at {place(puzzle.geometry.cells[island])} the puzzle has the clue "
            f"{puzzle.clues[island]}, but its answer has {drawn.puzzle.clues[island] or '?'}."
        )
    answer = Answer((cell[a], cell[b], count) for a, b, count in sure.bridges)
    return replace(entry, answer=answer, notes=(*entry.notes, *notes))
