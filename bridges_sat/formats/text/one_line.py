"""Puzzles of one line: an ID, a URL, `row/row/row` or a JSON object. Such a line is never part of
what stands above it, so a bad line in a list of them costs only itself."""

from bridges_sat.support.patterns import pattern

URL = pattern(r"<?(?:https?://|www\.)\S+$", "https://example.org/p")
PZPR_LINK = pattern(
    r"(?:^|\?|%3[Ff])(?:[\w-]{1,40}=[^&\s]{0,200}&(?:amp;)?){0,9}(?:pzprv3(?:\.[0-9])?(?:/|%2[Ff]|%0[Aa]))?"
    r"(?:hashi|hashikake|bridges)(?:_edit|_play)?(?:/|%2[Ff]|%0[Aa])|hashi\.html\?(?:problem|pzpr)=",
    *("p?hashi/", "p?type=editor&pzprv3/hashikake/", "hashi.html?problem="),
)
TATHAM_ID = pattern(
    r"(?<![\w.:/#%-])[0-9]+(?:x[0-9]+\w*+(?::\w|#\w|%3[Aa]|%23)|m[0-9]\w*+[:#]\w)", "see 7x7m2:2a"
)
TATHAM_PARAMS = pattern(r"^[0-9]+x[0-9]+(?:[imed][0-9]+|L)*+", "7x7m2L")
OBJECT = pattern(r'\{\s*"[^"]*"\s*:', '{"version": 1')
_START = pattern(r"<?https?://|[0-9]+x[0-9]+[imed][0-9]|[0-9]+:[1-9A-G]*[a-z]\w", "7x7m2", "3:1a1f")
_REMAINS = pattern(r'(?:[0-9][a-z]++[0-9A-G]*){3}|/[0-9]+/[0-9]+/\S|"islands"', "2a6a2a", "/3/3/2g")


def has_link(text: str) -> bool:
    """Whether there is a game ID or a puzzle's URL anywhere in the text."""
    return bool(PZPR_LINK.search(text) or TATHAM_ID.search(text) or "bridges.html#" in text)


def stands_alone(line: str, above: str = "") -> bool:
    """Whether a line is a puzzle of its own, sound or not, rather than the row after `above`."""
    if not (":" in line or "/" in line or "m" in line or "#" in line):
        return False
    text = line.strip()[:10_000].partition(" #")[0].partition(" //")[0].rstrip()
    if text.startswith(("#", "//")):
        return False
    return (
        bool(OBJECT.match(text) or _START.match(text)) or has_link(text) or _is_slashed(text, above)
    )


def _is_slashed(text: str, above: str) -> bool:
    """A `/` in a row of about the right length is a slip for `.`, or a diagonal bridge."""
    rows = [row.strip() for row in text.removesuffix("/").split("/")]
    if len(rows) < 2 or set(text).isdisjoint("123456789ABCDEFG?") or set(text) & set(",;\t"):
        return False
    if len(rows) > 2 and len(rows[0]) > 1 and len(set(map(len, rows[:-1]))) == 1:
        return True
    return abs(len("".join(text.split())) - len("".join(above.partition(" #")[0].split()))) > 1


def is_mangled(text: str) -> bool:
    """Whether a line that no reader knows is the remains of such a puzzle, rather than a title."""
    return bool(_REMAINS.search(TATHAM_PARAMS.sub("", text[:200])))
