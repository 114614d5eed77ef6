"""Which submissions repeat an archived puzzle, or an earlier submission.

The submissions are indexed and the archive streams past them, so an archived puzzle costs one
look-up and no memory.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from bridges_sat.editorial.submissions import file_identity
from bridges_sat.formats import Entry, Item
from bridges_sat.model.doubt import WATER, puzzle_in_doubt
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.publish.repeats import RepeatIndex

MAX_ERRORS_NAMED = 10


class Likeness(IntEnum):
    OTHER_RULES = 1
    """The same islands under other rules, which make it another puzzle."""
    IN_DOUBT = 2
    """The other board is from a picture, which leaves it in doubt."""
    SAME = 3


class Repeat(NamedTuple):
    label: str
    likeness: Likeness
    is_turned: bool


def find_repeats(
    submissions: Sequence[Item], archives: Iterable[Iterable[Item]], note: Callable[[str], object]
) -> dict[int, Repeat]:
    """For the position of each submission that has one, the first of its closest matches.

    `note` is called for what could not be compared. An archive of which nothing can be read is a
    PuzzleError, for then every repeat would pass.
    """
    entries = [(n, item) for n, item in enumerate(submissions) if isinstance(item, Entry)]
    index = RepeatIndex([entry.puzzle for _, entry in entries])
    submitted = {
        file_identity(source) for source in {item.source or "" for item in submissions}
    } - {None}
    found: dict[int, Repeat] = {}
    in_both: dict[str, None] = {}

    def is_submitted(item: Item) -> bool:
        source = item.source or ""
        if file_identity(source) in submitted:
            in_both[source] = None
        return source in in_both

    def compare(other: Entry, after: int | None) -> None:
        """With the submissions `after` a position, or, for an archived board, with all."""
        in_doubt = bool(other.doubts) and puzzle_in_doubt(other.doubts)
        for reading in _readings(other) if in_doubt else (other.puzzle,):
            for match in index.matches(reading):
                position, entry = entries[match.position]
                if is_submitted(other) if after is None else position <= after:
                    continue
                likeness = Likeness.IN_DOUBT if in_doubt else Likeness.SAME
                if entry.puzzle.rules != reading.rules:
                    likeness = Likeness.OTHER_RULES
                if position not in found or found[position].likeness < likeness:
                    found[position] = Repeat(other.label, likeness, match.is_turned)

    errors: list[PuzzleError] = []
    for archive in archives:
        own_errors, has_puzzles = [], False
        for item in archive:
            if isinstance(item, Entry):
                has_puzzles = True
                compare(item, None)
            else:
                own_errors.append(item)
        if own_errors and not has_puzzles:
            first = own_errors[0]
            message = f"{first.message} So this archive has nothing to compare with."
            raise PuzzleError(message, first.line, first.column, first.source)
        errors += [error for error in own_errors if not is_submitted(error)]
    for position, entry in entries:
        # A repeat's own repeats have been found through the puzzle that it repeats.
        if position not in found or found[position].likeness < Likeness.SAME:
            compare(entry, position)

    for source in in_both:
        note(f"{source}: this file is under review, so it does not count as part of the archive.")
    for error in errors[:MAX_ERRORS_NAMED]:
        note(f"{error} This part of the archive was not compared.")
    if errors[MAX_ERRORS_NAMED:]:
        note(f"In all, {len(errors):,} items of the archive could not be read.")
    return found


def _readings(entry: Entry) -> Iterator[Puzzle]:
    """The board as it was read, and then with each doubted cell read the other way."""
    puzzle = entry.puzzle
    yield puzzle
    for doubt in entry.doubts:
        if doubt.about == "island" and not isinstance(doubt.other, str):
            islands = [(r, c, clue) for r, c, clue in puzzle.islands if (r, c) != doubt.cells[0]]
            if doubt.other != WATER:
                islands.append((*doubt.cells[0], doubt.other))
            if islands:
                yield Puzzle(puzzle.height, puzzle.width, islands, puzzle.rules)
