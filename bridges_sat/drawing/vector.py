"""SVG. It has no ids, classes or selectors, so that a page can hold any number inline."""

from __future__ import annotations

import base64
import os
import re
import zlib

from bridges_sat.drawing.digits import Digits
from bridges_sat.drawing.lengths import UNITS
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
    Scene,
    scene,
)
from bridges_sat.drawing.style import PLAIN, Style
from bridges_sat.model.puzzle import Puzzle

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_FONT_FILE = re.compile(r"(?i)[/\\]|\.(ttf|otf|ttc|woff2?)$")


def svg(
    puzzle: Puzzle,
    answer: Answers = None,
    marks: Marks | None = None,
    *,
    coordinates: bool = False,
    style: Style = PLAIN,
) -> str:
    """The board as an SVG element. `coordinates` numbers the rows and columns, from 1."""
    picture = scene(puzzle, answer, marks, coordinates=coordinates, style=style)
    width, height = _number(picture.width), _number(picture.height)
    size = f'width="{width}" height="{height}"'
    digits = None
    if style.outline or _is_file(style.font):
        digits = Digits(picture, style, "A font file, or digits as outlines,")
    text_attributes, font_face = ("", "") if style.outline else _font_markup(style, digits)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {_printed_size(picture, style) or size} '
        f'viewBox="0 0 {width} {height}" role="img"{text_attributes}>',
        f"<title>{picture.title.translate(_ESCAPES)}</title>",
        font_face,
        f'<rect {size} fill="{PAPER}"/>' if style.background else "",
        *(_element(layer, digits, style.outline) for layer in picture.layers),
        "</svg>\n",
    ]
    return "\n".join(line for line in lines if line)


def _is_file(font: str | os.PathLike[str] | None) -> bool:
    """Anything else is a font's name, which an SVG can pass on without having the font."""
    if font is None:
        return False
    return os.path.isfile(font) or bool(_FONT_FILE.search(os.fspath(font)))


def _printed_size(picture: Scene, style: Style) -> str:
    """In the unit that the width was given in. A line weight needs a size in print too."""
    if not (style.width or style.line_weight):
        return ""
    unit = (style.width or "mm").strip()[-2:].lower()
    scale = picture.scale / UNITS[unit]
    width, height = _number(picture.width * scale, 4), _number(picture.height * scale, 4)
    return f'width="{width}{unit}" height="{height}{unit}"'


def _font_markup(style: Style, digits: Digits | None) -> tuple[str, str]:
    """The root's attributes for text, and the element that embeds a font file's digits."""
    families, font_face = "Helvetica, Arial, sans-serif", ""
    if digits:
        data = digits.face.subset(digits.characters)
        own = f"digits-{zlib.crc32(data):08x}"  # so as not to replace a font of the page round it
        families = f"{own}, {_quoted(digits.face.family)}, sans-serif"
        source = f"url(data:font/ttf;base64,{base64.b64encode(data).decode()})"
        font_face = f"<style>@font-face{{font-family:{own};src:{source}}}</style>"
    elif style.font:
        families = f"{_quoted(os.fspath(style.font))}, sans-serif"
    return f' font-family="{families}" text-anchor="middle"', font_face


def _quoted(family: str) -> str:
    if family in ("serif", "sans-serif", "monospace"):
        return family
    name = "".join(c for c in family if c.isprintable() and c not in "'\"\\")
    return f"'{name.translate(_ESCAPES)}'"


def _element(layer: Layer, digits: Digits | None, as_paths: bool) -> str:
    n = _number
    match layer:
        case Lines(spans, colour, width, dashed):
            path = "".join(f"M{n(x1)} {n(y1)}L{n(x2)} {n(y2)}" for x1, y1, x2, y2 in spans)
            dash = f' stroke-dasharray="{DASH}"' if dashed else ""
            return f'<path fill="none" {_stroke(colour, width)}{dash} d="{path}"/>'
        case Boxes(spans, fill):
            path = "".join(f"M{n(x1)} {n(y1)}H{n(x2)}V{n(y2)}H{n(x1)}Z" for x1, y1, x2, y2 in spans)
            return f'<path fill="{fill}" d="{path}"/>'
        case Discs(centres, fill, outline, radius, width):
            discs = "".join(f'<circle cx="{n(x)}" cy="{n(y)}" r="{radius}"/>' for x, y in centres)
            return f'<g fill="{fill}" {_stroke(outline, width)}>{discs}</g>'
        case Labels(labels, colour, size) if digits and as_paths:
            path = "".join(
                verb + " ".join(f"{n(x + dx * size)} {n(y + dy * size)}" for dx, dy in points)
                for x, y, text in labels
                for verb, points in digits.outlines[text]
            )
            return f'<path fill="{colour}" d="{path}"/>'
        case Labels(labels, colour, size):
            baselines = digits.baseline if digits else {}
            texts = "".join(
                f'<text x="{n(x)}" y="{n(y + baselines.get(text, BASELINE) * size)}">{text}</text>'
                for x, y, text in labels
            )
            return f'<g fill="{colour}" font-size="{n(size)}">{texts}</g>'


def _stroke(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{_number(width, 4)}"'


def _number(value: float, places: int = 2) -> str:
    return f"{value:.{places}f}".rstrip("0").rstrip(".")
