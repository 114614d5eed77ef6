"""The pages of puzzles and of answers: how many boards each holds, and where they stand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bridges_sat.drawing.lengths import MM
from bridges_sat.drawing.scene import PITCH, scene
from bridges_sat.drawing.style import Style
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Solution
from bridges_sat.publish.design import SMALL, Design, Page
from bridges_sat.publish.sheet import Sheet

GRIDS = {12: (3, 4), 6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}
"""The columns and rows on an upright page, for each number of boards. Twelve is for answers."""
GAP = 9 * MM
HEADING, NOTE = 17, 11
"""The height of a board's heading, and of each line of notes under it."""
NUMBER_SIZE, NOTE_SIZE = 13, 8.5

LARGEST_CELL = 15 * MM
PENCIL_CELL = 7 * MM
"""The least that is comfortable to solve on."""
ANSWER_CELL = 3.5 * MM
SMALLEST_CELL = 1.6 * MM


@dataclass
class Board:
    """A puzzle in a book. The fields with defaults are filled in once it is graded."""

    puzzle: Puzzle
    name: str
    given: int
    """Its place in the input, from 1."""
    width: float
    height: float
    """Of its scene."""
    number: int = 0
    solution: Solution | None = None
    grade: str = ""
    per_page: int | None = None
    """As the user asks."""


class Fit(NamedTuple):
    scale: float
    is_turned: bool
    width: float
    height: float
    """As printed, with the heading and the notes."""


@dataclass(frozen=True)
class Grid:
    """A page, divided for `count` boards."""

    design: Design
    count: int

    @property
    def columns(self) -> int:
        frame = self.design.frame
        columns, rows = GRIDS[self.count]
        return rows if frame.width > frame.height else columns

    @property
    def slot(self) -> tuple[float, float]:
        """The room for each board, with its heading."""
        width, height = self.design.frame.width, self.design.top - self.design.bottom
        rows = self.count // self.columns
        return (width + GAP) / self.columns - GAP, (height + GAP) / rows - GAP

    def notes(self, board: Board) -> list[str]:
        text = " ".join(self.design.words.own_rules(board.puzzle))
        return self.design.types.plain.wrapped(text, NOTE_SIZE, self.slot[0])

    def fit(self, board: Board) -> Fit:
        """Only a board that is alone on its page is turned, and only if it gains much."""
        above = HEADING + NOTE * len(self.notes(board))
        width, height = self.slot[0], self.slot[1] - above
        upright = min(width / board.width, height / board.height, LARGEST_CELL / PITCH)
        turned = min(width / board.height, height / board.width, LARGEST_CELL / PITCH)
        if self.count == 1 and upright * PITCH < PENCIL_CELL and turned > 1.2 * upright:
            return Fit(turned, True, board.height * turned, board.width * turned + above)
        return Fit(upright, False, board.width * upright, board.height * upright + above)

    def cell(self, board: Board) -> float:
        return self.fit(board).scale * PITCH

    def draw(self, boards: Sequence[Board], solved: bool, sheet: Sheet) -> None:
        width, height = self.slot
        for row, first in enumerate(range(0, len(boards), self.columns)):
            abreast = boards[first : first + self.columns]
            y = self.design.top - row * (height + GAP)
            if self.design.paper.is_bound:  # a little above the middle of the slot
                y -= 0.4 * (height - max(self.fit(board).height for board in abreast))
            for column, board in enumerate(abreast):
                self._board(sheet, board, column * (width + GAP), y - HEADING, solved)

    def _board(self, sheet: Sheet, board: Board, left: float, y: float, solved: bool) -> None:
        fit = self.fit(board)
        inset = (self.slot[0] - fit.width) / 2
        y = self._heading(sheet, board, left, inset, y, solved)
        # In a small answer, the grid between two bridges would look like a third.
        style = Style(grid=not (solved and self.design.paper.is_bound))
        picture = scene(board.puzzle, board.solution if solved else None, style=style)
        sheet.board(picture, left + inset, y, fit.scale, fit.is_turned)

    def _heading(
        self, sheet: Sheet, board: Board, left: float, inset: float, y: float, solved: bool
    ) -> float:
        """Flush with the board, if that fits. Returns the height at which the board starts."""
        (plain, bold, own), room = self.design.types, self.slot[0]
        number, detail = str(board.number), self.design.words(board.grade)
        if not solved:
            detail += f", {board.puzzle.width}×{board.puzzle.height}"
        detail_at = bold.width(number, NUMBER_SIZE) + 8
        detail = plain.cut(detail, SMALL, room - detail_at)
        name_at = detail_at + plain.width(detail, SMALL) + 10
        name, notes = own.cut(board.name, SMALL, room - name_at), self.notes(board)
        lengths = [plain.width(line, NOTE_SIZE) for line in notes]
        longest = max([name_at + own.width(name, SMALL), *lengths])
        x = left + max(0, min(inset, room - longest - 1))
        sheet.write(bold, x, y + 6, number, NUMBER_SIZE)
        sheet.write(plain, x + detail_at, y + 6, detail, SMALL)
        sheet.write(own, x + name_at, y + 6, name, SMALL)
        for line in notes:
            y -= NOTE
            sheet.write(plain, x, y + 5, line, NOTE_SIZE)
        return y


def check_room(design: Design, board: Board) -> None:
    count = board.per_page or 1
    if Grid(design, count).cell(board) < SMALLEST_CELL:
        way_out = "Put fewer on a page" if count > 1 else "Print it from an SVG"
        raise PuzzleError(
            f"puzzle {board.given} is {board.puzzle.width}x{board.puzzle.height}, too large to be "
            f"readable at {count} a page. {way_out}."
        )


def puzzle_pages(design: Design, boards: Sequence[Board], head: str) -> Iterator[Page]:
    def counts(board: Board) -> set[int]:
        check_room(design, board)
        if board.per_page:
            return {board.per_page}
        return {1, *(n for n in (2, 4, 6) if Grid(design, n).cell(board) >= PENCIL_CELL)}

    for count, chosen in _paged(boards, list(map(counts, boards)), 1):
        yield Page(partial(Grid(design, count).draw, chosen, False), head)


def answer_pages(design: Design, boards: Sequence[Board], head: str) -> Iterator[Page]:
    def counts(board: Board) -> set[int]:
        roomy = [n for n in GRIDS if Grid(design, n).cell(board) >= ANSWER_CELL]
        return {1, board.per_page or 1, *roomy}

    for count, chosen in _paged(boards, list(map(counts, boards)), max(GRIDS)):
        yield Page(partial(Grid(design, count).draw, chosen, True), head)


def _paged(
    boards: Sequence[Board], allowed: Sequence[set[int]], count: int
) -> Iterator[tuple[int, Sequence[Board]]]:
    """Each page has the grid that takes the most of the next boards, so a large board costs only
    its own page. Of equals it keeps the last page's grid, or else takes the roomiest."""
    start = 0
    while start < len(boards):
        taken = {}
        for each in sorted(allowed[start]):
            suits = [each in counts for counts in allowed[start : start + each]]
            taken[each] = [*suits, False].index(False)
        most = max(taken.values())
        if taken.get(count) != most:
            count = next(each for each in taken if taken[each] == most)
        yield count, boards[start : start + most]
        start += most
