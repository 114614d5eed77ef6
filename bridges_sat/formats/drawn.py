"""`svg`, `png` and `pdf`: pictures of a board."""

from functools import partial
from typing import Any

from bridges_sat.formats.format import Format

STYLE = ("width", "font", "outline", "grid", "line_weight", "background")
"""The fields of `drawing.Style`."""


def _draw(name: str, *board: object, coordinates: bool = False, **style: Any) -> str | bytes:
    from bridges_sat import drawing

    draw = getattr(drawing, name)
    picture: str | bytes = draw(*board, coordinates=coordinates, style=drawing.Style(**style))
    return picture


def _picture(name: str, title: str, media_type: str) -> Format:
    return Format(
        name, title, (f".{name}",), f".{name}", media_type, in_folders=False, gap=None,
        write=partial(_draw, name), options=STYLE, bridges=True, rules=True, binary=name != "svg",
    )  # fmt: skip


SVG = _picture("svg", "SVG picture", "image/svg+xml")
PNG = _picture("png", "PNG picture", "image/png")
PDF = _picture("pdf", "PDF artwork", "application/pdf")
FORMATS = [SVG, PNG, PDF]
