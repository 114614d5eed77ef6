"""Which reader takes the puzzle that starts at a line."""

import re
from collections.abc import Callable

from bridges_sat.formats import (
    bgs,
    has,
    janko,
    lists,
    looks,
    puzzlink,
    pzprv3,
    rows,
    tatham,
    tatham_save,
)
from bridges_sat.formats.context import Context, Found, Result
from bridges_sat.formats.layouts import FRAME
from bridges_sat.formats.lines import Unreadable
from bridges_sat.formats.signs import value

Reader = Callable[[Context], Found | list[Result]]
_PAGE = (
    r"(?i)<(?:!doctype|!--|\?xml|(?:html|head|body|meta|table|div|pre|script|p|puzzles?|hashi"
    r"|bridges|board|islands?|levels?|resources)[\s>])"
)
_SELF_NAMING: list[tuple[Callable[[Context, str], bool], Reader]] = [
    (tatham_save.starts_here, tatham_save.read),
    (pzprv3.starts_here, pzprv3.read),
    (puzzlink.starts_here, puzzlink.read),
    (tatham.starts_here, tatham.read),
    (janko.starts_here, janko.read),
    (bgs.starts_here, bgs.read),
]


def reader_at(context: Context, text: str) -> Reader | None:
    """None for code and prose. `text` is the next line, stripped."""
    if context.named != "page":  # these two first, for speed in a batch
        if tatham.is_bare_id(text):
            return tatham.read
        if has.HEADER.fullmatch(text):
            return rows.read
    text = looks.without_remark(text[:10_000])
    if not text or _is_bracketed_row(text):
        return rows.read
    if text.startswith(("c A Bridges puzzle", "p cnf ")):
        raise Unreadable("this is DIMACS, which we write but can't read. Give the puzzle itself.")
    if text.startswith("<svg") or (text.startswith("<?xml") and "<svg" in text + context.line(1)):
        raise Unreadable("this is SVG, which we write but can't read. Give the puzzle, or a PNG.")
    if context.named == "page" or (text[0] == "<" and re.match(_PAGE, text)):
        return _read_page
    if text[0] == "{" or re.search(r"""[\[{(]\s*["']\w|["']\s*:|=\s*["']""", text[:200]):
        return None  # even if it holds a link
    for starts_here, read in _SELF_NAMING:
        if starts_here(context, text):
            return read
    if context.named in (None, "islands", "csv") and looks.is_heading(text):
        return lists.read_headed
    if lists.is_labelled(text) and any(lists.is_labelled(context.line(i)) for i in (1, 2)):
        return lists.read_labelled
    if text[0] in "[(" or (text[0].isalpha() and looks.size_in(text)):
        return None
    if "x" in text and looks.size_in(text) and _is_title_below(context):
        return None
    if looks.is_row(text) or FRAME.match(text):
        return rows.read
    below = looks.without_remark(context.line(1))
    is_row_below = looks.is_row(below.strip()) or (below.isspace() and "\t" in below)
    return rows.read if is_row_below and looks.is_mistyped_row(context.line(), below) else None


def _is_title_below(context: Context) -> bool:
    below = looks.without_remark(context.line(1)).strip()
    is_title = below[:1].isalpha() and looks.has_word(below) and not looks.stands_alone(below)
    return is_title and not looks.is_mistyped_row(below, context.line(2))


def _is_bracketed_row(text: str) -> bool:
    """`[3, 0, 3]` is a row like any other. Longer cells are rows themselves."""
    inside = text[0] in "[({" and re.fullmatch(r".([^\[\](){};:]*)[\])}][,;]?", text)
    if not inside or ("," in inside[1] and re.search(r"[^\s,|'\"] *\||\| *[^\s,|'\"]", inside[1])):
        return False  # a bar that is no cell between commas parts rows
    cells = re.findall(r"""'[^']*'|"[^"]*"|[^\s,]+""", inside[1])
    return len(cells) > 1 + (text[0] != "[") and all(len(value(cell)) < 3 for cell in cells)


def _read_page(context: Context) -> list[Result]:
    from bridges_sat.formats import page  # html.parser is slow to import

    return page.read(context)
