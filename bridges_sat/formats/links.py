"""A line with a URL or a game ID in it. The text before that is its title. No URL is opened."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from bridges_sat.formats.context import Context
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.grid import one_line
from bridges_sat.model.puzzle import Puzzle

PZPR_LINK = re.compile(
    r"(?:^|\?|%3[Ff])(?:[\w-]{1,40}=[^&\s]{0,200}&(?:amp;)?){0,9}"
    r"(?:pzprv3(?:\.[0-9])?(?:/|%2[Ff]|%0[Aa]))?"
    r"(?:hashi|hashikake|bridges)(?:_edit|_play)?(?:/|%2[Ff]|%0[Aa])|hashi\.html\?(?:problem|pzpr)="
)
"""Up to the size: `p?hashi/`, `p?type=editor&pzprv3/hashikake/` or `hashi.html?problem=`."""
TATHAM_ID = re.compile(
    r"(?<![\w.:/#%-])[0-9]+(?:x[0-9]+\w*+(?::(?![0-9]*0)\w|#\w|%3[Aa]|%23)|m[0-9]\w*+[:#]\w)"
)
TATHAM_PARAMS = r"[0-9]+x[0-9]+(?:[imed][0-9]+|L)*+"


def has_link(text: str) -> bool:
    """Whether there is a game ID or a puzzle's URL anywhere in the text."""
    return bool(TATHAM_ID.search(text) or PZPR_LINK.search(text) or "bridges.html#" in text)


def is_mangled(text: str) -> bool:
    """Whether a line that no reader knows is the remains of an ID, a URL or our JSON."""
    remains = r'(?:[0-9][a-z]++[0-9A-G]*){3}|/[0-9]+/[0-9]+/\S|"islands"'
    rest = re.sub(f"^{TATHAM_PARAMS}", "", text[:200])
    return not re.match("[A-Z][a-z]+ ", text) and re.search(remains, rest) is not None


def link_in(context: Context, line: str, found: int, start: int) -> str:
    """The puzzle's text, from `start`, of the link that was `found` in the line just taken."""
    end = start + len(re.split(r"""[\s"'`<>()\[\],;&|]""", line[start:], maxsplit=1)[0])
    text = line[start:end]
    if text and has_link(line[end:].replace(text, "")):
        message = "this line holds two puzzles. Put each on its own."
        raise PuzzleError(message, context.lines.number - 1, end + 1)
    if before := re.match(r"""(.*)[\s,;("'<]""", line[: min(found, 1000)]):
        title = one_line(before[1]).strip(""" -*:,;"'[]<>(""")
        context.title = context.title or (title if "://" not in title else "")
    return unquote(text)


def with_runs(puzzle: Puzzle, letters: str, sign: Callable[[int | None], str]) -> str:
    """The board row by row, where `letters` stand for 1, 2, 3 ... cells of water."""

    def water(cells: int) -> str:
        longest, rest = divmod(cells, len(letters))
        return letters[-1] * longest + (letters[rest - 1] if rest else "")

    parts, at = [], 0
    for row, column, clue in puzzle.islands:
        cell = row * puzzle.width + column
        parts.append(water(cell - at) + sign(clue))
        at = cell + 1
    return "".join(parts) + water(puzzle.height * puzzle.width - at)
