"""What a drawing shows beside the puzzle, in one form for pictures and text."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.model.solution import Answer, Solution, differences

Lane = tuple[Cell, Cell]
Answers = Answer | Sequence[Answer] | None


@dataclass(frozen=True)
class Marks:
    """What to single out. A lane is given by its two cells, in either order."""

    islands: Collection[Cell] = ()
    """A conflict, a mistake, or the islands that a hint is about."""
    lanes: Collection[Lane] = ()
    """Lanes that differ, are wrong, or are a hint's; marked with or without a bridge."""
    open_lanes: Mapping[Lane, Sequence[int]] = field(default_factory=dict)
    """Lanes that are not settled, with the counts that each can take."""


@dataclass(frozen=True)
class Panel:
    """One board of a drawing. Its fields are sorted, and every lane runs right or down."""

    caption: str
    bridges: Mapping[Lane, int]
    crosses: Sequence[Lane]
    islands: Sequence[Cell]
    lanes: Sequence[Lane]
    open_lanes: Mapping[Lane, Sequence[int]]

    def shown_lanes(self) -> list[Lane]:
        return sorted({*self.bridges, *self.crosses, *self.lanes, *self.open_lanes})

    def uncrossed_cells(self) -> dict[Lane, list[Cell]]:
        """The cells of each shown lane that no other one crosses. A sign there can't be misread."""
        passed = {lane: cells_between(lane) for lane in self.shown_lanes()}
        seen: set[Cell] = set()
        shared: set[Cell] = set()
        for cells in passed.values():
            shared.update(seen.intersection(cells))
            seen.update(cells)
        return {lane: [c for c in cells if c not in shared] for lane, cells in passed.items()}


def panels(puzzle: Puzzle, answer: Answers, marks: Marks | None) -> list[Panel]:
    answers = [answer] if isinstance(answer, Answer) else list(answer or [Answer()])
    marks = marks or Marks()
    islands = sorted(set(marks.islands))
    lanes = sorted({_ordered(lane) for lane in marks.lanes}.union(differences(answers)))
    open_lanes = dict(sorted((_ordered(k), sorted(v)) for k, v in marks.open_lanes.items()))
    word = "Solution" if all(isinstance(each, Solution) for each in answers) else "Answer"
    result = []
    for number, each in enumerate(answers, 1):
        bridges: dict[Lane, int] = {}
        for a, b, count in each.bridges:
            bridges[a, b] = bridges.get((a, b), 0) + count
        caption = f"{word} {number}" if len(answers) > 1 else ""
        result.append(Panel(caption, bridges, each.crosses, islands, lanes, open_lanes))
        _check(puzzle, result[-1])
    return result


def cells_between(lane: Lane) -> list[Cell]:
    (top, left), (bottom, right) = lane
    if top == bottom:
        return [(top, column) for column in range(left + 1, right)]
    return [(row, left) for row in range(top + 1, bottom)]


def runs_across(lane: Lane) -> bool:
    return lane[0][0] == lane[1][0]


def islands_touch(puzzle: Puzzle) -> bool:
    cells = {(row, column) for row, column, _ in puzzle.islands}
    return any((row, column + 1) in cells or (row + 1, column) in cells for row, column in cells)


def _ordered(lane: Lane) -> Lane:
    return min(lane), max(lane)


def _check(puzzle: Puzzle, panel: Panel) -> None:
    """A wrong answer can be drawn, as long as it lies along the board's rows and columns."""
    lanes = panel.shown_lanes()
    for row, column in [*panel.islands, *(cell for lane in lanes for cell in lane)]:
        if not (0 <= row < puzzle.height and 0 <= column < puzzle.width):
            raise PuzzleError(f"can't draw at {place((row, column))}: it is off the board.")
    for a, b in lanes:
        if (a[0] == b[0]) == (a[1] == b[1]):
            fault = "it runs neither across nor down"
        elif not 0 <= panel.bridges.get((a, b), 0) <= 4:
            fault = f"it has {panel.bridges[a, b]} bridges, and a lane holds at most 4"
        else:
            continue
        raise PuzzleError(f"can't draw the lane from {place(a)} to {place(b)}: {fault}.")
