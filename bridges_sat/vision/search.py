"""One search of a page: from its spots to its boards, and how well they explain it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from statistics import mode
from typing import NamedTuple

import numpy as np

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.vision.board import Board, cells_of
from bridges_sat.vision.clues import likeliest, options_of
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.islands import Islands, find_islands
from bridges_sat.vision.layouts import Layout
from bridges_sat.vision.reading import Reading, Solvable
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.sheets import parted, trimmed
from bridges_sat.vision.siblings import siblings
from bridges_sat.vision.spots import Spots

_LARGE = 7
"""Fewer islands than this, beside a larger board, are most often buttons."""
_FAIR_FIT, _LOOSE_FIT, _CLOSE_FIT = 3.2, 4, 4.5
_NEAR = 4
"""In cells."""
_LEFT_OUT = (
    "unsure of the board's edge: some digits beside it were left out, but they may be islands."
)
_LOOSE = "unsure of the rows and columns: the islands fit them only loosely."


class Page(NamedTuple):
    picture: Array
    colours: Pyramid
    gray: Pyramid
    rules: Rules | None
    solvable: Solvable


class Search:
    def __init__(
        self,
        page: Page,
        spots: Spots,
        wanted: Array,
        found: Iterable[Layout],
        kept: Mapping[Board, float] | None = None,
    ) -> None:
        """`kept` are boards from another search, with the closeness of their layouts."""
        self._page, self._spots = page, spots
        self._closeness = dict(kept or {})
        boards = self._found(wanted, found, kept or ())
        self._boards = _in_reading_order(_without_buttons(boards))
        self._strays = ~spots.in_text
        """The spots that are no island of any board."""
        for board in self._boards:
            self._strays &= ~board.explains(spots.centres)

    @property
    def merit(self) -> float:
        """The clues that are read, which count for more the better they fit."""
        merit = 0.01 * len(self._boards)
        for board in self._boards:
            if not self._is_unclear(board):
                worth = 1.5 if board.choice.solvable else self._closeness[board] / 6
                worth -= 0.2 * min(board.lattice.roughness, 0.1)
                clues = sum(clue is not None for clue in board.choice.puzzle.clues)
                merit += (clues - board.unsure) * worth
        return merit

    @property
    def is_settled(self) -> bool:
        """Whether another search could hardly do better."""
        for board in self._boards:
            like = self._like(board)
            if self._is_unclear(board) or (self._may_lack(board) and self._near(board, like).any()):
                return False
            if not board.choice.solvable and (board.notes or self._hidden(board).any()):
                return False
            if _is_rough(board) and not board.unsure:  # print, perhaps on the wrong lattice
                return False
            if board.notes.count(_LEFT_OUT) or (like & (self._spots.rings > 0)).sum() >= _LARGE:
                return False
        return any(map(_is_large, self._boards))

    def with_siblings(self) -> Search:
        """This search, or a better one for boards like the commonest that it has solved."""
        models = [board for board in self._boards if _is_model(board)]
        if not models or (self.is_settled and not self._unsolved):
            return self
        span = mode(board.span for board in models)
        models = [board for board in models if board.span == span]
        kept = {b: self._closeness[b] for b in models if not b.notes and not b.unsure}
        spots, plain = self._spots, ~self._spots.in_text
        free = plain & np.any([self._resembles(board) for board in models], axis=0)
        for board in kept:
            free &= board.distances(spots.centres) > 0.5
        other = Search(self._page, spots, plain, siblings(spots, free, models), kept)
        # More boards without a solution may be the pieces of one that is misprinted.
        return other if other.merit > self.merit and other._unsolved <= self._unsolved else self

    @property
    def _unsolved(self) -> int:
        return sum(not board.choice.solvable for board in self._boards)

    def results(self, number: int) -> list[Reading | PuzzleError]:
        return [self._result(board, number) for board in self._boards]

    def _found(
        self, wanted: Array, layouts: Iterable[Layout], kept: Iterable[Board]
    ) -> list[Board]:
        spots = self._spots
        found = sorted(layouts, key=lambda layout: -layout.score)
        large = [layout for layout in found if len(layout.spots) >= _LARGE]
        taken = np.zeros(len(spots.centres), bool)
        boards, elsewhere = list(kept), spots.in_text & ~wanted
        for board in boards:
            elsewhere |= board.explains(spots.centres)
        for layout in found:
            if taken[layout.spots].mean() > 0.3 or len(layout.spots) < min(4, len(found[0].spots)):
                continue
            foreign = elsewhere.copy()
            for other in large:
                foreign[other.spots] = other is not layout
            for board in self._boards_on(layout, spots.centres[foreign]):
                if not any(
                    other.explains(board.islands.likely().centres).any() for other in boards
                ):
                    boards.append(board)
                taken |= board.distances(spots.centres) < 0.5
        return boards

    def _boards_on(self, layout: Layout, foreign: Array) -> Iterator[Board]:
        page, own = self._page, layout.spots
        islands = self._islands(layout.nodes, own, foreign)
        parts = parted(islands, self._is_solvable) if islands else []
        for part in parts:
            if len(parts) > 1:
                part = self._on_its_own_lattice(part, own, foreign)
            core, by_solver = trimmed(part, self._is_solvable)
            board = Board(page.colours, core, page.rules, page.solvable)
            if by_solver:
                board.notes.append(_LEFT_OUT)
            self._closeness[board] = layout.closeness
            if _is_board(board):
                yield board

    def _islands(self, nodes: Array, own: Array, foreign: Array) -> Islands | None:
        centres, heights = self._spots.centres[own], self._spots.heights[own]
        ring = float(np.median(self._spots.rings[own]))
        return find_islands(self._page.gray, nodes, centres, heights, ring, foreign)

    def _on_its_own_lattice(self, part: Islands, shared: Array, foreign: Array) -> Islands:
        """Boards that stand half a cell out of step share only a lattice of half the pitch. Small
        ones that use every other line may share one of twice the pitch."""
        likely, centres = part.likely(), self._spots.centres[shared]
        nodes = likely.nodes - likely.nodes.min(axis=0)
        if not (nodes % 2).any():
            nodes = nodes // 2
        elif nodes.max() > 4:
            return part
        apart = np.linalg.norm(centres[:, None] - likely.centres, axis=2)
        own = apart.min(axis=1) < 0.5 * part.lattice().pitch
        nodes = nodes[apart.argmin(axis=1)[own]].astype(float)
        others = np.vstack([foreign, centres[~own]])
        return (own.sum() > 3 and self._islands(nodes, shared[own], others)) or part

    def _is_solvable(self, islands: Islands) -> bool | None:
        islands = islands.likely()
        options = options_of(cells_of(islands), islands.chances)
        return self._page.solvable(likeliest(options, self._page.rules or CLASSIC))

    def _like(self, board: Board) -> Array:
        """The strays that look like this board's islands."""
        return np.asarray(self._strays & self._resembles(board))

    def _resembles(self, board: Board) -> Array:
        spots = self._spots
        own = board.explains(spots.centres)
        if not own.any():
            return own
        alike = np.abs(np.log(spots.heights / np.median(spots.heights[own]))) < 0.45
        alike &= spots.inks > 0.5 * np.median(spots.inks[own])
        if (spots.rings[own] > 0).mean() > 0.7:
            alike &= spots.rings > 0
        return np.asarray(alike)

    def _near(self, board: Board, among: Array) -> Array:
        """Close by, or a little further along its rows or its columns."""
        nodes = board.lattice.nodes(self._spots.centres)
        outside = np.sort(np.maximum(board.low - nodes, nodes - board.high), axis=1)
        return np.asarray(among & (outside[:, 1] < np.where(outside[:, 0] < 0.5, 3, 1) * _NEAR))

    def _hidden(self, board: Board) -> Array:
        """The spots at the board's edge that were taken for text, but are on its lattice."""
        centres = self._spots.centres
        nodes = board.lattice.nodes(centres)
        beside = (np.abs(nodes - nodes.round()).max(axis=1) < 0.2) & (
            board.distances(centres) < 2.5
        )
        return np.asarray(self._spots.in_text & beside & ~board.explains(centres))

    def _is_unclear(self, board: Board) -> bool:
        """A board with many strays round it may be a mere part of one."""
        islands, like = len(board.choice.puzzle.islands), self._like(board)
        if not _is_large(board) and like.sum() >= islands:
            return True
        if self._may_lack(board) and self._near(board, like).sum() > 0.4 * islands:
            return True
        if board.islands.by_hand and not board.choice.solvable:
            return True
        if board.choice.solvable:
            return board.unsure > max(3, 0.4 * islands)
        # With neither a close fit nor a solution, nothing speaks for the rows and columns.
        return board.unsure > max(3, 0.15 * islands) or self._closeness[board] < _FAIR_FIT

    def _may_lack(self, board: Board) -> bool:
        """Whether strays beside a board may be islands of it."""
        mended = any(doubt.by_solver for doubt in board.choice.doubts)
        return mended or not board.choice.solvable or self._closeness[board] < _CLOSE_FIT

    def _result(self, board: Board, number: int) -> Reading | PuzzleError:
        if self._is_unclear(board):
            return PuzzleError(
                "a board was found, but it is too unclear or too uneven to read. Try a sharper "
                "or larger picture, taken from straight above."
            )
        strays = self._spots.centres[self._near(board, self._like(board))]
        inside = board.distances(strays) < 0.5
        if self._may_lack(board) and not inside.all():
            board.notes.append(_LEFT_OUT)
        loose = _is_rough(board) or (board.unsure and self._closeness[board] < _LOOSE_FIT)
        if loose and not board.islands.by_hand:
            board.notes.append(_LOOSE)
        return board.reading(number, self._page.picture, strays[inside])


