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
from bridges_sat.drawing.fonts import FontStack, one_line, register
from bridges_sat.drawing.scene import scene
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.publish import front_matter, press
from bridges_sat.publish.design import BLANK, Design, Page
from bridges_sat.publish.front_matter import ContentsLine
from bridges_sat.publish.how_to_play import rules_pages
from bridges_sat.publish.page_canvas import PageCanvas
from bridges_sat.publish.paper import Paper
from bridges_sat.publish.puzzle_pages import (
    BookPuzzle,
    answer_pages,
    check_room,
    is_too_large_for_per_page,
    puzzle_pages,
)
from bridges_sat.publish.typesetting import Typeface, Typefaces
from bridges_sat.publish.words import Words

_OTHER_CHARACTERS = string.digits + " .,×–-"
"""What a book prints beside its words."""


class Section(NamedTuple):
    name: str
    numbers: str
    pages: list[Page]


class Layout:
    """Made before the puzzles are solved, so that a book that can't be set fails at once."""

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        sources: Sequence[str],
        paper: Paper,
        words: Words,
        *,
        title: str,
        author: str,
        preface: Sequence[Sequence[str]],
        names: bool,
        bylines: bool,
        grid: bool,
        font: str | os.PathLike[str] | None,
        per_page: int | None,
    ) -> None:
        texts = {"the title": title, "the author's name": author}
        texts["the preface"] = " ".join(line for lines in preface for line in lines)
        for key in sorted(words.texts.keys() - {"title", "author"}):
            texts[f"the text of {key!r}"] = " ".join(words.texts[key])
        self.items = []
        for number, (puzzle, source) in enumerate(zip(puzzles, sources, strict=True), 1):
            name = one_line(puzzle.name) if names else ""
            byline = words("byline", author=puzzle.author) if bylines and puzzle.author else ""
            which = f"puzzle {number}" + (f" ({source})" if source else "")
            texts |= {f"the name of {which}": name, f"the byline of {which}": byline}
            picture = scene(puzzle)
            size = picture.width, picture.height
            self.items.append(BookPuzzle(puzzle, name, byline, source, number, size, per_page))
        for_all_text = paper.is_paperback or not words.are_english
        typefaces = _typefaces(texts, font, for_all_text)
        self._design = Design(
            paper, paper.frame(1), typefaces, words, one_line(title), one_line(author), grid
        )
        self._preface = preface
        for item in self.items:
            check_room(self._design, item)

    def pdf(self, items: Sequence[BookPuzzle], by_grade: bool) -> tuple[bytes, list[str]]:
        """The book of the graded puzzles, and notes on it for the user."""
        if not self._design.paper.is_paperback:
            return _render(self._design, *self._home_pages(items, by_grade)), []
        design, pages = self._fitted_paperback(items)
        notes = [
            f"{item.source + ': ' if item.source else ''}puzzle {item.number} gets more room "
            f"than {item.per_page} a page, where its clues would be under 7pt."
            for item in items
            if is_too_large_for_per_page(design, item)
        ]
        if (short := press.MIN_PAGES - len(pages)) > 0:
            pages += [front_matter.notes_page(design)] * short
            notes.append(f"The last {short} pages are for notes, to reach a printer's minimum.")
        notes += [*design.paper.warnings(len(pages)), press.spine_note(len(pages))]
        return _render(design, pages, []), notes

    def _fitted_paperback(self, items: Sequence[BookPuzzle]) -> tuple[Design, list[Page]]:
        """A thin book is spread out, to reach the fewest pages that a printer binds. A thick one
        needs a wider gutter, which may in turn make it thicker."""
        design = self._design
        pages = self._paperback_pages(design, items)
        while len(pages) < press.MIN_PAGES and design.max_per_page > 1:
            design = replace(design, max_per_page=design.max_per_page - 1)
            pages = self._paperback_pages(design, items)
        while design.paper.frame(len(pages)).inside > design.frame.inside:
            design = replace(design, frame=design.paper.frame(len(pages)))
            pages = self._paperback_pages(design, items)
        return design, pages

    def _paperback_pages(self, design: Design, items: Sequence[BookPuzzle]) -> list[Page]:
        pages = _even(
            [front_matter.title_page(design, items), *front_matter.copyright_pages(design)]
        )
        contents_at, contents = len(pages), []
        pages.append(BLANK)
        if self._preface:
            pages = _even(pages)
            contents.append(ContentsLine(design.words("preface"), "", len(pages) + 1))
            pages += front_matter.preface_pages(design, self._preface)
        contents.append(ContentsLine(design.words("how_to_play"), "", len(pages) + 1))
        pages += rules_pages(design, items)
        for name, numbers, body in _sections(design, items, by_grade=True):
            pages = _even(pages)
            contents.append(ContentsLine(name, numbers, len(pages) + 1))
            pages += [front_matter.section_page(design, name, numbers), *body]
        pages[contents_at] = front_matter.contents_page(design, contents)
        return _even(pages)

    def _home_pages(
        self, items: Sequence[BookPuzzle], by_grade: bool
    ) -> tuple[list[Page], list[ContentsLine]]:
        """The pages for the screen or a home printer, and their bookmarks."""
        design, bookmarks = self._design, []
        pages = list(front_matter.title_and_rules_pages(design, items))
        sections = list(_sections(design, items, by_grade))
        if self._preface:
            preface = list(front_matter.preface_pages(design, self._preface))
            sections.insert(0, Section(design.words("preface"), "", preface))
        for name, numbers, body in sections:
            bookmarks.append(ContentsLine(name, numbers, len(pages) + 1))
            pages += body
        return pages, bookmarks


