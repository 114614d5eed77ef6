"""A template says where islands may stand, where they must, and with which clues:

.++.++.      `.` stays water, and `+` may hold an island.
+++?+++      `?` must hold one.
.++4++.      A clue is an island with that clue.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bridges_sat.formats import CLUES, WATER, plain, rules_set_by
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.geometry import Cell
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules, check_size

_SIGNS = "Write '.' for water, '+' where an island may be, '?' where one must be, or a clue."


@dataclass(frozen=True)
class Template:
    width: int
    height: int
    given: Mapping[Cell, int | None]
    """The cells that must hold an island, each with its clue, or None for `?`."""
    free: frozenset[Cell]
    """The cells that may hold one."""
    rules: Rules = CLASSIC

    @classmethod
    def of(cls, puzzle: Puzzle) -> Template:
        given = {(row, column): clue for row, column, clue in puzzle.islands}
        return cls(puzzle.width, puzzle.height, given, frozenset(), puzzle.rules)


def read_template(text: str) -> Template:
    """A sign a cell, with spaces between all of a row's signs or none. `#` starts a comment."""
    rules, width, height, ended = CLASSIC, 0, 0, False
    given: dict[Cell, int | None] = {}
    free = set()
    for number, line in enumerate(map(plain, text.removeprefix("\ufeff").splitlines()), 1):
        if line.lstrip().startswith("#"):
            rules = _rules_after(line.strip(), rules, number)
            continue
        signs = _signs(line)
        if not signs:
            ended = height > 0
            continue
        if ended:
            raise PuzzleError("a template is one grid. Remove the blank line above.", number)
        check_size(height + 1, len(signs))
        for column, (offset, sign) in enumerate(signs):
            if sign == "+":
                free.add((height, column))
            elif sign in CLUES:
                given[height, column] = CLUES[sign]
            elif sign not in WATER and sign != "-":
                raise PuzzleError(f"{sign[:20]!r} is not a cell. {_SIGNS}", number, offset + 1)
        if height and len(signs) != width:
            raise PuzzleError(
                f"this row has {len(signs)} cells, but the rows above have {width}. "
                "Add '.' for water.",
                number,
            )
        width, height = len(signs), height + 1
    if not (given or free):
        raise PuzzleError(f"the template has no cell for an island. {_SIGNS}")
    return Template(width, height, given, frozenset(free), rules)


def _signs(line: str) -> list[tuple[int, str]]:
    """Each cell of a row, with its offset in the line."""
    words = line.split()
    signs, offset = [], 0
    for sign in words[0] if len(words) == 1 else words:
        offset = line.index(sign, offset)
        signs.append((offset, sign))
        offset += len(sign)
    return signs


def _rules_after(comment: str, rules: Rules, number: int) -> Rules:
    try:
        return replace(rules, **rules_set_by(comment))
    except PuzzleError as error:
        raise PuzzleError(error.message, number) from None
