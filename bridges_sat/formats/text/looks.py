"""What a line looks like: a title, a comment or a row."""

from bridges_sat.formats.text.lines import Lines
from bridges_sat.formats.text.signs import CLUES, COPIED_SIGNS, MARKS, WATER, plain
from bridges_sat.support.patterns import pattern

FENCES = ("```", "~~~")
CLEAN_ROW = pattern(r"[.1-9]*\.[.1-9]*", "2.2")
CLEAN = frozenset("./123456789")
"""A line of these alone is a grid, which spares most runs the other formats' patterns."""
NARROWEST_BAND = 5
"""Narrower blocks in our own spelling are never bands of one board."""
APART = (
    "a blank line was read as the end of this puzzle. If the board goes on, remove the line, or "
    "fill it with water."
)
HEADER = pattern(r"[1-9][0-9]{0,8}(?:\s+[1-9][0-9]{0,8}){1,2}", "7 7", "7 7 12")
_OURS = pattern(r"[1-9A-G?]+|(?=.*[.·])[-.·1-9A-G?]+|[0-9?]+(?:,[0-9?]+)+", "2.2", "2,0,2")
_SIGNS = frozenset([*CLUES, *WATER, *MARKS, "/"])
_WORD = pattern(
    r"(?!None\b|[A-Ha-cx]+(?![^\W\d_]))[A-Z][a-z]+(?:\.? |[a-z]{2})"
    r"|[-=*~]{2,}+ *+(?=[A-Za-z]*[I-Wd-w])[A-Za-z]{3}",
    *("Monday", "No. 1", "=== PySAT ==="),
)
_LETTERS = pattern(r"[^\W\d_]{2,}", "easy")
_DELIMITER = pattern(r"[,;\t]", "2;0")
_ERROR_CELL = pattern(r'"?#[A-Z/0]+[!?]?"?[,;\t] *"?[0-9,;\t]', "#N/A,0")
_SERIAL = pattern("#[0-9]{1,3}", "#12")
_COLUMNS = pattern(r"(?:0 +1|1 +2)(?: +[0-9]+)*+|1", "1 2 3")
_SIZE = pattern("[0-9]+x[0-9]+", "7x7")
SIZE_LINE = pattern(
    r"(?i)(?=.{1,60}$)(?!c[^o])(?!.*[0-9] ?[x×*].*[x×*])"
    r"(?:(?:(?:size|dim\w*|width|height|rows?|col(?:umn)?s?|grid|p hashi|[whnmrc])[ :=,;]*+)?"
    r"[1-9][0-9]{0,3}+(?: *+[,;x×*|] *+|\s++|$)){1,4}",
    *("7", "7,7", "7 x 7", "w=7 h=7"),
)
LAST_LINES = ("0", "0 0", "0 0 0", "-1")
"""What ends the input of a programming contest."""
_END_MARK = pattern(r"([-+=*~;@&^])(?: ?\1)*|[-+]{3,}|(?i:end|eof)\.?", "+", "-----", "END")
_OTHER_REMARK = pattern(r"(?<=\S)\s++(?://|%.{0,40}?[A-Za-z]{2}).*", "2 0 2 // top", "2 0 2 % top")


class Opening:
    """A line at which a puzzle may start, `ahead` lines on. `bare` has no remark at its end."""

    def __init__(self, lines: Lines, line: str, ahead: int = 0) -> None:
        self.lines, self.line, self.ahead = lines, line, ahead
        self.text = line.strip()[:10_000]
        self.bare = self.text.partition(" #")[0].strip()
        self.bare = without_remark(self.bare)

    def below(self) -> str:
        """Ask only if the line itself does not tell, since a pipe makes this wait."""
        return plain(self.lines.peek(self.ahead + 1) or "").strip()[:10_000]


def are_ours(*texts: str) -> bool:
    """Whether rows are spelt just as we write `grid` or `csv`, and so must keep their reading."""
    return all(map(_OURS.fullmatch, texts))


def without_remark(line: str) -> str:
    """A line up to a comment after `//` or `%`."""
    return _OTHER_REMARK.sub("", line) if "//" in line or "%" in line else line


