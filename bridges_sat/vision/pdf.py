"""The parts of a PDF's pages that may hold a board, as pictures.

Most pages of a report hold none, and what a page is made of shows that before it is rendered: a
board needs digits outside the lines of words, or a picture, or small shapes. Where digits are text,
their places spare us the search for them. They are still read from the pixels, since a PDF's text
may differ from what it shows.
"""

from __future__ import annotations

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

from bridges_sat.model.errors import PuzzleError
from bridges_sat.vision.imaging import Array

MAX_PAGES = 1_000

_PAGE_PIXELS, _LONGEST_SIDE = 5_000_000, 8_000
"""An A4 page at about 230 dpi."""
_DIGIT_PIXELS = 14
"""The height at which digits that are text are rendered."""
_SMALLEST_PICTURE, _LARGEST_SHAPE, _SPARE = 30, 200, 50
"""In points."""
_PDFIUM = threading.RLock()
"""PDFium must not be entered by two threads at once."""
_NUMBER = re.compile(r"(?<![0-9])(?:1[0-6]|[0-9?])(?![0-9])")  # "12" but not "120"
_WORD = re.compile(r"[^\W\d_HIXlx]{2}|[^\W\d_HIXlx][HIXlx]{2}")  # "on", "fill"; no typed bridges
_LINE = re.compile(r"[^\r\n]+")


class Region(NamedTuple):
    picture: Array
    """In RGB."""
    digits: Array | None
    """As `spots.printed_spots` takes them, if the region's digits are text."""


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise PuzzleError("the PDF needs a password. Save a copy without one.") from None
            raise PuzzleError("the PDF is damaged or cut short.") from None
        with closing(document):
            yield document


@contextmanager
def _page(data: bytes, number: int) -> Iterator[Any]:
    with _opened(data) as document:
        try:
            page = document[number - 1]
            if min(page.get_size()) < 1:  # the crop box lies outside the page
                page.set_cropbox(*page.get_mediabox())
                page.close()
                page = document[number - 1]
            if not 1 <= min(page.get_size()) <= max(page.get_size()) < math.inf:
                raise PuzzleError("the page has no size.")
            _draw_bare_annotations(page)
            yield page
        except pypdfium2.PdfiumError:
            raise PuzzleError("the page is damaged.") from None


def page_count(data: bytes) -> int:
    with _opened(data) as document:
        count = len(document)
    if count > MAX_PAGES:
        raise PuzzleError(f"the PDF has {count:,} pages, and the limit is {MAX_PAGES:,}. Split it.")
    return count


def thumbnail(data: bytes, number: int, side: int) -> Array:
    """A whole page, with so many pixels on its longer side."""
    with _page(data, number) as page:
        return _rendered(page, np.array([0, 0, *page.get_size()]), side / max(page.get_size()))


