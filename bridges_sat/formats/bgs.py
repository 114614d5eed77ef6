"""The `.bgs` files of a university course. Cells and islands count from 0.

FIELD
3 x 1 | 2           width, height and islands
ISLANDS
( 0, 0 | 2 )        column, row and clue
( 2, 0 | 2 )
BRIDGES
( 0, 1 | true )     two islands, and whether the bridge is double
"""

import re

from bridges_sat.formats.context import Context, Found
from bridges_sat.formats.table import check_count
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.solution import Answer

_SECTION = r"\b(FIELD|ISLANDS|BRIDGES)\b"
_TRIPLE = r"(?i)\(\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\|\s*(%s)\s*\)"
Words = list[tuple[int, str]]
"""The numbers or bracketed triples of a section, each with its line."""


def starts_here(context: Context, text: str) -> bool:
    return text.startswith("FIELD") and re.match(r"FIELD\s*(?:$|[0-9])", text) is not None


def read(context: Context) -> Found:
    sections = _take_sections(context)
    size = [int(n) for _, word in sections["FIELD"] for n in re.findall("[0-9]{1,9}", word)]
    if len(size) != 3:
        raise PuzzleError("FIELD must be followed by WIDTH x HEIGHT | ISLANDS.")
    islands = []
    for line, word in sections["ISLANDS"]:
        if not (island := re.fullmatch(_TRIPLE % "[0-9]{1,9}", word)):
            raise PuzzleError(f"{word[:40]!r} is not an island, as ( COLUMN, ROW | CLUE ).", line)
        islands.append((int(island[2]), int(island[1]), int(island[3])))
    if len(islands) != size[2]:
        raise PuzzleError(
            f"FIELD says that there are {size[2]} islands, but {len(islands)} are listed."
        )
    puzzle = context.puzzle(size[1], size[0], islands)
    counts = {}
    for line, word in sections["BRIDGES"]:
        bridge = re.fullmatch(_TRIPLE % "true|false", word)
        if not bridge or max(int(bridge[1]), int(bridge[2])) >= len(islands):
            message = "is not a bridge, as ( ISLAND, ISLAND | true ), with islands counted from 0."
            raise PuzzleError(f"{word[:40]!r} {message}", line)
        a, b = sorted(islands[int(end)][:2] for end in bridge.group(1, 2))
        if (a, b) not in puzzle.geometry.lane_between or (a, b) in counts:
            message = f"the bridge {word} must join two neighbouring islands, and be listed once."
            raise PuzzleError(message, line)
        counts[a, b] = 2 if bridge[3].lower() == "true" else 1
    answer = Answer([(a, b, count) for (a, b), count in counts.items()]) if counts else None
    return context.found("islands", puzzle, answer)


def _take_sections(context: Context) -> dict[str, Words]:
    lines = context.lines
    sections: dict[str, Words] = {"FIELD": [], "ISLANDS": [], "BRIDGES": []}
    words, start = sections["FIELD"], lines.number
    while lines.peek() is not None:
        text = context.line().partition("#")[0].strip()
        belongs = not text or text[0] == "(" or re.match(_SECTION, text) or not sections["ISLANDS"]
        if not belongs or (text.startswith("FIELD") and lines.number > start):
            break
        for piece in re.split(_SECTION, text):
            if piece in sections:
                words = sections[piece]
            else:
                words += [(lines.number, w) for w in re.findall(r"\([^()]*\)|[^\s()]+|\(", piece)]
        lines.drop()
        check_count(len(sections["ISLANDS"]))
    return sections
