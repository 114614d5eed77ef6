"""From a file's bytes to upright RGB pictures, one for each page."""

from __future__ import annotations

import io
import math
import threading
import warnings
from collections.abc import Iterator

from PIL import Image, ImageOps

from bridges_sat.model.errors import PuzzleError

MAX_PIXELS = 210_000_000
"""Of a JPEG, which is decoded at a fraction of its size. Phones take up to 200 megapixels."""
MAX_PLAIN_PIXELS = 110_000_000
"""Of the other kinds, which are decoded whole."""
MAX_PAGES = 1_000

_PHOTO_PIXELS = 3_000_000
"""A JPEG is halved while it is decoded, as long as this many are left."""
_KEPT_PIXELS = 20_000_000
_KEPT_SIDE = 32_000
"""OpenCV warps nothing longer."""
_PAGE_PIXELS = 5_000_000
"""An A4 page at about 230 dpi."""
_PDFIUM = threading.Lock()
"""PDFium must not be entered by two threads at once."""


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:12]


def pages(data: bytes) -> Iterator[Image.Image]:
    if is_pdf(data):
        yield from _pdf_pages(data)
    else:
        yield _picture(data)


def _picture(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about size, which we limit, and about broken EXIF
            picture = _opened(data)
            pixels = picture.width * picture.height
            limit = MAX_PIXELS if picture.format == "JPEG" else MAX_PLAIN_PIXELS
            if pixels > limit:
                raise PuzzleError(
                    f"the picture is {picture.width:,} by {picture.height:,} pixels, and the limit "
                    f"is {limit // 10**6} megapixels. Crop it or scale it down."
                )
            shrink = max(math.sqrt(pixels / _PHOTO_PIXELS), 1)
            picture.draft(
                "RGB", (int(picture.width / shrink) or 1, int(picture.height / shrink) or 1)
            )
            ImageOps.exif_transpose(picture, in_place=True)
            return _plain(picture)
    except PuzzleError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise PuzzleError(f"the picture is damaged or cut short ({str(error).strip()}).") from None


def _opened(data: bytes) -> Image.Image:
    """Only the header is read. `Image.open` would apply Pillow's own limit, which is below ours."""
    if data[4:8] == b"ftyp" and data[8:12] not in (b"avif", b"avis"):
        from pillow_heif import HeifImageFile

        return HeifImageFile(io.BytesIO(data))  # type: ignore[no-untyped-call]
    for load_plugins in (Image.preinit, Image.init):
        load_plugins()
        for kind in ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF"):
            opener, accepts = Image.OPEN.get(kind, (None, None))
            if opener and accepts and accepts(data[:16]) is True:
                picture = opener(io.BytesIO(data), "")
                picture.format = kind
                return picture
    raise PuzzleError("this is not a PNG, JPEG, WebP or HEIC picture, nor a PDF.")


def _plain(picture: Image.Image) -> Image.Image:
    """In 8-bit RGB, of a size that we can work on. Behind clear parts goes white, or black if
    all that is drawn is light."""
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda shade: shade / 257).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != mode:
        picture = picture.convert(mode)
    excess = math.sqrt(picture.width * picture.height / _KEPT_PIXELS)
    if (shrink := math.ceil(max(excess, max(picture.size) / _KEPT_SIDE))) > 1:
        picture = picture.reduce(shrink)
    if mode == "RGB":
        return picture
    cover = picture.getchannel("A")
    shades = picture.convert("L").histogram(cover)
    backed = Image.new("RGB", picture.size, "white" if any(shades[:160]) else "black")
    backed.paste(picture, mask=cover)
    return backed


def _pdf_pages(data: bytes) -> Iterator[Image.Image]:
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
                    bitmap = page.render(scale=scale)
                    picture = bitmap.to_pil().convert("RGB")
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
