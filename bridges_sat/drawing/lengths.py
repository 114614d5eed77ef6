"""Lengths on paper. People give them with a unit, and the code holds them in points."""

from __future__ import annotations

import re

from bridges_sat.model.errors import PuzzleError

INCH = 72.0
MM = INCH / 25.4
UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1.0}

_NUMBER = r"\s*(\d{1,6}\.?\d*|\.\d+)\s*"
_UNIT = r"(mm|cm|in|pt)\s*"
_LENGTH = re.compile(_NUMBER + _UNIT)
_SIZE = re.compile(f"{_NUMBER}(?:{_UNIT})?[x×]{_NUMBER}{_UNIT}")


def points(length: str, what: str) -> float:
    """`what` names the length in an error."""
    match = _LENGTH.fullmatch(str(length).lower())
    if not match:
        raise PuzzleError(
            f"{what} must be a length in mm, cm, in or pt, such as 12mm or 0.5in, not {length!r}."
        )
    return float(match[1]) * UNITS[match[2]]


def size(text: str) -> tuple[float, float] | None:
    """The width and the height in text such as "6x9in" or "6in x 9in", or else None."""
    match = _SIZE.fullmatch(str(text).lower())
    if not match:
        return None
    width, width_unit, height, unit = match.groups()
    return float(width) * UNITS[width_unit or unit], float(height) * UNITS[unit]
