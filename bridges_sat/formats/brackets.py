"""Source code and data of any language, as a tree of brackets. Nothing is run.

The languages that hold boards agree on enough: brackets nest, strings are quoted, a name stands
before `=` or `:`, and commas part items. Whatever else a language has becomes stray words.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bridges_sat.formats.lines import Unreadable
from bridges_sat.model.puzzle import MAX_ISLANDS, MAX_SIDE

_MAX_DEPTH = 100
_MAX_GROUPS, _MAX_COMMAS = 8 * MAX_ISLANDS, MAX_SIDE * (MAX_SIDE + 100)
_TOKEN = r"""(?x)\s*+(?:
    (?P<sign>[=|\#%:$](?=\s*,)|(?<=,)[=\#%](?=[\])}])|(?<=,\ )[=|\#%](?=[\])}]))
  | (?P<word>-?[0-9]++(?:[-.][0-9]++|\.\.\w++)*+(?:[Ee][-+]?[0-9]++)?(?!\w)
      |\w++(?:\.[A-Za-z_]\w*+)*+!?|\|\|)
  | (?P<comma>,) | (?P<open>[\[({]) | (?P<close>[\])}])
  | (?P<long>\"\"\"|'''|`|/\*)
  | (?P<string>(?<!\\)"(?:[^"\\]|\\.)*+"|(?<![\w\\])'(?:[^'\\]|\\.)*+')
  | (?P<comment>\#(?!const|define)|//|%|;;|--\s) | (?P<key>=>|:[-:=]?|=|be\b) | (?P<bar>[;|])
  | (?P<stray>\S))"""


@dataclass(slots=True)
class Node:
    """A word, a string, or a pair of brackets with its `items`."""

    line: int
    column: int
    text: str = ""
    is_string: bool = False
    bracket: str = ""
    items: list["Node"] = field(default_factory=list)
    key: str = ""
    """The name before its `=` or `:`."""
    functor: str = ""
    """The name that touches its opening bracket."""
    gap: str = ""
    """`;` if that or `|` stands before it, or else a newline if it opens a line."""

    def leaves(self) -> Iterator["Node"]:
        for item in self.items:
            yield from item.leaves() if item.bracket else [item]


class Parser:
    """Takes one line after another, and builds the tree under `root`."""

    def __init__(self, line: int) -> None:
        self.root = Node(line, 1, bracket="root")
        self.open = [self.root]
        self.comments: list[str] = []
        self.groups = self.deepest = self._opened = self._commas = 0
        self._key = self._gap = self._last = ""
        self._long: tuple[str, Node, list[str]] | None = None
        """A string or comment that goes on in the next line: its end, its node and its lines."""
        self._token = re.compile(_TOKEN)

    @property
    def is_closed(self) -> bool:
        return len(self.open) == 1 and not self._long

    def feed(self, text: str, line: int) -> None:
        self._opened += sum(map(text.count, "[{("))
        self._commas += text.count(",")
        if self._opened > _MAX_GROUPS or self._commas > _MAX_COMMAS:
            raise Unreadable("these brackets hold more than the largest board needs.", line)
        at = self._read_long(text, 0) if self._long else 0
        self._gap = self._gap or "\n"
        if self._last != "key":
            self._key = ""
        while token := self._token.match(text, at):
            kind = token.lastgroup or ""
            word, start, at = token[kind], token.start(kind), token.end()
            if kind in ("word", "sign") and (word != "be" or self._last != "word"):
                self._add(Node(line, start + 1, word))
            elif kind == "string":
                self._add(Node(line, start + 2, _unescaped(word[1:-1]), is_string=True))
            elif kind == "comma":
                if self._last in ("comma", "open"):
                    self._add(Node(line, start + 1))
                self._key = ""
            elif kind == "open":
                touches = self._last == "word" and start > 0 and not text[start - 1].isspace()
                self._open(Node(line, start + 1, bracket=word), touches)
            elif kind == "close":
                self._key = self.open.pop().key if len(self.open) > 1 else ""
            elif kind == "long":
                self._long = word.replace("/*", "*/"), Node(line, at + 1, is_string=True), []
                at = self._read_long(text, at)
            elif kind == "comment" and _is_comment(text, start):
                self.comments = [*self.comments[-20:], text[start : start + 200]]
                return
            elif kind == "key" or word == "be":
                kind = "key"
                self._take_key()
            elif kind == "bar":
                self._gap, self._key = ";", ""
            elif word == "-" and not text[:start].strip() and len(self.open) == 1:
                continue  # an item of a list in YAML
            elif self._last in ("comma", "open") or self.open[-1].bracket == "[":
                self._add(Node(line, start + 1, word))  # such as `*` for water
                kind = "sign"
            self._last = kind

    def _add(self, node: Node) -> None:
        node.key, node.gap, self._gap = self._key, self._gap, ""
        items = self.open[-1].items
        if self._last == "key" and not self._key and items and _is_pair(items[-1]):
            items[-1].items.append(node)  # (0, 2): 3
        else:
            items.append(node)

    def _open(self, group: Node, touches_word: bool) -> None:
        items = self.open[-1].items
        if touches_word and items and not items[-1].bracket:
            word = items.pop()
            group.functor, self._gap = word.text, word.gap
        self._add(group)
        self.open.append(group)
        self._key = ""
        self.groups, self.deepest = self.groups + 1, max(self.deepest, len(self.open) - 1)
        if self.deepest > _MAX_DEPTH:
            raise Unreadable("these brackets are nested too deeply.", group.line)

    def _take_key(self) -> None:
        """The name before `=` or `:` belongs to what follows. In `g[7][7] =` it is `g`."""
        items = self.open[-1].items
        self._key = ""
        if items and not items[-1].bracket:
            name = items.pop()
            self._key, self._gap = name.text, name.gap
        elif items and items[-1].bracket == "[":
            self._key = next((item.functor for item in items[:-3:-1] if item.functor), "")

    def _read_long(self, text: str, at: int) -> int:
        assert self._long
        end, node, lines = self._long
        found = text.find(end, at)
        lines.append(text[at : found if found >= 0 else None])
        if found < 0:
            return len(text)
        self._long = None
        if end != "*/":
            node.text = _unescaped("\n".join(lines))
            self._add(node)
        return found + len(end)


def _is_comment(text: str, start: int) -> bool:
    """`%` and `//` are operators too, and then the rest of the line may hold a bracket."""
    before = text[max(0, start - 200) : start].rstrip()
    return (
        not before
        or before[-1] in ",;.[({"
        or not re.search(r"[\[\](){}]", text[start : start + 200])
    )


def _is_pair(node: Node) -> bool:
    return node.bracket == "(" and not node.functor and len(node.items) == 2


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    escapes = {"n": "\n", "t": "\t", "r": "", "\n": ""}
    return re.sub(
        r"(?s)\\(u[0-9a-fA-F]{4}|.)",
        lambda m: chr(int(m[1][1:], 16)) if len(m[1]) > 1 else escapes.get(m[1], m[1]),
        text,
    )
