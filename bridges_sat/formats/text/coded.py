"""Bridges in signs that no table of ours has, known only by making every clue add up.

 3 11  1      3 A 1      3 -1  1
22  0  0      D 0 0     -4  0  0
 2  0  0      2 0 0      2  0  0
"""

from collections.abc import Sequence
from itertools import product

from bridges_sat.formats.text import marks
from bridges_sat.formats.text.dialects import adds_up
from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.signs import BRIDGES, OTHER_DOWN, WATER
from bridges_sat.model.errors import PuzzleError

Cells = Sequence[Sequence[str]]
_CLUES = frozenset("12345678")
_KNOWN = frozenset([*BRIDGES, *OTHER_DOWN, *"Ex×?"])


def read(context: Context, cells: Cells, signs: set[str]) -> Entry | None:
    water = {"", " "} if signs.isdisjoint(WATER - {"_"}) else {*WATER, ""}
    others = sorted(signs - water - _CLUES)
    if context.format or context.wide or not 2 <= len(others) <= 4 or _KNOWN.issuperset(others):
        return None
    places = [(r, c, sign) for r, row in enumerate(cells) for c, sign in enumerate(row)]
    islands = [(r, c, int(sign)) for r, c, sign in places if sign in _CLUES]
    drawn = {(r, c): sign for r, c, sign in places if sign in others}
    if len(islands) < 4 or len(set(map(len, cells))) > 1:
        return None
    ways = [[down for down in (False, True) if _joins(cells, drawn, s, down)] for s in others]
    if not all(ways):
        return None
    puzzle = context.puzzle(len(cells), len(cells[0]), islands)
    for meanings in product(*(list(product(way, (1, 2))) for way in ways)):
        meaning = dict(zip(others, meanings, strict=True))
        if len(set(meanings)) < len(meanings):
            continue
        found = {cell: meaning[sign] for cell, sign in drawn.items()}
        try:
            answer = marks.read_marks(puzzle, found, marks.between, lambda m, _: PuzzleError(m))
        except PuzzleError:
            continue
        if adds_up(puzzle, answer):
            said = ", ".join(
                f"{sign!r} as {count} {'down' if down else 'across'}"
                for sign, (down, count) in meaning.items()
            )
            context.note_once(
                f"some signs were read as bridges, which makes the clues add up: {said}. If they "
                "are clues, put '# as written' above the rows."
            )
            return context.entry("grid", puzzle, answer)
    return None


def _joins(cells: Cells, drawn: dict[tuple[int, int], str], sign: str, down: bool) -> bool:
    """Whether each run of the sign has an island at both ends."""
    steps = ((-1, 0), (1, 0)) if down else ((0, -1), (0, 1))
    ends = ((r + dr, c + dc) for (r, c), s in drawn.items() if s == sign for dr, dc in steps)
    return all(
        0 <= r < len(cells) and 0 <= c < len(cells[r]) and cells[r][c] in (sign, *_CLUES)
        for r, c in ends
    )
