"""A printable book, of puzzles that are each proved unique and graded first."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from bridges_sat.deduce.steps import Level
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Solution
from bridges_sat.play.coaching import grade
from bridges_sat.publish.paper import Paper
from bridges_sat.publish.repeats import repeats
from bridges_sat.publish.words import Words
from bridges_sat.support import extras

TITLE = "Bridges"
PER_PAGE = (1, 2, 4, 6)

FAULTS = {
    Status.MULTIPLE: "has more than one solution",
    Status.IMPOSSIBLE: "has no solution",
    Status.UNKNOWN: "was not proved unique and graded in time",
}


class Proved(NamedTuple):
    solution: Solution
    level: Level
    score: int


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
    per_page: int | Mapping[str, int] | None = None,
    paper: str = "a4",
    names: bool = False,
    font: str | os.PathLike[str] | None = None,
    timeout: float | None = None,
    progress: Callable[[], object] | None = None,
    author: str = "",
    margin: str | None = None,
    gutter: str | None = None,
    sort: bool = False,
    words: str | os.PathLike[str] | None = None,
    note: Callable[[str], object] | None = None,
) -> bytes:
    """A PDF of the puzzles, with answers. Raises BookRefused unless all are unique.

    A `paper` by its measures, such as "6x9in", an `author` or a `gutter` makes it a paperback.
    Without `per_page`, which may give a number for each grade, a page holds as many as leave room
    for a pencil. `sort` puts the easiest first. `names` prints each puzzle's name, `font` is a
    font's file or name, and `words` is a TOML file that replaces the book's own words.

    `timeout` is for each puzzle, and `progress` is called after each. `note` is called with a
    sentence for each repeated puzzle, and for each thing that a printer may refuse.
    """
    check_per_page(per_page)
    wording = Words(words)
    author = author or wording("author")
    sheet = Paper(paper, margin, gutter, bool(author))
    _require_print()
    from bridges_sat.publish.layout import Layout

    puzzles = list(puzzles)
    if not puzzles:
        raise PuzzleError("a book needs at least one puzzle.")
    layout = Layout(
        puzzles,
        sheet,
        wording,
        title=wording("title") if title == TITLE else title,
        author=author,
        names=names,
        font=font,
        per_page=per_page if isinstance(per_page, int) else None,
    )
    if note:
        for sentence in repeats(puzzles):
            note(sentence)
    graded = list(zip(layout.boards, proved(puzzles, timeout, progress), strict=True))
    if sort:
        graded.sort(key=lambda pair: (pair[1].level.rank, pair[1].score))
    for number, (board, proof) in enumerate(graded, 1):
        board.number, board.solution, board.grade = number, proof.solution, proof.level
        if isinstance(per_page, Mapping):
            board.per_page = per_page.get(proof.level)
    by_grade = sort or isinstance(per_page, Mapping)
    pdf, pages = layout.pdf([board for board, _ in graded], by_grade)
    if note:
        for sentence in sheet.complaints(pages):
            note(sentence)
    return pdf


def proved(
    puzzles: Iterable[Puzzle], timeout: float | None, progress: Callable[[], object] | None = None
) -> list[Proved]:
    """Raises BookRefused, with every puzzle that is not unique."""
    proofs, refused = [], []
    for number, puzzle in enumerate(puzzles, 1):
        result = grade(puzzle, timeout=timeout)
        if result.status is Status.UNIQUE and result.grade:
            proofs.append(Proved(result.solutions[0], result.grade, result.score or 0))
        else:
            refused.append((number, puzzle, result.status))
        if progress:
            progress()
    if refused:
        raise BookRefused(tuple(refused))
    return proofs


def check_per_page(per_page: int | Mapping[str, int] | None) -> None:
    if per_page is None:
        return
    counts = per_page if isinstance(per_page, Mapping) else {Level.EASY: per_page}
    for level, count in counts.items():
        if level not in list(Level):
            raise ValueError(f"a grade must be one of {', '.join(Level)}, not {level!r}.")
        if count not in PER_PAGE:
            raise ValueError(f"the puzzles a page must be 1, 2, 4 or 6, not {count!r}.")


def printable(title: str) -> tuple[str, str | None]:
    """The title less what no font here can set, and a note if that leaves something out."""
    _require_print()
    from bridges_sat.drawing.fonts import Fonts, described, tidied

    title = tidied(title)
    missing = Fonts().missing(title)
    if not missing:
        return title, None
    kept = tidied("".join(c for c in title if c not in missing))
    listed = ", ".join(map(described, missing[:3])) + (" and more" if missing[3:] else "")
    return kept, f"The PDF's title leaves out {listed}, which it can't set with the fonts here."


def _require_print() -> None:
    for module in "reportlab", "fontTools":
        extras.require(module, "print", "A PDF book")
