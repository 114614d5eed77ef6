"""One attempt at a page: from its spots to its boards, and how well they explain it.

No solver is asked here. What the picture shows decides the boards and their layout.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import mode

import numpy as np

from bridges_sat.model.doubt import WATER, Doubt
from bridges_sat.model.errors import PuzzleError
from bridges_sat.vision.board import LARGE, FoundBoard, Rival
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.islands import Islands, find_islands
from bridges_sat.vision.layouts import Layout
from bridges_sat.vision.sampling import Pyramid
from bridges_sat.vision.screening import is_board, is_hexagonal
from bridges_sat.vision.sheets import LEFT_OUT, PARTED, parted, trimmed
from bridges_sat.vision.siblings import siblings
from bridges_sat.vision.spots import Spots

_FAIR_FIT, _LOOSE_FIT, _CLOSE_FIT = 3.2, 4, 4.5
"""Of `Layout.closeness`."""
_NEAR = 4
"""In cells."""
_LOOSE = Doubt((), "rows and columns that the islands fit only loosely", "that they lie otherwise")
_BY_HAND = Doubt((), "a board drawn by hand", "that islands, bridges or empty rows were missed")
_UNCLEAR = (
    "a board was found, but it is too unclear or too uneven to read. Try a sharper or larger "
    "picture, taken from straight above."
)
_HEXAGONAL = "this is a hexagonal board. Only boards with rows and columns can be read."


class Attempt:
    def __init__(
        self,
        gray: Pyramid,
        spots: Spots,
        wanted: Array,
        layouts: Iterable[Layout],
        kept: Sequence[FoundBoard] = (),
    ) -> None:
        """The layouts are of the `wanted` spots. `kept` are boards from another attempt."""
        self._gray, self.spots = gray, spots
        self.boards = _in_reading_order(_without_buttons(self._found(wanted, layouts, kept)))
        self._explained = {board: board.explains(spots.centres) for board in self.boards}
        self._left = ~np.any([np.zeros_like(wanted), *self._explained.values()], axis=0)
        """The spots that are no island of any board."""

    @property
    def merit(self) -> float:
        """The clues that are read, which count for more the better they fit."""
        merit, spans = 0.01 * len(self.boards), Counter(board.span for board in self.boards)
        for board in self.boards:
            if is_hexagonal(board):
                merit += 2 * board.size
            elif not self._is_unclear(board):
                worth = min(board.closeness, 5) / 6 + 0.5 * board.is_shapely
                worth += 0.1 * (spans[board.span] > 1)  # the boards of a sheet are of one size
                worth -= 2 * min(board.lattice.roughness, 0.1)
                open_clues = board.puzzle.clues.count(None)
                merit += (board.size - 0.7 * open_clues - 0.5 * board.unsure) * worth
        return merit

    @property
    def is_settled(self) -> bool:
        """Whether another attempt could hardly do better."""
        for board in self.boards:
            like = self._strays(board)
            if is_hexagonal(board):
                return True
            if self._is_unclear(board) or board.doubts or self._hidden(board).any():
                return False
            if self._near(board, like).sum() > (0 if self._may_lack(board) else 3):
                return False
            if self._may_trespass(board):
                return False
            if board.is_rough or (like & (self.spots.rings > 0)).sum() >= 4:
                return False
            if not board.is_large and (like.any() or not board.islands.is_ringed):
                return False
        return bool(self.boards)

    def with_siblings(self) -> Attempt:
        """This attempt, or a better one for boards like the commonest that it has found."""
        models = [b for b in self.boards if b.is_shapely and b.is_large and not b.is_rough]
        if not models or self.is_settled:
            return self
        span = mode(board.span for board in models)
        models = [board for board in models if board.span == span]
        kept = [board for board in models if not board.doubts and not board.unsure]
        spots, plain = self.spots, ~self.spots.in_text
        free = plain & np.any([self._resembles(board) for board in models], axis=0)
        for board in kept:
            free &= board.distances(spots.centres) > 0.5
        other = Attempt(self._gray, spots, plain, siblings(spots, free, models), kept)
        return other if other.merit > self.merit else self

    def results(self) -> list[FoundBoard | PuzzleError]:
        """Each board with the doubts about its layout, or why it can't be read."""
        results: list[FoundBoard | PuzzleError] = []
        for board in self.boards:
            if is_hexagonal(board):
                return [PuzzleError(_HEXAGONAL)]
            if not self._is_unclear(board):
                self._add_doubts(board)
                # A few bare digits, whose very layout is in doubt, have lined up by chance.
                is_chance = (
                    any(doubt.about == "board" for doubt in board.doubts) and board.size < 10
                )
                if board.islands.is_ringed or not is_chance:
                    results.append(board)
            elif board.is_large and (board.islands.is_ringed or board.is_shapely):
                results.append(PuzzleError(_UNCLEAR))
        return results

    def _found(
        self, wanted: Array, layouts: Iterable[Layout], kept: Iterable[FoundBoard]
    ) -> list[FoundBoard]:
        spots = self.spots
        found = sorted(filter(self._is_promising, layouts), key=lambda layout: -layout.score)
        large = [layout for layout in found if len(layout.spots) >= LARGE]
        taken = np.zeros(len(spots.centres), bool)
        boards, elsewhere = list(kept), spots.is_label & ~wanted
        for board in boards:
            elsewhere |= board.explains(spots.centres)
        for layout in found:
            if taken[layout.spots].mean() > 0.3 or len(layout.spots) < min(4, len(found[0].spots)):
                continue
            foreign = elsewhere.copy()
            for other in large:
                foreign[other.spots] = other is not layout
            for board in self._boards_on(layout, spots.centres[foreign]):
                if not any(other.explains(board.islands.likely.centres).any() for other in boards):
                    boards.append(board)
                taken |= board.distances(spots.centres) < 0.5
        return boards

    def _is_promising(self, layout: Layout) -> bool:
        """Digits in prose fit some lattice too, but loosely or thinly. A look at every cell of
        each such lattice would take seconds."""
        own = layout.spots
        if (self.spots.rings[own] > 0).mean() > 0.3:
            return True
        if len(own) < max(3, 0.03 * np.prod(np.ptp(layout.nodes, axis=0) + 1)):
            return False
        if self.spots.is_wordy[own].mean() > 0.5:
            return len(own) >= LARGE and layout.closeness > _CLOSE_FIT
        return layout.closeness > 2

    def _boards_on(self, layout: Layout, foreign: Array) -> Iterator[FoundBoard]:
        islands = find_islands(self._gray, layout.nodes, self.spots, layout.spots, foreign)
        if not islands:
            return
        if is_hexagonal(whole := FoundBoard(islands, layout.closeness)):
            yield whole
            return
        parts = parted(islands, self._gray)
        for part in parts:
            if len(part.islands.likely.nodes) < 2:
                continue
            if len(parts) > 1 or not whole.explains(self.spots.centres[layout.spots]).all():
                own = self._on_its_own_lattice(part.islands, layout.spots, foreign)
                part = part._replace(islands=own)
            core, doubts, rivals = trimmed(part)
            board = FoundBoard(core, layout.closeness, doubts, rivals)
            if is_board(board, self._gray):
                yield board

    def _on_its_own_lattice(self, part: Islands, shared: Array, foreign: Array) -> Islands:
        """Boards that stand half a cell out of step share only a lattice of half the pitch. Small
        ones that use every other line may share one of twice the pitch. A spot that proves to be no
        island may have asked for a finer lattice too."""
        likely, centres = part.likely, self.spots.centres[shared]
        nodes = likely.nodes - likely.nodes.min(axis=0)
        if (stride := np.gcd.reduce(nodes.ravel())) > 1:
            nodes = nodes // stride
        elif nodes.max() > 4:
            return part
        apart = np.linalg.norm(centres[:, None] - likely.centres, axis=2)
        own = apart.min(axis=1) < 0.5 * part.lattice.pitch
        if own.sum() < 4:
            return part
        nodes = nodes[apart.argmin(axis=1)[own]].astype(float)
        others = np.vstack([foreign, centres[~own]])
        return find_islands(self._gray, nodes, self.spots, shared[own], others) or part

    def _strays(self, board: FoundBoard) -> Array:
        """The spots left over that look like this board's islands."""
        left = self._left & ~self.spots.in_text
        if left.any() and not board.islands.is_ringed:
            # A typed bridge may pass for a digit until its cell has had a closer look.
            nodes = board.lattice.nodes(self.spots.centres)
            is_off = np.abs(nodes - nodes.round()).max(axis=1) > 0.25
            left &= is_off | (board.distances(self.spots.centres) > 0.5)
            left &= ~self._in_caption(board, nodes)
        return np.asarray(left & self._resembles(board) if left.any() else left)

    def _resembles(self, board: FoundBoard) -> Array:
        spots, own = self.spots, self._explained[board]
        if not own.any():
            return own
        alike = np.abs(np.log(spots.heights / np.median(spots.heights[own]))) < 0.45
        alike &= spots.inks > 0.5 * np.median(spots.inks[own])
        if (spots.rings[own] > 0).mean() > 0.7:
            alike &= spots.rings > 0
        return np.asarray(alike)

    def _near(self, board: FoundBoard, among: Array) -> Array:
        """Close by, or a little further along its rows or its columns."""
        if not among.any():
            return among
        nodes = board.lattice.nodes(self.spots.centres)
        outside = np.sort(np.maximum(board.low - nodes, nodes - board.high), axis=1)
        return np.asarray(among & (outside[:, 1] < np.where(outside[:, 0] < 0.5, 3, 1) * _NEAR))

    def _hidden(self, board: FoundBoard, *, wordy: bool = False) -> Array:
        """The spots that were taken for text, but are like the board's islands, on its lattice
        and in line with it: those among letters, or the others."""
        spots = self.spots
        hidden = self._left & spots.in_text & ~spots.is_label
        hidden &= (spots.is_wordy == wordy) & (not board.islands.is_ringed)
        if hidden.any():
            hidden &= self._resembles(board)
            nodes = board.lattice.nodes(spots.centres)
            outside = np.sort(np.maximum(board.low - nodes, nodes - board.high), axis=1)
            hidden &= np.abs(nodes - nodes.round()).max(axis=1) < 0.2
            hidden &= (outside[:, 0] < 0.5) & (outside[:, 1] > 0.5) & (outside[:, 1] < 2 * _NEAR)
            hidden &= ~self._in_caption(board, nodes)
        return np.asarray(hidden)

    def _in_caption(self, board: FoundBoard, nodes: Array) -> Array:
        """The spots, at these nodes, in a line of words above or below the board."""
        rows = nodes[:, 1].round()
        is_beyond = (rows < board.low[1]) | (rows > board.high[1])
        return np.asarray(is_beyond & np.isin(rows, rows[self.spots.is_wordy]))

    def _is_unclear(self, board: FoundBoard) -> bool:
        """A board with many strays round it may be a mere part of one."""
        like = self._strays(board)
        if not board.is_large and like.sum() >= board.size:
            return True
        if self._may_lack(board) and self._near(board, like).sum() > 0.4 * board.size:
            return True
        if not board.is_linked and board.closeness < _FAIR_FIT:
            return True
        share = 0.4 if board.is_shapely else 0.15
        return board.unsure > max(3 if board.is_large else 1, share * board.size)

    def _may_trespass(self, board: FoundBoard) -> bool:
        """Whether a board of another size stands so close that islands may have changed sides."""
        return any(
            board.distances(other.islands.likely.centres).min() < 2.5
            and np.abs(np.subtract(board.span, other.span)).max() > 1
            and board.is_large
            and other.is_large
            for other in self.boards
        )

    def _may_lack(self, board: FoundBoard) -> bool:
        """Whether strays beside a board may be islands of it."""
        return not board.is_shapely or board.closeness < _CLOSE_FIT

    def _add_doubts(self, board: FoundBoard) -> None:
        strays = self.spots.centres[self._near(board, self._strays(board))]
        inside = board.distances(strays) < 0.5
        nodes = board.lattice.nodes(strays[inside]).round().clip(board.low, board.high) - board.low
        for column, row in np.unique(nodes, axis=0).astype(int).tolist():
            if (row, column) not in board.options:
                board.doubts.append(Doubt(((row, column),), WATER, None))
        many = max(board.size * (1 if board.islands.is_ringed else 0.5), 3)
        may_lack = self._may_lack(board) or len(strays) > many
        if self._hidden(board).any() or (may_lack and not inside.all()):
            board.doubts.append(LEFT_OUT)
        elif (
            (board.distances(strays[~inside]) < 1.5).any()
            or board.may_go_on
            or self._hidden(board, wordy=True).any()
        ):
            board.rivals.append(Rival(LEFT_OUT, []))
        if any(other.span == board.span and PARTED not in other.doubts for other in self.boards):
            board.doubts = [doubt for doubt in board.doubts if doubt != PARTED]
        if self._may_trespass(board):
            board.doubts.append(PARTED)
        if board.islands.by_hand:
            board.doubts.append(_BY_HAND)
        elif board.is_rough or board.closeness < (_LOOSE_FIT if board.unsure else _FAIR_FIT):
            board.doubts.append(_LOOSE)


