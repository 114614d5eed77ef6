"""What starts at a line: a format, or a title."""

from __future__ import annotations

import re
from itertools import pairwise

from bridges_sat.formats.lines import Lines
from bridges_sat.formats.signs import CLUES, MARKS, WATER, plain

TITLE = "title"
FENCES = ("```", "~~~")
CLEAN_ROW = re.compile(r"[.1-9]*\.[.1-9]*")
# The patterns below are compiled on first use, which a clean grid never comes to.
PUZZLINK = r"(?:^|\?|%3[Ff])(?:hashi|hashikake|bridges)(?:_edit|_play)?(?:/|%2[Ff])"
TATHAM_ID = r"(?<![\w.:/#%-])[0-9]+(?:x[0-9]+\w*+(?::\w|#\w|%3[Aa]|%23)|m[0-9]\w*+[:#]\w)"
HEADER = r"[1-9][0-9]{0,8}(?:\s+[1-9][0-9]{0,8}){1,2}"
_STARTS = {
    "tatham": r"[0-9]+(?:x[0-9]+)?(?:[a-zL][0-9]*)*+(?::\S*$|#\S)",
    "tatham-save": r"SAVEFILE *:",
    "pzprv3": r"pzprv3(?:\.[0-9])?$",
    "janko": r"(?i)\[?(?:begin|setup|problem)\]?$|(?:size|rows|cols)[ =]+[0-9]+$|puzzle[ =]+hashi",
    "json": r'\[?\s*\{\s*"[^"]*"\s*:',
    "links": r"<?(?:https?://|www\.)\S+$",
    "lists": r"""(?:[A-Za-z][\w\[\]<>.:, ]*=[\w\[\]. ]*?)?(?:[\[{(]\s*)++(?:$|["']|"""
    r"-?[0-9]+\s*[,\]}]|[0-9]+ +[0-9]|None|null)",
}
_SIGNS = frozenset([*CLUES, *WATER, *MARKS, "/"])
_WORD = r"(?![A-Ha-cx]+(?![^\W\d_]))[A-Z][a-z]+(?:\.? |[a-z]{2})"


def is_worded(text: str) -> bool:
    """Whether a line opens with a capitalised word, which no slip in a row gives."""
    return re.match(_WORD, text) is not None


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
    if re.search(PUZZLINK, text) or re.search(TATHAM_ID, text) or "bridges.html#" in text:
        return "links"
    if is_worded(text):
        return TITLE
    below = plain(lines.peek(ahead + 1) or "").strip()[:10_000]
    if _is_task(text, below):
        return "tatham"
    if re.fullmatch(r"""(["'])[^"',;\t]{3,}\1,?""", text) and is_mostly_board(text[1:-1]):
        return "lists"
    if re.match(r'"?sep=.', text):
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
    if not re.fullmatch(r"(?=.*[a-wyz])(?=.*[1-9])[1-9A-Ga-z]+", text) or re.search(
        r"[a-y]{3}", text
    ):
        return False
    if not below or not is_mostly_board(below) or re.search(r"[d-z:]", below):
        return True
    return below.isalnum() and len(below) != len(text)


def _is_mistyped_row(text: str, below: str) -> bool:
    """As long as the row below, and with a clue or water in it, or all of one sign."""
    if [len(word) for word in text.split()] != [len(word) for word in below.split()]:
        return False
    return len(set(text.replace(" ", ""))) == 1 or re.search(r"[0-9._]", text) is not None


def _has_tabbed_cells(line: str) -> bool:
    """Tabs between cells, as against a tab before or after a row."""
    cells = [cell.strip(' "') for cell in line[:10_000].split("\t")]
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and len(cells) > 1:
        return re.fullmatch(r"[1-9?]|1[0-6]", filled[0]) is not None
    return len(filled) > 1 and any(" " not in a + b for a, b in pairwise(filled))


def looks_inline(argument: str) -> bool:
    """Whether an argument that names no file is a puzzle, rather than a mistyped path."""
    text = plain(argument).strip()
    if "\n" in text or "://" in text:
        return True
    kind = kind_at(Lines(iter(())), text) if text else TITLE
    if kind in ("grid", "csv", "headed"):
        has_word = re.search(r"[^\W\d_]{2}", re.sub(r"[A-Ha-cx]", "1", text))
        return (
            not has_word and not re.search(r"\.[a-z]{3}", text) and bool(re.search(r"[1-9?]", text))
        )
    return kind in ("tatham", "links", "lists", "json")