def _typefaces(
    texts: dict[str, str], font: str | os.PathLike[str] | None, for_all_text: bool
) -> Typefaces:
    """`texts` holds all that is to be printed, each under its name for an error."""
    display = FontStack(font)
    for what, text in texts.items():
        display.check(one_line(text), what)
    characters = "".join(sorted({c for text in texts.values() for c in one_line(text)}))
    repertoire = characters + characters.upper() + _OTHER_CHARACTERS
    body = font if for_all_text else None
    stacks = FontStack(body), FontStack(body, bold=True), display
    return Typefaces(*(Typeface(stack, repertoire) for stack in stacks))


def _sections(design: Design, items: Sequence[BookPuzzle], by_grade: bool) -> Iterator[Section]:
    """A section for each grade, if the puzzles of each grade stand together."""
    words = design.words
    runs = [(words(grade), list(run)) for grade, run in groupby(items, lambda item: item.grade)]
    if by_grade and len(runs) == len({item.grade for item in items}):
        runs = [(name[:1].upper() + name[1:], run) for name, run in runs]
    else:
        runs = [(words("puzzles"), list(items))]
    for name, run in runs:
        numbers = f"{run[0].number}–{run[-1].number}" if len(run) > 1 else str(run[0].number)
        yield Section(name, numbers, list(puzzle_pages(design, run, name)))
    yield Section(words("answers"), "", list(answer_pages(design, items, words("answers"))))


def _even(pages: list[Page]) -> list[Page]:
    """With a blank page if need be, so that the next is a right-hand one."""
    return [*pages, BLANK] if len(pages) % 2 else pages


def _render(design: Design, pages: Sequence[Page], bookmarks: Sequence[ContentsLine]) -> bytes:
    stream, paper = io.BytesIO(), design.paper
    pdf = new_canvas(stream, paper.width, paper.height, design.title)
    pdf.setAuthor(design.author)
    if paper.is_paperback:
        pdf.setCatalogEntry("PageLayout", PDFName("TwoPageRight"))
    painter = Painter(pdf, register(face(None), ""), in_colour=False)
    starts = {line.page: line.name for line in bookmarks}
    for number, page in enumerate(pages, 1):
        if number in starts:
            pdf.bookmarkPage(f"page {number}")
            pdf.addOutlineEntry(starts[number], f"page {number}")
        canvas = PageCanvas(painter, number, design.frame.left(number), paper.is_paperback)
        if page.head is not None:
            design.head_and_number(canvas, page.head)
        page.draw(canvas)
        pdf.showPage()
    pdf.save()
    return stream.getvalue()
