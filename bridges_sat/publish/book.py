"""A printable book, of puzzles that are each proved unique and graded first."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bridges_sat.deduce.steps import Level
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.result import Status
from bridges_sat.model.solution import Solution
from bridges_sat.play.coaching import grade
from bridges_sat.publish.paper import Paper
from bridges_sat.publish.preface import read_preface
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
    preface: str | os.PathLike[str] | None = None,
    bylines: bool = True,
    grid: bool = True,
    sources: Sequence[str] | None = None,
) -> bytes:
    """A PDF of the puzzles, with answers. Raises BookRefused unless all are unique.

    A `paper` by its measures, such as "6x9in", an `author` or a `gutter` makes it a paperback,
    which meets the rules of print-on-demand services. Without `per_page`, which may give a number
    for each grade, a page holds as many as leave room for a pencil. `sort` puts the easiest first.
    `names` prints each puzzle's name, and `bylines` its author. `font` is a font's file or name,
    `preface` a text file, and `words` a TOML file that replaces the book's own words.

    `timeout` is for each puzzle, and `progress` is called after each. `note` is called with a
    sentence for each repeated puzzle, and for a paperback with its page count and spine width.
    `sources` says where each puzzle was read from, for notes and errors to name.
    """
    check_per_page(per_page)
    wording = Words(words)
    author = author or wording("author")
    page = Paper(paper, margin, gutter, bool(author))
    _require_print()
    from bridges_sat.publish.layout import Layout

    puzzles = list(puzzles)
    if not puzzles:
        raise PuzzleError("a book needs at least one puzzle.")
    layout = Layout(
        puzzles,
        sources or [""] * len(puzzles),
        page,
        wording,
        title=wording("title") if title == TITLE else title,
        author=author,
        preface=[] if preface is None else read_preface(preface),
        names=names,
        bylines=bylines,
        grid=grid,
        font=font,
        per_page=per_page if isinstance(per_page, int) else None,
    )
    graded = list(zip(layout.items, proved(puzzles, timeout, progress), strict=True))
    if sort:
        graded.sort(key=lambda pair: (pair[1].level.rank, pair[1].score))
    for number, (item, proof) in enumerate(graded, 1):
        item.number, item.solution, item.grade = number, proof.solution, proof.level
        if isinstance(per_page, Mapping):
            item.per_page = per_page.get(proof.level)
    items = [item for item, _ in graded]
    pdf, notes = layout.pdf(items, by_grade=sort or isinstance(per_page, Mapping))
    if note:
        repeated = _repeat_notes([item.puzzle for item in items], [item.source for item in items])
        for sentence in [*repeated, *notes]:
            note(sentence)
    return pdf


def _repeat_notes(puzzles: Sequence[Puzzle], sources: Sequence[str]) -> Iterator[str]:
    for position, (first, is_turned) in repeats(puzzles):
        here = f"{sources[position]}: " if sources[position] else ""
        there = f" ({sources[first]})" if sources[first] else ""
        how = ", turned or mirrored" if is_turned else ""
        yield f"{here}puzzle {position + 1} repeats puzzle {first + 1}{there}{how}."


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
    from bridges_sat.drawing.fonts import FontStack, describe_character, one_line

    title = one_line(title)
    missing = FontStack().missing(title)
    if not missing:
        return title, None
    kept = one_line("".join(c for c in title if c not in missing))
    listed = ", ".join(map(describe_character, missing[:3])) + (" and more" if missing[3:] else "")
    return kept, f"The PDF's title leaves out {listed}, which it can't set with the fonts here."


def _require_print() -> None:
    for module in "reportlab", "fontTools":
        extras.require(module, "print", "A PDF book")
