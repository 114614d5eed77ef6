"""From the islands of one board to its puzzle, its bridges and its doubts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bridges_sat.model.doubt import WATER, Doubt
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.model.solution import Answer
from bridges_sat.vision.bridges import Side, read_bridges
from bridges_sat.vision.clues import Choice, Options, choose, likeliest, options_of
from bridges_sat.vision.flat import Flat, flatten
from bridges_sat.vision.imaging import Array
from bridges_sat.vision.islands import BLANK, Islands
from bridges_sat.vision.margins import margins
from bridges_sat.vision.reading import Reading, Solvable
from bridges_sat.vision.sampling import Pyramid

COUNTS_DOWN = (
    "unsure of the clues: they seem to count down as bridges are drawn, so each island's bridges "
    "were added to its number. The other reading is the numbers as shown."
)
BY_HAND = (
    "unsure of the whole board: it seems to be drawn by hand, so islands, bridges and empty rows "
    "may have been missed. Compare it with the picture."
)


class Board:
    """Rows and columns count from the first island's, until `reading` adds the empty ones."""

    def __init__(
        self, colours: Pyramid, islands: Islands, rules: Rules | None, solvable: Solvable
    ) -> None:
        self.islands, self.lattice = islands, islands.lattice()
        likely = islands.likely().nodes
        self.low, self.high = likely.min(axis=0), likely.max(axis=0)
        within = ((islands.nodes >= self.low) & (islands.nodes <= self.high)).all(axis=1)
        self.islands = islands = islands.only(within)
        self._cells = cells_of(islands)
        self._flat = flatten(colours, self.lattice, likely, max(islands.outline.reach))
        turned = self._flat.turned()
        self._sides: tuple[Side, Side] = (
            (self._flat, self._flat.lines_across()),
            (turned, turned.lines_across()),
        )
        self.notes = [BY_HAND] if self.islands.by_hand else []

        options = options_of(self._cells, islands.chances)
        first = likeliest(options, CLASSIC)
        self._read_bridges(first)
        self.choice = self._choose(options, rules, solvable)
        if self.choice.puzzle.geometry.cells != first.geometry.cells:
            self._read_bridges(self.choice.puzzle)

    def _read_bridges(self, puzzle: Puzzle) -> None:
        ink = _clue_ink(self._flat, puzzle, self.islands.digit)
        counts, others = read_bridges(
            self._sides, puzzle, self.islands.outline, ink, self.islands.by_hand
        )
        ends = puzzle.geometry.ends
        self.answer = Answer((*ends(lane), count) for lane, count in counts.items())
        self._lane_doubts = [
            Doubt(ends(lane), counts.get(lane, 0), other) for lane, other in others.items()
        ]

    def _choose(self, options: Options, rules: Rules | None, solvable: Solvable) -> Choice:
        """A picture does not state its rules, nor whether its clues count down."""
        drawn: Counter[Cell] = Counter()
        for a, b, count in self.answer.bridges:
            drawn.update({a: count, b: count})
        labels = dict(zip(self._cells, self.islands.labels.tolist(), strict=True))
        spent = [cell for cell in drawn if labels[cell] in (0, BLANK)]
        over = [cell for cell in drawn if labels[cell] < drawn[cell]]
        plain = choose(options, rules or CLASSIC, solvable)
        if drawn and (spent or not plain.solvable):
            counted = choose(
                options_of(self._cells, self.islands.chances, drawn), rules or CLASSIC, solvable
            )
            clearly = len({*spent, *over}) > max(0.3 * len(drawn), 2)
            if clearly or (counted.solvable and not any(d.by_solver for d in counted.doubts)):
                self.notes.append(COUNTS_DOWN)
                return counted
        unread = [cell for cell, label in labels.items() if label in (0, BLANK)]
        if hemmed := [cell for cell in unread if _neighbours(cell, labels) > 2]:
            # The outlines of its neighbours may ring a cell of water.
            water: Options = {cell: [(1.0, WATER)] for cell in hemmed}
            if solvable(likeliest(options | water, rules or CLASSIC)):
                plain = choose(options | water, rules or CLASSIC, solvable)
                plain.doubts.extend(Doubt((cell,), WATER, None) for cell in hemmed)
        named = {doubt.cells[0] for doubt in plain.doubts}
        plain.doubts.extend(Doubt((cell,), None, WATER) for cell in unread if cell not in named)
        triples = sum(count > 2 for _, _, count in self.answer.bridges)
        lanes_at = plain.puzzle.geometry.lanes_at
        # One misprint makes at most one clue too large for its lanes.
        large = sum(
            (n or 0) > 2 * len(at) for n, at in zip(plain.puzzle.clues, lanes_at, strict=True)
        )
        if rules is None and not plain.solvable and triples + large > 1:
            for most in range(max(3, *(count for _, _, count in self.answer.bridges), 3), 5):
                if (wider := choose(options, Rules(max_bridges=most), solvable)).solvable:
                    self.notes.append(
                        f"a picture shows no rules; this needs {most} bridges a lane."
                    )
                    return wider
        return plain

    @property
    def unsure(self) -> int:
        """How many cells are in doubt."""
        return self.choice.unsure

    @property
    def span(self) -> tuple[int, int]:
        """The cells from the first column of islands to the last, and from the first row."""
        across, down = (self.high - self.low).tolist()
        return across, down

    def distances(self, points: Array) -> Array:
        """How many cells each point lies outside the box round the islands."""
        nodes = self.lattice.nodes(points)
        return np.asarray(np.maximum(self.low - nodes, nodes - self.high).max(axis=1))

    def explains(self, points: Array) -> Array:
        """Whether each point is on one of the islands."""
        apart = np.abs(points[:, None] - self.islands.likely().centres).max(axis=2).min(axis=1)
        return np.asarray(apart < 0.5 * self.lattice.pitch)

    def reading(self, page: int, picture: Array, strays: Array) -> Reading:
        """`strays` are points on the board with a digit that is in no cell."""
        puzzle = self.choice.puzzle
        land = np.zeros((puzzle.height, puzzle.width), bool)
        land[tuple(np.transpose(puzzle.geometry.cells))] = True
        by_hand = self.islands.by_hand  # on paper whose squares are not the board's
        above, left, below, right = [0] * 4 if by_hand else margins(self._flat, land)

        def moved(cell: Cell) -> Cell:
            return cell[0] + above, cell[1] + left

        lattice, corner = self.lattice, self.low - (left, above)

        def pixel(row: float, column: float) -> tuple[float, float]:
            x, y = lattice.pixels(corner + np.array([column, row])).tolist()
            return x + 0.5, y + 0.5

        doubts = self.choice.doubts + self._lane_doubts
        if not self.choice.solvable:
            nodes = self.lattice.nodes(strays).round().clip(self.low, self.high) - self.low
            cells = {(row, column) for column, row in nodes.astype(int).tolist()}
            doubts += [Doubt((cell,), WATER, None) for cell in sorted(cells) if not land[cell]]
        islands = [(*moved((row, column)), clue) for row, column, clue in puzzle.islands]
        return Reading(
            Puzzle(
                puzzle.height + above + below, puzzle.width + left + right, islands, puzzle.rules
            ),
            Answer((moved(a), moved(b), count) for a, b, count in self.answer.bridges),
            tuple(replace(doubt, cells=tuple(map(moved, doubt.cells))) for doubt in doubts),
            tuple(dict.fromkeys(self.notes)),
            self.choice.solvable,
            page,
            picture,
            pixel,
        )


def cells_of(islands: Islands) -> list[Cell]:
    return [(row, column) for column, row in (islands.nodes - islands.nodes.min(axis=0)).tolist()]


def _neighbours(cell: Cell, cells: Iterable[Cell]) -> int:
    return sum(max(abs(row - cell[0]), abs(column - cell[1])) == 1 for row, column in cells)


def _clue_ink(flat: Flat, puzzle: Puzzle, digit: float) -> float:
    """How far a typical clue stands out from what it is written on."""
    half = digit / 2
    boxes = (
        flat.colours[
            flat.at(row - half) : flat.at(row + half),
            flat.at(column - half) : flat.at(column + half),
        ]
        for row, column in puzzle.geometry.cells[:60]
    )
    return float(np.median([np.ptp(box @ (0.299, 0.587, 0.114)) for box in boxes]))
