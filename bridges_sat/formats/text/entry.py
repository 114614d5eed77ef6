"""One puzzle as it was read, and what a reader knows while it reads one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from bridges_sat.formats.entry import Entry as Entry
from bridges_sat.formats.text.lines import Lines
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules, place
from bridges_sat.model.solution import Answer

Part = tuple[str, Callable[[], Entry]]
"""The place in the text, such as `1#3`, and the reader of one of several puzzles."""


class Wishes(NamedTuple):
    """What the caller of a reader has asked for."""

    format: str | None = None
    rules: Rules | None = None
    as_answer: bool = False
    flags: Mapping[str, Any] = {}
    """Single rules that the caller will put in place of each puzzle's own."""


class Context:
    """The input, the caller's wishes, and what stood above the puzzle that is being read."""

    def __init__(
        self,
        lines: Lines,
        wishes: Wishes,
        starts_grid: Callable[[str, int], bool],
        read_all: Callable[[str], Iterable[Entry | PuzzleError]],
    ) -> None:
        """`starts_grid` says whether a line, so many lines ahead, is the first of a grid.
        `read_all` reads a text that stands inside this one."""
        self.lines, self.starts_grid, self.read_all = lines, starts_grid, read_all
        self._format, self.rules, self.as_answer, self._flags = wishes
        self._said: set[str] = set()
        self.label = ""
        self.is_first = True
        self.has_list = False
        self.order = ""
        """Whether this file's lists of islands give the row or the column first, if it has said."""
        self.apart_until = 0
        """Blocks above this line have been weighed as bands of one board, and are not."""
        self.has_low_boards = False
        """Whether a block in our spelling has looked like a band, and was a whole board."""
        self.unlisted_until = 0
        """Lines above this one have been weighed as a list of islands, and are not."""
        self.empty_rows_above = 0
        """Lines of tabs alone, which are blank lines unless cells between tabs follow."""
        self.reset()

    def reset(self) -> None:
        self.format = self._format
        """The one that the caller or `# as written` has named, which rules out other readings."""
        self.title = ""
        self.wide = self.format == "wide"
        self.rule_changes: dict[str, Any] = {}
        self.notes: list[str] = []
        self.remarks: list[str] = []
        """The comments and titles above the puzzle."""
        self.numbers: list[int] = []
        """Those of a header above a list."""

    def rules_in_force(self) -> Rules:
        own = replace(CLASSIC, **self.rule_changes) if self.rule_changes else CLASSIC
        rules = self.rules or own
        return replace(rules, **self._flags) if self._flags else rules

    def read_inner(self, text: str) -> Entry:
        first, *more = islice(self.read_all(text), 2)
        if more and isinstance(first, Entry):
            raise PuzzleError("this string holds more than one board. Remove any blank line.")
        return self.adopted(first if isinstance(first, Entry) else PuzzleError(first.message))

    def adopted(self, item: Entry | PuzzleError) -> Entry:
        """A puzzle of an inner text, as one of this text."""
        if isinstance(item, PuzzleError):
            raise item
        inner = item.puzzle
        self.notes += item.notes
        puzzle = self.puzzle(inner.height, inner.width, inner.islands, inner.rules)
        if inner.name != item.label:
            puzzle = replace(puzzle, name=inner.name)
        return self.entry(item.format, puzzle, item.answer)

    def has_said(self, note: str) -> bool:
        return note in self._said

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
        make: Callable[..., Puzzle] = Puzzle,
    ) -> Puzzle:
        if self.rule_changes:
            rules = replace(rules, **self.rule_changes)
        return make(height, width, islands, self.rules or rules, self.title or self.label)

    def entry(self, format: str, puzzle: Puzzle, answer: Answer | None = None) -> Entry:
        notes, self.notes = tuple(self.notes), []
        return Entry(puzzle, answer, self.label, format, notes)


def answer_for(puzzle: Puzzle, entry: Entry) -> Answer:
    """The bridges of `entry`, which must be the same board as `puzzle`, under any rules. It may
    have lost its margins, as where spaces are water, or be drawn with more room between cells."""
    other = entry.puzzle
    if (other.height, other.width) != (puzzle.height, puzzle.width):
        if other.clues == puzzle.clues and all(_is_scaled(other, puzzle, axis) for axis in (0, 1)):
            moved = dict(zip(other.geometry.cells, puzzle.geometry.cells, strict=True))
            drawn = entry.answer or Answer()
            bridges = [(moved[a], moved[b], count) for a, b, count in drawn.bridges]
            return Answer(bridges, [(moved[a], moved[b]) for a, b in drawn.crosses])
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


def _is_scaled(drawn: Puzzle, puzzle: Puzzle, axis: int) -> bool:
    cells, own = drawn.geometry.cells, puzzle.geometry.cells
    steps = [
        (a[axis] - cells[0][axis], b[axis] - own[0][axis]) for a, b in zip(cells, own, strict=True)
    ]
    return any(all(a == scale * b for a, b in steps) for scale in (1, 2, 3, 4))


def _content(puzzle: Puzzle, cell: tuple[int, int]) -> str:
    island = puzzle.geometry.island_at.get(cell)
    return "no island" if island is None else f"the clue {puzzle.clues[island] or '?'}"
