"""What the brackets round a piece of code or data say about any board inside them."""

import re
from dataclasses import dataclass, field, replace

from bridges_sat.formats.brackets import Node
from bridges_sat.formats.fields import BOARD, GRID, ISLAND, SETTINGS, role_of, settings_in
from bridges_sat.formats.signs import is_number, value
from bridges_sat.model.grid import one_line

_NO_PUZZLE = (
    r"(?i)(?<![a-z])(?:answer|solved|expected|output|result|edge|link(?!$)|move|neighbo|adjac"
    r"|direction|delta|offset|colou?r|connection|lane)|solution|^(?:sol[0-9]*|dirs?|bridges?)$"
)


@dataclass(frozen=True)
class Scope:
    settings: dict[str, int] = field(default_factory=dict)
    title: str = ""
    author: str = ""
    name: str = ""
    """The nearest key or functor."""
    other: str = ""
    """A name round it, such as `solution`, which says that this is no puzzle."""
    is_own_size: bool = False
    """The size stands in the same object as the board, so the board must fit it."""
    is_alone: bool = False
    """The text holds nothing else."""

    @property
    def is_meant(self) -> bool:
        """Whether even a tiny table here is a board."""
        return self.is_alone or bool(BOARD.search(self.name) or ISLAND.search(self.name))

    @property
    def is_of_islands(self) -> bool:
        return bool(ISLAND.search(self.name)) and not GRID.search(self.name)

    def named(self, name: str) -> "Scope":
        if not name:
            return self
        other = self.other or (name if re.search(_NO_PUZZLE, name) else "")
        return replace(self, name=name, other=other, is_alone=False)

    def inside(self, node: Node) -> "Scope":
        """With the node's name, and the size, the rule, the title and the author that it holds."""
        scope = self.named(node.key or node.functor)
        numbers: dict[str, int] = {}
        texts = {"name": "", "title": "", "author": ""}
        for item in node.items if len(node.items) < 200 else node.items[:100] + node.items[-100:]:
            name = item.key or item.functor
            if name in texts and (item.is_string or node.bracket == "root"):
                texts[name] = one_line(f"{texts[name]} {item.text}")
            elif role_of(name) in SETTINGS:
                leaves = item.items[:3] or [item]
                given = [value(leaf.text) for leaf in leaves]
                if all(map(is_number, given)) and (leaves[0].key or len(set(given)) == 1):
                    numbers |= {leaf.key or name: int(value(leaf.text)) for leaf in leaves}
        if settings := settings_in(numbers):
            is_object = node.bracket == "{" and not any(item.gap == ";" for item in node.items)
            scope = replace(scope, settings=scope.settings | settings, is_own_size=is_object)
        if any(texts.values()):
            title = texts["name"] or texts["title"] or scope.title
            scope = replace(scope, title=title, author=texts["author"] or scope.author)
        return scope
