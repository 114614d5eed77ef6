"""A board in the fragment of a URL, which the browser sends to no host.

    #puzzle=3x3m2:2a2c2a2&game=1x00&title=Monday&author=Ada

`puzzle` comes first, in any format that we read. `game` has a character for each lane, by its first
cell and then its second: the number of bridges, or `x` for a cross. Only `puzzle` is needed.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from bridges_sat import puzzle_io
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.studio.board import Board

_LINK = re.compile(r"(?:https?://[^#\s]*)?#(puzzle=\S*)")
_CROSS = "x"


def fragment_of(board: Board, game: Answer | None) -> str:
    """The game comes before the title, so a link that is cut short loses what matters least."""
    marks = {(a, b): str(count) for a, b, count in game.bridges} if game else {}
    marks |= dict.fromkeys(game.crosses if game else (), _CROSS)
    lanes = sorted(board.geometry.lane_between)
    fields = {
        "puzzle": _text(replace(board, name="", author="").puzzle),
        "game": "".join(marks.get(lane, "0") for lane in lanes) if marks else "",
        "title": board.name,
        "author": board.author,
    }
    return "#" + urlencode({key: text for key, text in fields.items() if text}, safe=":")


def board_in(text: str) -> Board | None:
    """The board of a link or of its fragment, or None if the text is neither."""
    match = _LINK.fullmatch(text.strip())
    if not match:
        return None
    fields = dict(parse_qsl(match[1]))
    board = Board.of(puzzle_io.parse(fields.get("puzzle", "")))
    if "game" in fields:
        board = replace(board, position=_game(board, fields["game"]))
    return replace(board, name=fields.get("title", ""), author=fields.get("author", ""))


def _text(puzzle: Puzzle) -> str:
    """A game ID is short, but does not hold every puzzle."""
    with suppress(PuzzleError):
        return str(puzzle_io.write(puzzle, "tatham")).strip()
    return json.dumps(puzzle_io.to_json(puzzle, None), separators=(",", ":"))


def _game(board: Board, marks: str) -> Answer:
    lanes = sorted(board.geometry.lane_between)
    allowed = {_CROSS, *map(str, range(board.rules.max_bridges + 1))}
    if len(marks) != len(lanes) or not allowed.issuperset(marks):
        raise PuzzleError("its game does not fit its puzzle. It may have been cut short.")
    marked = list(zip(lanes, marks, strict=True))
    return Answer(
        [(*lane, int(mark)) for lane, mark in marked if mark not in ("0", _CROSS)],
        [lane for lane, mark in marked if mark == _CROSS],
    )
