"""`json`: our own format. It is written one object a line, and read also indented or wrapped."""

import json
import re
from collections.abc import Iterator
from typing import Any

from bridges_sat.formats.context import Context, Result
from bridges_sat.formats.stored import from_json, to_json
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, unchecked
from bridges_sat.model.solution import Answer

_OURS = (
    r'"cell":\s*\[[^]]{0,99}\],\s*"clue"|"clue":\s*\w+,\s*"cell"|"bridges-sat certificate"'
    r'|"status":\s*"\w+",\s*"solutions"|"allow_loops"'
)


def is_ours(text: str) -> bool:
    """Whether a text is a puzzle, a certificate or a result of ours, sound or not."""
    return text.lstrip("[ \n\t").startswith("{") and re.search(_OURS, text) is not None


def is_whole(line: str) -> bool:
    """Whether a line is one object of ours, which need not be searched for its end."""
    return line.startswith("{") and line.count("{") == line.count("}") and is_ours(line)


def read(context: Context, text: str) -> list[Result]:
    """The puzzles in a text of ours that starts at the next line. Other texts give none."""
    line = context.lines.number
    if not is_ours(text):
        return []
    try:
        data = _decode(text, line)
    except PuzzleError as error:
        return [error]
    objects = data if isinstance(data, list) else list(_puzzles_in(data)) or [data]
    found: list[Result] = []
    for number, item in enumerate(objects, 1):
        try:
            puzzle, answer = from_json(item)
        except PuzzleError as error:
            where = f"puzzle {number} of the array: " if len(objects) > 1 else ""
            found.append(PuzzleError(where + error.message, line))
            continue
        name, author = puzzle.name or context.title, puzzle.author or context.author
        rules = context.rules(puzzle.rules)
        puzzle = unchecked(puzzle.height, puzzle.width, puzzle.islands, rules, name, author)
        one = context.found("json", puzzle, answer)
        one.line, one.part = line, number if len(objects) > 1 else 0
        found.append(one)
    return found


def why_no_board(text: str, line: int) -> PuzzleError:
    """For JSON in which no board was found. It may be meant as ours."""
    try:
        data = _decode(text, line)
        if isinstance(data, dict) and "version" in data:
            from_json(data)
    except PuzzleError as error:
        return PuzzleError(error.message, error.line or line, error.column)
    return PuzzleError("no board was found in this JSON. Give rows, or a list of islands.", line)


def write(puzzle: Puzzle, answer: Answer | None) -> str:
    return json.dumps(to_json(puzzle, answer)) + "\n"


def _puzzles_in(data: object) -> Iterator[object]:
    if isinstance(data, dict) and "islands" in data:
        yield data
    elif isinstance(data, dict) and data.get("format") != "bridges-sat certificate":
        yield from _puzzles_in(list(data.values()))
    elif isinstance(data, list):
        for item in data:
            is_puzzle = isinstance(item, dict) and "islands" in item
            yield from _puzzles_in(item) if not is_puzzle or "version" in item else ()


def _decode(text: str, line: int) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON: {error.msg.removesuffix(' at').lower()}."
        raise PuzzleError(message, line + error.lineno - 1, error.colno) from None
    except RecursionError:
        raise PuzzleError("these brackets are nested too deeply.", line) from None
    except PuzzleError as error:
        raise PuzzleError(error.message, line) from None
    except ValueError:
        raise PuzzleError("a number in the JSON is too long.", line) from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise PuzzleError("an object has the same field twice. Remove one.")
    return data


def _number(text: str) -> float:
    """Some programs write 7 as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() else number
