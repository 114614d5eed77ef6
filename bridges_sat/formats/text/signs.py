"""The characters of a board."""

from functools import lru_cache

from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle, place
from bridges_sat.support.patterns import pattern

NUMBER = pattern("[0-9]{1,99}", "12")
CLUE_SIGNS = "?123456789ABCDEFG"
"""The sign of each clue, by its value."""
CLUES: dict[str, int | None] = {"?": None, "a": 10, "b": 11, "c": 12}
CLUES.update({sign: clue for clue, sign in enumerate(CLUE_SIGNS) if clue})
CLUES.update({str(clue): clue for clue in range(10, 256)})

WATER = frozenset("._0·")
"""Always water. `-` and the space are water only in some grids."""

# For 1 to 4 bridges.
ACROSS, DOWN = "-=~%", "|H!$"
BOX_ACROSS, BOX_DOWN = "─═┅┉", "│║┇┋"

Mark = tuple[bool, int]
"""Whether the bridges in a cell run down, and how many they are."""
CROSS: Mark = (False, -1)
MARKS: dict[str, Mark] = {'"': (True, 2), "‖": (True, 2), "≡": (False, 3), "x": CROSS, "×": CROSS}
MARKS.update(
    (sign, (signs in (DOWN, BOX_DOWN), count))
    for signs in (ACROSS, DOWN, BOX_ACROSS, BOX_DOWN)
    for count, sign in enumerate(signs, 1)
)
BRIDGES = frozenset(MARKS).difference("x×")

OTHER_DOWN = {"#": (3, 2), "X": (2,), ":": (2,), "I": (1, 2), "∥": (2,), "ǁ": (2,), "¦": (1, 2)}
"""Other people's signs for bridges down, and how many each may be. They have other uses too."""
_SPELT = pattern(r"(?:0(?=[0-9]$))?(-?[0-9]+)(?:[.,]0+|\.)?(?:[Ee]\+?0+)?", "2.0", "2.00E+00")
_DOUBLED = {"||": "H", "--": "-", "==": "="}
"""Bridges in a cell that has room for two signs."""
COPIED_SIGNS = frozenset('.123456789:;<=>?@-|"')
"""All that Tatham's Bridges has in the text that it copies."""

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
    """A cell without its quotes, and `2.0` or `02` as `2`."""
    cell = cell.strip()
    if cell in ('"', "'\"'", '"\\""', '""""'):
        return '"'
    cell = cell.strip("\"'").strip()
    number = _SPELT.fullmatch(cell)
    return number[1] if number else _DOUBLED.get(cell, cell)


def check_clues(puzzle: Puzzle, format: str, most: int, *, unknown: bool = True) -> None:
    """Refuse to write a clue that the format has no sign for."""
    for row, column, clue in puzzle.islands:
        if clue > most if clue else not unknown:
            raise PuzzleError(
                f"the {format} format can't hold the clue {clue or '?'} at "
                f"{place((row, column))}. Use json."
            )


def token_rows(puzzle: Puzzle, format: str, water: str, unknown: str = "?") -> list[list[str]]:
    """The board with each clue as a decimal number."""
    check_clues(puzzle, format, 255)
    rows = [[water] * puzzle.width for _ in range(puzzle.height)]
    for row, column, clue in puzzle.islands:
        rows[row][column] = str(clue or unknown)
    return rows
