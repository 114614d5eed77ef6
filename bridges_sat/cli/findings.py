"""The output of `verify` and `check`: words and a marked board, in text or as a picture."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import click

from bridges_sat.cli.boards import marked_board
from bridges_sat.cli.events import Note, Out
from bridges_sat.cli.options import PICTURES, Settings
from bridges_sat.formats import Entry
from bridges_sat.model.solution import Answer

if TYPE_CHECKING:
    from bridges_sat.drawing import Marks


class Findings(NamedTuple):
    entry: Entry
    settings: Settings

    def verdict(self, word: str) -> Out | Note:
        return self.words(f"{self.entry.label}: {word}" if self.settings.batch else word)

    def words(self, *lines: str) -> Out | Note:
        """Results, which go to stderr where stdout takes a picture."""
        text = "\n".join(lines)
        return Note(text) if self.settings.to else Out(text + "\n")

    def board(self, answer: Answer | Sequence[Answer] | None, marks: Marks | None = None) -> Out:
        """A picture, or text after a blank line. Several answers have their differences marked."""
        from bridges_sat.drawing import Marks  # lazy: a verdict alone draws nothing

        drawn = marked_board(self.entry.puzzle, answer, marks or Marks(), self.settings)
        return drawn if self.settings.to else Out(f"\n{drawn.data!s}")


def only_pictures(settings: Settings, command: str) -> None:
    if settings.to and settings.to not in PICTURES:
        raise click.UsageError(
            f"{command} writes text, --json, or a picture (svg or png), but not {settings.to}."
        )
