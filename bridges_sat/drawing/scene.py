"""A board as layers of plain shapes. SVG, PNG and PDF only paint these, and so look alike.

The origin is at the top left, and a cell is 40 units wide. Every mark differs in shape or in
darkness as well as in colour, so that it survives a black-and-white printer.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bridges_sat.drawing.lengths import MM, points
from bridges_sat.drawing.marks import (
    Answers,
    Lane,
    Marks,
    Panel,
    islands_touch,
    panels,
    runs_across,
)
from bridges_sat.drawing.style import PLAIN, Style
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle

INK, PAPER, GRID, GREY = "#000000", "#ffffff", "#d9d9d9", "#595959"
MARK, MARK_FILL, OPEN = "#a31515", "#ffe2a8", "#0b4f9e"

RADIUS = 17
PITCH = 40
TOUCHING_PITCH = 62
"""Islands that touch are moved apart, to leave room for their bridges."""
CELL = 10 * MM
"""How wide a cell prints, unless a width is given."""
MAX_LINE_WEIGHT = 5
"""The heaviest line that leaves room for a clue, and for a gap in a double bridge."""
CLUE_SIZE = 22
LABEL_ROOM = 39
"""A clue of n digits fits in its island at a type size of up to this divided by n."""
DASH = 4
"""The length of a dash, and of the gap after it."""
BASELINE = 0.36
"""How far below a label's centre its baseline lies, in ems."""

Point = tuple[float, float]
Span = tuple[float, float, float, float]
"""x1, y1, x2, y2: the ends of a line, or the corners of a box."""


class Lines(NamedTuple):
    items: Sequence[Span]
    colour: str
    width: float
    dashed: bool = False


class Boxes(NamedTuple):
    items: Sequence[Span]
    fill: str


class Discs(NamedTuple):
    items: Sequence[Point]
    fill: str
    outline: str
    radius: float = RADIUS
    width: float = 2


class Labels(NamedTuple):
    """Clues, numbers and captions: ASCII that needs no escaping, centred on its point."""

    items: Sequence[tuple[float, float, str]]
    colour: str
    size: float


Layer = Lines | Boxes | Discs | Labels


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    pitch: int
    layers: Sequence[Layer]
    """From the bottom up."""
    scale: float
    """Points per scene unit, in print."""
    title: str


def scene(
    puzzle: Puzzle,
    answer: Answers = None,
    marks: Marks | None = None,
    *,
    coordinates: bool = False,
    style: Style = PLAIN,
) -> Scene:
    """The size depends on neither bridges nor marks, so the steps of one solve line up."""
    boards = panels(puzzle, answer, marks)
    pitch = TOUCHING_PITCH if islands_touch(puzzle) else PITCH
    edge = RADIUS + 9
    left = edge + (8 * len(str(puzzle.height)) + 8 if coordinates else 0)
    top = edge + (18 if coordinates else 0) + (30 if len(boards) > 1 else 0)
    width = left + (puzzle.width - 1) * pitch + edge
    if len(boards) > 1:
        width = max(width, 100)  # room for the caption
    whole = len(boards) * (width + PITCH) - PITCH
    scale = points(style.width, "the width") / whole if style.width else CELL / PITCH
    weight = _weight(style, scale)
    layers: list[Layer] = []
    for number, panel in enumerate(boards):
        start = number * (width + PITCH)
        board = _PanelShapes(puzzle, panel, start + left, top, pitch, style.grid, weight)
        if panel.caption:
            layers.append(Labels([(start + width / 2, 17, panel.caption)], INK, 18))
        if coordinates:
            layers.append(board.coordinates(start + (left - edge) / 2 + 2, top - edge - 7))
        layers += [layer for layer in board.layers() if layer.items]
    height = top + (puzzle.height - 1) * pitch + edge
    name = "".join(c if c.isprintable() else " " for c in puzzle.name).strip() or "Bridges puzzle"
    return Scene(whole, height, pitch, layers, scale, f"{name} ({puzzle.width}x{puzzle.height})")


def _weight(style: Style, scale: float) -> float | None:
    """The line weight in scene units."""
    if style.line_weight is None:
        return None
    weight = points(style.line_weight, "the line weight") / scale
    if weight > MAX_LINE_WEIGHT:
        raise PuzzleError(
            f"lines of {style.line_weight} would run together at this width. Give a --line-weight "
            f"of at most {int(MAX_LINE_WEIGHT * scale * 100) / 100}pt, or a larger --width."
        )
    return weight


