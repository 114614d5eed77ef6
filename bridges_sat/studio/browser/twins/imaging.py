"""`vision.imaging` on opencv.js. The contracts are there."""

from __future__ import annotations

from typing import Any

import host
import numpy as np
from numpy.typing import NDArray

from bridges_sat.studio.browser.engine import stop_if_unwanted

Array = NDArray[Any]
_POINTS_A_CALL = 2_000_000
"""Points are copied twice, and WebAssembly never gives memory back."""


def _run(operation: str, out: Array, *arguments: Array | int) -> Array:
    """Have an operation of `opencv.js` fill `out`."""
    stop_if_unwanted()
    dense = [np.ascontiguousarray(a) if isinstance(a, np.ndarray) else int(a) for a in arguments]
    host.opencv(operation, out, *dense)
    return out


def _like(picture: Array, *size: int) -> Array:
    return np.empty((*(size or picture.shape[:2]), *picture.shape[2:]), picture.dtype)


def _boxes() -> Array:
    """The table of five columns that the last operation left."""
    return np.frombuffer(host.lastBoxes().to_bytes(), np.int32).reshape(-1, 5).copy()


def gray(picture: Array) -> Array:
    return _run("gray", np.empty(picture.shape[:2], picture.dtype), picture)


def resized(picture: Array, height: int, width: int) -> Array:
    return _run("resized", _like(picture, height, width), picture, height, width)


def dilated(picture: Array, height: int, width: int) -> Array:
    return _run("dilated", _like(picture), picture, height, width)


def eroded(picture: Array, height: int, width: int) -> Array:
    return _run("eroded", _like(picture), picture, height, width)


def blurred(picture: Array, side: int) -> Array:
    return _run("blurred", _like(picture), picture, side)


def sampled(picture: Array, points: Array) -> Array:
    out = _like(picture, *points.shape[:2])
    step = max(1, _POINTS_A_CALL // max(1, points.shape[1]))
    for top in range(0, len(points), step):
        some = points[top : top + step]
        _run("sampled", out[top : top + step], picture, some[..., 0], some[..., 1])
    return out


def warped(picture: Array, maps: Array, side: int) -> Array:
    views = _like(picture, len(maps), side, side)
    return _run("warped", views, picture, maps.reshape(-1, 6), side) if len(maps) else views


def components(mask: Array) -> tuple[Array, Array]:
    return _run("components", np.empty(mask.shape, np.int32), mask.view(np.uint8)), _boxes()


def contours(mask: Array, least: int) -> Array:
    _run("contours", np.empty(0), mask.view(np.uint8), least)
    return _boxes().astype(int)
