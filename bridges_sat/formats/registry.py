"""The formats, what each can hold, and writing a puzzle in any of them."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from bridges_sat.errors import PuzzleError
from bridges_sat.formats.comments import name_line, rule_words
from bridges_sat.puzzle import CLASSIC, Puzzle, place
from bridges_sat.solution import Answer


class _Format(NamedTuple):
    suffixes: tuple[str, ...] = ()
    bridges: bool = False
    rules: bool = False
    one_line: bool = False


_FORMATS = {
    "grid": _Format((".txt", ".grid"), bridges=True, rules=True),
    "wide": _Format(bridges=True, rules=True),
    "unicode": _Format(bridges=True, rules=True),
    "has": _Format((".has",)),
    "csv": _Format((".csv",)),
    "janko": _Format((".janko",), bridges=True),
    "tatham": _Format((".tatham", ".tatham-id"), rules=True, one_line=True),
    "tatham-save": _Format((".tatham-save", ".sav"), bridges=True, rules=True),
    "puzzlink": _Format((".url",), one_line=True),
    "pzprv3": _Format((".pzprv3",), bridges=True),
    "json": _Format((".json", ".jsonl"), bridges=True, rules=True, one_line=True),
}
READABLE = WRITABLE = tuple(_FORMATS)
GRIDS = ("grid", "wide", "unicode")


@cache
def module_of(name: str) -> ModuleType:
    return import_module(f"bridges_sat.formats.{name.replace('-', '_')}")


def known(format: str) -> _Format:
    if format not in _FORMATS:
        raise PuzzleError(f"there is no format {format!r}. Choose from {', '.join(_FORMATS)}.")
    return _FORMATS[format]


def holds_bridges(format: str) -> bool:
    return known(format).bridges


def separator(format: str) -> str:
    """What goes between two written puzzles, so that the file reads back."""
    return "" if known(format).one_line else "\n"


def format_of_suffix(suffix: str) -> str | None:
    """The format to write to a file whose name ends in `suffix`, such as ".has"."""
    suffix = "." + suffix.lower().lstrip(".")
    return next((name for name, format in _FORMATS.items() if suffix in format.suffixes), None)


def write(
    puzzle: Puzzle, format: str = "grid", answer: Answer | None = None, *, named: bool = False
) -> str:
    """The text, ending in a newline. With `named`, a grid keeps its name in a `# name:` line."""
    holds = known(format)
    if puzzle.rules != CLASSIC and not holds.rules:
        raise PuzzleError(
            f"the {format} format holds no rules, and this puzzle has its own "
            f"({rule_words(puzzle.rules)}). Use grid or json."
        )
    module = module_of(format)
    if holds.bridges:
        if answer is not None:
            _check_lanes(puzzle, answer)
        text: str = module.write(puzzle, answer)
    elif answer is not None and answer.bridges:
        raise PuzzleError(f"the {format} format holds no bridges. Use grid, pzprv3 or json.")
    else:
        text = module.write(puzzle)
    return name_line(puzzle.name) + text if named and format in GRIDS else text


def _check_lanes(puzzle: Puzzle, answer: Answer) -> None:
    lanes = puzzle.geometry.lane_between
    for a, b in [bridge[:2] for bridge in answer.bridges] + list(answer.crosses):
        if (a, b) not in lanes:
            raise PuzzleError(f"no lane runs from {place(a)} to {place(b)}, so it can't be drawn.")
    last = None
    for a, b, count in answer.bridges:
        if not 1 <= count <= 4 or last == (a, b):
            raise PuzzleError(
                f"the lane from {place(a)} to {place(b)} must be listed once, with 1 to 4 bridges."
            )
        last = a, b


def to_json(puzzle: Puzzle, answer: Answer | None = None) -> dict[str, Any]:
    """The `json` format as data."""
    from bridges_sat.formats import json

    return json.to_json(puzzle, answer)


def from_json(data: object) -> tuple[Puzzle, Answer | None]:
    """The reverse of `to_json`. Raises PuzzleError for any other data."""
    from bridges_sat.formats import json

    return json.from_json(data)
