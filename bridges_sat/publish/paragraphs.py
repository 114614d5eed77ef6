"""Running text: paragraphs broken into lines, and lines into pages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bridges_sat.publish.page_canvas import PageCanvas
from bridges_sat.publish.typesetting import Typeface


class Line(NamedTuple):
    text: str
    typeface: Typeface
    size: float
    leading: float
    """From the baseline above to its own."""
    indent: float = 0


def paragraph(
    text: str, typeface: Typeface, size: float, room: float, before: float = 0, indent: float = 0
) -> Iterator[Line]:
    """`room` is the width, and `before` is the space above the first line."""
    for line in typeface.wrapped(text, size, room - indent):
        yield Line(line, typeface, size, before + 1.45 * size, indent)
        before = 0


def total_leading(lines: Sequence[Line]) -> float:
    return sum(line.leading for line in lines)


def write(lines: Sequence[Line], x: float, y: float, canvas: PageCanvas) -> None:
    for line in lines:
        y -= line.leading
        canvas.write(line.typeface, x + line.indent, y, line.text, line.size)


def paginate(lines: Sequence[Line], room: float) -> list[list[Line]]:
    """The lines, a page at a time."""
    pages: list[list[Line]] = [[]]
    for line in lines:
        if pages[-1] and total_leading(pages[-1]) + line.leading > room:
            pages.append([])
        pages[-1].append(line)
    return pages