def _without_buttons(boards: list[FoundBoard]) -> list[FoundBoard]:
    """Beside a large board, a small one must have rows and columns, and ringed islands."""
    if not any(board.is_large for board in boards):
        return [board for board in boards if board.is_shapely] or boards[:1]

    def is_puzzle(board: FoundBoard) -> bool:
        is_plain = board.islands.is_ringed and board.is_shapely and board.closeness > _LOOSE_FIT
        return is_plain and 0 < max(board.span) <= 3 * min(board.span)

    return [board for board in boards if board.is_large or is_puzzle(board)]


def _in_reading_order(boards: list[FoundBoard]) -> list[FoundBoard]:
    """Rows of boards, along the first board's own rows, since the page may be tilted."""
    if not boards:
        return []
    back = np.linalg.inv(boards[0].lattice.steps(boards[0].low[None])[0]).T
    boxes = [
        (board.lattice.pixels(np.array([board.low, board.high])) @ back, board) for board in boards
    ]
    ordered: list[FoundBoard] = []
    while boxes:
        bottom = min(box[:, 1].max() for box, _ in boxes) + 0.1
        row = [box for box in boxes if box[0][:, 1].min() <= bottom]
        boxes = [box for box in boxes if box[0][:, 1].min() > bottom]
        ordered += [board for _, board in sorted(row, key=lambda box: box[0][0, 0])]
    return ordered