def regions(data: bytes, number: int, *, use_text: bool = True) -> list[Region]:
    """Of the page with this number, counted from 1, from the top down."""
    with _page(data, number) as page:
        width, height = page.get_size()
        finest = min(math.sqrt(_PAGE_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
        pictures, shapes = _drawn(page)
        digits, odd_signs = _digits(page)
        places = digits[:, :2]
        # The text over a picture is a guess at it, or is added to it: both show in its pixels.
        rings = shapes[(shapes[:, 2:] - shapes[:, :2]).max(axis=1) < _SPARE]
        stand_alone = (digits[:, 4] == 0) | _holds(rings, places).any(axis=0)
        lone = digits[stand_alone & ~_holds(pictures[:, :4], places).any(axis=0)]
        unlettered = np.vstack([shapes[~_holds(shapes, places).any(axis=1)], odd_signs])
        is_drawn = len(unlettered) >= np.clip(0.3 * len(lone), 4, 12)
        ringed = _holds(shapes, lone[:, :2]).any(axis=0).sum()
        boxes = [(box[:4], min(box[4], 4 * finest), False) for box in pictures]
        if is_drawn or len(lone) >= 4 or ringed >= 2:
            around = np.hstack([lone[:, :2], lone[:, :2]])
            digit = float(np.median(lone[:, 2])) if len(lone) else 0
            if use_text and not is_drawn:
                smallest = float(np.percentile(lone[:, 2], 10))
                scale = min(_DIGIT_PIXELS / smallest, 1.5 * finest)
                boxes.append((_bounds(around, max(_SPARE, 12 * digit)), scale, True))
            else:
                box = _bounds(np.vstack([around, unlettered]), max(_SPARE, 12 * digit))
                boxes.append((box, finest, False))
        found = []
        for box, scale, is_text in _merged(boxes, finest):
            box = box.clip(0, [width, height] * 2)
            size = box[2:] - box[:2]
            if size.min() * scale >= 8:
                scale = min(
                    scale, math.sqrt(_PAGE_PIXELS / size.prod()), _LONGEST_SIDE / size.max()
                )
                own = digits[_holds(box[None], places)[0]]
                own[:, :2] = own[:, :2] * scale - np.ceil(box[:2] * scale) - 0.5
                own[:, 2] *= scale
                found.append(Region(_rendered(page, box, scale), own if is_text else None))
        return found


def _rendered(page: Any, box: Array, scale: float) -> Array:
    """A box has the left, top, right and bottom in points, from the top left of the page."""
    width, height = page.get_size()
    crop = box[0], height - box[3], width - box[2], box[1]
    with closing(page.render(scale=scale, crop=crop, rev_byteorder=True)) as bitmap:
        return np.array(bitmap.to_numpy())


def _holds(boxes: Array, points: Array) -> Array:
    """A row for each box, with whether it holds each point."""
    x, y = points.T
    left, top, right, bottom = boxes.T[..., None]
    return np.asarray((left <= x) & (x <= right) & (top <= y) & (y <= bottom))


def _bounds(boxes: Array, spare: float = 0) -> Array:
    return np.hstack([boxes[:, :2].min(axis=0) - spare, boxes[:, 2:4].max(axis=0) + spare])


def _merged(
    boxes: list[tuple[Array, float, bool]], finest: float
) -> list[tuple[Array, float, bool]]:
    """Boxes that touch become one, since a scan may come in strips. Each has its scale, and
    whether its digits are text."""
    apart: list[tuple[Array, float, bool]] = []
    while boxes:
        box, scale, is_text = boxes.pop()
        for number, (other, other_scale, _) in enumerate(apart):
            if (box[:2] < other[2:] + 1).all() and (other[:2] < box[2:] + 1).all():
                scale = min(max(scale, other_scale), 2 * finest)
                boxes.append((_bounds(np.array([box, other])), scale, False))
                del apart[number]
                break
        else:
            apart.append((box, scale, is_text))
    large = [item for item in apart if (item[0][2:] - item[0][:2]).min() > _SMALLEST_PICTURE]
    ordered = []
    while large:
        bottom = min(box[3] for box, _, _ in large)
        ordered += sorted((item for item in large if item[0][1] < bottom), key=lambda i: i[0][0])
        large = [item for item in large if item[0][1] >= bottom]
    return ordered


def _as_shown(page: Any, boxes: list[tuple[float, ...]]) -> Array:
    """Boxes in the page's own space, as they lie on the cropped and turned page."""
    left, bottom, right, top = page.get_bbox()
    corners = (np.reshape(boxes, (-1, 2, 2)) - (left, top)) * (1, -1)
    size = np.array([right - left, top - bottom])
    for _ in range(page.get_rotation() // 90):
        corners, size = np.stack([size[1] - corners[..., 1], corners[..., 0]], axis=-1), size[::-1]
    return np.hstack([corners.min(axis=1), corners.max(axis=1)])


def _drawn(page: Any) -> tuple[Array, Array]:
    """The boxes of the pictures, each with the scale that suits its pixels, and of the shapes that
    may be islands or the outlines of digits."""
    pictures, widths, shapes = [], [], []
    left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
    count = raw.FPDFPage_CountObjects(page)
    stack = [(raw.FPDFPage_GetObject(page, n), pypdfium2.PdfMatrix()) for n in range(count)]
    while stack:
        item, outer = stack.pop()
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            raw.FPDFPageObj_GetMatrix(item, matrix := raw.FS_MATRIX())
            inner = pypdfium2.PdfMatrix.from_raw(matrix).multiply(outer)
            count = raw.FPDFFormObj_CountObjects(item)
            stack += [(raw.FPDFFormObj_GetObject(item, n), inner) for n in range(count)]
        elif kind == raw.FPDF_PAGEOBJ_IMAGE and raw.FPDFPageObj_GetBounds(item, *edges):
            raw.FPDFImageObj_GetImagePixelSize(item, x := ctypes.c_uint(), y := ctypes.c_uint())
            pictures.append(outer.on_rect(left.value, bottom.value, right.value, top.value))
            widths.append(max(x.value, y.value))
        elif kind == raw.FPDF_PAGEOBJ_PATH and (count := raw.FPDFPath_CountSegments(item)) > 8:
            raw.FPDFPageObj_GetBounds(item, *edges)
            box = outer.on_rect(left.value, bottom.value, right.value, top.value)
            side = max(box[2] - box[0], box[3] - box[1])
            # One long path may hold all the circles or digits of a board.
            shapes += [box] * (
                4 if count > 150 and side > _LARGEST_SHAPE else 3 < side < _LARGEST_SHAPE
            )
    boxes = _as_shown(page, pictures)
    sides = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    scales = np.maximum(np.divide(widths, np.maximum(sides, 1)), 2)
    # Small pictures, such as one for each island, count as shapes.
    small = sides < _SMALLEST_PICTURE * 2
    found = np.column_stack([boxes, scales])[~small]
    return found, np.vstack([_as_shown(page, shapes), boxes[small]])


def _digits(page: Any) -> tuple[Array, Array]:
    """Rows of x, y, height, number and whether it is in a line of words; and the boxes of signs
    that may be digits by another name, such as ①."""
    with closing(page.get_textpage()) as layer:
        count = layer.count_chars()
        text = layer.get_text_range(errors="replace") if count else ""
        if len(text) != count:  # places in the text must be places in the layer
            codes = (raw.FPDFText_GetUnicode(layer, place) for place in range(count))
            text = "".join(chr(min(code, 0xFFFD)) for code in codes)
        boxes, facts, odd = [], [], []
        for line in _LINE.finditer(text):
            is_wordy = bool(_WORD.search(line[0]))
            for number in _NUMBER.finditer(text, *line.span()):
                first, last = map(layer.get_charbox, (number.start(), number.end() - 1))
                boxes.append((*first[:2], *last[2:]))
                facts.append((17 if number[0] == "?" else int(number[0]), is_wordy))
            for place, sign in enumerate(line[0], line.start()) if not is_wordy else ():
                if (not sign.isascii() and sign.isdigit()) or not (
                    sign.isprintable() or sign.isspace()
                ):
                    odd.append(layer.get_charbox(place))
    shown = _as_shown(page, boxes)
    centres, heights = (shown[:, :2] + shown[:, 2:]) / 2, shown[:, 3] - shown[:, 1]
    digits = np.column_stack([centres, heights, np.reshape(facts, (-1, 2))])
    return digits[np.isfinite(digits).all(axis=1) & (heights > 1)], _as_shown(page, odd)


def _draw_bare_annotations(page: Any) -> None:
    """PDFium leaves out a line or a polyline that comes with no drawing of its own."""
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, number)
        hidden = raw.FPDFAnnot_GetFlags(note) & raw.FPDF_ANNOT_FLAG_HIDDEN
        points = (raw.FS_POINTF * max(raw.FPDFAnnot_GetVertices(note, None, 0), 2))()
        has_points = raw.FPDFAnnot_GetLine(note, points[0], points[1]) or (
            raw.FPDFAnnot_GetVertices(note, points, len(points))
        )
        if has_points and not hidden and not raw.FPDFAnnot_HasKey(note, b"AP"):
            path = raw.FPDFPageObj_CreateNewPath(points[0].x, points[0].y)
            for point in points[1:]:
                raw.FPDFPath_LineTo(path, point.x, point.y)
            colour = [ctypes.c_uint(shade) for shade in (0, 0, 0, 255)]
            raw.FPDFAnnot_GetColor(note, raw.FPDFANNOT_COLORTYPE_Color, *colour)
            border = [ctypes.c_float(1) for _ in range(3)]
            raw.FPDFAnnot_GetBorder(note, *border)
            raw.FPDFPageObj_SetStrokeColor(path, *colour)
            raw.FPDFPageObj_SetStrokeWidth(path, border[2].value or 1)
            raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_NONE, True)
            raw.FPDFPage_InsertObject(page, path)
        raw.FPDFPage_CloseAnnot(note)
