"""Reviewing submissions: a verdict, a grade and advice for each puzzle, and a report of them all.

The steps are `submissions` (give each puzzle its answer), `repeats`, `assess`, and a report.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from bridges_sat import puzzle_io
from bridges_sat.editorial.assess import assess_all
from bridges_sat.editorial.html_report import html_report
from bridges_sat.editorial.repeats import find_repeats
from bridges_sat.editorial.results import Advice, Review
from bridges_sat.editorial.submissions import gather, unread_files
from bridges_sat.editorial.tables import csv_report
from bridges_sat.formats import Entry, Item
from bridges_sat.model.puzzle import Puzzle, Rules

__all__ = ["Advice", "Review", "review", "review_report"]

Input = str | os.PathLike[str] | Puzzle


def review(
    inputs: Input | Iterable[Input],
    *,
    against: Input | Iterable[Input] = (),
    rules: Rules | None = None,
    timeout: float | None = None,
    jobs: int = 1,
    progress: Callable[[Review], object] | None = None,
) -> list[Review]:
    """Review every puzzle of some files, folders or Puzzles. A bad file gets the status error.

    `against` is the archive to look for repeats in. It is read, and never solved. `rules` override
    those of both. `timeout` is for each puzzle, and `progress` is called with each review. Whatever
    was left out of the review or the comparison is named in a ReadingWarning.
    """
    if jobs < 1:
        raise ValueError(f"jobs must be 1 or more, not {jobs}")
    notes: list[str] = []
    submissions = gather(chain.from_iterable(_read(inputs, rules, "puzzle", notes)), notes.append)
    repeats = find_repeats(
        submissions, _read(against, rules, "archived puzzle", notes), notes.append
    )
    for note in notes:
        warnings.warn(note, puzzle_io.ReadingWarning, stacklevel=2)
    reviews = []
    for each in assess_all(submissions, repeats, timeout, jobs):
        reviews.append(each)
        if progress:
            progress(each)
    return reviews


def review_report(reviews: Sequence[Review], format: str = "html") -> str:
    """The text of the "html" or "csv" report, to be saved as UTF-8."""
    if format not in ("html", "csv"):
        raise ValueError(f'a report\'s format must be "html" or "csv", not {format!r}')
    return html_report(reviews) if format == "html" else csv_report(reviews)


def _read(
    inputs: Input | Iterable[Input], rules: Rules | None, noun: str, notes: list[str]
) -> Iterator[Iterable[Item]]:
    """The items of each input. A Puzzle with no name is labelled by `noun` and its number."""
    listed = [inputs] if isinstance(inputs, str | os.PathLike | Puzzle) else inputs
    for number, each in enumerate(listed, 1):
        if isinstance(each, Puzzle):
            puzzle = replace(each, rules=rules) if rules else each
            yield [Entry(puzzle, None, each.name or f"{noun} {number}", "")]
        elif os.path.isdir(each):
            notes.extend(unread_files(os.fspath(each)))
            yield puzzle_io.read_folder(
                each, (), lambda error: notes.append(str(error)), rules=rules
            )
        else:
            yield puzzle_io.read_file(each, rules=rules)
