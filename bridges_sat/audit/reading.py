"""From the text of a certificate to values of the right types. Nothing is verified yet."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.model.solution import Answer

FORMAT = "bridges-sat certificate"
VERSION = 3
ADDED_IN = {
    **dict.fromkeys(("order", "crossing", "clue", "pair", "cut", "loop", "block"), 1),
    **dict.fromkeys(("bare", "parent", "way", "last"), 2),
    "linear": 3,
}
"""The first version that has each ground. The others are counting arguments, from version 2."""
FIRST_KINDS = ("odd", "demand", "too-few", "too-many")
"""The kinds of "argument" in version 1."""
MAX_BYTES = 64 << 20


class Invalid(Exception):
    """The certificate does not prove its verdict. The message says why."""


class Term(NamedTuple):
    """One weighted inequality of a `linear` clause."""

    kind: str
    weight: int
    islands: list[int]


class Claim(NamedTuple):
    """An input clause, the kind of rule that it is said to follow from, and where."""

    ground: str
    literals: list[int]
    islands: list[int]
    terms: Sequence[Term] = ()


class Contents(NamedTuple):
    verdict: str
    puzzle: Puzzle
    solutions: list[Answer]
    clauses: list[Claim]
    proof: list[str]
    argument: tuple[str, list[int]] | None


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Invalid(otherwise)


def read(data: str | bytes) -> Contents:
    """Raises PuzzleError for what is no certificate of ours, and Invalid for a damaged one."""
    if len(data) > MAX_BYTES:
        raise PuzzleError(f"a certificate holds at most {MAX_BYTES >> 20} MiB, and this is larger.")
    if isinstance(data, bytes):
        data = data.decode(json.detect_encoding(data), errors="replace")
    if f'"{FORMAT}"' not in data:
        raise PuzzleError("this is not a certificate. `verify --certificate FILE` writes one.")
    try:
        top = json.loads(data.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Invalid(f"the JSON is broken at line {error.lineno}, column {error.colno}") from None
    except (ValueError, RecursionError):
        raise Invalid("the JSON has a number too long, or lists too deep, to read") from None
    version = _typed(top, dict, "the file").get("version")
    if type(version) is int and VERSION < version < 1000:
        raise PuzzleError(
            f"this certificate has version {version}. Upgrade bridges-sat to read it."
        )
    _, _, verdict, puzzle, solutions, clauses, proof, argument = _fields(
        top, "the file", "format version verdict puzzle solutions clauses proof argument"
    )
    require(top["format"] == FORMAT, f'"format" must be "{FORMAT}"')
    require(1 <= _typed(version, int, '"version"') <= VERSION, f'"version" must be 1 to {VERSION}')
    if argument is not None:
        kind, islands = _fields(argument, '"argument"', "kind islands")
        argument = _typed(kind, str, '"kind"'), _list(islands, int, 'the "islands" of "argument"')
    contents = Contents(
        _typed(verdict, str, '"verdict"'),
        _puzzle(puzzle),
        [_answer(each) for each in _list(solutions, list, '"solutions"')],
        [_claim(each, n) for n, each in enumerate(_list(clauses, list, '"clauses"'), 1)],
        _list(proof, str, '"proof"'),
        argument,
    )
    first = [ADDED_IN.get(claim.ground, 2) for claim in contents.clauses]
    first.append(1 if argument is None or argument[0] in FIRST_KINDS else 2)
    require(
        version >= max(first), f"a ground or a kind of argument is unknown in version {version}"
    )
    return contents


def _puzzle(value: object) -> Puzzle:
    height, width, rules, islands = _fields(value, '"puzzle"', "height width rules islands")
    most, loops, connected = _fields(rules, '"rules"', "max_bridges allow_loops connected")
    _list([height, width], int, "the height and width")
    _list([loops, connected], bool, '"allow_loops" and "connected"')
    for island in _list(islands, list, '"islands"'):
        require(len(island) == 3, "each island must be [row, column, clue]")
        _list(island[:2] if island[2] is None else island, int, "an island")
    try:
        puzzle = Puzzle(
            height, width, islands, Rules(_typed(most, int, "a rule"), loops, connected)
        )
    except PuzzleError as error:
        raise Invalid(error.message.rstrip(".")) from None
    require(list(map(list, puzzle.islands)) == islands, "the islands must be in reading order")
    return puzzle


def _answer(bridges: list[Any]) -> Answer:
    for bridge in _list(bridges, list, "a solution"):
        require(len(_list(bridge, int, "a bridge")) == 5, "each bridge must be five numbers")
        require(bridge[4] > 0, "the count of a bridge must be 1 or more")
    return Answer(((r1, c1), (r2, c2), count) for r1, c1, r2, c2, count in bridges)


def _claim(value: list[Any], number: int) -> Claim:
    what = f"clause {number}"
    require(
        len(value) == 3 and type(value[0]) is str, f"{what} must be [ground, literals, islands]"
    )
    literals = _list(value[1], int, what)
    if value[0] == "linear":
        return Claim("linear", literals, [], [_term(t, what) for t in _list(value[2], list, what)])
    return Claim(value[0], literals, _list(value[2], int, what))


def _term(value: list[Any], what: str) -> Term:
    shaped = list(map(type, value)) == [str, int, list]
    require(shaped, f"each term of {what} must be [kind, weight, islands]")
    return Term(value[0], value[1], _list(value[2], int, what))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A person would read the first of two equal keys, and JSON readers take the last."""
    require(len(dict(pairs)) == len(pairs), "a key is given twice")
    return dict(pairs)


def _fields(value: object, what: str, names: str) -> list[Any]:
    found = _typed(value, dict, what)
    require(found.keys() == set(names.split()), f"{what} must have just these keys: {names}")
    return [found[name] for name in names.split()]


_WORDS = {int: "whole number", bool: "boolean", str: "string", list: "list", dict: "JSON object"}


def _typed(value: object, kind: type, what: str) -> Any:
    """Exactly this type, so that neither `true` nor `1.0` passes for 1."""
    require(type(value) is kind, f"{what} must be a {_WORDS[kind]}")
    return value


def _list(value: object, kind: type, what: str) -> list[Any]:
    items: list[Any] = _typed(value, list, what)
    require(set(map(type, items)) <= {kind}, f"{what} must hold {_WORDS[kind]}s only")
    return items
