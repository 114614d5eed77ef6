"""A board in the form that the flags ask for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bridges_sat import puzzle_io
from bridges_sat.cli.events import Out
from bridges_sat.cli.options import PICTURES, Settings
from bridges_sat.formats import Outline
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer

if TYPE_CHECKING:
    from bridges_sat.drawing.marks import Answers, Marks


def board(puzzle: Puzzle, answer: Answer | None, settings: Settings, *, named: bool = False) -> Out:
    """A board that programs can read back: `--to`, or box drawing on a terminal, or `grid`."""
    format = puzzle_io.format_named(settings.to or ("unicode" if settings.terminal else "grid"))
    text = puzzle_io.write_part(puzzle, format, answer, named, settings.write_options)
    is_rows = format.name in ("grid", "wide", "unicode", "csv")
    return Out(text, format.gap or "", Outline.of(puzzle, answer) if is_rows else None)


def marked_board(puzzle: Puzzle, answer: Answers, marks: Marks, settings: Settings) -> Out:
    """A board for people, with marks and numbered rows: a picture if `--to` says so, or text."""
    from bridges_sat import drawing

    draw = puzzle_io.format_named(settings.to).write if settings.to in PICTURES else None
    if draw:
        return Out(draw(puzzle, answer, marks, coordinates=True, **settings.write_options))
    terminal, colour = settings.terminal, settings.colour
    text = drawing.marked_text(puzzle, answer, marks, terminal=terminal, colour=colour)
    return Out(text + "\n", "\n")
