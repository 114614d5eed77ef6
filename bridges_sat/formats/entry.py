"""What a caller asks of the readers, and what it gets back."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from bridges_sat.model.doubt import Doubt
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.model.solution import Answer


@dataclass(frozen=True)
class ReadOptions:
    """How the caller wants its input read."""

    format: str | None = None
    """The format that `--from` names, which rules out the others."""
    rules: Rules | None = None
    """Rules in place of each puzzle's own."""
    rule_flags: Mapping[str, Any] = field(default_factory=dict)
    """Single fields of Rules in place of each puzzle's own."""
    size: tuple[int, int] | None = None
    """The width and height that pick the reading of a text that has two."""
    as_answer: bool = False
    """Whether the text is given as an answer, in which `-` is a bridge wherever it can be one."""
    pages: Container[int] | None = None
    """The pages of a PDF to read, counted from 1."""
    jobs: int = 1
    """The processes that share a PDF's pages."""
    progress: Callable[[int, int], object] | None = None
    """Gets the pages of a PDF that are done, and their total."""

    def __post_init__(self) -> None:
        if not isinstance(self.rules, Rules | None):
            raise TypeError(f"rules must be a Rules, not {type(self.rules).__name__}")


@dataclass(frozen=True)
class Entry:
    """One puzzle as it was read."""

    puzzle: Puzzle
    """Its name is its title, or the label where the text gives none."""
    answer: Answer | None
    """The bridges and crosses that the text carries."""
    label: str
    """The source, followed by the line where the source holds several puzzles."""
    format: str
    notes: tuple[str, ...] = ()
    """What the reader assumed or passed over, as sentences."""
    doubts: tuple[Doubt, ...] = ()
    """What a picture leaves open. Each is among the notes too."""
    source: str = ""
    """The file, or whatever else the text came from."""
    line: int | None = None
    """Where the puzzle starts in a text."""


Item = Entry | PuzzleError
"""Readers yield a bad puzzle's error and go on, so that it costs a batch only its own result."""
