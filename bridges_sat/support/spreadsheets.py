"""CSV in which users' text stays text."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """A text that a spreadsheet would take for a formula gets an apostrophe before it."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    """In much of Europe a semicolon starts a cell too."""
    if not isinstance(cell, str):
        return cell
    parts = "".join(sign if sign.isprintable() else " " for sign in cell).split(";")
    return ";".join("'" + p if p.lstrip(' "').startswith(_FORMULA_STARTS) else p for p in parts)
