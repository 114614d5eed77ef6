"""The digit model: a small convolutional network, run with NumPy. `training/` makes its weights.

It sees a view in which a clue would be DIGIT pixels high, and says which clue stands in the
middle, if any, and how far the view is off in place and in scale.
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bridges_sat.vision.imaging import Array
from bridges_sat.vision.sampling import Pyramid

SIDE = 32
DIGIT = 14
STRIDES = (2, 2, 1, 2)

# The labels. Those from 0 to 16 are the numbers themselves.
QUESTION = 17
NOTHING = 18
TURNED = (19, 20, 21)
"""A digit that would be upright after 1, 2 or 3 quarter turns to the left."""
LABELS = 22

_BATCH = 64


class Prediction(NamedTuple):
    """What the model saw in each of several views."""

    chances: Array
    """For each label."""
    centres: Array
    heights: Array
    """Of the digit, as a multiple of the height that was expected."""


def classify(gray: Pyramid, centres: Array, frames: Array) -> Prediction:
    """`frames[i]` is the 2x2 matrix whose columns are one digit's height across, and down."""
    views = gray.views(centres, frames / DIGIT, SIDE)
    outputs = np.empty((len(views), LABELS + 3), np.float32)
    for start in range(0, len(views), _BATCH):
        outputs[start : start + _BATCH] = _forward(normalised(views[start : start + _BATCH]))
    scores = outputs[:, :LABELS]
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    shifts = np.einsum("nij,nj->ni", frames, outputs[:, LABELS : LABELS + 2])
    return Prediction(chances, centres + shifts, np.exp(outputs[:, -1].clip(-1, 1)))


def normalised(views: Array) -> Array:
    """Contrast is measured in the middle alone, so a dark digit in a dark disc stands out. The
    sign makes the rarer shade, which is most often the ink, positive."""
    pixels = views.astype(np.float32)
    pixels -= pixels[:, 9:23, 9:23].mean(axis=(1, 2), keepdims=True)
    middle = pixels[:, 9:23, 9:23]
    squares = middle * middle
    sign = np.where((squares * middle).sum(axis=(1, 2), keepdims=True) < 0, -1, 1)
    spread = np.sqrt(squares.mean(axis=(1, 2), keepdims=True)) + 5
    return np.asarray(np.clip(pixels * (sign / spread).astype(np.float32), -3, 3))


def _forward(views: Array) -> Array:
    weights = _weights()
    layer = views[..., None]
    for number, stride in enumerate(STRIDES):
        kernel = weights[f"kernel{number}"]  # rows, columns, channels in, channels out
        size, rim = len(kernel), len(kernel) // 2
        padded = np.pad(layer, ((0, 0), (rim, rim), (rim, rim), (0, 0)))
        windows = sliding_window_view(padded, (size, size), (1, 2))[:, ::stride, ::stride]
        flat = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, kernel[..., 0].size)
        layer = flat @ kernel.reshape(flat.shape[1], -1)
        layer += weights[f"bias{number}"]
        layer = np.maximum(layer, 0, out=layer).reshape(*windows.shape[:3], -1)
    hidden = np.maximum(
        layer.reshape(len(views), -1) @ weights["hidden"] + weights["hidden_bias"], 0
    )
    return np.asarray(hidden @ weights["output"] + weights["output_bias"])


@cache
def _weights() -> dict[str, Array]:
    path = files("bridges_sat.vision") / "digits.npz"
    with path.open("rb") as stream, np.load(stream, allow_pickle=False) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
