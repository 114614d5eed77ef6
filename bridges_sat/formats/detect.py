"""What starts at a line: a format, or a title."""

from __future__ import annotations

import re

from bridges_sat.formats.lines import Lines
from bridges_sat.formats.listed import TATHAM_PARAMS, has_link
from bridges_sat.formats.signs import CLUES, MARKS, WATER, plain

TITLE = "title"
FENCES = ("```", "~~~")
CLEAN_ROW = re.compile(r"[.1-9]*\.[.1-9]*")
# The patterns below are compiled on first use, which a clean grid never comes to.
HEADER = r"[1-9][0-9]{0,8}(?:\s+[1-9][0-9]{0,8}){1,2}"
_STARTS = {
    "tatham": r"[0-9]+(?:x[0-9]+)?(?:[a-zL][0-9]*)*+:\S*$"
    r"|[0-9]+(?:[ximed][0-9]+|L)++#\S|[0-9]+#\w{4,}$"  # a seed, but not `2#2`
    rf"|{TATHAM_PARAMS}[^\w:#] ?(?=(?:\w*?[1-9][a-z]){{2}})\w+$",  # a slip for the colon
    "tatham-save": r"SAVEFILE *:",
    "pzprv3": r"pzprv3(?:\.[0-9])?$",
    "janko": r"(?i)\[?(?:begin|setup|problem)\]?$|(?:size|rows|cols)[ =]+[0-9]+$|puzzle[ =]+hashi",
    "json": r'\[?\s*\{\s*"[^"]*"\s*:',
    "links": r"<?(?:https?://|www\.)\S+$",
    "lists": r"(?:[A-Za-z][\w\[\]<>.:, ]{0,80}=[\w\[\]. ]{0,40}?|[\w.]*array(?=\())?"
    r"""(?:[\[{(]\s*)++(?:$|["']|"""
    r"-?[0-9]+(?:\.0+)?\s*[,\]}]|[0-9]+ +[0-9]|None|null)",
}
_SIGNS = frozenset([*CLUES, *WATER, *MARKS, "/"])
_WORD = r"(?![A-Ha-cx]+(?![^\W\d_]))[A-Z][a-z]+(?:\.? |[a-z]{2})"


def is_worded(text: str) -> bool:
    """Whether a line opens with a capitalised word, which no slip in a row gives."""
    return re.match(_WORD, text) is not None and not _has_clue_cells(text)


def _has_clue_cells(text: str) -> bool:
    """Whether this is a table's row, whatever its first cell says."""
    _, *cells = re.split(r"[,;\t]", text[:200])
    clues = sum(cell.strip('"').isdecimal() and len(cell) < 5 for cell in cells)
    return clues > 1 or (clues == 1 and len(cells) > 1 and not all(cells))


def is_comment(text: str, neighbour: str) -> bool:
    """A row is no comment because its first cell is a slip for 3, or a spreadsheet's `#N/A`."""
    if not text.startswith(("#", '"#')) or re.match(r'"?#[A-Z/0]+[!?]?"?[,;\t] *"?[0-9,;\t]', text):
        return False
    neighbour = neighbour.strip()
    if neighbour.startswith("#") or re.fullmatch("#[0-9]{1,3}", text):
        return True
    same_shape = (len(text), text.count(" ")) == (len(neighbour), neighbour.count(" "))
    return not (same_shape and _SIGNS.issuperset(re.sub("[ ,;]", "", text[1:])))


def is_mostly_board(text: str) -> bool:
    """Letters that are also signs don't count as signs inside a word."""
    text = "".join(re.sub(r'[,;"]', " ", text[:200]).split())
    rest = re.sub(r"[^\W\d_]{2,}", lambda word: word[0] * _SIGNS.issuperset(word[0]), text)
    return 2 * sum(sign in _SIGNS for sign in rest) >= len(text)


