"""The pages of a book: a title page with the rules, the puzzles, and then the answers.

Lengths are in points, from the bottom left of the page. Needs the `print` extra.
"""

from __future__ import annotations

import io
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from bridges_sat.drawing.fonts import Fonts, tidied
from bridges_sat.drawing.pdf import paint
from bridges_sat.drawing.scene import INK, PITCH, QUIET, Scene, scene
from bridges_sat.errors import PuzzleError
from bridges_sat.puzzle import CLASSIC, Puzzle
from bridges_sat.solution import Solution

PAGE_SIZES = {"a4": A4, "letter": LETTER}
GRIDS = {12: (3, 4), 6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}
"""The columns and rows for each number of boards a page. Twelve is for answers only."""
MARGIN, HEADER, GAP = 16 * mm, 7 * mm, 9 * mm
HEADING, NOTE = 17, 11
"""The height of a board's heading, and of each line of notes under it."""

LARGEST_CELL = 15 * mm
PENCIL_CELL = 7 * mm
"""The least that is comfortable to solve on."""
ANSWER_CELL = 3.5 * mm
SMALLEST_CELL = 1.6 * mm

HOW_TO_PLAY = (
    "Join the islands with bridges, so that each island has as many bridges as its number.",
    "A bridge runs straight across or down, from one island to the next.",
    "At most two bridges join the same two islands.",
    "Bridges never cross each other, and never pass over an island.",
    "In the end you can walk from any island to any other.",
)


class Graded(NamedTuple):
    puzzle: Puzzle
    solution: Solution
    grade: str
    rank: int
    """Orders the grades, easiest first."""