@dataclass(frozen=True)
class _PanelShapes:
    """The layers of one panel, whose first cell is centred at `left` and `top`."""

    puzzle: Puzzle
    panel: Panel
    left: float
    top: float
    pitch: int
    grid: bool
    weight: float | None

    def at(self, cell: Cell) -> Point:
        return self.left + cell[1] * self.pitch, self.top + cell[0] * self.pitch

    def along(self, lane: Lane, offset: float = 0) -> Span:
        """The line from centre to centre, moved to one side. The islands cover its ends."""
        (x1, y1), (x2, y2) = self.at(lane[0]), self.at(lane[1])
        dx, dy = (0, offset) if runs_across(lane) else (offset, 0)
        return x1 + dx, y1 + dy, x2 + dx, y2 + dy

    def coordinates(self, x: float, y: float) -> Labels:
        rows = [(x, self.at((r, 0))[1], str(r + 1)) for r in range(self.puzzle.height)]
        columns = [(self.at((0, c))[0], y, str(c + 1)) for c in range(self.puzzle.width)]
        return Labels(rows + columns, GREY, 14)

    def layers(self) -> Iterator[Layer]:
        panel = self.panel
        last_row, last_column = self.puzzle.height - 1, self.puzzle.width - 1
        rows = [((r, 0), (r, last_column)) for r in range(last_row + 1) if last_column]
        columns = [((0, c), (last_row, c)) for c in range(last_column + 1) if last_row]
        if self.grid:
            weight = self.weight / 2 if self.weight else 0.8
            yield Lines([self.along(line) for line in rows + columns], GRID, weight)

        bands = [(self.along(lane, -12), self.along(lane, 12)) for lane in panel.lanes]
        yield Boxes([(*near[:2], *far[2:]) for near, far in bands], MARK_FILL)
        yield Lines([side for band in bands for side in band], MARK, 1.2, dashed=True)
        unbridged = [self.along(lane) for lane in panel.open_lanes if lane not in panel.bridges]
        yield Lines(unbridged, OPEN, 1.6, dashed=True)
        bridges = [
            self.along(lane, (index - (count - 1) / 2) * self.spacing(count))
            for lane, count in panel.bridges.items()
            for index in range(count)
        ]
        yield Lines(bridges, INK, self.weight or 2.4)
        yield from self.islands()
        if panel.crosses or panel.open_lanes:
            yield from self.signs()

    def spacing(self, count: int) -> float:
        """From one bridge of a lane to the next."""
        return max(5.5 if count > 2 else 8, (self.weight or 0) * (1.6 if count > 2 else 2.2))

    def signs(self) -> Iterator[Layer]:
        """A cross on each lane that is crossed out, and a tag of counts on each open one."""
        uncrossed = self.panel.uncrossed_cells()
        arms = [
            (x - 6, y - slope, x + 6, y + slope)
            for x, y in (self.sign_position(lane, uncrossed[lane]) for lane in self.panel.crosses)
            for slope in (-6, 6)
        ]
        yield Lines(arms, INK, 2)
        tags = [
            (*self.sign_position(lane, uncrossed[lane]), _counts_text(counts))
            for lane, counts in self.panel.open_lanes.items()
        ]
        for pad, fill in (1, OPEN), (0, PAPER):
            halves = [(x, y, 2 + 3 * len(text) + pad, 7 + pad) for x, y, text in tags]
            yield Boxes([(x - w, y - h, x + w, y + h) for x, y, w, h in halves], fill)
        yield Labels(tags, OPEN, 12)

    def sign_position(self, lane: Lane, uncrossed: Sequence[Cell]) -> Point:
        """Where a lane's sign goes: near its middle, and clear of the lanes that cross it."""
        x1, y1, x2, y2 = self.along(lane)
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
        length = round((x2 - x1 + y2 - y1) / self.pitch)
        if len(uncrossed) == length - 1 or length % 2:  # the middle is free, or between two cells
            return x, y
        if uncrossed:
            return min(map(self.at, uncrossed), key=lambda p: abs(p[0] - x) + abs(p[1] - y))
        return (x - 12, y) if runs_across(lane) else (x, y + 16)

    def islands(self) -> Iterator[Layer]:
        """A marked island is white on dark, inside a second ring."""
        clues = {(row, column): str(clue or "?") for row, column, clue in self.puzzle.islands}
        marked = dict.fromkeys(self.panel.islands)
        plain = [cell for cell in clues if cell not in marked]
        yield Discs([self.at(cell) for cell in marked], PAPER, MARK, RADIUS + 4, 1.5)
        for cells, fill, outline, ink in (plain, PAPER, INK, INK), (marked, MARK, MARK, PAPER):
            yield Discs([self.at(cell) for cell in cells], fill, outline, width=self.weight or 2)
            by_length: dict[int, list[tuple[float, float, str]]] = {}
            for cell in cells:
                if cell in clues:
                    by_length.setdefault(len(clues[cell]), []).append((*self.at(cell), clues[cell]))
            for length, labels in sorted(by_length.items()):
                yield Labels(labels, ink, min(CLUE_SIZE, LABEL_ROOM / length))


def _counts_text(counts: Sequence[int]) -> str:
    if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
        return f"{counts[0]}-{counts[-1]}"
    return "/".join(map(str, counts))
