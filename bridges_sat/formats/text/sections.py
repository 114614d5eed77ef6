"""The `.bgs` files of a university course. Cells and islands count from 0.

FIELD
3 x 1 | 2           width, height and islands
ISLANDS
( 0, 0 | 2 )        column, row and clue
( 2, 0 | 2 )
BRIDGES
( 0, 1 | true )     two islands, and whether the bridge is double
"""

from bridges_sat.formats.text.entry import Context, Entry
from bridges_sat.formats.text.fields import integers
from bridges_sat.formats.text.island_lists import Listed, placed
from bridges_sat.formats.text.lined import MARKED
from bridges_sat.formats.text.signs import NUMBER, plain
from bridges_sat.formats.text.soundness import Islands
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.support.patterns import pattern

_BRIDGE = pattern(
    r"(?i)\(\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\|\s*(true|false)\s*\)", "(0,2|true)"
)
_SECTION = pattern(r"\b(FIELD|ISLANDS|BRIDGES)\b", "FIELD")
_BRACKETED = pattern(r"\([^()]*\)|[^\s()]+|\(", "( 0, 2 | 3 )")


def read(context: Context) -> Entry:
    lines = context.lines
    sections: dict[str, list[tuple[int, str]]] = {}
    words: list[tuple[int, str]] = []
    while (line := lines.peek()) is not None:
        text = plain(line).partition("#")[0].strip()
        if text and (
            not (_SECTION.match(text) or text[0] in "(x|" or "ISLANDS" not in sections)
            or (text.startswith("FIELD") and sections)
        ):
            break
        for piece in _SECTION.split(text):
            if _SECTION.fullmatch(piece):
                words = sections.setdefault(piece, [])
            else:
                words += [(lines.number, word) for word in _BRACKETED.findall(piece)]
        lines.drop()
    size = [int(number) for _, word in sections.get("FIELD", []) for number in NUMBER.findall(word)]
    listed = sections.get("ISLANDS", [])
    if len(size) != 3:
        raise PuzzleError("FIELD must be followed by WIDTH x HEIGHT | ISLANDS.")
    for number, word in listed:
        if not MARKED.fullmatch(word):
            raise PuzzleError(f"{word[:40]!r} is not an island, as ( COLUMN, ROW | CLUE ).", number)
    if len(listed) != size[2]:
        raise PuzzleError(
            f"FIELD says that there are {size[2]} islands, but {len(listed)} are listed."
        )
    records = [(row, column, clue) for column, row, clue in (integers(word) for _, word in listed)]
    if any(not clue for _, _, clue in records):
        raise PuzzleError("an island has the clue 0, but a clue is a whole number from 1 up.")
    shape = {"width": size[0], "height": size[1]}
    puzzle, islands = placed(context, Listed(records, size=shape, named=True, first=0))
    return context.entry("islands", puzzle, _bridges(puzzle, islands, sections.get("BRIDGES", [])))


def _bridges(puzzle: Puzzle, islands: Islands, words: list[tuple[int, str]]) -> Answer | None:
    counts = {}
    for line, word in words:
        bridge = _BRIDGE.fullmatch(word)
        if not bridge or max(int(bridge[1]), int(bridge[2])) >= len(islands):
            raise PuzzleError(
                f"{word[:40]!r} is not a bridge, as ( ISLAND, ISLAND | true ), with the "
                "islands counted from 0.",
                line,
            )
        a, b = sorted(islands[int(end)][:2] for end in bridge.group(1, 2))
        if (a, b) not in puzzle.geometry.lane_between or (a, b) in counts:
            raise PuzzleError(
                f"the bridge {word} must join two neighbouring islands, and be listed once.", line
            )
        counts[a, b] = 2 if bridge[3].lower() == "true" else 1
    return Answer([(a, b, count) for (a, b), count in counts.items()]) if counts else None
