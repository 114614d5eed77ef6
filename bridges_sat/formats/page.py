"""`page`: puzzles in a saved web page, or in XML. Nothing that it refers to is fetched or run.

The page is rewritten as pieces of text that the other readers know.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser

from bridges_sat.formats.context import Context, Found, Result
from bridges_sat.formats.fields import island_fields, settings_in
from bridges_sat.formats.links import has_link
from bridges_sat.formats.signs import is_cell, is_number
from bridges_sat.model.errors import PuzzleError

_EMPTY_TAGS = ("br", "hr", "img", "input", "link", "meta")
_TEXT_TAGS = ("pre", "textarea", "code", "string", "level", "puzzle", "grid", "board")
_MAX_DEPTH = 200


@dataclass
class _Element:
    tag: str
    line: int
    attributes: dict[str, str]
    children: list["_Element"] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    """Its own text and that of all inside it."""

    @property
    def text(self) -> str:
        return "".join(self.texts)

    def numbers(self) -> dict[str, str]:
        """From attributes, and from elements such as `<x>2</x>`."""
        named = {name.removeprefix("data-"): text for name, text in self.attributes.items()}
        named |= {
            child.tag: child.text.strip() for child in self.children[:9] if not child.children
        }
        return {name: text for name, text in named.items() if is_number(text)}


def read(context: Context) -> list[Result]:
    """Scripts and links count only in a page that shows no puzzle."""
    start, markup = context.lines.number, []
    while (line := context.lines.peek()) is not None:
        markup.append(line)
        context.lines.drop()
        if "</html>" in line.lower():
            break
    by_rank: dict[int, list[Result]] = {0: [], 1: []}
    for rank, offset, text in _pieces(_tree("\n".join(markup)), {}):
        for item in context.read_inner(text, start + offset - 1):
            if (
                isinstance(item, Found)
                or (item.column and "known format" not in item.message)
                or item.message.startswith("this may be")
                or text.startswith(("width", "row,"))
                or "problem" in text.split()
            ):
                by_rank[rank].append(item)
    found = by_rank[0] or [item for item in by_rank[1] if isinstance(item, Found)] or by_rank[1]
    if not found:
        message = "If a script draws it, give its link or a screenshot."
        raise PuzzleError(f"no puzzle was found in this page. {message}", start)
    boards = [item for item in found if isinstance(item, Found)]
    for part, board in enumerate(boards, 1):
        board.part = part
    if boards and by_rank[0] and any(isinstance(item, Found) for item in by_rank[1]):
        boards[-1].notes.append("the boards in this page's scripts and links were not read.")
    return found


def _pieces(element: _Element, size: dict[str, int]) -> Iterator[tuple[int, int, str]]:
    """Each piece that may hold a puzzle, after its rank and its line."""
    tag, line, children = element.tag, element.line, element.children
    kind = element.attributes.get("type", "hashi")
    if tag == "puzzle" and not kind.lower().startswith(("hashi", "bridg")):
        raise PuzzleError(f"this is a {kind[:40]!r} puzzle, not Bridges (hashi).")
    if tag in ("puzzle", "hashi", "bridges", "board", "grid", "level", "islands"):
        size = size | settings_in({name: int(n) for name, n in element.numbers().items()})
    yield from ((1, line, text) for text in element.attributes.values() if has_link(text))
    listed = [(named, island_fields(tuple(named))) for named in map(_Element.numbers, children)]
    islands = [
        ",".join(named[name] for name in names) for named, names in listed if names and names[2]
    ]
    rows = [[cell.text.strip() for cell in row.children if cell.tag == "td"] for row in children]
    cells = [cell for row in rows for cell in row]
    if len(islands) > 1 and tag not in ("svg", "g"):
        settings = "".join(f"{role}={number}\n" for role, number in size.items())
        yield 0, line, settings + "\n".join(["row,column,clue", *islands])
    elif len(rows) > 2 and len(cells) > 8 and 5 * sum(map(is_cell, cells)) > 4 * len(cells):
        if any(map(is_number, cells)) and not all(is_number(c) and c != "0" for c in cells):
            yield 0, line, "\n".join(",".join(cell or "0" for cell in row) for row in rows if row)
    elif len(children) > 1 and all(
        c.tag in ("item", "row", "line") and not c.children for c in children
    ):
        yield 0, line, "\n".join(child.text.strip() for child in children)
    elif tag == "script":
        text = element.text
        sides = dict(re.findall(r"puzzle(Width|Height)\s*:\s*([0-9]{1,4})", text))
        if task := re.search(
            r"""\btask\s*=\s*["']([1-9A-Ga-z]+)["']""", text
        ):  # puzzle-bridges.com
            yield (
                0,
                line,
                (f"{sides['Width']}x{sides['Height']}:" if len(sides) == 2 else "") + task[1],
            )
        else:
            yield 0 if re.search(r"(?mi)^\s*\[?problem\]?\s*$", text) else 1, line, text
    elif tag in _TEXT_TAGS[:3] or (tag in _TEXT_TAGS and not children):
        yield 0, line, element.text.replace("\\n", "\n")
    else:
        for child in children:
            yield from _pieces(child, size)


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("", 1, {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("td", "tr", "p", "li") and self.open[-1].tag in (tag, "td"):  # left open
            self.handle_endtag(tag)
        element = _Element(tag, self.getpos()[0], {name: text or "" for name, text in attrs})
        self.open[-1].children.append(element)
        if tag in ("br", "input"):
            self.handle_data(element.attributes.get("value", "\n"))
        if tag not in _EMPTY_TAGS and len(self.open) < _MAX_DEPTH:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        tags = [element.tag for element in self.open]
        if tag in tags:
            del self.open[len(tags) - 1 - tags[::-1].index(tag) :]

    def handle_data(self, data: str) -> None:
        for element in self.open[-4:]:
            element.texts.append(data)

    def unknown_decl(self, data: str) -> None:
        self.handle_data(data.removeprefix("CDATA["))


def _tree(markup: str) -> _Element:
    builder = _Builder()
    try:
        builder.feed(markup)
        builder.close()
    except AssertionError:  # as the parser refuses a malformed declaration
        raise PuzzleError("this page is damaged. Save it again.") from None
    return builder.open[0]
