"""Strings that hold a whole puzzle: a link, an ID, rows, or every cell in one run."""

from functools import partial
from math import isqrt

from bridges_sat.formats.text.looks import is_mostly_board
from bridges_sat.formats.text.one_line import has_link
from bridges_sat.formats.text.wrapped.scope import BOARD, NO_BOARD, Found, Scope
from bridges_sat.formats.text.wrapped.source import FILLED, Node
from bridges_sat.support.patterns import pattern

_KEY = pattern(r"""(\w++)["']?\s*[:=]\s*$""", '"task": ')
_ESCAPES = {"\\r": "", "\\n": "\n", "\\t": "\t", "\\/": "/", '\\"': '"'}


def in_node(scope: Scope, node: Node) -> list[Found]:
    source, found = scope.source, []
    for start, end in source.spans(node):
        for string in FILLED.finditer(source.mask, start, end):
            if len(string[0]) < 7:
                continue
            text = source.code[string.start() : string.end()].strip("\"'`")
            for escape, sign in _ESCAPES.items():
                text = text.replace(escape, sign)
            key = _KEY.search(source.code[max(start, string.start() - 40) : string.start()])
            name = key[1] if key else ""
            whole = "" if name == "name" else _as_puzzle(scope, text, name)  # as in our results
            if whole and (not NO_BOARD.search(name) or has_link(text)):
                found.append(scope.found(string.start(), partial(scope.context.read_inner, whole)))
    return found


def _as_puzzle(scope: Scope, text: str, name: str) -> str:
    """The text of the puzzle, or nothing if the string is none."""
    if has_link(text) and "\n" not in text.strip():
        return text
    if set(text[:2000]).isdisjoint("123456789"):
        return ""
    is_named = bool(BOARD.search(name))
    rows = text.replace("/", "\n").strip("\n").split("\n")
    if len(rows) > 1:
        lengths = {len(row.strip()) for row in rows[1:] if row.strip()}
        is_even = len(lengths) == 1 and min(lengths) > 2
        return text if (is_even or is_named) and all(map(is_mostly_board, rows[:20])) else ""
    width, height = (
        scope.size.get(side, scope.size.get("size", 0)) for side in ("width", "height")
    )
    if " " in text or not (is_named or len(text) == width * height >= 16):
        return ""
    if len(text) == width * height and is_mostly_board(text):
        return "\n".join(text[start : start + width] for start in range(0, len(text), width))
    if width * height and name == "task":
        return f"{width}x{height}:{text}"
    is_square = len(text) >= 9 and isqrt(len(text)) ** 2 == len(text)
    return text if is_square and is_mostly_board(text) else ""
