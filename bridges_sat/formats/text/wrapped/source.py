"""Source code or data of any language, as a tree of brackets with its comments blanked out."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from bridges_sat.formats.text.brackets import MAX_BRACKETS, too_deep, too_much
from bridges_sat.formats.text.lines import Lines
from bridges_sat.formats.text.one_line import stands_alone
from bridges_sat.formats.text.signs import plain
from bridges_sat.formats.text.table import MAX_TEXT_SIDE, Row
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

IN_STRING, IN_LONG_STRING = "\1", "\2"
_LEXEME = pattern(
    r'''(?P<long>"""(?!")|\'\'\'|`|/\*|%\*|\(\*\s)|(?P<string>"(?:[^"\\]++|\\.)*+"|(?<!\w)'(?![(\[])[^']*+')'''
    r"|//|%|#(?![=<>\\/(]|const|define)|;;|(?<!\S)-- (?=[A-Za-z])",
    *('"2.2"', "/* a */", "% mine", "# top"),
)
FILLED = pattern("\1+|\2[\2\n]*\2", "\1\1\1")
"""A string, in a mask."""
_CLOSES = {"/*": "*/", "%*": "*%", "(*": "*)"}
_BRACKET = pattern(r"[\[\]{}()]", "[")
_QUOTED_ROW = pattern(r"""["'][0-9.]{3}""", '"3.3"')
_NAME = pattern(
    r"""([A-Za-z_]\w*+)(?:!?|["']?\s*(?::[\w<>:;, ]*)?(?:=>|<-|[:=])\s*(?:new\s+\w+\s*|'|&)?)$""",
    *("island", '"grid": ', "P = "),
)
_MAX_DEPTH = 40


class Node:
    """From the bracket at `start` to the one at `end`. `name` is its functor, key or variable."""

    __slots__ = ("children", "end", "name", "start")

    def __init__(self, start: int, name: str) -> None:
        self.start, self.end, self.name = start, start, name
        self.children: list[Node] = []

    @property
    def is_root(self) -> bool:
        return self.start < 0


class Source:
    """`code` has no comments, and `mask` is the same with each string filled in as well."""

    def __init__(self, line: int) -> None:
        self.line, self.depth = line, 0
        self.comments: list[str] = []
        self.gaps: list[int] = []
        """The lines that hold no code."""
        self._codes: list[str] = []
        self._masks: list[str] = []
        self._open = ""
        self._brackets = self._inner = 0
        self._is_whole = False

    def add(self, line: str) -> None:
        code, mask = self._scan(plain(line))
        if not code.strip():
            self.gaps.append(self.line + len(self._codes))
        self._codes.append(code)
        self._masks.append(mask)
        self._brackets += sum(map(mask.count, "[{("))
        if self._brackets > MAX_BRACKETS:
            raise too_much(self.line)
        self._is_whole = bool(_QUOTED_ROW.search(code)) and "[" in mask
        for bracket in _BRACKET.findall(mask):
            if bracket in "[{(":
                self._inner = self._inner + 1 if self.depth else 0
                self.depth += 1
                if self.depth > _MAX_DEPTH:
                    raise too_deep(self.line)
            else:
                self.depth -= 1
                self._is_whole = self._is_whole or self._inner > 1

    def _scan(self, line: str) -> tuple[str, str]:
        code: list[str] = []
        mask: list[str] = []
        at = 0
        while at < len(line):
            start, opened = at, 0
            if not self._open:
                match = _LEXEME.search(line, at)
                start = match.start() if match else len(line)
                code.append(line[at:start])
                mask.append(line[at:start])
                if not match:
                    break
                at = match.end()
                if match["string"] or not (match["long"] or _is_comment(line, start)):
                    code.append(match[0])
                    mask.append(IN_STRING * len(match[0]) if match["string"] else match[0])
                    continue
                if not match["long"]:
                    self.comments.append(line[start:][:200])
                    break
                self._open, opened = match[0].strip(), len(match[0])
            close = _CLOSES.get(self._open, self._open)
            end = line.find(close, start + opened)
            at = len(line) if end < 0 else end + len(close)
            is_comment = self._open in _CLOSES
            code.append(" " * (at - start) if is_comment else line[start:at])
            mask.append((" " if is_comment else IN_LONG_STRING) * (at - start))
            if end >= 0 or self._open == "%*":
                self._open = ""
        return "".join(code), "".join(mask)

    def take(self, lines: Lines, goes_on: Callable[[str], bool]) -> None:
        """Lines up to the end of a nested list, or to the first outside all brackets that does not
        go on with the code. What is cut short ends where a puzzle of one line starts."""
        while (line := lines.peek()) is not None and not line.startswith("```"):
            text = line.strip()
            if self._codes and not self._open:
                if self.depth <= 0 and text and not goes_on(text):
                    break
                if (
                    self.depth <= 0
                    and not text
                    and len(self._codes) > MAX_TEXT_SIDE
                    and self._brackets
                ):
                    break
                if self.depth > 0 and _starts_anew(line, self._codes[-1]):
                    break
            lines.drop()
            self.add(line)
            if self.depth <= 0 and self._is_whole and not self._open:
                break

    def tree(self) -> Node:
        self.code, self.mask = "\n".join(self._codes), "\n".join(self._masks)
        self._starts = [0, *accumulate(len(code) + 1 for code in self._codes)]
        stack, after = [Node(-1, "")], 0
        for bracket in _BRACKET.finditer(self.mask):
            at = bracket.start()
            if bracket[0] in "[{(":
                before = self.code[max(after, at - 60) : at]
                name = _NAME.search(before) if before.strip(", \n") else None
                node = Node(at, name[1] if name else "")
                if (
                    not name
                    and stack[-1].children
                    and before.strip() in ("", "=")
                    and self._is_index(stack[-1].children[-1])
                ):
                    node.name = stack[-1].children.pop().name  # int board[3][3] = {
                stack[-1].children.append(node)
                stack.append(node)
            elif len(stack) > 1:
                stack.pop().end = at
            else:
                raise self.error(
                    "the brackets of this list don't match: this one closes nothing.", at
                )
            after = at + 1
        if len(stack) > 1:
            raise PuzzleError(
                "the brackets of this list don't match. Is it cut short?",
                self.row(stack[1].start, "")[0],
            )
        stack[0].end = len(self.code)
        return stack[0]

    def _is_index(self, node: Node) -> bool:
        inside = self.inside(node) if node.end - node.start < 12 else " "
        return self.bracket(node) == "[" and (not inside or (bool(node.name) and inside.isalnum()))

    def bracket(self, node: Node) -> str:
        return "" if node.is_root else self.code[node.start]

    def blocks(self, starts: Sequence[int]) -> list[list[int]]:
        """The places in `starts` of each run that has no blank line or comment line inside it."""
        blocks: dict[int, list[int]] = {}
        for place, start in enumerate(starts):
            blocks.setdefault(bisect(self.gaps, self.row(start, "")[0]), []).append(place)
        return list(blocks.values())

    def inside(self, node: Node) -> str:
        return self.code[node.start + 1 : node.end]

    def spans(self, node: Node) -> Iterator[tuple[int, int]]:
        """The stretches of a node between its children."""
        start = node.start + 1
        for child in node.children:
            yield start, child.start
            start = child.end + 1
        yield start, node.end

    def own(self, node: Node) -> str:
        """The text of a node, with `()` for each child."""
        return "()".join(self.code[start:end] for start, end in self.spans(node))

    def row(self, start: int, text: str) -> Row:
        index = max(bisect(self._starts, start) - 1, 0)
        return self.line + index, start - self._starts[index], text

    def error(self, message: str, at: int) -> PuzzleError:
        line, offset, _ = self.row(at, "")
        return PuzzleError(message, line, offset + 1)


def _is_comment(line: str, start: int) -> bool:
    """`%` and `//` are operators too, as in `if (a % 2) {`."""
    before, rest = line[max(0, start - 80) : start].rstrip(), line[start : start + 200]
    if not before or rest[0] == "#" or before[-1] in ",.[({;|-":
        return True
    return sum(map(rest.count, "[{(")) == sum(map(rest.count, "]})"))


def _starts_anew(line: str, above: str) -> bool:
    if (
        line[:1].isspace()
        or line[:1] in "\"'[]}()%"
        or (above.rstrip().endswith((",", "[")) and line[:1] == "{" and '"version"' not in line)
    ):
        return False
    return stands_alone(line)
