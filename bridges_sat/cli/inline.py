"""Telling a puzzle on the command line from a mistyped path."""

from bridges_sat.formats.catalog import format_at
from bridges_sat.formats.text.lines import Lines
from bridges_sat.formats.text.looks import CLEAN, Opening, is_mostly_board
from bridges_sat.formats.text.signs import plain
from bridges_sat.support.patterns import pattern

_GAME = pattern(r"[:#]|[1-9][a-z]+[1-9][a-z]+[1-9]", "3x3:1a1f", "2a2c2a2")
_SUFFIX = pattern(r"\.[a-z]{3}", "7.txt")
_FILE_NAME = pattern(r"[^/]*\)\.\w+", "board(1).txt")
_NO_CLUE = pattern(r"[^\W\d_A-H]", "p")


def looks_inline(argument: str) -> bool:
    text = plain(argument).strip()
    if "\n" in text or "://" in text:
        return True
    found = format_at(Opening(Lines(iter(())), text)) if set(text) - CLEAN else None
    if found and found.name == "tatham":
        return bool(_GAME.search(text) or "%" in text)
    if found and found.name in ("puzzlink", "matrix", "json") and not _FILE_NAME.fullmatch(text):
        return True
    rows = text.split("/")
    if set(text).isdisjoint("123456789?") or _SUFFIX.search(text):
        return False
    if len(rows) > 1 and len(set(map(len, rows))) == 1:
        return is_mostly_board(text) or not text[:2].isalpha()
    if text.startswith(("/", "./", "../")):
        return False
    return is_mostly_board(text) and (len(rows) > 2 or not _NO_CLUE.search(text))
