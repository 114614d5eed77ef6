"""The formats that are only written: DIMACS, pictures, and a page to play.

Their code is imported on first use, so that a command which writes text starts quickly.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer
from bridges_sat.puzzle_io.format import Format

_STYLE = ("width", "font", "outline", "grid", "line_weight", "background")
"""The fields of `drawing.Style`."""


def _dimacs(puzzle: Puzzle, **options: Any) -> str:
    from bridges_sat.sat.dimacs import dimacs

    return dimacs(puzzle, **options)


def _draw(name: str, *board: object, coordinates: bool = False, **style: Any) -> str | bytes:
    from bridges_sat import drawing

    draw = getattr(drawing, name)
    picture: str | bytes = draw(*board, coordinates=coordinates, style=drawing.Style(**style))
    return picture


def _playable(
    puzzle: Puzzle, answer: Answer | None, *, title: str | None = None, **options: Any
) -> str:
    from bridges_sat.publish.playable import part

    return part(puzzle, answer, **options)


def _page(parts: Sequence[str], *, title: str | None = None, **options: object) -> str:
    from bridges_sat.publish.playable import page

    return page(parts, title)


def _drawn(name: str, title: str, media_type: str) -> Format:
    return Format(
        name, title, (f".{name}",), f".{name}", media_type, readable=False, in_folders=False,
        write=partial(_draw, name), options=_STYLE, gap=None, bridges=True, rules=True,
        binary=name != "svg",
    )  # fmt: skip


EXPORTS = (
    Format(
        "dimacs", "DIMACS clauses", (".cnf", ".dimacs"), ".cnf", readable=False,
        write=_dimacs, options=("cardinality", "connectivity"), gap=None, rules=True,
    ),
    _drawn("svg", "SVG picture", "image/svg+xml"),
    _drawn("png", "PNG picture", "image/png"),
    _drawn("pdf", "PDF artwork", "application/pdf"),
    Format(
        "html", "Page to play", (".html", ".htm"), ".html", "text/html", readable=False,
        in_folders=False, write=_playable, join=_page, options=("named", "timeout", "title"),
        bridges=True, rules=True,
    ),
)  # fmt: skip
