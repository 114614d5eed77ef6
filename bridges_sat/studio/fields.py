"""Checked reading of the JSON that a request or a draft holds."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, TypeVar

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell

Json = dict[str, Any]
T = TypeVar("T")

_KINDS = {
    int: "a whole number",
    bool: "true or false",
    str: "text",
    list: "a list",
    dict: "an object",
}


def field(data: object, key: str, kind: type[T]) -> T:
    value = data.get(key) if isinstance(data, dict) else None
    if type(value) is not kind:
        raise PuzzleError(f'the field "{key}" must be {_KINDS[kind]}.')
    return value


def optional(data: Json, key: str, kind: type[T]) -> T | None:
    return None if data.get(key) is None else field(data, key, kind)


def choice(data: object, key: str, choices: Collection[str]) -> str:
    value = field(data, key, str)
    if value not in choices:
        raise PuzzleError(f'the field "{key}" must be one of {", ".join(choices)}.')
    return value


def as_cell(value: object, key: str) -> Cell:
    if not isinstance(value, list) or [type(number) for number in value] != [int, int]:
        raise PuzzleError(f'the field "{key}" must be [row, column], counted from 0.')
    return value[0], value[1]
