"""What every reader is given, and what it gives back."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bridges_sat.formats.entry import ReadOptions
from bridges_sat.formats.lines import Lines
from bridges_sat.formats.signs import plain
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.model.solution import Answer


@dataclass
class Found:
    """A puzzle that has yet to get its label. `part` counts those that share a line."""

    puzzle: Puzzle
    answer: Answer | None
    format: str
    notes: list[str]
    line: int = 0
    part: int = 0
    stray: str = ""
    """Its text, if that is one short line which may be no board at all, such as `2024`."""


Result = Found | PuzzleError


class Context:
    """The input, the caller's options, and what stood above the puzzle that is being read."""

    def __init__(
        self,
        lines: Lines,
        source: str,
        options: ReadOptions,
        walk: Callable[["Context"], Iterator[Result]],
    ) -> None:
        self.lines, self.source, self.options, self._walk = lines, source, options, walk
        self.file_rules: dict[str, Any] = {}
        """What a `# rules:` line at the head of the file has set."""
        self.order = ""
        """Whether this file's lists give the "row" or the "column" first, if it has said."""
        self.is_first = True
        """No puzzle has been read yet."""
        self.opens_section = True
        """No puzzle has been read since the last comment or title."""
        self._said: set[str] = set()
        self.reset()

    def reset(self) -> None:
        """Forget what held for one puzzle only."""
        self.named = self.options.format
        """The format that the caller or `# as written` has named. It rules out other readings."""
        self.wide = self.named == "wide"
        self.as_written = False
        self.title = self.author = ""
        self.carried = CLASSIC
        """The rules that the data round a board gives it."""
        self.own_rules: dict[str, Any] = {}
        self.notes: list[str] = []
        self.remarks: list[str] = []
        """The last few comments and lines of prose."""
        self.size: list[int] = []
        """The numbers of a header, which the board must fit."""
        self.settings: dict[str, int] = {}
        """Named numbers, by their role in `fields`. In a program they may be about other things."""

    def line(self, ahead: int = 0) -> str:
        """A line with its look-alikes replaced. Past the end it is blank."""
        return plain(self.lines.peek(ahead) or "")

    def commented_size(self) -> list[int]:
        """The sides in a comment or title such as `# 7x9`. It may be about something else."""
        said = re.search(r"\b([0-9]{1,4}) ?[:x×] ?([0-9]{1,4})\b", " ".join(self.remarks[-3:]))
        return [int(said[1]), int(said[2])] if said else []

    def note_once(self, note: str) -> None:
        """For a note that would otherwise come with every puzzle of the file."""
        if note not in self._said:
            self._said.add(note)
            self.notes.append(note)

    def rules(self, carried: Rules | None = None) -> Rules:
        """The rules in force for a puzzle whose format carries these."""
        carried = carried or self.carried
        if self.options.rules:
            carried = self.options.rules
        elif self.file_rules or self.own_rules:
            carried = replace(carried, **(self.file_rules | self.own_rules))
        flags = self.options.rule_flags
        return replace(carried, **flags) if flags else carried

    def puzzle(
        self,
        height: int,
        width: int,
        islands: Iterable[tuple[int, int, int | None]],
        rules: Rules | None = None,
        make: Callable[..., Puzzle] = Puzzle,
    ) -> Puzzle:
        return make(height, width, islands, self.rules(rules), self.title, self.author)

    def found(self, format: str, puzzle: Puzzle, answer: Answer | None = None) -> Found:
        notes, self.notes = self.notes, []
        return Found(puzzle, answer, format, notes)

    def read_inner(self, text: str, line: int) -> Iterator[Result]:
        """The puzzles of a text that stands inside this one, from the given line."""
        options = replace(self.options, format=None if self.named != "grid" else "grid")
        inner = Context(Lines.of_text(text), self.source, options, self._walk)
        inner.file_rules = self.file_rules | self.own_rules
        inner.settings, inner.remarks = dict(self.settings), list(self.remarks)
        inner.carried = self.carried
        inner.lines.number = line
        for item in self._walk(inner):
            if isinstance(item, Found):
                old = item.puzzle
                name, author = old.name or self.title, old.author or self.author
                item.puzzle = replace(old, name=name, author=author)
                item.notes, self.notes = self.notes + item.notes, []
            yield item
