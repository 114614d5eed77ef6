"""The words of a book: those of words.toml, and a user's file that replaces some or all."""

from __future__ import annotations

import difflib
import os
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support.patterns import pattern

ENGLISH = Path(__file__).with_name("words.toml")
LONGEST_FILE = 100_000
_BLANK = pattern(r"\{(\w+)\}", "{author}")


class Words:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        english = _read(ENGLISH)
        own = {} if path is None else _read(Path(path))
        for key, value in own.items():
            fault = _fault(key, value, english)
            if fault:
                raise PuzzleError(fault, source=str(path))
        if "subtitle" in own:
            own.setdefault("subtitle_for_one", own["subtitle"])
        self.texts = {key: _listed(value) for key, value in (english | own).items()}
        self.are_english = path is None

    def __call__(self, key: str, **blanks: object) -> str:
        return " ".join(self.paragraphs(key, **blanks))

    def paragraphs(self, key: str, **blanks: object) -> list[str]:
        return [_BLANK.sub(lambda blank: str(blanks[blank[1]]), text) for text in self.texts[key]]

    def number(self, count: int) -> str:
        """Languages differ in how they group digits."""
        return f"{count:,}" if self.are_english else str(count)

    def own_rules(self, puzzle: Puzzle) -> Iterator[str]:
        rules = puzzle.rules
        if rules.max_bridges == 1:
            yield self("no_doubles")
        elif rules.max_bridges > 2:
            yield self("more_bridges", count=rules.max_bridges)
        if not rules.allow_loops:
            yield self("no_loops" if rules.max_bridges == 1 else "no_loops_but_doubles")
        if not rules.connected:
            yield self("disconnected")
        if None in puzzle.clues:
            yield self("unknown_clue")


def _read(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        data = file.read(LONGEST_FILE + 1)
    if len(data) > LONGEST_FILE:
        raise PuzzleError("this file is too long to be the words of a book.", source=str(path))
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise PuzzleError("this file is not UTF-8. Save it as that.", source=str(path)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = f'this is not TOML, with lines such as answers = "Lösungen": {error}.'
        raise PuzzleError(message, source=str(path)) from None


def _listed(value: Any) -> list[Any]:
    """In a text, each line is a paragraph."""
    if isinstance(value, str):
        return [line for line in value.splitlines() if line.strip()]
    return value if isinstance(value, list) else [value]


def _fault(key: str, value: object, english: dict[str, Any]) -> str | None:
    if key not in english:
        close = difflib.get_close_matches(key, english, 1)
        advice = f"Did you mean {close[0]!r}?" if close else f"The keys are {', '.join(english)}."
        return f"a book has no words named {key!r}. {advice}"
    texts, model = _listed(value), _listed(english[key])
    if not all(isinstance(text, str) for text in texts):
        return f"{key} must be text in quotes, or a list of such texts."
    if key == "steps" and len(texts) != len(model):
        return f"steps has {len(texts)} texts, but needs one for each of the {len(model)} pictures."
    known = _BLANK.findall(" ".join(model))
    for blank in _BLANK.findall(" ".join(texts)):
        if blank not in known:
            allowed = " and ".join(f"{{{name}}}" for name in known) or "no name in braces"
            return f"{key} has {{{blank}}}, but takes {allowed}."
    return None
