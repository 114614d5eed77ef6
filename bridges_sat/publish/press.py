"""What a print-on-demand service asks of a paperback. Lengths are in points.

The rules are the commonest figures in public guides to Amazon's service.
"""

from __future__ import annotations

import math
from dataclasses import replace

from bridges_sat.drawing.lengths import INCH, MM
from bridges_sat.drawing.scene import LABEL_ROOM, Discs, Labels, Layer, Lines, Scene
from bridges_sat.model.puzzle import Puzzle

MIN_PAGES = 24
MIN_MARGIN = 0.25 * INCH
MIN_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, math.inf: 0.875}
"""The least inside margin in inches, for books of up to so many pages."""
# These two are a hair above 0.75 and 7, so that rounding in the PDF can't take them below.
MIN_LINE_WEIGHT = 0.7501
MIN_TYPE_SIZE = 7.001

MAX_CLUE_SIZE = 28
"""The largest type, in scene units, in which one digit stays clear of its island's ring."""
MIN_SCALE = MIN_TYPE_SIZE / MAX_CLUE_SIZE
"""Points per scene unit: cells of 3.5 mm."""

INCHES_A_PAGE = {"white": 0.002252, "cream": 0.0025}
"""The usual thickness of each paper, for one page, which is half a leaf."""


def min_gutter(pages: int) -> float:
    return next(inches * INCH for most, inches in MIN_GUTTERS.items() if pages <= most)


def min_scale(puzzle: Puzzle) -> float:
    """The smallest scale at which the longest clue fits its island in type of the least size."""
    digits = len(str(max(clue or 0 for clue in puzzle.clues)))
    return max(MIN_SCALE, MIN_TYPE_SIZE / (LABEL_ROOM / digits))


def with_minimums(picture: Scene, scale: float) -> Scene:
    """The scene, with the lines and the type enlarged that would print too fine at `scale`."""

    def enlarged(layer: Layer) -> Layer:
        if isinstance(layer, Lines | Discs):
            return layer._replace(width=max(layer.width, MIN_LINE_WEIGHT / scale))
        if isinstance(layer, Labels):
            return layer._replace(size=max(layer.size, MIN_TYPE_SIZE / scale))
        return layer

    return replace(picture, layers=list(map(enlarged, picture.layers)))


def spine_note(pages: int) -> str:
    white, cream = (
        f"{pages * inches:.3f}in ({pages * inches * INCH / MM:.1f}mm) on {paper} paper"
        for paper, inches in INCHES_A_PAGE.items()
    )
    return f"The book has {pages:,} pages. Its spine is {white}, or {cream}."
