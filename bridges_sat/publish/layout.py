"""A whole book: its sections, the order of its pages, and the PDF. Needs the `print` extra."""

from __future__ import annotations

import io
import os
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase.pdfdoc import PDFName

from bridges_sat.drawing.canvas import Painter, new_canvas
from bridges_sat.drawing.faces import face
from bridges_sat.drawing.fonts import Fonts, embedded, tidied
from bridges_sat.drawing.scene import scene
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.publish import front
from bridges_sat.publish.design import BLANK, Design, Page
from bridges_sat.publish.front import Listing
from bridges_sat.publish.how_to_play import rules_pages
from bridges_sat.publish.pages import Board, answer_pages, check_room, puzzle_pages
from bridges_sat.publish.paper import Paper
from bridges_sat.publish.sheet import Sheet, bookmark
from bridges_sat.publish.typesetting import Type, Types
from bridges_sat.publish.words import Words

_SIGNS = string.digits + " .,×–-"
"""What a book sets beside its words."""


class Section(NamedTuple):
    name: str
    numbers: str
    pages: list[Page]


class Layout:
    """Made before the puzzles are solved, so that a book that can't be set fails at once."""

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        paper: Paper,
        words: Words,
        *,
        title: str,
        author: str,
        names: bool,
        font: str | os.PathLike[str] | None,
        per_page: int | None,
    ) -> None:
        self.boards = []
        for number, puzzle in enumerate(puzzles, 1):
            picture, name = scene(puzzle), tidied(puzzle.name) if names else ""
            board = Board(puzzle, name, number, picture.width, picture.height, per_page=per_page)
            self.boards.append(board)
        texts = {"the title": tidied(title), "the author's name": tidied(author)}
        texts |= {f"the name of puzzle {board.given}": board.name for board in self.boards}
        texts |= {f"the text of {key!r}": tidied(" ".join(t)) for key, t in words.texts.items()}
        del texts["the text of 'title'"], texts["the text of 'author'"]
        types = _types(texts, font, everywhere=paper.is_bound or not words.are_english)
        self.design = Design(paper, paper.frame(1), types, words, tidied(title), tidied(author))
        for board in self.boards:
            check_room(self.design, board)

    def pdf(self, boards: Sequence[Board], by_grade: bool) -> tuple[bytes, int]:
        """The book of the graded boards, and its number of pages.

        A thicker book needs a wider gutter, which may in turn make it thicker.
        """
        design = self.design
        pages, listings = _pages(design, boards, by_grade)
        while design.paper.frame(len(pages)).inside > design.frame.inside:
            design = replace(design, frame=design.paper.frame(len(pages)))
            pages, listings = _pages(design, boards, by_grade)
        return _printed(design, pages, listings), len(pages)


def _types(texts: dict[str, str], font: str | os.PathLike[str] | None, everywhere: bool) -> Types:
    """Unless the chosen font is to be `everywhere`, it sets just the title and the names."""
    own = Fonts(font)
    for what, text in texts.items():
        own.check(text, what)
    repertoire = "".join(texts.values()) + _SIGNS
    repertoire += repertoire.upper()
    plain, bold = Fonts(font if everywhere else None), Fonts(font if everywhere else None, True)
    return Types(Type(plain, repertoire), Type(bold, repertoire), Type(own, repertoire))


def _sections(design: Design, boards: Sequence[Board], by_grade: bool) -> Iterator[Section]:
    """A section for each grade, if the puzzles of each grade stand together."""
    words = design.words
    runs = [(words(grade), list(run)) for grade, run in groupby(boards, lambda board: board.grade)]
    if by_grade and len(runs) == len({board.grade for board in boards}):
        runs = [(name[:1].upper() + name[1:], run) for name, run in runs]
    else:
        runs = [(words("puzzles"), list(boards))]
    for name, run in runs:
        numbers = f"{run[0].number}–{run[-1].number}" if len(run) > 1 else str(run[0].number)
        yield Section(name, numbers, list(puzzle_pages(design, run, name)))
    yield Section(words("answers"), "", list(answer_pages(design, boards, words("answers"))))


def _pages(
    design: Design, boards: Sequence[Board], by_grade: bool
) -> tuple[list[Page], list[Listing]]:
    listings = []
    if not design.paper.is_bound:
        pages = list(front.loose_title_page(design, boards))
        for name, numbers, body in _sections(design, boards, by_grade):
            listings.append(Listing(name, numbers, len(pages) + 1))
            pages += body
        return pages, listings

    pages = _even([front.title_page(design, boards), *front.copyright_pages(design)])
    contents = len(pages)
    pages.append(BLANK)
    listings.append(Listing(design.words("how_to_play"), "", len(pages) + 1))
    pages += rules_pages(design, boards)
    for name, numbers, body in _sections(design, boards, by_grade=True):
        pages = _even(pages)
        listings.append(Listing(name, numbers, len(pages) + 1))
        pages += [front.section_page(design, name, numbers), *body]
    pages[contents] = front.contents_page(design, listings)
    return _even(pages), listings


def _even(pages: list[Page]) -> list[Page]:
    """So that the next page is a right-hand one."""
    return [*pages, BLANK] if len(pages) % 2 else pages


def _printed(design: Design, pages: Sequence[Page], listings: Sequence[Listing]) -> bytes:
    stream = io.BytesIO()
    canvas = new_canvas(stream, design.paper.width, design.paper.height, design.title)
    canvas.setAuthor(design.author)
    if design.paper.is_bound:
        canvas.setCatalogEntry("PageLayout", PDFName("TwoPageRight"))
    painter = Painter(canvas, embedded(face(None), ""), in_colour=False)
    thin = 0.75 if design.paper.is_bound else 0.4
    starts = {listing.page: listing.name for listing in listings}
    for number, page in enumerate(pages, 1):
        if number in starts:
            canvas.bookmarkPage(bookmark(number))
            canvas.addOutlineEntry(starts[number], bookmark(number))
        sheet = Sheet(painter, number, design.frame.left(number), thin)
        if page.head is not None:
            design.head_and_number(sheet, page.head)
        page.draw(sheet)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()
