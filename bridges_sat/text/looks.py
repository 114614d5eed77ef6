"""What a line looks like: a title, a comment or a row."""

from bridges_sat.support.patterns import pattern
from bridges_sat.text.lines import Lines
from bridges_sat.text.signs import CLUES, MARKS, WATER, plain

FENCES = ("```", "~~~")
CLEAN_ROW = pattern(r"[.1-9]*\.[.1-9]*", "2.2")
HEADER = pattern(r"[1-9][0-9]{0,8}(?:\s+[1-9][0-9]{0,8}){1,2}", "7 7", "7 7 12")
_SIGNS = frozenset([*CLUES, *WATER, *MARKS, "/"])
_WORD = pattern(r"(?![A-Ha-cx]+(?![^\W\d_]))[A-Z][a-z]+(?:\.? |[a-z]{2})", "Monday", "No. 1")
_LETTERS = pattern(r"[^\W\d_]{2,}", "easy")
_DELIMITER = pattern(r"[,;\t]", "2;0")
_ERROR_CELL = pattern(r'"?#[A-Z/0]+[!?]?"?[,;\t] *"?[0-9,;\t]', "#N/A,0")
_SERIAL = pattern("#[0-9]{1,3}", "#12")
_COLUMNS = pattern(r"(?:0 +1|1 +2)(?: +[0-9]+)*+|1", "1 2 3")
_SIZE = pattern("[0-9]+x[0-9]+", "7x7")


class Opening:
    """A line at which a puzzle may start, `ahead` lines on. `bare` has no remark at its end."""

    def __init__(self, lines: Lines, line: str, ahead: int = 0) -> None:
        self.lines, self.line, self.ahead = lines, line, ahead
        self.text = line.strip()[:10_000]
        self.bare = self.text.partition(" #")[0].strip()

    def below(self) -> str:
        """Ask only if the line itself does not tell, since a pipe makes this wait."""
        return plain(self.lines.peek(self.ahead + 1) or "").strip()[:10_000]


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
    if not text.startswith(("#", '"#')) or _ERROR_CELL.match(text):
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
    return is_mostly_board(opening.bare) or _is_mistyped_row(opening.bare, opening.below())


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
