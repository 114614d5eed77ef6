"""A line with a URL or a game ID in it. The text before that is its title. No URL is opened."""

from collections.abc import Callable

from bridges_sat.formats.text.comments import one_line
from bridges_sat.formats.text.entry import Context
from bridges_sat.formats.text.one_line import has_link
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.support.patterns import pattern

_END = pattern(r"""[\s"'`<>()\[\],;&|]|$""", ")")
_TITLE = pattern(r"""(.*)[\s,;("'<]""", "[Monday](")


def link_in(context: Context, line: str, found: int, start: int) -> str:
    """The puzzle's text, from `start`, of the link that was `found` in the line just taken."""
    end = next(_END.finditer(line, start)).start()
    text = line[start:end]
    if text and has_link(line[end:].replace(text, "")):
        message = "this line holds two puzzles. Put each on its own."
        raise PuzzleError(message, context.lines.number - 1, end + 1)
    if before := _TITLE.match(line[: min(found, 1000)]):
        title = one_line(before[1]).strip(""" -*:,;"'[]<>(""")
        context.title = context.title or (title if "://" not in title else "")
    if "%" not in text:
        return text
    from urllib.parse import unquote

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
