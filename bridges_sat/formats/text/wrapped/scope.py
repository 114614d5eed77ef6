"""What the brackets round a node say about any board inside it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bridges_sat.formats.text.comments import one_line
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.fields import by_role, fields, integers, role_of
from bridges_sat.formats.text.wrapped.source import Node, Source
from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.patterns import pattern

BOARD = pattern(
    r"(?i)board|grid|puzz|problem|matrix|hashi|field|map|level|clue|task|input|instance|game",
    "myGrid",
)
ISLAND = pattern(r"(?i)island|isle|node|vert|circle|cell|hint|clue|number", "addIsland")
NO_BOARD = pattern(
    r"(?i)(?<![a-z])(?:solution|answer|solved|expected|output|result|edge|link|move|neighbo|adjac"
    r"|direction|delta|offset|colou?r|connection)|solution|^(?:sol[0-9]*|dirs?|bridges?)$",
    *("solution", "DIRS"),
)
_TITLE = pattern(r"""(?<!\w)(?:name|title)["']?\s*[:=]\s*["']([^"'\n]{1,200})""", '"name": "A"')
_SETTINGS = ("width", "height", "size", "most")


class Found(NamedTuple):
    at: int
    read: Callable[[], Entry]
    is_list: bool = False


@dataclass(frozen=True)
class Scope:
    context: Context
    source: Source
    alone: bool
    """The text is one value and no program, so even a tiny list in it is a board."""
    numbers: Sequence[int] = ()
    name: str = ""
    """The nearest functor, key or variable."""
    size: Mapping[str, int] = field(default_factory=dict)
    strict: bool = False
    """The size stands in the same object as the board."""
    title: str = ""
    is_aside: bool = False
    """A field beside this one is called a board, so this is one only if it is sound."""

    def inside(self, node: Node) -> "Scope":
        source, is_object = self.source, self.source.bracket(node) == "{"
        own = source.own(node) if node.children or is_object else ""
        own = own if len(own) < 20_000 else own[:10_000] + "()" + own[-10_000:]
        size, numbers = by_role(fields(own)), integers(own)[:8]
        for child in node.children[:50]:
            if child.name and not child.children and child.end - child.start < 60:
                text, role = source.inside(child), role_of(child.name)
                given = integers(text)
                if role == "size" and len(given) == 2:
                    size |= {"width": given[0], "height": given[1]} | by_role(fields(text))
                elif role in _SETTINGS and len(given) == 1:  # size(7)
                    size[role] = given[0]
                if role == "size" or BOARD.search(child.name):
                    numbers += given
        size = {role: number for role, number in size.items() if role in _SETTINGS and number > 0}
        title = _TITLE.search(own)
        return replace(
            self,
            numbers=numbers or self.numbers,
            name=node.name or self.name,
            size={**self.size, **size},
            strict=is_object and bool(size) if own.strip("(), \n") else self.strict,
            title=title[1] if title else self.title,
        )

    @property
    def is_meant(self) -> bool:
        """Whether a list here is a board by its name or its place, however it looks."""
        if BOARD.search(self.name) or ISLAND.search(self.name):
            return True
        return self.alone and '":' not in self.source.code[:200]

    def found(self, at: int, read: Callable[[], Entry], *, is_list: bool = False) -> Found:
        return Found(at, lambda: self._finished(read()), is_list)

    def refused(self, at: int, message: str) -> list[Found]:
        def read() -> Entry:
            raise self.source.error(message, at)

        return [Found(at, read)]

    def _finished(self, entry: Entry) -> Entry:
        """With the title and the rule of its wrapper, and of its size, one way round or other."""
        puzzle = entry.puzzle
        sides = [self.size[side] for side in ("width", "height") if side in self.size]
        if (
            self.strict
            and len(sides) == 2
            and sorted(sides) != sorted([puzzle.width, puzzle.height])
        ):
            raise PuzzleError(
                f"the size is given as {sides[0]} wide and {sides[1]} high, but the board is "
                f"{puzzle.width} wide and {puzzle.height} high. Mend the size or the rows."
            )
        most = self.size.get("most", 0)
        if 1 <= most <= 4 and not (self.context.rules or self.context.rule_changes):
            puzzle = replace(puzzle, rules=replace(puzzle.rules, max_bridges=most))
        if one_line(self.title):
            puzzle = replace(puzzle, name=one_line(self.title))
        return replace(entry, puzzle=puzzle)
