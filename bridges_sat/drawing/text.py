"""A board for people to read, with row and column numbers, and marks that need no colour.

       1  2  3
    1 [3]=*= 3
    2  |  .  |*
    3  3 === 3

It is not for reading back: for that there are the formats `grid`, `wide` and `unicode`.
"""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from bridges_sat.drawing.marks import (
    Answers,
    Lane,
    Marks,
    Panel,
    cells_between,
    islands_touch,
    panels,
    runs_across,
)
from bridges_sat.model.geometry import Cell
from bridges_sat.model.grid import ACROSS, BOX_ACROSS, BOX_DOWN, DOWN
from bridges_sat.model.puzzle import Puzzle

SCREEN_WIDTH = 80
"""Several answers stand side by side if they fit in this, and else one below the other."""
GAP = "    "
_PLAIN, _DIM, _MARKED, _OPEN = "", "2", "1;31", "36"


class _Piece(NamedTuple):
    text: str
    style: str = _PLAIN


class _Signs(NamedTuple):
    water: str
    across: str
    down: str


_ASCII = _Signs(".", ACROSS, DOWN)
_BOXES = _Signs("·", BOX_ACROSS, BOX_DOWN)


def marked_text(
    puzzle: Puzzle,
    answer: Answers = None,
    marks: Marks | None = None,
    *,
    terminal: bool = False,
    colour: bool = False,
) -> str:
    """The board, and a legend if it has marks, with no newline at the end.

    It is ASCII unless `terminal` allows box drawing, and has ANSI codes only with `colour`.
    """
    boards = panels(puzzle, answer, marks)
    signs = _BOXES if terminal else _ASCII
    spread = islands_touch(puzzle) or any(map(_is_crowded, boards))
    blocks = [_PanelText(puzzle, panel, signs, 2 if spread else 1).lines() for panel in boards]
    width = max(_length(line) for block in blocks for line in block)
    if len(blocks) * (width + len(GAP)) - len(GAP) <= SCREEN_WIDTH:
        lines = [
            [piece for part in parts for piece in (*part, _padding(part, width + len(GAP)))]
            for parts in zip(*blocks, strict=True)
        ]
    else:
        lines = [line for block in blocks for line in ([], *block)][1:]
    text = [_joined(line, colour) for line in lines]
    legend = _legend(boards, marks or Marks(), signs)
    return "\n".join([*text, legend] if legend else text)


def _is_crowded(panel: Panel) -> bool:
    """Is some lane crossed in every cell, so that it has none to show its sign in?"""
    return not all(panel.uncrossed_cells().values())


class _PanelText:
    """With a `stride` of 2 there is a blank cell between every two rows and columns."""

    def __init__(self, puzzle: Puzzle, panel: Panel, signs: _Signs, stride: int) -> None:
        self.puzzle, self.panel, self.signs, self.stride = puzzle, panel, signs, stride
        digits = len(str(max(clue or 0 for clue in puzzle.clues)))
        self.size = max(digits + 2, len(str(puzzle.width)) + 1)
        self.middle = self.size // 2

    def lines(self) -> list[list[_Piece]]:
        puzzle, stride = self.puzzle, self.stride
        pieces = self.lanes() | self.islands()
        margin = len(str(puzzle.height))
        columns = range((puzzle.width - 1) * stride + 1)
        numbers = "".join(self.centred("" if c % stride else str(c // stride + 1)) for c in columns)
        lines = [[_Piece(" " * (margin + 1) + numbers, _DIM)]]
        water, gap = _Piece(self.centred(self.signs.water), _DIM), _Piece(self.centred(""))
        for r in range((puzzle.height - 1) * stride + 1):
            number = "" if r % stride else str(r // stride + 1)
            row = [pieces.get((r, c), gap if r % stride or c % stride else water) for c in columns]
            lines.append([_Piece(f"{number:>{margin}} ", _DIM), *row])
        return [[_Piece(self.panel.caption)], *lines] if self.panel.caption else lines

    def centred(self, text: str) -> str:
        """The last character stands in the middle, where bridges run down."""
        return text.rjust(self.middle + 1).ljust(self.size)

    def spread(self, cell: Cell) -> Cell:
        return cell[0] * self.stride, cell[1] * self.stride

    def islands(self) -> dict[Cell, _Piece]:
        clues = {(row, column): str(clue or "?") for row, column, clue in self.puzzle.islands}
        pieces = {cell: _Piece(self.centred(clue)) for cell, clue in clues.items()}
        for cell in self.panel.islands:
            text = f"[{clues.get(cell, self.signs.water)}".rjust(self.middle + 1) + "]"
            pieces[cell] = _Piece(text.ljust(self.size), _MARKED)
        return {self.spread(cell): piece for cell, piece in pieces.items()}

    def lanes(self) -> dict[Cell, _Piece]:
        """Where two lanes cross, a bridge shows, and shows without its mark."""
        panel = self.panel
        marks = dict.fromkeys(panel.open_lanes, _Piece(":", _OPEN))
        marks |= dict.fromkeys(panel.lanes, _Piece("*", _MARKED))
        crosses = set(panel.crosses)
        pieces: dict[Cell, _Piece] = {}
        for lane in sorted(panel.shown_lanes(), key=lambda lane: lane in panel.bridges):
            count = panel.bridges.get(lane, 0)
            own = self.piece(lane, count, lane in crosses, marks.get(lane, _Piece("")))
            shared = self.piece(lane, count, False, _Piece("")) if count else own
            for cell in cells_between((self.spread(lane[0]), self.spread(lane[1]))):
                pieces[cell] = shared if cell in pieces else own
        return pieces

    def piece(self, lane: Lane, count: int, crossed: bool, mark: _Piece) -> _Piece:
        notes = ("x" if crossed else "") + mark.text
        text = [" "] * self.size
        start = self.middle
        if count and runs_across(lane):
            text = [self.signs.across[count - 1]] * self.size
        elif count:
            text[start] = self.signs.down[count - 1]
            if crossed:
                text[start - 1], notes = "x", mark.text
            start += 1
        text[start : start + len(notes)] = notes
        return _Piece("".join(text), mark.style)


def _legend(boards: list[Panel], marks: Marks, signs: _Signs) -> str:
    first = boards[0]
    counts = {count for board in boards for count in board.bridges.values()}
    entries = {
        "[ ] marked island": first.islands,
        "* marked lane" if marks.lanes else "* where they differ": first.lanes,
        ": not settled": set(first.open_lanes).difference(first.lanes),
        "x no bridge": any(board.crosses for board in boards),
        f"{signs.across[2]} {signs.down[2]} 3 bridges": 3 in counts,
        f"{signs.across[3]} {signs.down[3]} 4 bridges": 4 in counts,
    }
    return "   ".join(entry for entry, used in entries.items() if used)


def _length(line: list[_Piece]) -> int:
    return sum(len(piece.text) for piece in line)


def _padding(line: list[_Piece], width: int) -> _Piece:
    return _Piece(" " * (width - _length(line)))


def _joined(line: list[_Piece], colour: bool) -> str:
    parts = []
    for style, pieces in groupby(line, lambda piece: piece.style if colour else _PLAIN):
        text = "".join(piece.text for piece in pieces)
        ink = text.rstrip()
        parts.append(f"\x1b[{style}m{ink}\x1b[0m{text[len(ink) :]}" if style and ink else text)
    return "".join(parts).rstrip()
