"""Finding the boards of one page, among all else that it shows."""

from __future__ import annotations

import math
from collections.abc import Iterator

import cv2
import numpy as np
from PIL.Image import Image, Transpose

from bridges_sat.errors import PuzzleError
from bridges_sat.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.vision.board import Board, cells_of
from bridges_sat.vision.clues import likeliest, options_of
from bridges_sat.vision.islands import Islands, find_islands
from bridges_sat.vision.layouts import Layout, layouts
from bridges_sat.vision.reading import Reading, Solvable
from bridges_sat.vision.sampling import Array, Pyramid
from bridges_sat.vision.sheets import parted, trimmed
from bridges_sat.vision.spots import Spots, find_spots

_FIRST_PIXELS = 2_200_000
"""A larger page is first searched at a halving."""
_SMALL_DIGIT = 7
"""With digits lower than this in a halving, some may have been missed."""
_BOARD = 7
"""Fewer islands than this, beside a larger board, are taken for buttons or an example."""
_LEFT_OUT = (
    "unsure of the board's edge: some digits beside it were left out, which makes the puzzle "
    "solvable, but they may be islands."
)
_TURNS = (None, Transpose.ROTATE_90, Transpose.ROTATE_180, Transpose.ROTATE_270)


def read_page(
    picture: Image, number: int, rules: Rules | None, solvable: Solvable
) -> list[Reading | PuzzleError]:
    """In reading order. A board that is too unclear to read is an error."""
    page = _Page(picture, rules, solvable)
    halvings = max(math.ceil(math.log(picture.width * picture.height / _FIRST_PIXELS, 4)), 0)
    boards: list[Board] = []
    for level in range(halvings, -1, -1):
        spots = find_spots(page.gray, level)
        if level and len(spots.heights) and np.median(spots.heights) < _SMALL_DIGIT * 2**level:
            continue
        boards = page.boards(spots)
        if (turn := _TURNS[spots.turns]) and not any(_is_large(b) and _is_sure(b) for b in boards):
            turned = _Page(picture.transpose(turn), rules, solvable)
            upright = find_spots(turned.gray, level)
            if not upright.turns and (found := turned.boards(upright)):
                page, spots, boards = turned, upright, found
        if any(map(_is_large, boards)):
            break
    return [page.result(board, number, spots) for board in _in_reading_order(boards)]


class _Page:
    def __init__(self, picture: Image, rules: Rules | None, solvable: Solvable) -> None:
        self.picture, self.rules, self.solvable = picture, rules, solvable
        pixels = np.asarray(picture)
        self.colours = Pyramid(pixels)
        self.gray = Pyramid(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))

    def boards(self, spots: Spots) -> list[Board]:
        """Digits that seem to stand in text are used only if there is no board without them."""
        boards = self._boards(spots, ~spots.in_text)
        if spots.in_text.sum() > 3 and not any(board.choice.solvable for board in boards):
            others = self._boards(spots, np.ones_like(spots.in_text))
            if not boards or any(board.choice.solvable for board in others):
                return others
        return boards

    def _boards(self, spots: Spots, wanted: Array) -> list[Board]:
        found = sorted(layouts(spots, wanted), key=lambda layout: -layout.score)
        large = [layout for layout in found if len(layout.spots) >= _BOARD]
        taken = np.zeros(len(spots.centres), bool)
        boards: list[Board] = []
        for layout in found:
            if taken[layout.spots].mean() > 0.3 or (boards and len(layout.spots) < 4):
                continue
            foreign = ~wanted
            for other in large:
                foreign[other.spots] = other is not layout
            for board in self._boards_on(layout, spots, foreign):
                boards.append(board)
                taken |= _within(board.islands, spots.centres)
        pitches = [board.lattice.pitch for board in boards if _is_large(board)]
        if not pitches:
            return [board for board in boards if board.choice.solvable] or boards[:1]
        return [board for board in boards if _is_large(board) or _is_sibling(board, pitches)]

    def _boards_on(self, layout: Layout, spots: Spots, foreign: Array) -> Iterator[Board]:
        centres, heights = spots.centres[layout.spots], spots.heights[layout.spots]
        ring = float(np.median(spots.rings[layout.spots]))
        islands = find_islands(
            self.gray, layout.nodes, centres, heights, ring, spots.centres[foreign]
        )
        for part in parted(islands, self._is_solvable) if islands else ():
            core, by_solver = trimmed(part, self._is_solvable)
            board = Board(self.colours, core, self.rules, self.solvable)
            if by_solver:
                board.notes.append(_LEFT_OUT)
            if _is_board(board):
                yield board

    def _is_solvable(self, islands: Islands) -> bool | None:
        islands = islands.likely()
        return self.solvable(
            likeliest(options_of(cells_of(islands), islands.chances), self.rules or CLASSIC)
        )

    def result(self, board: Board, number: int, spots: Spots) -> Reading | PuzzleError:
        height = board.islands.digit * board.lattice.pitch
        strays = board.strays(spots.centres[np.abs(np.log(spots.heights / height)) < 0.3])
        reading = board.reading(number, self.picture, strays)
        unsure = sum(len(doubt.cells) == 1 for doubt in reading.doubts)
        islands = len(reading.puzzle.islands)
        if unsure > max(3, islands * (0.4 if board.choice.solvable else 0.15)):
            return PuzzleError(
                f"a board of about {islands} islands is too unclear to read: {unsure} cells are in "
                "doubt. Try a sharper or larger picture, taken from straight above."
            )
        return reading


