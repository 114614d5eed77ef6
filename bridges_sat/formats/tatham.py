"""`tatham`: the game IDs of Simon Tatham's Bridges, and puzzle-bridges.com's task strings."""

import re
from math import isqrt

from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.links import TATHAM_ID, TATHAM_PARAMS, has_link, link_in, with_runs
from bridges_sat.formats.signs import plain
from bridges_sat.formats.table import check_count
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.grid import CLUE_SIGNS, check_clues, touching
from bridges_sat.model.puzzle import CLASSIC, MAX_SIDE, Puzzle, Rules, check_size, place, unchecked

_START = (
    r"[0-9]+(?:x[0-9]+)?(?:[a-zL][0-9]*)*+:(?!.*:.*:)(?=.*[a-z]|[1-9]{9})\S*$"
    r"|[0-9]+(?:[ximed][0-9]+|L)++#\S|[0-9]+#\w{4,}$"  # a seed, but not `2#2`
    rf"|{TATHAM_PARAMS}[^\w:#] ?(?=(?:\w*?[1-9][a-z]){{2}})\w+$"  # a slip for the colon
)
_PARAMS = (
    r"([0-9]{1,99})(?:x([0-9]{1,99}))?(?:i[0-9]+)?(?:e[0-9]+)?(?:m([0-9]{1,9}))?(L)?(?:d[0-9]+)?"
)
is_bare_id = re.compile(r"[0-9]+x[0-9]+m[0-9]L?:(?=.*[a-z])[1-9A-Ga-z]+").fullmatch
"""Whether a line is an ID as the game gives it, and nothing else."""
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_RUNS = {letter: cells for cells, letter in enumerate(_LETTERS, 1)}
_CLUES = {sign: clue for clue, sign in enumerate(CLUE_SIGNS) if clue}


def starts_here(context: Context, text: str) -> bool:
    if re.match(_START, text) or has_link(text):
        return True
    return (context.named == "tatham" and text.isalnum()) or _is_task(context, text)


def _is_task(context: Context, text: str) -> bool:
    """A description without its size. A row such as `4a4` or `2o2` has the same letters."""
    is_description = re.fullmatch(r"(?:z*+[a-y]?[1-9A-G]){2,}+z*+[a-y]?", text)
    letters = set(re.findall("[a-z]", text))
    if context.named or context.wide or not is_description or letters <= {"x"}:
        return False
    is_row = len(letters - set("abc")) < 2 and len(context.line(1).strip()) == len(text)
    return not is_row and len(re.findall("[1-9]", text)) > 1


def read(context: Context) -> Found:
    raw, number = plain(context.lines.peek() or ""), context.lines.number
    context.lines.drop()
    if is_bare_id(raw):
        return context.found("tatham", decode(context, raw, number, 0))
    text, offset = raw.partition(" #")[0].strip(), len(raw) - len(raw.lstrip())
    is_bare = re.match(_START, raw.strip()[:10_000])
    link = None if is_bare else re.search(r"bridges\.html#", text) or TATHAM_ID.search(text)
    if link:
        start = link.end() if link[0].endswith("html#") else link.start()
        text, offset = link_in(context, text, link.start(), start), offset + start
    return context.found("tatham", decode(context, text, number, offset))


def decode(context: Context, text: str, line: int, offset: int) -> Puzzle:
    """`offset` is how many characters of the line come before the ID."""
    params, colon, description = text.partition(":")
    if "#" in params:
        seed = text if re.fullmatch(r"[\w#.-]{1,80}", text) else "PARAMS#SEED"
        raise PuzzleError(
            f"this is a random seed, which holds no grid. sgt-bridges --generate 1 '{seed}' "
            "prints its game ID.",
            line,
            offset + params.index("#") + 1,
        )
    if not colon:
        if slip := re.match(rf"{TATHAM_PARAMS}(?=\W)", text):
            message = f"a game ID has ':' after its size, not {text[slip.end()]!r}."
            raise PuzzleError(message, line, offset + slip.end() + 1)
        side = _side(context, text, line, offset)
        return context.puzzle(side, side, islands_in(text, side, side, line, offset))
    height, width, rules = parameters(params, line, offset)
    rows = (
        []
        if description.isalnum()
        else re.split("[./,]", description.rstrip("."), maxsplit=MAX_SIDE)
    )
    if len(rows) == width > 1 and all(_cells_in(row) == height for row in rows):
        height, width = width, height  # the rows show that the height was given first
    if len(rows) == height > 1 and all(_cells_in(row) == width for row in rows):
        description = "".join(rows)
    islands = islands_in(description, height, width, line, offset + len(params) + 1)
    return context.puzzle(height, width, islands, rules, unchecked if islands else Puzzle)


