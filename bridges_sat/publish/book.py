"""A printable book, of puzzles that are each proved unique and graded first."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable

from bridges_sat.errors import PuzzleError
from bridges_sat.play.coaching import grade
from bridges_sat.puzzle import Puzzle
from bridges_sat.result import Status
from bridges_sat.support import extras

TITLE = "Bridges"
PAPERS = ("a4", "letter")
PER_PAGE = (1, 2, 4, 6)

FAULTS = {
    Status.MULTIPLE: "has more than one solution",
    Status.IMPOSSIBLE: "has no solution",
    Status.UNKNOWN: "was not proved unique and graded in time",
}


class BookRefused(ValueError):
    """`refused` holds each puzzle that can't be printed: its number from 1, itself, its status."""

    def __init__(self, refused: tuple[tuple[int, Puzzle, Status], ...]) -> None:
        super().__init__(refused)
        self.refused = refused

    def __str__(self) -> str:
        return " ".join(f"Puzzle {fault(*each)}" for each in self.refused)


def fault(number: int, puzzle: Puzzle, status: Status) -> str:
    name = f" ({puzzle.name})" if puzzle.name else ""
    return f"{number}{name} {FAULTS[status]}."


def book(
    puzzles: Iterable[Puzzle],
    *,
    title: str = TITLE,
    per_page: int | None = None,
    paper: str = "a4",
    names: bool = False,
    font: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    progress: Callable[[], object] | None = None,
) -> bytes:
    """A PDF of the puzzles in their order, with answers. Raises BookRefused unless all are unique.

    Without `per_page`, a page holds as many as leave room for a pencil. `names` prints each
    puzzle's name, and `font` is a TrueType file for the title and the names. `timeout` is for each
    puzzle, and `progress` is called after each.
    """
    if per_page not in (None, *PER_PAGE):
        raise ValueError(f"per_page must be 1, 2, 4 or 6, not {per_page!r}")
    if paper not in PAPERS:
        raise ValueError(f"paper must be 'a4' or 'letter', not {paper!r}")
    extras.require("reportlab", "print", "A PDF book")
    from bridges_sat.publish.pages import Graded, Layout

    puzzles = list(puzzles)
    if not puzzles:
        raise PuzzleError("a book needs at least one puzzle.")
    layout = Layout(puzzles, title, per_page, paper, names, font)
    graded, refused = [], []
    for number, puzzle in enumerate(puzzles, 1):
        result = grade(puzzle, timeout=timeout)
        if result.status is Status.UNIQUE and result.grade:
            graded.append(Graded(puzzle, result.solutions[0], result.grade, result.grade.rank))
        else:
            refused.append((number, puzzle, result.status))
        if progress:
            progress()
    if refused:
        raise BookRefused(tuple(refused))
    return layout.pdf(graded)