def _within(islands: Islands, centres: Array) -> Array:
    nodes, own = islands.lattice().nodes(centres), islands.likely().nodes
    return np.asarray(
        ((nodes > own.min(axis=0) - 0.5) & (nodes < own.max(axis=0) + 0.5)).all(axis=1)
    )


def _is_large(board: Board) -> bool:
    return len(board.choice.puzzle.islands) >= _BOARD


def _is_sure(board: Board) -> bool:
    return bool(board.choice.solvable) and not board.choice.doubts and not board.notes


def _is_sibling(board: Board, pitches: list[float]) -> bool:
    """Whether a small board is a puzzle like the large ones beside it."""
    alike = any(0.85 < board.lattice.pitch / pitch < 1.6 for pitch in pitches)
    return alike and _is_sure(board) and min(board.high - board.low) >= 2


def _is_board(board: Board) -> bool:
    """A keypad, a calendar or a Sudoku is digits on a lattice too, but far from solvable."""
    puzzle = board.choice.puzzle
    count, ringed = len(puzzle.islands), board.islands.outline.is_drawn
    if sum(clue is None for clue in puzzle.clues) > count / 2 or (count < 4 and not ringed):
        return False
    if board.choice.solvable:
        return True
    if count < _BOARD and (not ringed or min(puzzle.height, puzzle.width) == 1):
        return False
    return _starved(puzzle) <= max(0.2 * count, 1)


def _starved(puzzle: Puzzle) -> int:
    """How many islands want more bridges than their neighbours could give."""
    geometry, clues, most = puzzle.geometry, puzzle.clues, puzzle.rules.max_bridges
    return sum(
        (clue or 1) > sum(min(clues[geometry.across(lane, island)] or most, most) for lane in lanes)
        for island, (clue, lanes) in enumerate(zip(clues, geometry.lanes_at, strict=True))
    )


def _in_reading_order(boards: list[Board]) -> list[Board]:
    """Rows of boards, along the first board's own rows, since the page may be tilted."""
    if not boards:
        return []
    back = np.linalg.inv(boards[0].lattice.steps(boards[0].low[None])[0]).T
    boxes = [
        (board.lattice.pixels(np.array([board.low, board.high])) @ back, board) for board in boards
    ]
    ordered: list[Board] = []
    while boxes:
        bottom = min(boxes, key=lambda box: box[0][:, 1].mean())[0][1, 1]
        row = [box for box in boxes if box[0][:, 1].mean() <= bottom]
        boxes = [box for box in boxes if box[0][:, 1].mean() > bottom]
        ordered += [board for _, board in sorted(row, key=lambda box: box[0][0, 0])]
    return ordered