def parameters(params: str, line: int, offset: int) -> tuple[int, int, Rules]:
    match = re.fullmatch(_PARAMS, params)
    if not match:
        raise PuzzleError(
            f"{params[:40]!r} does not start a game ID of Bridges, which looks like "
            "7x7m2:2a6a2... Is it from another puzzle?",
            line,
            offset + 1,
        )
    width, height, most = int(match[1]), int(match[2] or match[1]), int(match[3] or 2)
    try:
        check_size(height, width)
        return height, width, CLASSIC if most == 2 and not match[4] else Rules(most, not match[4])
    except PuzzleError as error:
        raise PuzzleError(error.message, line, offset + 1) from None


def _cells_in(description: str) -> int:
    return len(description) + sum(description.count(s) * (n - 1) for s, n in _RUNS.items())


def _side(context: Context, description: str, line: int, offset: int) -> int:
    _check_signs(description, line, offset)
    cells = _cells_in(description)
    side = isqrt(cells)
    if side * side != cells:
        raise PuzzleError(
            f"this task string has no size, and its {cells} cells make no square. Put "
            "WIDTHxHEIGHT: before it, or use --from grid if it is a row of a grid.",
            line,
            offset + 1,
        )
    check_size(side, side)
    context.note_once(f"this task string has no size, and was read as {side}x{side}.")
    return side


def _check_signs(description: str, line: int, offset: int) -> None:
    if bad := re.search("[^1-9A-Ga-z]", description):
        raise PuzzleError(
            f"{bad[0]!r} can't be in a game ID, which has 1-9 and A-G for clues and a-z for water.",
            line,
            offset + bad.end(),
        )


def islands_in(
    description: str, height: int, width: int, line: int, offset: int
) -> list[tuple[int, int, int]]:
    cells = height * width
    if len(description) > MAX_SIDE:
        check_count(sum(description.count(sign, 0, cells) for sign in _CLUES))
    islands, at = [], 0
    for sign in description[: cells + 1]:
        if sign in _RUNS:
            at += _RUNS[sign]
        elif sign in _CLUES:
            islands.append((at // width, at % width, _CLUES[sign]))
            at += 1
        else:
            _check_signs(description, line, offset)
        if at > cells:
            break
    if at == cells:
        return islands
    if at < cells:
        fault, column = f"too short: it covers {at:,} of the", len(description)
    else:
        fault, column = "too long: it runs past the", _overrun(description, cells)
    raise PuzzleError(
        f"the game ID is {fault} {cells:,} cells of a {width}x{height} board. Copy all of it "
        "again, or mend the size.",
        line,
        offset + column,
    )


def _overrun(description: str, cells: int) -> int:
    column = 0
    while cells >= 0:
        cells -= _RUNS.get(description[column], 1)
        column += 1
    return column


def encode(puzzle: Puzzle) -> tuple[str, str]:
    """The parameters and the description, for a puzzle that Tatham's program will open."""
    check_clues(puzzle, "tatham", 16, unknown=False)
    fault = None
    if lane := touching(puzzle):
        fault = f"islands that touch, as at {place(lane[0])} and {place(lane[1])}"
    elif min(puzzle.height, puzzle.width) < 3:
        fault = "a board under 3 cells wide or high"
    elif len(puzzle.islands) < 2:
        fault = "a board with only one island"
    elif not puzzle.rules.connected:
        fault = "the rule allow-disconnected"
    if fault:
        raise PuzzleError(f"Tatham's Bridges refuses {fault}. Use grid or json.")
    rules = puzzle.rules
    params = f"{puzzle.width}x{puzzle.height}m{rules.max_bridges}{'' if rules.allow_loops else 'L'}"
    return params, with_runs(puzzle, _LETTERS, lambda clue: CLUE_SIGNS[clue or 0])


def write(puzzle: Puzzle) -> str:
    return ":".join(encode(puzzle)) + "\n"
