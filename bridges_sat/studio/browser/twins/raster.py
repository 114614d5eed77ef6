"""`drawing.raster` on a canvas."""

from __future__ import annotations

import json
import struct
import zlib

import host

from bridges_sat.drawing.digits import Digits
from bridges_sat.drawing.scene import BASELINE, DASH, PAPER, Scene
from bridges_sat.model.errors import PuzzleError

_METRES_AN_INCH = 0.0254


def rasterize(
    picture: Scene, scale: float, dpi: float, digits: Digits | None, background: bool
) -> bytes:
    """`digits` is for a font file, which the studio never gives."""
    width, height = int(picture.width * scale + 1e-6), int(picture.height * scale + 1e-6)
    layers = [{"kind": type(layer).__name__, **layer._asdict()} for layer in picture.layers]
    painting = {"width": width, "height": height, "scale": scale, "layers": layers}
    style = {"paper": PAPER if background else None, "dash": DASH, "baseline": BASELINE}
    rows = host.paint(json.dumps(painting | style))
    if not rows:
        raise PuzzleError("this browser can't paint so large a picture. Export it as SVG.")
    # A canvas makes a PNG only asynchronously, and leaves out the resolution.
    density = round(dpi / _METRES_AN_INCH)
    return b"\x89PNG\r\n\x1a\n" + b"".join([
        _chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 2 if background else 6, 0, 0, 0)),
        _chunk(b"pHYs", struct.pack(">2IB", density, density, 1)),
        _chunk(b"IDAT", zlib.compress(rows.to_bytes(), 3)),
        _chunk(b"IEND", b""),
    ])  # fmt: skip


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
