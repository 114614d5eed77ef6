"""`vision.decoding` on the browser's own decoders. The contracts are there."""

from __future__ import annotations

import host
import numpy as np

from bridges_sat.model.errors import PuzzleError
from bridges_sat.studio.browser.engine import Retry
from bridges_sat.vision.imaging import Array


def decoded(data: bytes) -> Array:
    picture = host.takePicture(data)
    if not picture:
        raise Retry(decode=True)
    if picture.fault:
        raise PuzzleError(picture.fault)
    pixels = np.empty((picture.height, picture.width, picture.channels), np.uint8)
    picture.pixels.assign_to(pixels.reshape(-1))
    host.forgetPicture()
    return pixels


def jpeg(picture: Array) -> bytes:
    rgba = np.empty((*picture.shape[:2], 4), np.uint8)
    rgba[..., :3] = np.atleast_3d(picture)
    return bytes(host.jpeg(rgba).to_bytes())
