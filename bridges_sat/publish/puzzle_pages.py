"""The pages of puzzles and of answers: how many boards each holds, and where they stand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bridges_sat.drawing.lengths import MM
from bridges_sat.drawing.scene import GREY, PITCH, scene
from bridges_sat.drawing.style import Style
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Solution
from bridges_sat.publish import press
from bridges_sat.publish.design import SMALL, Design, Page
from bridges_sat.publish.page_canvas import PageCanvas
from bridges_sat.publish.typesetting import RIGHT

ARRANGEMENTS = {12: (3, 4), 6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}
"""The columns and rows on an upright page, for each number of boards. Twelve is for answers."""
GAP = 9 * MM
HEADING, CAPTION = 17, 11
"""The height of a board's heading, and of each line of its rules or its byline."""
NUMBER_SIZE, CAPTION_SIZE = 13, 8.5

MAX_CELL = 15 * MM
PENCIL_CELL = 7 * MM
"""The smallest cell that is comfortable to solve on."""
ANSWER_CELL = 3.5 * MM
MIN_CELL = 1.6 * MM
"""For a home printer. A paperback's is larger: see `press.min_scale`."""


@dataclass
class BookPuzzle:
    """The fields with defaults are filled in once the puzzle is graded."""

    puzzle: Puzzle
    name: str
    byline: str
    source: str
    """Where it was read from, or ""."""
    number: int
    """From 1: its place in the input, and after sorting its place in the book."""
    scene_size: tuple[float, float]
    per_page: int | None
    """What the user asked for."""
    solution: Solution | None = None
    grade: str = ""


class Fit(NamedTuple):
    scale: float
    is_turned: bool
    width: float
    height: float
    """As printed, with the heading, the rules and the byline."""


@dataclass(frozen=True)
class Slots:
    """A page, divided for `count` puzzles or answers."""

    design: Design
    count: int
    answers: bool = False

    @property
    def columns(self) -> int:
        frame = self.design.frame
        columns, rows = ARRANGEMENTS[self.count]
        return rows if frame.width > frame.height else columns

    @property
    def size(self) -> tuple[float, float]:
        """The room for each board, with its heading."""
        width, height = self.design.frame.width, self.design.top - self.design.bottom
        rows = self.count // self.columns
        return (width + GAP) / self.columns - GAP, (height + GAP) / rows - GAP

    def rules(self, item: BookPuzzle) -> list[str]:
        text = " ".join(self.design.words.own_rules(item.puzzle))
        return self.design.typefaces.plain.wrapped(text, CAPTION_SIZE, self.size[0])

    def byline(self, item: BookPuzzle) -> list[str]:
        text = "" if self.answers else item.byline
        return self.design.typefaces.display.wrapped(text, CAPTION_SIZE, self.size[0], max_lines=2)

    def fit(self, item: BookPuzzle) -> Fit:
        """A board is turned sideways only if it is alone on its page and would else be cramped."""
        text = HEADING + CAPTION * (len(self.rules(item)) + len(self.byline(item)))
        room_across, room_down = self.size[0], self.size[1] - text
        width, height = item.scene_size
        upright = min(room_across / width, room_down / height, MAX_CELL / PITCH)
        turned = min(room_across / height, room_down / width, MAX_CELL / PITCH)
        gains_much = upright * PITCH < PENCIL_CELL and turned > 1.2 * upright
        if self.count == 1 and (gains_much or upright < self.min_scale(item) <= turned):
            return Fit(turned, True, height * turned, width * turned + text)
        return Fit(upright, False, width * upright, height * upright + text)

    def min_scale(self, item: BookPuzzle) -> float:
        return press.min_scale(item.puzzle) if self.design.paper.is_paperback else MIN_CELL / PITCH

    def holds(self, item: BookPuzzle, cell: float = 0) -> bool:
        """Whether the board would be legible in a slot, and have cells of at least this width."""
        return self.fit(item).scale >= max(self.min_scale(item), cell / PITCH)

    def draw(self, items: Sequence[BookPuzzle], canvas: PageCanvas) -> None:
        width, height = self.size
        for row, first in enumerate(range(0, len(items), self.columns)):
            in_row = items[first : first + self.columns]
            y = self.design.top - row * (height + GAP)
            if self.design.paper.is_paperback:  # a little above the middle of the slot
                y -= 0.4 * (height - max(self.fit(item).height for item in in_row))
            for column, item in enumerate(in_row):
                self._draw_one(canvas, item, column * (width + GAP), y)

    def _draw_one(self, canvas: PageCanvas, item: BookPuzzle, left: float, top: float) -> None:
        fit, room, display = self.fit(item), self.size[0], self.design.typefaces.display
        inset = (room - fit.width) / 2
        y = self._heading(canvas, item, left, inset, top - HEADING)
        # In a small answer, a grid line between two bridges would look like a third.
        grid = self.design.grid and not (self.answers and self.design.paper.is_paperback)
        picture = scene(
            item.puzzle, item.solution if self.answers else None, style=Style(grid=grid)
        )
        canvas.board(picture, left + inset, y, fit.scale, fit.is_turned)
        for up, line in enumerate(reversed(self.byline(item))):
            right = left + max(room - inset, display.width(line, CAPTION_SIZE))
            y = top - fit.height + 2 + up * CAPTION
            canvas.write(display, right, y, line, CAPTION_SIZE, RIGHT, GREY)

    def _heading(
        self, canvas: PageCanvas, item: BookPuzzle, left: float, inset: float, y: float
    ) -> float:
        """Flush with the board, if that fits. Returns the height at which the board starts."""
        (plain, bold, display), room = self.design.typefaces, self.size[0]
        number, detail = str(item.number), self.design.words(item.grade)
        if not self.answers:
            detail += f", {item.puzzle.width}×{item.puzzle.height}"
        detail_at = bold.width(number, NUMBER_SIZE) + 8
        detail = plain.cut(detail, SMALL, room - detail_at)
        name_at = detail_at + plain.width(detail, SMALL) + 10
        name, rules = display.cut(item.name, SMALL, room - name_at), self.rules(item)
        if self.answers and name != item.name:  # half a name is of no use there
            name = ""
        lengths = [plain.width(line, CAPTION_SIZE) for line in rules]
        longest = max([name_at + display.width(name, SMALL), *lengths])
        x = left + max(0, min(inset, room - longest - 1))
        canvas.write(bold, x, y + 6, number, NUMBER_SIZE)
        canvas.write(plain, x + detail_at, y + 6, detail, SMALL)
        canvas.write(display, x + name_at, y + 6, name, SMALL)
        for line in rules:
            y -= CAPTION
            canvas.write(plain, x, y + 5, line, CAPTION_SIZE)
        return y


