"""Labelled views, cut from scenes in the two ways that the reader cuts them."""

from __future__ import annotations

import random

import numpy as np

from bridges_sat.vision.blobs import blobs
from bridges_sat.vision.model import DIGIT, NOTHING, SIDE
from bridges_sat.vision.sampling import Array, Pyramid
from training.scenes import scene


def examples(scenes: int, seed: int) -> tuple[Array, Array, Array]:
    """The views, their labels, and how far each is off: across, down and in scale."""
    parts = [_of_one_scene(random.Random(f"{seed} {number}")) for number in range(scenes)]
    views, labels, errors = map(np.concatenate, zip(*parts, strict=True))
    return views, labels, errors


def _of_one_scene(rng: random.Random) -> tuple[Array, Array, Array]:
    pixels, height, clues, water = scene(rng)
    gray, noise = Pyramid(pixels), np.random.default_rng(rng.getrandbits(32))
    cells = np.vstack([clues[:, :2], noise.permutation(water)[:5]])
    centres = cells + noise.normal(0, 0.12 * height, cells.shape)
    heights = height * np.exp(noise.normal(0, 0.15, len(cells)))
    spots = np.vstack([np.column_stack([centres, heights]), noise.permutation(blobs(gray, 0))[:9]])
    spots = spots[gray.holds(spots[:, :2])]

    offsets = clues[None, :, :2] - spots[:, None, :2]
    nearest = np.linalg.norm(offsets, axis=2).argmin(axis=1)
    shifts = offsets[np.arange(len(spots)), nearest] / spots[:, 2:]
    scales = np.log(height / spots[:, 2])
    distances = np.linalg.norm(shifts, axis=1)
    hit = (distances < 0.4) & (np.abs(scales) < 0.42)
    # Between a hit and a clear miss, either answer is right.
    clear = hit | (distances > 0.6) | (np.abs(scales) > 0.62)
    labels = np.where(hit, clues[nearest, 2], NOTHING).astype(np.int64)
    views = gray.views(spots[:, :2], np.eye(2) * spots[:, 2, None, None] / DIGIT, SIDE)
    clear &= ~hit | (np.ptp(views[:, 11:21, 12:20], axis=(1, 2)) > 20)  # or it has faded away
    return views[clear], labels[clear], np.column_stack([shifts, scales]).astype(np.float32)[clear]
