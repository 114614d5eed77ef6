"""What the usual names in other people's files mean, as in `"x": 2` or `width=7`."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

_NAMES = {
    "row": "row y r line posy ypos gridy ycoord rowindex i",
    "column": "column col x c posx xpos gridx xcoord colindex columnindex j",
    "clue": "clue value val number num required requiredbridges bridgesrequired bridgesneeded "
    "maxconnections requiredconnections target goal degree n v count bridgecount numbridges "
    "bridges weight capacity needed connections label k d b",
    "width": "width w cols columns ncols numcols numcolumns sizex xsize puzzlewidth gridwidth",
    "height": "height h rows nrows numrows sizey ysize puzzleheight gridheight",
    "size": "size gridsize boardsize dim dimension side",
    "max_bridges": "maxbridges maxbridge maxplanks",
}
"""By role, with the more usual names first."""
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_RANKS = {name: rank for rank, name in enumerate(_ROLES)}
SETTINGS = ("width", "height", "size", "max_bridges")

BOARD = re.compile(
    r"(?i)board|grid|puzz|problem|matrix|hashi|field|map|level|clue|task|input|instance|game"
)
ISLAND = re.compile(r"(?i)island|isle|node|vert|circle|cell|hint|clue|number")
GRID = re.compile(r"(?i)grid|matrix|rows|map|cells|clues")


@lru_cache(1024)
def _folded(name: str) -> str:
    return name.lower().replace("_", "").replace(" ", "").replace("-", "")


def role_of(name: str) -> str:
    return _ROLES.get(_folded(name), "")


def by_role(names: Iterable[str]) -> dict[str, str]:
    """The name that has each role. Of two names for one thing, the more usual counts."""
    known = sorted(filter(role_of, names), key=lambda name: _RANKS[_folded(name)], reverse=True)
    return {role_of(name): name for name in known}


@lru_cache(64)
def island_fields(names: tuple[str, ...]) -> tuple[str, str, str] | None:
    """The names of the row, the column and the clue, or None unless there are both coordinates.

    The clue may have any name, if it is the only field but an id. It is "" if there is none.
    """
    roles = by_role(names)
    if "row" not in roles or "column" not in roles:
        return None
    others = [name for name in names if name and role_of(name) not in ("row", "column")]
    others = [name for name in others if not name.lower().endswith(("id", "index"))]
    return roles["row"], roles["column"], others[0] if len(others) == 1 else roles.get("clue", "")


def settings_in(numbers: Mapping[str, int]) -> dict[str, int]:
    """The size and the rule among some named numbers, by role."""
    roles = by_role(numbers)
    return {
        role: numbers[roles[role]] for role in SETTINGS if role in roles and numbers[roles[role]]
    }
