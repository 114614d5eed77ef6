"""`puzzlink`: the URLs of puzz.link and the other sites that run pzpr."""

from bridges_sat.formats.format import Format
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.links import link_in, with_runs
from bridges_sat.formats.text.looks import Opening
from bridges_sat.formats.text.one_line import PZPR_LINK, URL, has_link
from bridges_sat.formats.text.signs import check_clues, plain
from bridges_sat.formats.text.table import Table, check_count
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import MAX_SIDE, Puzzle, check_size
from bridges_sat.support.patterns import pattern

_PATH = pattern(r"(?:(?:[^/0-9][^/]*)?/)*+([0-9]{1,99})/([0-9]{1,99})(?:/|$)", "7/7/", "v:/7/7")
_SIGN = pattern(r"-[0-9a-f]{2}|\+[0-9a-f]{3}|.", "-10", "g")
_FILE = pattern(r"[-0-9./_ \n]*", "3/3/2 . 2 /")  # what follows is its history
_PENPA = pattern(r"(?i)penpa|[?#&]m=(?:edit|solve)", "#m=solve")
_OTHER_PUZZLE = pattern(
    r"[?&](?:pzprv3[.0-9]*/)?([a-z][\w-]*)/|/(?:js|www\.kanpen\.net)/(?!bridges|hashi)(\w+)\.html",
    "?lits/",
    "/js/loopy.html",
)
_LETTERS = "ghijklmnopqrstuvwxyz"
_RUNS = {letter: cells for cells, letter in enumerate(_LETTERS, 1)}
_CLUES = {sign: int(sign, 16) for sign in "123456789abcdef"} | {".": None}


def _recognise(opening: Opening) -> object:
    """A link to no puzzle is taken too, to say what is wrong with it."""
    return PZPR_LINK.search(opening.text) or (
        URL.match(opening.text) and not has_link(opening.text)
    )


def read(context: Context) -> Entry:
    raw, number = plain(context.lines.peek() or ""), context.lines.number
    context.lines.drop()
    line, indent = raw.strip().partition(" #")[0], len(raw) - len(raw.lstrip())
    match = PZPR_LINK.search(line)
    if not match and context.format and (has_link(line) or not URL.match(line)):
        raise PuzzleError("this is not a puzz.link URL, which ends in ?hashi/WIDTH/HEIGHT/BODY.")
    if not match:
        raise PuzzleError(_other_link(line), number, indent + 1)
    if context.format == "tatham":
        raise PuzzleError("this is puzzlink, not tatham. Leave out --from.", number)
    if "pzprv3" in match[0]:
        return _with_bridges(context, line, match.start(), match.end())
    text = link_in(context, line, *match.span())
    if match[0].endswith("problem="):
        return context.entry("puzzlink", _kanpen(context, text, number))
    return context.entry("puzzlink", decode(context, text, number, indent + match.end()))


def _with_bridges(context: Context, line: str, found: int, start: int) -> Entry:
    """A pzprv3 file with `/` for each line's end, as "Duplicate the board" makes it."""
    from urllib.parse import unquote

    link_in(context, line[:start], found, start)
    body = _FILE.findall(unquote(line[start:]))[0].replace("_", " ").replace("/", "\n")
    return context.read_inner(f"pzprv3\nhashikake\n{body}")


def _kanpen(context: Context, text: str, line: int) -> Puzzle:
    """The height, the width and the rows, with `_` after each cell. pzpr leaves out a `?`."""
    height, width, *rows = [*text.rstrip("/").split("/"), ""]
    cells = [row.replace("+", "_").replace("_", " ").split() for row in rows[:-1]]
    if not cells or (height, width) != (str(len(cells)), str(len(cells[0]))):
        raise PuzzleError("a Kanpen URL must go on with HEIGHT/WIDTH/ROWS. Copy all of it again.")
    table = Table.of_cells(cells, line)
    return context.puzzle(*table.shape(), table.islands(".", "Copy the URL again."))


def _other_link(url: str) -> str:
    url = url[:2000]
    if _PENPA.search(url):
        return "Penpa+ links are not supported. Give a puzz.link URL, or type the grid."
    if other := _OTHER_PUZZLE.search(url):
        return f"this is a link to a {other[1] or other[2]!r} puzzle, not to Bridges (hashi)."
    return (
        "this holds no puzzle, and links are never opened. Give a puzz.link URL, a link that "
        "ends in bridges.html#ID, or the grid itself."
    )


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
    body = with_runs(puzzle, _LETTERS, _sign)
    # Mail and chat programs drop a last '.', so pzpr follows it with '/'.
    end = "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?hashi/{puzzle.width}/{puzzle.height}/{body}{end}\n"


FORMATS = [Format(
    "puzzlink", "puzz.link URL", (".url",), recognise=_recognise, read=read, write=write, gap="",
)]  # fmt: skip
