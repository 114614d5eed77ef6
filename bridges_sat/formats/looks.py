"""What a line looks like: a comment, a row, a size, an end mark, or a puzzle of its own.

A line that holds no word is a row, however mistyped, so a slip never turns a row into a title.
"""

import re

from bridges_sat.formats.context import Context
from bridges_sat.formats.fields import island_fields
from bridges_sat.formats.links import has_link
from bridges_sat.formats.signs import NOTHING, SIGNS, WATER, is_cell
from bridges_sat.formats.table import CHARACTERS, SPACED_CHARACTERS, cut
from bridges_sat.model.errors import PuzzleError

FENCES = ("```", "~~~")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_CODE = r"""[\[\](){}<].*[\[({]|\w[\[({]|[\[{(]\s*$|^[\])}]|^/\*|= *[\[({]|[d-z"'] ?[=:](?!")"""
_SIZE = (
    r"(?i)\(?(?:(?:(?:size|dim\w*|width|height|rows?|col(?:umn)?s?|grid|p hashi|[whnmr])[ :=,;]*+)?"
    r"[1-9][0-9]{0,5}+(?: *+[,;:x×*|] *+|\s++|\)?$)){1,3}"
)
_END_MARK = r"([-+=*~;@&^])(?: ?\1)*|[-+]{3,}|(?i:end|eof)\.?|-1"
_DATE = r"\d{4}([-./])\d\d\1\d\d|\d\d?([-./])\d\d?\2(?:19|20)\d\d"


def has_word(text: str) -> bool:
    """A run of letters is no word if they are all signs, as in `4AB`, or alike, as in `2oo3`."""
    return any(
        len(set(word)) > 1 and not SIGNS.issuperset(word) and word not in NOTHING
        for word in _LETTERS.findall(text, 0, 10_000)
    )


def without_remark(line: str) -> str:
    """A line up to a comment. `#` and `%` may be bridges, so a comment after them needs a word."""
    if "#" not in line and "%" not in line and "//" not in line:
        return line
    for mark in re.finditer(r"(?<=\S)\s++(//|#|%)", line):
        if mark[1] == "//" or has_word(line[mark.end() : mark.end() + 200]):
            return line[: mark.start()]
        if mark.end() > 10_000:
            break
    return line


def is_row(text: str) -> bool:
    """`text` is a stripped line with no comment."""
    text = text[:10_000]
    if not text or text.startswith("```") or re.search(_CODE, text) or re.fullmatch(_DATE, text):
        return False
    if not has_word(text):
        signs = set(re.sub("|".join(NOTHING), "0", text)) - set(" \t,;\"'[](){}")
        return len(signs) < 2 or 2 * sum(s in SIGNS for s in signs) >= len(signs)
    return (
        " " not in text and not text[0].isalpha() and _is_mostly_signs(_LETTERS.sub("\0\0\0", text))
    )


def stray_text(line: str, *, is_titled: bool) -> str:
    """A row that prose may hold too, such as `2024`, `A.B.` or `12/25`, or else "".

    Prose has no run of dots between digits, no lone 0, no dots beside a slash, and no long number.
    Right below a title, `1.1` is a board as any other is.
    """
    text = without_remark(line)
    if is_titled and re.fullmatch(r"[1-9?](?:\.[1-9?])+", text):
        return ""
    is_board = len(text) > 24 or re.search(r"\w[.·_]{2,}\w|(?<![^ ,;\t])0[ ,;\t]|[.·].*/", text)
    return "" if is_board else text


def is_code(text: str) -> bool:
    """Whether a line may start code or data. In prose, a bracket follows a space."""
    pattern = (
        r"""[\[{]|\w\(|^['`]?\(|=|^[-\s]*["']?[\w ,]{1,40}["']?:(?:\s|$)|^["']|^/\*|^letting """
    )
    return re.search(pattern, text[:1000]) is not None


def is_mistyped_row(text: str, neighbour: str) -> bool:
    """Whether a line that holds a word has the shape of the row beside it all the same."""
    row = neighbour.strip()
    if _ends_in_row(text.rstrip(), row) or _has_one_slip(text.strip(), row):
        return True
    if re.search(r"[=:\[\]{}()]", text[:200]):
        return False
    try:
        table = cut([(0, 0, neighbour)])
        cells = cut([(0, 0, text[:10_000])], table.separator).cells[0]
    except PuzzleError:
        return False
    if len(table.cells[0]) < 2:
        return False
    if table.separator not in (CHARACTERS, SPACED_CHARACTERS):
        good = [is_cell(cell) for cell in cells[: len(table.cells[0])] if cell]
        is_long_enough = len(cells) == len(table.cells[0]) or (len(cells) > len(good) > 2)
        return is_long_enough and sum(good) >= max(1 + (table.separator == " "), len(good) / 2)
    word = text.split()[0]
    has_water = not WATER.isdisjoint(word.rstrip(".")) and not word.isdigit()
    is_like = _is_mostly_signs(word) or not has_word(text)
    return len(word) == len(row) and has_water and is_like


