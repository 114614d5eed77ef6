"""The best few fixes of a puzzle in plain words, fit to send to its author.

`fix` changes clues wherever that works. An editor also wants to hear that an island is one cell
off or missing, which the diagnosis knows, so this draws on both.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bridges_sat.diagnosis import Diagnosis
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Answer
from bridges_sat.repair import Fix, fix
from bridges_sat.repair.edits import Edit, edits_between

LEADING_MOVES = 2
"""With no solution, this many moves come first: a move seldom works by chance."""


class Suggestion(NamedTuple):
    """`puzzle` is proved unique. In `edits`, a moved island is one removed and one added."""

    words: str
    edits: tuple[Edit, ...]
    puzzle: Puzzle
    keeps_answer: bool = False


class Suggestions(NamedTuple):
    fixes: tuple[Suggestion, ...]
    """The likeliest first. Empty for a unique puzzle, and where none was found."""
    timed_out: bool
    """There are none because time ran out."""


def suggest_fixes(
    puzzle: Puzzle,
    diagnosis: Diagnosis,
    *,
    answer: Answer | None = None,
    limit: int = 3,
    timeout: float | None = None,
) -> Suggestions:
    """`diagnosis` is this puzzle's, and `answer` is what its author has drawn."""
    if diagnosis.status not in (Status.MULTIPLE, Status.IMPOSSIBLE):
        return Suggestions((), timed_out=diagnosis.status is not Status.UNIQUE)
    moves, additions = _slips(puzzle, diagnosis, "move"), _slips(puzzle, diagnosis, "add")
    changes, timed_out = list(islice(_single_changes(puzzle, diagnosis), limit)), False
    drawn = bool(answer and answer.bridges)
    if drawn or diagnosis.solutions or not (changes or diagnosis.slips):
        found = fix(puzzle, answer=answer, timeout=timeout)
        changes, timed_out = list(_fixes(found)) or changes, found.status is Status.UNKNOWN
    if diagnosis.misprints or (changes and changes[0].keeps_answer):
        ranked = changes  # the drawing shows that the islands are where they belong
    elif diagnosis.solutions:  # more often a draft than a slip in typing
        ranked = [*changes[:1], *islice(moves, 1), *changes[1:], *islice(moves, limit)]
    else:
        ranked = [*islice(moves, LEADING_MOVES), *changes, *islice(moves, limit)]
        ranked += islice(additions, limit)
    distinct = {each.edits: each for each in ranked}
    return Suggestions(tuple(distinct.values())[:limit], timed_out and not distinct)


def _slips(puzzle: Puzzle, diagnosis: Diagnosis, kind: str) -> Iterator[Suggestion]:
    for slip in diagnosis.slips:
        if slip.kind == kind:
            mended = slip.applied_to(puzzle)
            yield Suggestion(str(slip), edits_between(puzzle, mended), mended)


def _single_changes(puzzle: Puzzle, diagnosis: Diagnosis) -> Iterator[Suggestion]:
    for cell, clue, unique in diagnosis.changes:
        if unique:
            mended = puzzle.with_clues(clue if (r, c) == cell else n for r, c, n in puzzle.islands)
            (edit,) = edits = edits_between(puzzle, mended)
            yield Suggestion(str(edit), edits, mended)


def _fixes(found: Fix) -> Iterator[Suggestion]:
    for each in (found, *found.alternatives):
        if each.puzzle:
            words = " ".join(map(str, each.edits))
            yield Suggestion(words, each.edits, each.puzzle, each.keeps_answer)
