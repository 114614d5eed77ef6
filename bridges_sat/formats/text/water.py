"""Any one sign for water, in a board that has none of the usual ones."""

from collections import Counter
from collections.abc import Sequence

from bridges_sat.formats.text.entry import Context
from bridges_sat.formats.text.signs import CLUES, MARKS, OTHER_DOWN, WATER
from bridges_sat.formats.text.table import Row
from bridges_sat.support.patterns import pattern

_MINUS_ONE = pattern(r"(?<!\S)-1(?!\S)", "2 -1 2")
_TEN = pattern(r"(?<!\S)10(?!\S)", "2 * 10")


def water_sign(context: Context, cells: Sequence[Sequence[str]]) -> str | None:
    """The only sign that is neither a clue nor a bridge, if it fills a good part of the board."""
    counts = Counter(sign for row in cells for sign in row)
    if len(cells) < 2 or context.wide or not WATER.isdisjoint(counts):
        return None
    others = [s for s in counts if s not in CLUES and s not in " -" and not _joins(cells, s)]
    if len(others) != 1 or counts[others[0]] < max(2, (counts.total() - counts[" "]) / 5):
        return None
    sign = others[0]
    if (
        sign.isdecimal()
        or len(sign) > 8
        or (sign in "x×" and counts.keys() & MARKS.keys() - {sign})
    ):
        return None
    if sign.isalpha() or sign in MARKS or sign in OTHER_DOWN:
        context.note_once(f"{sign!r} was read as water.")
    return sign


def _joins(cells: Sequence[Sequence[str]], sign: str) -> bool:
    """Whether this may be a bridge, which never runs off the board."""
    if sign in "x×" or (sign not in MARKS and sign not in OTHER_DOWN):
        return False
    if sign in OTHER_DOWN or MARKS[sign][0]:
        return sign not in cells[0] and sign not in cells[-1]
    return not any(row and sign in (row[0], row[-1]) for row in cells)


def with_dots(context: Context, rows: list[Row]) -> list[Row]:
    """Typed rows, with '.' for their own sign for water."""
    texts = [text for _, _, text in rows]
    if any("." in text or "0" in _TEN.sub("", text) for text in texts):
        return rows
    if any(map(_MINUS_ONE.search, texts)) and "-" not in _MINUS_ONE.sub("", " ".join(texts)):
        return [(line, offset, _MINUS_ONE.sub(" .", text)) for line, offset, text in rows]
    shapes = {(len(text.split()), text.startswith(" ")) for text in texts}
    if len(shapes) > 1 and not MARKS.keys().isdisjoint("".join(texts)):
        return rows  # a drawing with spaces for water
    sign = water_sign(context, [_TEN.sub("A", text).strip() for text in texts])
    return (
        [(line, offset, text.replace(sign, ".")) for line, offset, text in rows] if sign else rows
    )
