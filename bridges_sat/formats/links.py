"""A line with a URL or a game ID in it. The text before that is its title. No URL is opened."""

from __future__ import annotations

import re

from bridges_sat.errors import PuzzleError
from bridges_sat.formats import puzzlink, tatham
from bridges_sat.formats.comments import one_line
from bridges_sat.formats.entry import Context, Entry
from bridges_sat.formats.listed import PUZZLINK, TATHAM_ID, has_link
from bridges_sat.formats.signs import plain

_PUZZLINK = re.compile(PUZZLINK)
_END = re.compile(r"""[\s"'`<>()\[\],;&|]|$""")


def read(context: Context) -> Entry:
    lines = context.lines
    line, number = plain(lines.peek() or ""), lines.number
    lines.drop()
    indent = len(line) - len(line.lstrip())
    line = line.strip().partition(" #")[0]
    if match := _PUZZLINK.search(line):
        format, start, decode = "puzzlink", match.end(), puzzlink.decode
    elif match := re.search(r"bridges\.html#", line):
        format, start, decode = "tatham", match.end(), tatham.decode
    elif match := re.search(TATHAM_ID, line):
        format, start, decode = "tatham", match.start(), tatham.decode
    else:
        raise PuzzleError(_other_link(line), number, indent + 1)
    if context.format not in (None, format):
        raise PuzzleError(f"this is {format}, not {context.format}. Leave out --from.", number)
    end = next(_END.finditer(line, start)).start()
    text = line[start:end]
    if "%" in text:
        from urllib.parse import unquote

        text = unquote(text)
    rest = line[end:].replace(line[start:end], "") if end > start else ""
    if rest and has_link(rest):
        raise PuzzleError("this line holds two puzzles. Put each on its own.", number, end + 1)
    if before := re.match(r"""(.*)[\s,;("'<]""", line[: min(match.start(), 1000)]):
        title = one_line(before[1]).strip(""" -*:,;"'[]<>(""")
        context.title = context.title or (title if "://" not in title else "")
    return context.entry(format, decode(context, text, number, indent + start))


def _other_link(url: str) -> str:
    url = url[:2000]
    if re.search(r"penpa|[?#&]m=(?:edit|solve)", url, re.IGNORECASE):
        return "Penpa+ links are not supported. Give a puzz.link URL, or type the grid."
    if other := re.search(r"\?([a-z][\w-]*)/|/js/(?!bridges)(\w+)\.html", url):
        return f"this is a link to a {other[1] or other[2]!r} puzzle, not to Bridges (hashi)."
    return (
        "this holds no puzzle, and links are never opened. Give a puzz.link URL, a link that "
        "ends in bridges.html#ID, or the grid itself."
    )
