"""SVG. It has no ids, classes or style sheets, so that a page can hold any number inline."""

from __future__ import annotations

from bridges_sat.drawing.marks import Answers, Marks
from bridges_sat.drawing.scene import (
    BASELINE,
    DASH,
    PAPER,
    Boxes,
    Discs,
    Labels,
    Layer,
    Lines,
    scene,
)
from bridges_sat.puzzle import Puzzle

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def svg(
    puzzle: Puzzle, answer: Answers = None, marks: Marks | None = None, *, coordinates: bool = False
) -> str:
    """The board as an SVG element. `coordinates` numbers the rows and columns, from 1."""
    picture = scene(puzzle, answer, marks, coordinates=coordinates)
    width, height = _number(picture.width), _number(picture.height)
    name = "".join(c if c.isprintable() else " " for c in puzzle.name).strip() or "Bridges puzzle"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
        f"<title>{name.translate(_ESCAPES)} ({puzzle.width}x{puzzle.height})</title>",
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
        *map(_element, picture.layers),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _element(layer: Layer) -> str:
    n = _number
    match layer:
        case Lines(spans, colour, width, dashed):
            path = "".join(f"M{n(x1)} {n(y1)}L{n(x2)} {n(y2)}" for x1, y1, x2, y2 in spans)
            dash = f' stroke-dasharray="{DASH}"' if dashed else ""
            return f'<path fill="none" stroke="{colour}" stroke-width="{width}"{dash} d="{path}"/>'
        case Boxes(spans, fill):
            path = "".join(f"M{n(x1)} {n(y1)}H{n(x2)}V{n(y2)}H{n(x1)}Z" for x1, y1, x2, y2 in spans)
            return f'<path fill="{fill}" d="{path}"/>'
        case Discs(centres, fill, outline, radius, width):
            discs = "".join(f'<circle cx="{n(x)}" cy="{n(y)}" r="{radius}"/>' for x, y in centres)
            return f'<g fill="{fill}" stroke="{outline}" stroke-width="{width}">{discs}</g>'
        case Labels(labels, colour, size):
            drop = BASELINE * size
            texts = "".join(f'<text x="{n(x)}" y="{n(y + drop)}">{t}</text>' for x, y, t in labels)
            return f'<g fill="{colour}" font-size="{n(size)}">{texts}</g>'


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
