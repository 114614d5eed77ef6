"""`puzzlink`: the URLs of puzz.link and the other sites that run pzpr."""

import re
from urllib.parse import unquote

from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.links import PZPR_LINK, has_link, link_in, with_runs
from bridges_sat.formats.signs import plain
from bridges_sat.formats.table import Table, check_count
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.grid import check_clues
from bridges_sat.model.puzzle import MAX_SIDE, Puzzle, check_size

_URL = r"<?(?:https?://|www\.)\S+$"
_SIZE = r"(?:(?:[^/0-9][^/]*)?/)*+([0-9]{1,99})/([0-9]{1,99})(?:/|$)"  # 7/7/ or v:/7/7
_OTHER_PUZZLE = (
    r"[?&](?:pzprv3[.0-9]*/)?([a-z][\w-]*)/|/(?:js|www\.kanpen\.net)/(?!bridges|hashi)(\w+)\.html"
)
_LETTERS = "ghijklmnopqrstuvwxyz"
_RUNS = {letter: cells for cells, letter in enumerate(_LETTERS, 1)}
_CLUES = {sign: int(sign, 16) for sign in "123456789abcdef"} | {".": None}


def starts_here(context: Context, text: str) -> bool:
    """A link to another puzzle is taken too, to say what is wrong with it."""
    if "/" not in text and "%" not in text:
        return False
    if PZPR_LINK.search(text):
        return True
    is_other = re.match(_URL, text) and not has_link(text)
    is_alone = context.lines.number == 1 and not context.line(1).strip() and not context.line(2)
    return bool(
        is_other
        and (
            is_alone
            or (not context.opens_section and not context.title)
            or re.search(f"penpa|{_OTHER_PUZZLE}", text)
        )
    )


def read(context: Context) -> Found:
    raw, number = plain(context.lines.peek() or ""), context.lines.number
    context.lines.drop()
    line, indent = raw.strip().partition(" #")[0], len(raw) - len(raw.lstrip())
    match = PZPR_LINK.search(line)
    if not match:
        raise PuzzleError(_other_link(line), number, indent + 1)
    if "pzprv3" in match[0]:
        return _with_bridges(context, line, match.start(), match.end())
    text = link_in(context, line, *match.span())
    if match[0].endswith("problem="):
        return context.found("puzzlink", _kanpen(context, text, number))
    return context.found("puzzlink", decode(context, text, number, indent + match.end()))


def _with_bridges(context: Context, line: str, at: int, start: int) -> Found:
    """A pzprv3 file with `/` for each line's end, as "Duplicate the board" makes it."""
    link_in(context, line[:start], at, start)
    body = (
        re.findall(r"[-0-9./_ \n]*", unquote(line[start:]))[0].replace("_", " ").replace("/", "\n")
    )
    found = next(context.read_inner(f"pzprv3\nhashikake\n{body}", 1))
    if isinstance(found, PuzzleError):
        raise PuzzleError(found.message)
    found.line = 0
    return found


def _kanpen(context: Context, text: str, line: int) -> Puzzle:
    """The height, the width and the rows, with `_` after each cell. pzpr leaves out a `?`."""
    height, width, *rows = [*text.rstrip("/").split("/"), ""]
    cells = [row.replace("+", "_").replace("_", " ").split() for row in rows[:-1]]
    if not cells or (height, width) != (str(len(cells)), str(len(cells[0]))):
        raise PuzzleError("a Kanpen URL must go on with HEIGHT/WIDTH/ROWS. Copy all of it again.")
    table = Table(cells, lambda row, column: (line, None))
    return context.puzzle(*table.shape(), table.islands(".", "Copy the URL again."))


def _other_link(url: str) -> str:
    url = url[:2000]
    if re.search(r"(?i)penpa|[?#&]m=(?:edit|solve)", url):
        return "Penpa+ links are not supported. Give a puzz.link URL, or type the grid."
    if other := re.search(_OTHER_PUZZLE, url):
        return f"this is a link to a {other[1] or other[2]!r} puzzle, not to Bridges (hashi)."
    return (
        "this holds no puzzle, and links are never opened. Give a puzz.link URL, a link that "
        "ends in bridges.html#ID, or the grid itself."
    )


def decode(context: Context, text: str, line: int, offset: int) -> Puzzle:
    """`text` is what follows `?hashi/`, after `offset` characters of the line."""
    match = re.match(_SIZE, text)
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
    for found in re.finditer(r"-[0-9a-f]{2}|\+[0-9a-f]{3}|.", body):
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
    body = with_runs(puzzle, _LETTERS, _sign)
    # Mail and chat programs drop a last '.', so pzpr follows it with '/'.
    end = "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?hashi/{puzzle.width}/{puzzle.height}/{body}{end}\n"
