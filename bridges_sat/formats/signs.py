"""What the characters and cells of a board mean."""

import re
from functools import lru_cache

from bridges_sat.model.grid import ACROSS, BOX_ACROSS, BOX_DOWN, CLUE_SIGNS, DOWN, Mark, check_clues
from bridges_sat.model.puzzle import Puzzle

HIGHEST_CLUE = 16
"""Four lanes of four bridges. A higher number is a coordinate or a code, except in our files."""
CLUES: dict[str, int | None] = {"?": None, "a": 10, "b": 11, "c": 12}
CLUES.update({sign: clue for clue, sign in enumerate(CLUE_SIGNS) if clue})
CLUES.update({str(clue): clue for clue in range(10, 256)})

WATER = frozenset("._0·")
"""Always water. Other signs, the space and the empty cell are water only on some boards."""
NOTHING = ("None", "null", "nil", "NaN", "nan")
"""Words for water."""

CROSS: Mark = (False, -1)
MARKS: dict[str, Mark] = {'"': (True, 2), "‖": (True, 2), "≡": (False, 3), "x": CROSS, "×": CROSS}
MARKS.update(
    (sign, (signs in (DOWN, BOX_DOWN), count))
    for signs in (ACROSS, DOWN, BOX_ACROSS, BOX_DOWN)
    for count, sign in enumerate(signs, 1)
)
BRIDGES = frozenset(MARKS).difference("x×")
OTHER_DOWN = {"#": 2, "X": 2, ":": 2, "∥": 2, "ǁ": 2, "I": 1, "¦": 1}
"""Other people's signs for bridges that run down. Most have other uses too."""
SIGNS = frozenset([*CLUES, *WATER, *MARKS, *OTHER_DOWN])

_NUMBER = re.compile(r"(?:0(?=[0-9]$))?(-?[0-9]+)(?:[.,]0+|\.)?(?:[Ee]\+?0+)?")  # 02, 2.0, 2E+00
_SYNONYMS = {"||": "H", "--": "-", "==": "="} | dict.fromkeys(NOTHING, "0")
_LOOK_ALIKES: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **{0x2460 + i: sign for i, sign in enumerate(CLUE_SIGNS[1:])},  # circled numbers
    **dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u30fb\uff65\u2022\u2219\u22c5\u3002"), "·"),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2013\u2212\u30fc"), "-"),
    **dict.fromkeys(map(ord, "\u201c\u201d"), '"'),
    **dict.fromkeys(map(ord, "\u2018\u2019"), "'"),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060")),  # invisible
    0x2026: "...",  # what a word processor makes of three dots
}


def plain(line: str) -> str:
    """The line with the signs that its look-alikes stand for."""
    return line if line.isascii() else line.translate(_LOOK_ALIKES)


@lru_cache(1024)
def value(cell: str) -> str:
    """A cell without its quotes, and with `2.0` or `02` as `2`."""
    cell = cell.strip()
    if cell in ('"', "'\"'", '\\"', '"\\""'):
        return '"'
    cell = cell.strip("\"'").strip()
    number = _NUMBER.fullmatch(cell)
    return number[1] if number else _SYNONYMS.get(cell, cell)


def is_number(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and len(cell) < 10


def is_cell(cell: str) -> bool:
    """Whether a value could be water, a clue or a bridge."""
    return int(cell) <= HIGHEST_CLUE if is_number(cell) else len(cell) < 2 or cell == "-1"


def number_rows(puzzle: Puzzle, format: str, water: str, unknown: str = "?") -> list[list[str]]:
    """The board with each clue as a decimal number."""
    check_clues(puzzle, format, 255)
    rows = [[water] * puzzle.width for _ in range(puzzle.height)]
    for row, column, clue in puzzle.islands:
        rows[row][column] = str(clue or unknown)
    return rows
