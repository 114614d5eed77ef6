"""Every image operation that the reader takes from OpenCV.

Arrays go in and new arrays come out. A picture is uint8, of shape (height, width) or (height,
width, 3) in RGB, and need not be contiguous. The studio with no server has a twin of this module
and of `decoding` on opencv.js, where each call copies its arrays: so no function here is called
once for each cell or digit.
"""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def gray(picture: Array) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)


def resized(picture: Array, height: int, width: int) -> Array:
    """Averaged if it gets lower, and otherwise interpolated. It may be float32, of 2 channels."""
    method = cv2.INTER_AREA if height < len(picture) else cv2.INTER_LINEAR
    return cv2.resize(picture, (width, height), interpolation=method)


def dilated(picture: Array, height: int, width: int) -> Array:
    """The lightest shade in a window round each pixel."""
    return cv2.dilate(picture, np.ones((height, width), np.uint8))


def eroded(picture: Array, height: int, width: int) -> Array:
    """The darkest shade in a window round each pixel."""
    return cv2.erode(picture, np.ones((height, width), np.uint8))


def blurred(picture: Array, side: int) -> Array:
    """The mean of a square round each pixel."""
    return cv2.blur(picture, (side, side))


def sampled(picture: Array, points: Array) -> Array:
    """The shades at float32 points (x, y), of shape (rows, columns, 2). Edges repeat outward."""
    x, y = points[..., 0], points[..., 1]
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)


def warped(picture: Array, maps: Array, side: int) -> Array:
    """A square view for each float64 2x3 matrix, which takes a view's (x, y, 1) to the picture's
    (x, y). Edges repeat outward."""
    views = np.empty((len(maps), side, side, *picture.shape[2:]), np.uint8)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    for view, matrix in zip(views, maps, strict=True):
        cv2.warpAffine(picture, matrix, (side, side), view, flags, cv2.BORDER_REPLICATE)
    return views


def components(mask: Array) -> tuple[Array, Array]:
    """The 8-connected parts of a boolean mask: each pixel's int32 label, which is 0 where the mask
    is false, and each label's left, top, width, height and area."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=8)
    return labels, boxes


def contours(mask: Array, least: int) -> Array:
    """Left, top, width, height and enclosed area of each outer or inner border in a boolean mask
    that is at least so wide and so high."""
    found, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    boxes = ((cv2.boundingRect(border), border) for border in found)
    rows = [(*box, cv2.contourArea(border)) for box, border in boxes if min(box[2:]) >= least]
    return np.array(rows, int).reshape(-1, 5)