def check_room(design: Design, item: BookPuzzle) -> None:
    """A paperback puts fewer on a page than were asked for, where it must."""
    count = 1 if design.paper.is_paperback else item.per_page or 1
    if Slots(design, count).holds(item):
        return
    if design.paper.is_paperback:
        problem = "for this page: its clues would be under 7pt, which printers refuse"
        remedy = "Give larger paper, or leave the puzzle out"
    else:
        problem = f"to be readable at {count} a page"
        remedy = "Put fewer on a page" if count > 1 else "Print it from an SVG"
    size = f"{item.puzzle.width}x{item.puzzle.height}"
    message = f"puzzle {item.number} is {size}, too large {problem}. {remedy}."
    raise PuzzleError(message, source=item.source or None)


def is_too_large_for_per_page(design: Design, item: BookPuzzle) -> bool:
    return item.per_page is not None and not Slots(design, item.per_page).holds(item)


def puzzle_pages(design: Design, items: Sequence[BookPuzzle], head: str) -> Iterator[Page]:
    def counts(item: BookPuzzle) -> set[int]:
        check_room(design, item)
        if item.per_page:
            fewer = [n for n in ARRANGEMENTS if n <= item.per_page]
            return {max(n for n in fewer if Slots(design, n).holds(item))}
        several = [n for n in (2, 4, 6) if n <= design.max_per_page]
        return {1, *(n for n in several if Slots(design, n).holds(item, PENCIL_CELL))}

    for count, chosen in _fill_pages(items, list(map(counts, items)), 1):
        yield Page(partial(Slots(design, count).draw, chosen), head)


def answer_pages(design: Design, items: Sequence[BookPuzzle], head: str) -> Iterator[Page]:
    def counts(item: BookPuzzle) -> set[int]:
        cells = dict.fromkeys(ARRANGEMENTS, ANSWER_CELL) | {1: 0, item.per_page or 1: 0}
        return {n for n, cell in cells.items() if Slots(design, n, True).holds(item, cell)}

    for count, chosen in _fill_pages(items, list(map(counts, items)), max(ARRANGEMENTS)):
        yield Page(partial(Slots(design, count, True).draw, chosen), head)


def _fill_pages(
    items: Sequence[BookPuzzle], allowed: Sequence[set[int]], count: int
) -> Iterator[tuple[int, Sequence[BookPuzzle]]]:
    """Each page's number of slots, and its puzzles. `allowed` has the numbers that suit each.

    A page is divided so as to take the most of the next puzzles, so a large board costs only its
    own page. In a tie it is divided like the page before (at first, by `count`), or else into the
    fewest slots.
    """
    start = 0
    while start < len(items):
        taken = {}
        for slots in sorted(allowed[start]):
            suits = [slots in counts for counts in allowed[start : start + slots]]
            taken[slots] = [*suits, False].index(False)
        most = max(taken.values())
        if taken.get(count) != most:
            count = next(slots for slots in taken if taken[slots] == most)
        yield count, items[start : start + most]
        start += most
