"""`json`: our own format. Written one object a line; read also indented, or in an array."""

import json
from contextlib import suppress
from functools import partial
from typing import Any

from bridges_sat.formats.format import Format
from bridges_sat.formats.matrix import NO_BOARD
from bridges_sat.formats.text.brackets import take_bracketed, too_deep
from bridges_sat.formats.text.entry import Context, Entry, Part
from bridges_sat.formats.text.looks import Opening
from bridges_sat.formats.text.one_line import OBJECT
from bridges_sat.formats.text.stored import from_json, to_json
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.support.patterns import pattern

_OURS = pattern(
    r'"cell":\s*\[[^]]*\],\s*"clue"|"bridges-sat certificate"'
    r'|"status":\s*"\w+",\s*"solutions"|"allow_loops"',
    *('"cell": [0, 0], "clue": 1', '"status": "unique", "solutions": []'),
)
"""A puzzle, a certificate or a result of ours, sound or not."""


def _recognise(opening: Opening) -> object:
    text = opening.text
    if not text.strip("[{ "):
        text += "".join((opening.lines.peek(ahead) or "")[:200] for ahead in (1, 2, 3))
    return OBJECT.match(text.removeprefix("[").lstrip())


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise PuzzleError("an object has the same field twice. Remove one.")
    return data


def _number(text: str) -> float:
    """Some programs write 7 as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)


def read(context: Context) -> Entry | list[Part]:
    line = context.lines.number
    text = take_bracketed(context.lines)
    try:
        data = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        with suppress(PuzzleError):  # it may be Python or JavaScript
            if parts := _foreign(context, text, line):
                return parts
        message = f"this is not valid JSON: {error.msg.removesuffix(' at').lower()}."
        raise PuzzleError(message, line + error.lineno - 1, error.colno) from None
    except RecursionError:
        raise too_deep(line) from None
    except PuzzleError:
        raise
    except ValueError:
        raise PuzzleError("a number in the JSON is too long.") from None
    if parts := _foreign(context, text, line):
        return parts
    if not _OURS.search(text) and '"version"' not in text:
        raise PuzzleError(NO_BOARD)
    if not isinstance(data, list) or not data:
        return _entry(data, "", context)
    return [
        (f"{line}#{number}", partial(_entry, item, f"puzzle {number} of the array: ", context))
        for number, item in enumerate(data, 1)
    ]


def _foreign(context: Context, text: str, line: int) -> list[Part]:
    """The boards in other people's JSON."""
    if _OURS.search(text):
        return []
    from bridges_sat.formats.text.wrapped.finding import parts_of
    from bridges_sat.formats.text.wrapped.source import Source

    source = Source(line)
    for row in text.split("\n"):
        source.add(row)
    return parts_of(context, source, alone=True)


def _entry(data: object, prefix: str, context: Context) -> Entry:
    try:
        puzzle, answer = from_json(data)
    except PuzzleError as error:
        raise PuzzleError(prefix + error.message) from None
    if context.rules or context.rule_changes or not puzzle.name:
        title = context.title
        context.title = puzzle.name or title
        puzzle = context.puzzle(puzzle.height, puzzle.width, puzzle.islands, puzzle.rules)
        context.title = title
    return context.entry("json", puzzle, answer)


def write(puzzle: Puzzle, answer: Answer | None) -> str:
    return json.dumps(to_json(puzzle, answer)) + "\n"


FORMATS = [Format(
    "json", "JSON", (".json", ".jsonl"), ".json",
    recognise=_recognise, read=read, also=("matrix",), write=write, gap="", bridges=True,
    rules=True,
)]  # fmt: skip
