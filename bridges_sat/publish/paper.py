"""The size of a book's page, and its margins. Lengths are in points."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from bridges_sat.drawing.lengths import INCH, MM, points, size
from bridges_sat.drawing.style import MAX_PDF_SIDE
from bridges_sat.model.errors import PuzzleError
from bridges_sat.publish.press import MIN_MARGIN, min_gutter

PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (8.5 * INCH, 11 * INCH)}

PENCIL_ROOM = 0.25 * INCH
"""Added to the least gutter, since nobody can draw where the page curves into the spine."""
PAPERBACK_MARGIN = 0.5 * INCH
HOME_MARGIN = 16 * MM
HEAD, FOOT = 14, 20
"""The room for the running head and for the page number. For a home printer it is in the
margin."""
MIN_FRAME = 50 * MM


@dataclass(frozen=True)
class Frame:
    """What lies inside the margins. All ink stays within it."""

    width: float
    top: float
    bottom: float
    inside: float
    outside: float

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def left(self, page: int) -> float:
        """An odd page is a right-hand one, with the spine on its left."""
        return self.inside if page % 2 else self.outside


class Paper:
    """Raises PuzzleError for a size or a margin that makes no page."""

    def __init__(self, name: str, margin: str | None, gutter: str | None, has_author: bool) -> None:
        self.width, self.height = paper_size(name)
        self.margin = None if margin is None else points(margin, "the margin")
        self.gutter = None if gutter is None else points(gutter, "the gutter")
        self.is_paperback = name not in PAPERS or gutter is not None or has_author
        """Whether the book is a paperback, and not for the screen or a home printer."""
        self.frame(1)

    def frame(self, pages: int) -> Frame:
        """For a book of so many pages."""
        side = top = bottom = PAPERBACK_MARGIN if self.margin is None else self.margin
        if self.margin is None and not self.is_paperback:
            side, top, bottom = HOME_MARGIN, HOME_MARGIN - HEAD, HOME_MARGIN - FOOT
        inside = max(side, min_gutter(pages) + PENCIL_ROOM) if self.is_paperback else side
        if self.gutter is not None:
            inside = self.gutter
        frame = Frame(self.width - inside - side, self.height - top, bottom, inside, side)
        if min(frame.width, frame.height) < MIN_FRAME:
            raise PuzzleError(
                f"the margins leave {max(0, frame.width) / MM:.0f}x{max(0, frame.height) / MM:.0f}"
                "mm of the page, and a book needs 50x50mm. Give larger paper or smaller margins."
            )
        return frame

    def warnings(self, pages: int) -> Iterator[str]:
        """Margins that a printer would refuse. The user chose them and may know better."""
        if not self.is_paperback:
            return
        frame, usual = self.frame(pages), "Print-on-demand services usually ask for"
        if frame.inside < min_gutter(pages) - 0.01:
            yield f"{usual} a gutter of {min_gutter(pages) / INCH}in or more at {pages} pages."
        if frame.outside < MIN_MARGIN - 0.01:
            yield f"{usual} margins of {MIN_MARGIN / INCH}in or more."


def paper_size(name: str) -> tuple[float, float]:
    found = PAPERS.get(name) or size(name)
    if not found or max(found) > MAX_PDF_SIDE:
        raise PuzzleError(
            "paper must be a4, letter, or a width and a height of up to 200in, "
            f"such as 6x9in or 148x210mm, not {name!r}."
        )
    return found