def _has_one_slip(text: str, row: str) -> bool:
    """Whether all but one sign could stand in the row beside it."""
    if len(text) < 3 or abs(len(text) - len(row)) > 1 or re.search(r"[\[({]", row):
        return False
    usual = {*row, *WATER, *"123456789"}
    return sum(sign not in usual for sign in text) < 2


def _ends_in_row(text: str, row: str) -> bool:
    """As in `Here it is: 3...3`, but not `Level 1.2`."""
    words, tail = text[: -len(row)], text[-len(row) :]
    if not words.endswith(" ") or not re.fullmatch("[0-9._ ,]{3,}", tail):
        return False
    water = sum(map(tail.count, WATER.intersection(row)))
    is_alike = width_of(tail) == width_of(row) and re.search("[1-9]", tail) is not None
    return is_alike and water > (0 if words.endswith(": ") else 2) and not re.match(_DATE, tail)


def _is_mostly_signs(text: str) -> bool:
    return 2 * sum(sign in SIGNS for sign in text) >= len(text)


def size_in(text: str) -> list[int]:
    """The numbers of a line such as `7`, `7x9`, `7 9 12` or `w=7 h=9`."""
    text = text.rstrip(",; \t")
    is_size = len(text) <= 60 and len(re.findall("[x×*]", text)) < 2 and re.fullmatch(_SIZE, text)
    return [int(number) for number in re.findall("[0-9]+", text)] if is_size else []


def width_of(text: str) -> tuple[int, bool]:
    """Roughly how many cells a line has, and whether something stands between them."""
    text = text.strip().rstrip(",;")
    cells = re.split(r"\s*[,;:\t]\s*|\s+", text[:100_000])
    return (len(cells), True) if len(cells) > 1 else (len(text), False)


def is_heading(text: str) -> bool:
    """Whether a line names the columns of a list, as `x,y,value` does."""
    if len(text) > 200 or not re.fullmatch(r"""(?:["']?[^\W\d][\w .]*+["']?|[\s,;|])++""", text):
        return False
    names, separator = headings(text)
    return (len(names) < 5 or separator != " ") and island_fields(names) is not None


def headings(text: str) -> tuple[tuple[str, ...], str]:
    """The names on a line, and their separator."""
    separator = next((sign for sign in ";,\t|" if sign in text), " ")
    return tuple(cut([(0, 0, text)], separator).cells[0]), separator


def is_end_mark(text: str) -> bool:
    """A line such as `+`, `-----` or `END`. It may be a row of water instead."""
    return len(text) < 10_000 and re.fullmatch(_END_MARK, text) is not None


def opens_own_water(context: Context, ahead: int = 0) -> bool:
    """Whether a line that starts with a sign such as `#` or `~` opens rows with that for water."""
    first = context.line(ahead).strip()
    allowed, text = set("123456789abcABCDEFG? ,;") | {first[0]}, ""
    for below in range(40):
        row = context.line(ahead + below).strip()
        if len(row) != len(first) or not allowed.issuperset(row):
            break
        text += row
        if below and text.count(first[0]) > 2 and re.search("[1-9A-G?]", text):
            return True
    return False


def is_comment(context: Context, ahead: int = 0) -> bool:
    """A row is no comment because its first cell is a slip for 3, or a spreadsheet's `#N/A`."""
    text = context.line(ahead).strip()
    if text.startswith(("; ", ";;")):
        return has_word(text) and ";" not in text.lstrip(";")
    if not text.startswith(("#", "%", "//", '"#')) or re.match(r"#(const|define) ", text):
        return False
    if re.match(r'"?#[A-Z/0]+[!?]?"?[,;\t] *"?[0-9,;\t]', text) or opens_own_water(context, ahead):
        return False
    below = context.line(ahead + 1).strip()
    is_slip = text[0] == "#" or (text[0] == "%" and not WATER.isdisjoint(text))  # for 3 or 5
    if not is_slip or has_word(text) or re.fullmatch("[#%] ?[0-9]{1,3}", text):
        return True
    return (len(text), text.count(" ")) != (len(below), below.count(" ")) or below.startswith("#")


def stands_alone(text: str, above: str = "") -> bool:
    """Whether a line is a puzzle of its own, sound or not, rather than the row after `above`."""
    if ":" not in text and "/" not in text and "#" not in text:
        return False
    text = text.strip()[:10_000]
    if (
        text.startswith(('{"', "http"))
        or has_link(text)
        or re.match("[0-9]+:(?!.*:)[1-9A-G]*[a-z].", text)
    ):
        return True
    rows = [row.strip() for row in text.removesuffix("/").split("/")]
    if len(rows) < 2 or set(text) & set(",;\t") or not is_row(text):
        return False
    if re.fullmatch(r"(?:[0-9]+/[0-9]+/[0-9]+\n?){2}", f"{text}\n{above.strip()}"):
        return False  # a list of islands
    if len(rows) > 2 and len(rows[0]) > 1 and len(set(map(len, rows[:-1]))) == 1:
        return True
    # A `/` in a row of about the right length is a slip for `.`, or a diagonal bridge.
    return "," in above or abs(len("".join(text.split())) - len("".join(above.split()))) > 1