def is_end_mark(text: str, neighbour: str) -> bool:
    """A line such as `+`, `-----` or `END`, where it can't be a row like its neighbour."""
    if not _END_MARK.fullmatch(text):
        return False
    neighbour = neighbour.strip()
    return text[0].isalpha() or (text[0] not in neighbour and len(text) != len(neighbour))


def has_own_water(text: str, neighbour: str) -> bool:
    """Whether two lines are rows of one shape, with clues and one other sign, such as `#`."""
    text, neighbour = text.strip(), neighbour.strip()
    others = (set(text) | set(neighbour)) - set("123456789 ,;")
    if len(others) != 1 or not others <= set(text) or (text + neighbour).count(min(others)) < 3:
        return False
    words = text.split()
    return len(text) > 2 and (
        len(text) == len(neighbour) or 1 < len(words) == len(neighbour.split())
    )


def is_copied(text: str, below: str) -> bool:
    """Whether these are rows of Tatham's text, in which `;` is a clue."""
    if len(text) != len(below) or not COPIED_SIGNS.issuperset(text + below):
        return False
    return text.count(";") != below.count(";") or ".." in text + " " + below


def is_worded(text: str) -> bool:
    """Whether a line opens with a capitalised word, which no slip in a row gives."""
    return _WORD.match(text) is not None and not has_clue_cells(text)


def has_clue_cells(text: str) -> bool:
    """Whether this is a table's row, whatever its first cell says."""
    _, *cells = _DELIMITER.split(text[:200])
    clues = sum(cell.strip('"').isdecimal() and len(cell) < 5 for cell in cells)
    return clues > 1 or (clues == 1 and len(cells) > 1 and not all(cells))


def is_comment(text: str, neighbour: str) -> bool:
    """A row is no comment because its first cell is a slip for 3, or a spreadsheet's `#N/A`."""
    if text.startswith(("//", "%", "; ", ";;")):
        if text[0] == ";":
            return bool(_LETTERS.search(text)) and ";" not in text.lstrip(";")
        is_slashed = (
            text[0] == "/" and text.count("/") > 2 and " " not in text and is_mostly_board(text)
        )
        return not (is_slashed or has_own_water(text, neighbour))
    if (
        not text.startswith(("#", '"#'))
        or _ERROR_CELL.match(text)
        or has_own_water(text, neighbour)
    ):
        return False
    neighbour = neighbour.strip()
    if neighbour.startswith("#") or _SERIAL.fullmatch(text):
        return True
    same_shape = (len(text), text.count(" ")) == (len(neighbour), neighbour.count(" "))
    return not (same_shape and set(text[1:]) - set(" ,;") <= _SIGNS)


def is_mostly_board(text: str) -> bool:
    """Letters that are also signs don't count as signs inside a word."""
    text = "".join(sign for sign in text[:200] if not sign.isspace() and sign not in ',;"')
    rest = _LETTERS.sub(lambda word: word[0] if _SIGNS.issuperset(word[0]) else "", text)
    return 2 * sum(sign in _SIGNS for sign in rest) >= len(text)


def counts_columns(opening: Opening) -> bool:
    return bool(_COLUMNS.fullmatch(opening.bare)) and opening.below()[:2] == opening.bare[0] + " "


def is_row(opening: Opening) -> bool:
    if is_worded(opening.text):
        return False
    if is_mostly_board(opening.bare):
        return True
    below = opening.below()
    if opening.bare[:1] in "+┌╔" and below[:1] in tuple("|│║"):  # a frame
        return True
    return _is_mistyped_row(opening.bare, below) or has_own_water(opening.text, below)


def _is_mistyped_row(text: str, below: str) -> bool:
    """A row with so many slips, or with such a remark after it, that it is not mostly signs."""
    words, cells = text.split(), below.split()
    if len(words) == 1 and text[0] in "._0123456789?":
        return True
    lengths = [len(word) for word in words[: len(cells)]]
    if not cells or lengths != [len(cell) for cell in cells]:
        return False
    if len(words) > len(cells):
        row = "".join(words[: len(cells)])
        return _SIGNS.issuperset(row) and not _SIZE.fullmatch(row)
    return len(set("".join(words))) == 1 or not set(text).isdisjoint("0123456789._")