def kind_at(lines: Lines, line: str, ahead: int = 0) -> str:
    """The module that reads what starts at `line`, which is `ahead` lines on; or TITLE."""
    text = line.strip()[:10_000]
    for kind, start in _STARTS.items():
        if re.match(start, text):
            if kind == "lists" and not text.strip("[{ ") and _opens_object(lines, text):
                return "json"
            if kind == "janko" and not _opens_janko(lines, text):
                continue
            return kind
    if has_link(text):
        return "links"
    if is_worded(text):
        return TITLE
    text = text.partition(" #")[0].strip()
    below = plain(lines.peek(ahead + 1) or "").strip()[:10_000]
    if below.startswith(text[:1] + " ") and re.fullmatch(r"(?:0 +1|1 +2)(?: +[0-9]+)*+|1", text):
        return "numbered"
    if _is_task(text, below):
        return "tatham"
    if re.fullmatch(r"""(["'])[^"',;\t]{3,}\1,?""", text) and is_mostly_board(text[1:-1]):
        return "lists"
    if re.match(r'"?sep=.', text) or _has_clue_cells(text):
        return "csv"
    if not is_mostly_board(text) and not _is_mistyped_row(text, below):
        return TITLE
    if "," in text or ";" in text or _has_tabbed_cells(line):
        return "csv"
    return "headed" if re.fullmatch(HEADER, text) else "grid"


def _opens_object(lines: Lines, text: str) -> bool:
    start = text + "".join((lines.peek(ahead) or "")[:200] for ahead in (1, 2, 3))
    return re.match(_STARTS["json"], start) is not None


def _opens_janko(lines: Lines, text: str) -> bool:
    """`Problem` or `Size 7` may as well be the title of a grid."""
    if text.islower() and " " not in text:
        return True
    ahead = [(lines.peek(i) or "").strip(" []").lower() for i in range(1, 30)]
    return text.lower() in ("begin", "[begin]") or "problem" in ahead or "end" in ahead


def _is_task(text: str, below: str) -> bool:
    """A Tatham description without its size. A course grid's row, `4a4`, has the same letters."""
    if not re.fullmatch(r"(?=.*[a-wyz])(?=.*[1-9])[1-9A-Ga-z]+", text):
        return False
    if re.search(r"[a-y]z|[a-y]{3}", text):  # a word: a run of water has only z before its end
        return False
    if not below or not is_mostly_board(below) or re.search(r"[d-z:]", below):
        return True
    return below.isalnum() and len(below) != len(text)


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
        return _SIGNS.issuperset(row) and not re.fullmatch("[0-9]+x[0-9]+", row)
    return len(set("".join(words))) == 1 or re.search(r"[0-9._]", text) is not None


def _has_tabbed_cells(line: str) -> bool:
    """Tabs between cells, as against a tab before or after a row."""
    cells = [cell.strip(' "') for cell in line[:10_000].split("\t")]
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and len(cells) > 1:
        return re.fullmatch(r"[1-9?]|1[0-6]", filled[0]) is not None
    return len(filled) > 1 and " " not in filled[0]


def looks_inline(argument: str) -> bool:
    """Whether an argument that names no file is a puzzle, rather than a mistyped path."""
    text = plain(argument).strip()
    if "\n" in text or "://" in text:
        return True
    kind = kind_at(Lines(iter(())), text) if text else TITLE
    if kind == "tatham":
        return re.search(r"[:#]|[1-9][a-z]+[1-9][a-z]+[1-9]", text) is not None
    if kind in ("links", "lists", "json"):
        return True
    rows = text.split("/")
    if not re.search(r"[1-9?]", text) or re.search(r"\.[a-z]{3}", text):
        return False
    if len(rows) > 1 and len(set(map(len, rows))) == 1:
        return is_mostly_board(text) or not text[:2].isalpha()
    if text.startswith(("/", "./", "../")):
        return False
    return is_mostly_board(text) and (len(rows) > 2 or not re.search(r"[^\W\d_A-H]", text))
