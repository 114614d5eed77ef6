"""Picture files to pixels and back, with Pillow. See `imaging` about this module's twin."""

from __future__ import annotations

import io
import math
import warnings

import numpy as np
from PIL import ExifTags, Image

from bridges_sat.model.errors import MissingExtra, PuzzleError
from bridges_sat.support.extras import require
from bridges_sat.vision.imaging import Array

MAX_PIXELS = 210_000_000
"""Of a JPEG, which is decoded at a fraction of its size. Phones take up to 200 megapixels."""
MAX_PLAIN_PIXELS = 110_000_000
"""Of the other kinds, which are decoded whole."""

_PHOTO_PIXELS = 3_000_000
"""A JPEG is halved while it is decoded, as long as this many are left."""
_KEPT_PIXELS = 20_000_000
_KEPT_SIDE = 32_000
"""OpenCV warps nothing longer."""
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF orientation. `ImageOps.exif_transpose` also rewrites the tags, and fails on odd ones."""


def decoded(data: bytes) -> Array:
    """Upright, in RGB, or RGBA if it has transparency. A large picture is scaled down."""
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
            picture.load()
            turn = _UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
            picture = _in_eight_bits(picture)
            return np.asarray(picture if turn is None else picture.transpose(turn))
    except (PuzzleError, MissingExtra, MemoryError):
        raise
    except Exception as error:  # Pillow's decoders raise all kinds on damaged bytes
        raise PuzzleError(f"the picture is damaged or cut short ({str(error).strip()}).") from None


def jpeg(picture: Array) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(picture).save(stream, "JPEG", quality=80)
    return stream.getvalue()


def _opened(data: bytes) -> Image.Image:
    """Only the header is read. `Image.open` would apply Pillow's own limit, which is below ours."""
    if data[4:8] == b"ftyp" and data[8:12] not in (b"avif", b"avis"):
        require("pillow_heif", "vision", "Reading a HEIC picture")
        from pillow_heif import HeifImageFile  # slow to import, and seldom needed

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


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        picture = picture.convert("I").point(lambda shade: shade / 257).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != mode:
        picture = picture.convert(mode)
    excess = math.sqrt(picture.width * picture.height / _KEPT_PIXELS)
    shrink = math.ceil(max(excess, max(picture.size) / _KEPT_SIDE))
    return picture.reduce(shrink) if shrink > 1 else picture
