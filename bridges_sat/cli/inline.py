"""Telling a puzzle on the command line from a mistyped path."""

import re

from bridges_sat.formats import plain
from bridges_sat.formats.links import has_link
from bridges_sat.formats.looks import is_row

_GAME = r"[0-9]+(?:x[0-9]+)?\w*:\S|[0-9]+x[0-9]+\w*#|\w*[1-9][a-z]+[1-9][a-z]+[1-9]\w*$"
"""A game ID, a seed, or a task string."""


def looks_inline(argument: str) -> bool:
    text = plain(argument).strip()
    if "\n" in text or "://" in text or has_link(text) or re.match(_GAME, text):
        return True
    if re.search(r"\.[a-z]{2,}$", text) or set(text).isdisjoint("123456789?"):
        return False
    if re.search(r"^[\[{(]|[\[{(].*[0-9].*,", text):  # code or data
        return True
    rows = text.split("/")
    if len(rows) > 1 and len(set(map(len, rows))) == 1:
        return is_row(text) or not text[:2].isalpha()
    if text.startswith(("/", "./", "../")) or re.fullmatch("[0-9]+x[0-9]+", text):
        return False
    return is_row(text) and (len(rows) > 2 or not re.search(r"[^\W\d_A-H]", text))
