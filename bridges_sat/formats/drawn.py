"""`svg` and `png`: pictures of a board."""

from functools import partial

from bridges_sat.formats.format import Format


def _draw(name: str, *board: object, **options: object) -> str | bytes:
    from bridges_sat import drawing

    picture: str | bytes = getattr(drawing, name)(*board, **options)
    return picture


SVG = Format(
    "svg", "SVG picture", (".svg",), ".svg", "image/svg+xml", in_folders=False,
    write=partial(_draw, "svg"), gap=None, bridges=True, rules=True,
)  # fmt: skip
PNG = Format(
    "png", "PNG picture", (".png",), ".png", "image/png", in_folders=False,
    write=partial(_draw, "png"), gap=None, bridges=True, rules=True, binary=True,
)  # fmt: skip
FORMATS = [SVG, PNG]
