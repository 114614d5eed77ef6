"""The words of a book: those of words.toml, and a user's file that replaces some or all."""

from __future__ import annotations

import difflib
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle

ENGLISH = Path(__file__).with_name("words.toml")
MAX_FILE_BYTES = 100_000
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Words:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        english = _read(ENGLISH)
        own = {} if path is None else _read(Path(path))
        for key, value in own.items():
            problem = _problem(key, value, english)
            if problem:
                raise PuzzleError(problem, source=str(path))
        if "subtitle" in own:
            own.setdefault("subtitle_for_one", own["subtitle"])
        self.texts = {key: _paragraphs(value) for key, value in (english | own).items()}
        self.are_english = path is None

    def __call__(self, key: str, **values: object) -> str:
        return " ".join(self.paragraphs(key, **values))

    def paragraphs(self, key: str, **values: object) -> list[str]:
        return [_PLACEHOLDER.sub(lambda m: str(values[m[1]]), text) for text in self.texts[key]]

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
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise PuzzleError("this file is too long to be the words of a book.", source=str(path))
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise PuzzleError("this file is not UTF-8. Save it as that.", source=str(path)) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = f'this is not TOML, with lines such as answers = "Lösungen": {error}.'
        raise PuzzleError(message, source=str(path)) from None


def _paragraphs(value: Any) -> list[Any]:
    """In a text, each line is a paragraph."""
    if isinstance(value, str):
        return [line for line in value.splitlines() if line.strip()]
    return value if isinstance(value, list) else [value]


def _problem(key: str, value: object, english: dict[str, Any]) -> str | None:
    if key not in english:
        close = difflib.get_close_matches(key, english, 1)
        advice = f"Did you mean {close[0]!r}?" if close else f"The keys are {', '.join(english)}."
        return f"a book has no words named {key!r}. {advice}"
    texts, original = _paragraphs(value), _paragraphs(english[key])
    if not all(isinstance(text, str) for text in texts):
        return f"{key} must be text in quotes, or a list of such texts."
    if key == "steps" and len(texts) != len(original):
        return (
            f"steps has {len(texts)} texts, but needs one for each of the {len(original)} pictures."
        )
    known = _PLACEHOLDER.findall(" ".join(original))
    for placeholder in _PLACEHOLDER.findall(" ".join(texts)):
        if placeholder not in known:
            allowed = " and ".join(f"{{{name}}}" for name in known) or "no name in braces"
            return f"{key} has {{{placeholder}}}, but takes {allowed}."
    return None
