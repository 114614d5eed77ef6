"""Making a puzzle, or filling the `?` of the board."""

from __future__ import annotations

import re
from dataclasses import replace

from bridges_sat.generator import GenerationError, generate
from bridges_sat.model.errors import PuzzleError
from bridges_sat.studio.board import Board, check_size
from bridges_sat.studio.fields import Json, field, optional

_OPEN_CELL = re.compile(r"'\+'( or '\?')?")  # "Write a '+' or '?'"
"""A template may have a `+`, but a board has none."""


def generated(board: Board, request: Json, timeout: float) -> Board:
    """A puzzle under the rules of `board`: a new one, or with `fill`, its own with no `?` left."""
    try:
        return (_filled if optional(request, "fill", bool) else _new)(board, request, timeout)
    except (GenerationError, PuzzleError) as error:
        raise PuzzleError(_OPEN_CELL.sub("'?'", str(error))) from None


def _new(board: Board, request: Json, timeout: float) -> Board:
    width, height = field(request, "width", int), field(request, "height", int)
    check_size(height, width)
    difficulty = field(request, "difficulty", str)
    puzzle = generate(
        width,
        height,
        difficulty=difficulty,
        islands=optional(request, "islands", int),
        symmetry=field(request, "symmetry", str),
        seed=optional(request, "seed", str),
        rules=board.rules,
        timeout=timeout,
    )
    return replace(Board.of(puzzle), name=f"{difficulty.capitalize()} {width}×{height}")


def _filled(board: Board, request: Json, timeout: float) -> Board:
    puzzle = generate(
        board.width,
        board.height,
        template=board.puzzle,
        difficulty=optional(request, "difficulty", str),
        seed=optional(request, "seed", str),
        rules=board.rules,
        timeout=timeout,
    )
    return replace(Board.of(puzzle), name=board.name, author=board.author)