def _is_large(board: Board) -> bool:
    return len(board.choice.puzzle.islands) >= _LARGE


def _is_rough(board: Board) -> bool:
    return board.lattice.roughness > 0.025


def _is_model(board: Board) -> bool:
    return bool(board.choice.solvable) and _is_large(board) and not _is_rough(board)


def _without_buttons(boards: list[Board]) -> list[Board]:
    """A small board stays if it is a puzzle like the large ones beside it."""
    pitches = [board.lattice.pitch for board in boards if _is_large(board)]
    if not pitches:
        return [board for board in boards if board.choice.solvable] or boards[:1]

    def is_sibling(board: Board) -> bool:
        sure = board.choice.solvable and not board.unsure and not board.notes
        alike = any(0.85 < board.lattice.pitch / pitch < 1.6 for pitch in pitches)
        return bool(sure and alike and min(board.high - board.low) >= 2)

    return [board for board in boards if _is_large(board) or is_sibling(board)]


def _is_board(board: Board) -> bool:
    """A keypad, a calendar or a Sudoku is digits on a lattice too, but far from solvable."""
    puzzle = board.choice.puzzle
    count, ringed = len(puzzle.islands), board.islands.outline.is_drawn
    if sum(clue is None for clue in puzzle.clues) > count / 2 or (count < 4 and not ringed):
        return False
    if board.choice.solvable:
        return True
    if count < _LARGE and (not ringed or min(puzzle.height, puzzle.width) == 1):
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
        bottom = min(boxes, key=lambda box: box[0][:, 1].mean())[0][:, 1].max() + 0.1
        row = [box for box in boxes if box[0][:, 1].mean() <= bottom]
        boxes = [box for box in boxes if box[0][:, 1].mean() > bottom]
        ordered += [board for _, board in sorted(row, key=lambda box: box[0][0, 0])]
    return ordered
