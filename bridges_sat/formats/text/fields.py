"""Named numbers, such as `"x": 2` or `width=7`, and what the usual names mean."""

from collections.abc import Mapping, Sequence

from bridges_sat.support.patterns import pattern

Numbers = Sequence[int]
INTEGER = pattern(r"(?<![\w.])(-?[0-9]{1,9})(?:\.0+)?(?!\w|\.[0-9])", "x: 12,")
_FIELD = pattern(
    r"""(?<!\w)([A-Za-z_]\w{0,30}+)["']?\s*+(?:=>|[:=])\s*+["']?"""
    r"(-?[0-9]{1,9}(?:\.0+)?(?!\w|\.[0-9.])|null|None)",
    *('"x": 2', "row=3", 'n="4"'),
)
_NAMES = {
    "row": "row y r line posy ypos gridy ycoord rowindex i",
    "column": "column col x c posx xpos gridx xcoord colindex columnindex j",
    "clue": "clue value val number num required requiredbridges bridgesrequired bridgesneeded "
    "maxconnections requiredconnections target degree n v count bridgecount numbridges bridges "
    "weight capacity needed connections label k d b",
    "width": "width w cols columns ncols numcols numcolumns sizex xsize puzzlewidth gridwidth",
    "height": "height h rows nrows numrows sizey ysize puzzleheight gridheight",
    "size": "size gridsize boardsize dim dimension side",
    "most": "maxbridges maxbridge maxplanks",
}
"""The more usual names come first."""
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_RANKS = {name: rank for rank, name in enumerate(_ROLES)}


def _folded(name: str) -> str:
    return name.lower().replace("_", "")


def role_of(name: str) -> str:
    return _ROLES.get(_folded(name), "")


def integers(text: str) -> list[int]:
    return [int(number) for number in INTEGER.findall(text)]


def fields(text: str) -> dict[str, int]:
    """The named whole numbers of a text. Null is 0."""
    found = _FIELD.findall(text)
    return {name: int(float(number)) if number[-1].isdigit() else 0 for name, number in found}


def by_role(named: Mapping[str, int]) -> dict[str, int]:
    """Of two names for one thing, the more usual counts."""
    known = sorted(filter(role_of, named), key=lambda name: _RANKS[_folded(name)], reverse=True)
    return {role_of(name): named[name] for name in known}


def named_island(named: Mapping[str, int]) -> Numbers | None:
    """Row, column and clue. The clue may have any name, if there is no other number but an id."""
    roles = by_role(named)
    if "row" not in roles or "column" not in roles:
        return None
    others = [name for name in named if role_of(name) not in ("row", "column")]
    others = [name for name in others if not name.lower().endswith(("id", "index"))]
    clue = named[others[0]] if len(others) == 1 else roles.get("clue")
    return None if clue is None else (roles["row"], roles["column"], clue)
