"""The pieces of HTML or XML that may hold a puzzle, each as a text that some format reads."""

from html.parser import HTMLParser

from bridges_sat.formats.text.fields import by_role, named_island
from bridges_sat.formats.text.one_line import has_link
from bridges_sat.formats.text.signs import CLUES, NUMBER
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

_JANKO = pattern(r"(?mi)^\s*\[?problem\]?\s*$", "begin\nproblem\n")
_TASK = pattern(r"""\btask\s*=\s*["']([1-9A-Ga-z]+)["']""", "var task = '2a2'")
_SIDE = pattern(r"puzzle(Width|Height)\s*:\s*([0-9]{1,4})", "puzzleWidth: 7")
_ISLAND_TAGS = ("island", "isle", "node", "number", "cell", "field", "div", "span", "td")
_BLOCKS = ("pre", "textarea", "code", "script")
_LISTS = ("string-array", "array", "level", "puzzle", "grid", "board", "rows")
"""Elements that may hold one for each row, as in an Android resource."""
Pieces = dict[str, list[tuple[int, str]]]


def pieces_of(markup: str) -> Pieces:
    """By kind, the surest first: each piece with how many lines stand above it."""
    page = _Page()
    try:
        page.feed(markup)
        page.close()
    except AssertionError:  # as the parser refuses a malformed declaration
        raise PuzzleError("this page is damaged. Save it again.") from None
    page.end_islands()
    task, sides = _TASK.search(markup), dict(_SIDE.findall(markup))
    if task:
        size = f"{sides['Width']}x{sides['Height']}:" if len(sides) == 2 else ""
        page.pieces["janko"].append((markup.count("\n", 0, task.start()), size + task[1]))
    return page.pieces


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: Pieces = {
            kind: [] for kind in ("janko", "islands", "block", "table", "script", "link")
        }
        self._block: tuple[str, int, list[str]] | None = None
        self._tables: list[tuple[int, list[list[str]]]] = []
        self._islands: list[str] = []
        self._size: dict[str, int] = {}
        self._first = 0
        self._tag = ""
        self._fields: dict[str, int] = {}
        """Numbers in elements of their own, as in `<x>2</x>`."""
        self._items: tuple[int, list[str]] = 0, []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        line, given = self.getpos()[0] - 1, {name: value or "" for name, value in attrs}
        numbers = {
            name.removeprefix("data-"): int(value)
            for name, value in given.items()
            if NUMBER.fullmatch(value)
        }
        if tag == "puzzle" and given.get("type", "hashi").lower()[:5] not in ("hashi", "bridg"):
            raise PuzzleError(f"this is a {given['type'][:40]!r} puzzle, not Bridges (hashi).")
        island = named_island(numbers) if tag in _ISLAND_TAGS else None
        if island:
            self._first = self._first if self._islands else line
            self._islands.append(",".join(map(str, island)))
        elif (
            tag in ("puzzle", "hashi", "bridges", "board", "grid", "size", "islands")
            and not self._islands
        ):
            roles = by_role(numbers)
            self._size |= (
                {"height": roles["row"], "width": roles["column"]}
                if {"row", "column"} <= roles.keys()
                else roles
            )
        self._tag = tag
        if tag in _ISLAND_TAGS:
            self._fields = {}
        if tag in _LISTS:
            self._items = line, []
        if tag in _BLOCKS and not self._block:
            self._block = tag, line, []
        elif tag == "br":
            self.handle_data("\n")
        elif tag == "table":
            self._tables.append((line, []))
        elif tag == "tr" and self._tables:
            self._tables[-1][1].append([])
        elif tag == "td" and self._tables and self._tables[-1][1]:
            self._tables[-1][1][-1].append("")
        elif tag == "input":
            self.handle_data(given.get("value", ""))
        self.pieces["link"] += [
            (line, value)
            for name, value in given.items()
            if name in ("href", "src") and has_link(value)
        ]

    def handle_data(self, data: str) -> None:
        if self._block:
            self._block[2].append(data)
        elif self._tag in ("item", "row", "line") and (len(data.strip()) > 2 or self._items[1]):
            self._items[1].append(data.strip())
        elif self._tag in ("string", "level", "puzzle", "grid", "board") and data.strip():
            self.pieces["block"].append((self.getpos()[0] - 1, data.replace("\\n", "\n")))
        elif (
            self._tag and self._tag != "td" and not self._tables and NUMBER.fullmatch(data.strip())
        ):
            self._fields[self._tag] = int(data)
        elif self._tables and self._tables[-1][1] and self._tables[-1][1][-1]:
            self._tables[-1][1][-1][-1] += data.strip()

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))

    def handle_endtag(self, tag: str) -> None:
        self._tag = ""
        island = named_island(self._fields) if tag in _ISLAND_TAGS else None
        if island:
            self._first = self._first if self._islands else self.getpos()[0] - 1
            self._islands.append(",".join(map(str, island)))
            self._fields = {}
        if tag in _LISTS and self._items[1]:
            self.pieces["block"].append((self._items[0], "\n".join(self._items[1])))
            self._items = 0, []
        if self._block and tag == self._block[0]:
            _, line, parts = self._block
            text, self._block = "".join(parts), None
            kind = "janko" if _JANKO.search(text) else "script" if tag == "script" else "block"
            self.pieces[kind].append((line, text))
        elif tag == "table" and self._tables:
            line, rows = self._tables.pop()
            rows = [row for row in rows if row]
            cells = [cell for row in rows for cell in row]
            clues = sum(cell in CLUES for cell in cells)
            if len(rows) > 1 and 1 < clues < len(cells) and all(len(cell) < 3 for cell in cells):
                self.pieces["table"].append(
                    (line, "\n".join(",".join(cell or "0" for cell in row) for row in rows))
                )
        elif tag in ("puzzle", "islands", "board", "level"):
            self.end_islands()

    def end_islands(self) -> None:
        if self._islands:
            size = " ".join(f"{role}={number}" for role, number in self._size.items())
            self.pieces["islands"].append(
                (self._first, "\n".join([f"# {size}", "row,column,clue", *self._islands]))
            )
            self._islands, self._size = [], {}
