"""`puzzlink`: the URLs of puzz.link and the other sites that run pzpr."""

from __future__ import annotations

import re

from bridges_sat.errors import PuzzleError
from bridges_sat.formats import runs
from bridges_sat.formats.entry import Context, Entry
from bridges_sat.formats.signs import check_clues
from bridges_sat.formats.table import check_count
from bridges_sat.puzzle import MAX_SIDE, Puzzle, check_size

_LETTERS = "ghijklmnopqrstuvwxyz"
_RUNS = {letter: cells for cells, letter in enumerate(_LETTERS, 1)}
_PATH = re.compile(r"(?:(?:[^/0-9][^/]*)?/)*+([0-9]{1,99})/([0-9]{1,99})(?:/|$)")
_SIGN = re.compile(r"-[0-9a-f]{2}|\+[0-9a-f]{3}|.")
_CLUES = {sign: int(sign, 16) for sign in "123456789abcdef"} | {".": None}


def read(context: Context) -> Entry:
    """For `--from puzzlink` on a line that is no link; `links` takes those that are."""
    context.lines.drop()
    raise PuzzleError("this is not a puzz.link URL, which ends in ?hashi/WIDTH/HEIGHT/BODY.")


def decode(context: Context, text: str, line: int, offset: int) -> Puzzle:
    """`text` is what follows `?hashi/`, after `offset` characters of the line."""
    match = _PATH.match(text)
    if not match:
        message = "the URL must go on with WIDTH/HEIGHT/BODY. Copy all of it again."
        raise PuzzleError(message, line, offset + 1)
    width, height = int(match[1]), int(match[2])
    check_size(height, width)
    body = text[match.end() :].partition("#")[0].rstrip("/")
    offset += match.end()
    cells = height * width
    if len(body) > MAX_SIDE:
        check_count(sum(map(body.count, _CLUES)) - body.count("-") - 2 * body.count("+"))
    islands: list[tuple[int, int, int | None]] = []
    at = 0
    for found in _SIGN.finditer(body):
        sign = found[0]
        if sign in _RUNS:
            at += _RUNS[sign]
        elif sign in _CLUES or (len(sign) > 1 and int(sign[1:], 16)):
            islands.append(
                (at // width, at % width, _CLUES[sign] if len(sign) == 1 else int(sign[1:], 16))
            )
            at += 1
        else:
            message = (
                f"{sign!r} can't be here: a URL has 1-9, a-f and '.' for clues, g-z for water."
            )
            raise PuzzleError(message, line, offset + found.start() + 1)
        if at > cells:
            raise PuzzleError(
                f"the URL is too long: it runs past the {cells:,} cells of a {width}x{height} "
                "board. Copy it again, or mend the size.",
                line,
                offset + found.start() + 1,
            )
    if at < cells:
        context.notes.append(
            f"the URL covers only {at:,} of the {cells:,} cells, and the rest was read as water. "
            "Was it cut short?"
        )
    return context.puzzle(height, width, islands)


def _sign(clue: int | None) -> str:
    return "." if clue is None else f"{clue:x}" if clue < 16 else f"-{clue:02x}"


def write(puzzle: Puzzle) -> str:
    check_clues(puzzle, "puzzlink", 255)
    body = runs.encode(puzzle, _LETTERS, _sign)
    # Mail and chat programs drop a last '.', so pzpr follows it with '/'.
    end = "/" * body.endswith(".")
    return f"https://puzz.link/p?hashi/{puzzle.width}/{puzzle.height}/{body}{end}\n"
