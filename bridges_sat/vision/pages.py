"""From a file's bytes to upright RGB pictures, one for each page."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator

import numpy as np

from bridges_sat.model.errors import PuzzleError
from bridges_sat.support.extras import require
from bridges_sat.vision import imaging
from bridges_sat.vision.decoding import decoded
from bridges_sat.vision.imaging import Array

MAX_PAGES = 1_000
_PAGE_PIXELS = 5_000_000
"""An A4 page at about 230 dpi."""
_PDFIUM = threading.Lock()
"""PDFium must not be entered by two threads at once."""


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:12]


def pages(data: bytes) -> Iterator[Array]:
    if is_pdf(data):
        yield from _pdf_pages(data)
    else:
        yield opaque(decoded(data))


def opaque(picture: Array) -> Array:
    """On white, or on black if more of what is drawn would show there. Only ink at the rim of the
    transparent parts counts, since the rest has a backing of its own."""
    if picture.shape[2] == 3:
        return picture
    colours, alpha = picture[..., :3], picture[..., 3]
    shades = imaging.gray(colours)[(alpha > 127) & (imaging.eroded(alpha, 5, 5) <= 127)]
    backing = 0 if (shades > 200).sum() > 2 * (shades < 100).sum() else 255
    cover = alpha[..., None].astype(np.uint16)
    return ((colours * cover + backing * (255 - cover)) // 255).astype(np.uint8)


def _pdf_pages(data: bytes) -> Iterator[Array]:
    require("pypdfium2", "vision", "Reading a PDF")
    import pypdfium2

    try:
        with _PDFIUM:
            document = pypdfium2.PdfDocument(data)
            count = len(document)
        try:
            if count > MAX_PAGES:
                raise PuzzleError(
                    f"the PDF has {count:,} pages, and the limit is {MAX_PAGES:,}. Split it."
                )
            for number in range(count):
                with _PDFIUM:
                    page = document[number]
                    width, height = page.get_size()
                    scale = min(
                        math.sqrt(_PAGE_PIXELS / (width * height)), 8000 / max(width, height)
                    )
                    bitmap = page.render(scale=scale, rev_byteorder=True)
                    picture = bitmap.to_numpy()[..., :3].copy()
                    bitmap.close()
                    page.close()
                yield picture
        finally:
            with _PDFIUM:
                document.close()
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise PuzzleError("the PDF needs a password. Save a copy without one.") from None
        raise PuzzleError("the PDF is damaged or cut short.") from None
