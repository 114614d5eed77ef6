"""Puzzles of one line: an ID, a URL, `row/row/row` or a JSON object. Such a line is never part of
what stands above it, so a bad line in a list of them costs only itself."""

from __future__ import annotations

import re

# The patterns are compiled on first use, which a clean grid never comes to.
PUZZLINK = r"(?:^|\?|%3[Ff])(?:hashi|hashikake|bridges)(?:_edit|_play)?(?:/|%2[Ff])"
TATHAM_ID = r"(?<![\w.:/#%-])[0-9]+(?:x[0-9]+\w*+(?::\w|#\w|%3[Aa]|%23)|m[0-9]\w*+[:#]\w)"
TATHAM_PARAMS = r"[0-9]+x[0-9]+(?:[imed][0-9]+|L)*+"
_START = r'\{\s*"[^"]*"\s*:|<?https?://|[0-9]+x[0-9]+[imed][0-9]|[0-9]+:[1-9A-G]*[a-z]\w'


def has_link(text: str) -> bool:
    """Whether there is a game ID or a puzzle's URL anywhere in the text."""
    return bool(re.search(PUZZLINK, text) or re.search(TATHAM_ID, text) or "bridges.html#" in text)


def stands_alone(line: str, above: str = "") -> bool:
    """Whether a line is a puzzle of its own, sound or not, rather than the row after `above`."""
    if not (":" in line or "/" in line or "m" in line or "#" in line):
        return False
    text = line.strip()[:10_000].partition(" #")[0].partition(" //")[0].rstrip()
    if text.startswith(("#", "//")):
        return False
    return bool(re.match(_START, text)) or has_link(text) or _is_slashed(text, above)


def _is_slashed(text: str, above: str) -> bool:
    """A `/` in a row of about the right length is a slip for `.`, or a diagonal bridge."""
    rows = [row.strip() for row in text.removesuffix("/").split("/")]
    if len(rows) < 2 or not re.search("[1-9A-G?]", text) or re.search(r"[,;\t]", text):
        return False
    if len(rows) > 2 and len(rows[0]) > 1 and len(set(map(len, rows[:-1]))) == 1:
        return True
    return abs(len("".join(text.split())) - len("".join(above.partition(" #")[0].split()))) > 1


def is_mangled(text: str) -> bool:
    """Whether a line that no reader knows is the remains of such a puzzle, rather than a title."""
    text = re.sub(f"^{TATHAM_PARAMS}", "", text[:200])
    return bool(re.search(r'(?:[0-9][a-z]++[0-9A-G]*){3}|/[0-9]+/[0-9]+/\S|"islands"', text))
