"""One puzzle as it was read, and what a reader knows while it reads one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from bridges_sat.errors import PuzzleError
from bridges_sat.puzzle import CLASSIC, Puzzle, Rules, place
from bridges_sat.solution import Answer
from bridges_sat.text.lines import Lines


@dataclass(frozen=True)
class Entry:
    puzzle: Puzzle
    """Its name is its title, or the label where the text gives none."""
    answer: Answer | None
    """The bridges and crosses that the text carries."""
    label: str
    """The source, followed by the line where the source holds several puzzles."""
    format: str
    notes: tuple[str, ...] = ()
    """Warnings, and which of two readings was taken."""


Part = tuple[str, Callable[[], Entry]]
"""The place in the text, such as `1#3`, and the reader of one of several puzzles."""


class Context:
    """The input, the caller's wishes, and what stood above the puzzle that is being read."""

    def __init__(
        self,
        lines: Lines,
        format: str | None,
        rules: Rules | None,
        as_answer: bool,
        starts_grid: Callable[[str, int], bool],
    ) -> None:
        self.lines, self.format, self.rules, self.as_answer = lines, format, rules, as_answer
        self.starts_grid = starts_grid
        """Whether a line, so many lines ahead, is the first of a grid."""
        self._said: set[str] = set()
        self.label = ""
        self.is_first = True
        self.empty_rows_above = 0
        """Lines of tabs alone, which are blank lines unless cells between tabs follow."""
        self.reset()

    def reset(self) -> None:
        self.title = ""
        self.wide = self.format == "wide"
        self.rule_changes: dict[str, Any] = {}
        self.notes: list[str] = []

    def note_once(self, note: str) -> None:
        """For a note that would otherwise come with every puzzle of the file."""
        if note not in self._said:
            self._said.add(note)
            self.notes.append(note)

    def puzzle(
        self,
        height: int,
        width: int,
        islands: Iterable[tuple[int, int, int | None]],
        rules: Rules = CLASSIC,
    ) -> Puzzle:
        if self.rule_changes:
            rules = replace(rules, **self.rule_changes)
        return Puzzle(height, width, islands, self.rules or rules, self.title or self.label)

    def entry(self, format: str, puzzle: Puzzle, answer: Answer | None = None) -> Entry:
        return Entry(puzzle, answer, self.label, format, tuple(self.notes))


def answer_for(puzzle: Puzzle, entry: Entry) -> Answer:
    """The bridges of `entry`, which must be the same board as `puzzle`, under any rules."""
    other = entry.puzzle
    if (other.height, other.width) != (puzzle.height, puzzle.width):
        fault = (
            f"the answer is {other.width} wide and {other.height} high, "
            f"but the puzzle is {puzzle.width} wide and {puzzle.height} high"
        )
    elif other.islands != puzzle.islands:
        cell = min(island[:2] for island in set(other.islands) ^ set(puzzle.islands))
        fault = (
            f"at {place(cell)} the answer has {_content(other, cell)}, "
            f"but the puzzle has {_content(puzzle, cell)}"
        )
    else:
        return entry.answer or Answer()
    raise PuzzleError(f"{fault}. Draw the answer on the same board.", source=entry.label or None)


def _content(puzzle: Puzzle, cell: tuple[int, int]) -> str:
    island = puzzle.geometry.island_at.get(cell)
    return "no island" if island is None else f"the clue {puzzle.clues[island] or '?'}"