class Layout:
    """Made before the puzzles are solved, so that a book that can't be set fails at once."""

    def __init__(
        self,
        puzzles: Sequence[Puzzle],
        title: str,
        per_page: int | None,
        paper: str,
        names: bool,
        font: str | os.PathLike[str] | None,
    ) -> None:
        self.width, self.height = PAGE_SIZES[paper]
        self.fonts = Fonts(font)
        self.title = tidied(title)
        self.title_font = self.fonts.for_text(self.title, "the title")
        self.names = [tidied(puzzle.name) if names else "" for puzzle in puzzles]
        self.name_fonts = [
            self.fonts.for_text(name, f"the name of puzzle {number}")
            for number, name in enumerate(self.names, 1)
        ]
        boards = [(puzzle, scene(puzzle)) for puzzle in puzzles]

        def cells(count: int) -> Iterator[float]:
            return (self.fit(*board, count)[0] * PITCH for board in boards)

        def most(counts: Sequence[int], cell: float) -> int:
            return next((count for count in counts if min(cells(count)) >= cell), 1)

        roomy = [count for count in (6, 4, 2) if count <= len(puzzles)]
        self.per_page = per_page or most(roomy, PENCIL_CELL)
        self.answers_per_page = max(most(list(GRIDS), ANSWER_CELL), self.per_page)
        for number, (puzzle, cell) in enumerate(zip(puzzles, cells(self.per_page), strict=True), 1):
            if cell < SMALLEST_CELL:
                way_out = "Put fewer on a page" if self.per_page > 1 else "Print it from an SVG"
                raise PuzzleError(
                    f"puzzle {number} is {puzzle.width}x{puzzle.height}, too large to be readable "
                    f"at {self.per_page} a page. {way_out}."
                )

    def slot(self, count: int) -> tuple[float, float]:
        """The room for each of `count` boards on a page, with its heading."""
        columns, rows = GRIDS[count]
        width, height = self.width - 2 * MARGIN, self.height - 2 * MARGIN - HEADER
        return (width + GAP) / columns - GAP, (height + GAP) / rows - GAP

    def notes(self, puzzle: Puzzle, count: int) -> list[str]:
        text = " ".join(_own_rules(puzzle))
        return list(simpleSplit(text, self.fonts.plain, 8.5, self.slot(count)[0]))

    def fit(self, puzzle: Puzzle, picture: Scene, count: int) -> tuple[float, bool]:
        """The scale, and whether to turn the board: only a wide one, alone on its page."""
        width, height = self.slot(count)
        height -= HEADING + NOTE * len(self.notes(puzzle, count))
        upright = min(width / picture.width, height / picture.height, LARGEST_CELL / PITCH)
        turned = min(width / picture.height, height / picture.width)
        if count == 1 and upright * PITCH < PENCIL_CELL and turned > 1.2 * upright:
            return min(turned, LARGEST_CELL / PITCH), True
        return upright, False

    def pdf(self, entries: Sequence[Graded]) -> bytes:
        stream = io.BytesIO()
        canvas = Canvas(
            stream,
            (self.width, self.height),
            invariant=True,  # no date and no random id: the same book has the same bytes
            initialFontName=self.fonts.plain,  # type: ignore[arg-type]  # the stub is wrong
        )
        canvas.setTitle(self.title)
        canvas.setCreator("bridges-sat")
        canvas.setAuthor("")
        canvas.setSubject("Bridges puzzles")
        self.title_page(canvas, entries)
        for part, count in ("Puzzles", self.per_page), ("Answers", self.answers_per_page):
            canvas.bookmarkPage(part)
            canvas.addOutlineEntry(part, part)
            for first in range(0, len(entries), count):
                self.page_frame(canvas, part)
                for index, entry in enumerate(entries[first : first + count], first):
                    self.board(canvas, entry, index, count, solved=part == "Answers")
                canvas.showPage()
        canvas.save()
        return stream.getvalue()

    def title_page(self, canvas: Canvas, entries: Sequence[Graded]) -> None:
        room, middle = self.width - 3 * MARGIN, self.width / 2
        size = 36.0
        while True:
            lines = simpleSplit(self.title, self.title_font, size, room)
            widest = max((stringWidth(line, self.title_font, size) for line in lines), default=0)
            if widest <= room and len(lines) * size <= 130:
                break
            size *= 0.9
        y = 0.66 * self.height
        canvas.setFont(self.title_font, size)
        for up, line in enumerate(reversed(lines)):
            canvas.drawCentredString(middle, y + 1.25 * size * up, line)
        grades = Counter(entry.grade for entry in sorted(entries, key=lambda entry: entry.rank))
        summary = "1 puzzle" if len(entries) == 1 else f"{len(entries):,} puzzles"
        canvas.setFillColor(QUIET)
        canvas.setFont(self.fonts.plain, 13)
        counted = [f"{count:,} {grade}" for grade, count in grades.items()]
        tally = ", ".join(counted) if len(grades) > 1 else entries[0].grade
        canvas.drawCentredString(middle, y - 34, f"{summary}: {tally}")

        closing = ["Every puzzle has exactly one solution. The answers are at the back."]
        if any(entry.puzzle.rules != CLASSIC for entry in entries):
            closing.insert(0, "Where a puzzle has other rules, they stand above it.")
        text = canvas.beginText(1.5 * MARGIN, 0.3 * self.height)
        text.setFillColor(INK)
        text.setFont(self.fonts.bold, 12, leading=22)
        text.textLine("How to play")
        text.setFont(self.fonts.plain, 10, leading=17)
        text.textLines([*HOW_TO_PLAY, "", *closing])
        canvas.drawText(text)
        canvas.showPage()

    def page_frame(self, canvas: Canvas, part: str) -> None:
        y = self.height - MARGIN + 6
        canvas.setFillColor(QUIET)
        _write(canvas, MARGIN, y, self.title, self.title_font, self.width - 2 * MARGIN - 60)
        canvas.setFont(self.fonts.plain, 9)
        canvas.drawRightString(self.width - MARGIN, y, part)
        canvas.drawCentredString(self.width / 2, MARGIN - 18, str(canvas.getPageNumber()))
        canvas.setStrokeColor(QUIET)
        canvas.setLineWidth(0.4)
        canvas.line(MARGIN, y - 6, self.width - MARGIN, y - 6)

    def board(self, canvas: Canvas, entry: Graded, index: int, count: int, solved: bool) -> None:
        puzzle = entry.puzzle
        picture = scene(puzzle, entry.solution if solved else None)
        scale, turned = self.fit(puzzle, picture, count)
        width, height = self.slot(count)
        row, column = divmod(index % count, GRIDS[count][0])
        left = MARGIN + column * (width + GAP)
        y = self.height - MARGIN - HEADER - row * (height + GAP) - HEADING
        inset = (width - (picture.height if turned else picture.width) * scale) / 2

        label, name, name_font = str(index + 1), self.names[index], self.name_fonts[index]
        detail = entry.grade if solved else f"{entry.grade}, {puzzle.width}×{puzzle.height}"
        notes = self.notes(puzzle, count)
        detail_at = stringWidth(label, self.fonts.bold, 13) + 8
        name_at = detail_at + stringWidth(detail, self.fonts.plain, 9) + 10
        lengths = [stringWidth(line, self.fonts.plain, 8.5) for line in notes]
        longest = max([name_at + stringWidth(name, name_font, 9), *lengths])
        x = left + max(0, min(inset, width - longest - 1))  # flush with the board, if that fits
        canvas.setFillColor(INK)
        canvas.setFont(self.fonts.bold, 13)
        canvas.drawString(x, y + 6, label)
        canvas.setFont(self.fonts.plain, 9)
        canvas.drawString(x + detail_at, y + 6, detail)
        _write(canvas, x + name_at, y + 6, name, name_font, left + width - x - name_at)
        canvas.setFont(self.fonts.plain, 8.5)
        for line in notes:
            y -= NOTE
            canvas.drawString(x, y + 5, line)

        canvas.saveState()
        canvas.translate(left + inset, y - (picture.width * scale if turned else 0))
        canvas.rotate(90 if turned else 0)
        canvas.rect(0, 0, picture.width * scale, -picture.height * scale)  # keeps boards apart
        canvas.scale(scale, scale)
        paint(canvas, picture, self.fonts.plain)
        canvas.restoreState()


def _write(canvas: Canvas, x: float, y: float, text: str, font: str, room: float) -> None:
    """The user's text on one line, cut short if it is wider than `room`."""
    if stringWidth(text, font, 9) > room:
        text = text[:300]
        while text and stringWidth(text + "...", font, 9) > room:
            text = text[:-1]
        text += "..."
    canvas.setFont(font, 9)
    canvas.drawString(x, y, text)


def _own_rules(puzzle: Puzzle) -> Iterator[str]:
    rules = puzzle.rules
    if rules.max_bridges == 1:
        yield "No double bridges."
    elif rules.max_bridges > 2:
        yield f"Up to {rules.max_bridges} bridges may join two islands."
    if not rules.allow_loops:
        yield "No loops." if rules.max_bridges == 1 else "No loops (a double bridge is not one)."
    if not rules.connected:
        yield "The islands need not all be connected."
    if None in puzzle.clues:
        yield "A ? takes one bridge or more."
