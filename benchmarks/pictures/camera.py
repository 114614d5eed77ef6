"""Simulated phone photos: a picture on curved paper on a table, at a slant, in uneven light."""

from __future__ import annotations

import io
import random

import cv2
import numpy as np
from PIL import ExifTags, Image

from benchmarks.pictures.games import Sample
from bridges_sat.vision.imaging import Array

SIZES = ((4032, 3024), (2048, 1536), (2048, 1536), (1600, 1200))
# An EXIF orientation, and the quarter turns to the left with which such a picture is stored.
ORIENTATIONS = ((1, 0), (6, 1), (6, 1), (3, 2), (8, 3))


def photo(sample: Sample, rng: random.Random, size: tuple[int, int] | None = None) -> Sample:
    noise = np.random.default_rng(rng.getrandbits(32))
    page = np.asarray(Image.open(io.BytesIO(sample.data)).convert("RGB"))
    width, height = size or rng.choice(SIZES)
    if page.shape[0] > page.shape[1]:
        width, height = height, width
    page = cv2.addWeighted(page, rng.uniform(0.7, 0.85), page[:, ::-1], rng.uniform(0, 0.05), 22)
    pixels: Array = _on_a_table(page, width, height, rng, noise).astype(np.float32)
    pixels *= _light(width, height, rng, noise)[..., None]
    pixels *= np.array([1, rng.uniform(0.9, 1), rng.uniform(0.75, 1)], np.float32)
    pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.5, 1.2) * max(width, height) / 2000)
    pixels = pixels + noise.standard_normal((height, width, 1), np.float32) * rng.uniform(1, 6)
    orientation, turns = rng.choice(ORIENTATIONS)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stream = io.BytesIO()
    stored = Image.fromarray(np.rot90(pixels.clip(0, 255).astype(np.uint8), turns))
    stored.save(stream, "JPEG", quality=rng.randint(70, 92), exif=exif)
    return Sample(stream.getvalue(), ".jpg", sample.games)


def _on_a_table(
    page: Array, width: int, height: int, rng: random.Random, noise: np.random.Generator
) -> Array:
    """Tilted by up to 15 degrees, each corner moved by up to 7%, and bowed by up to 1.5%."""
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * np.array(page.shape[1::-1]) / 2
    turn = cv2.getRotationMatrix2D((0, 0), rng.triangular(-15, 15), 1)[:, :2]
    seen = (corners + noise.uniform(-0.14, 0.14, (4, 2)) * np.abs(corners)) @ turn
    zoom = rng.uniform(0.8, 1) / (np.abs(seen) / (width / 2, height / 2)).max()
    if zoom < 1:
        page = cv2.GaussianBlur(page, (0, 0), 0.4 / zoom)
    seen = seen * zoom + (width / 2, height / 2)
    unit = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    back = cv2.getPerspectiveTransform(seen.astype(np.float32), unit)
    coarse = np.meshgrid(np.arange(0, width, 4) + 1.5, np.arange(0, height, 4) + 1.5)
    x, y = np.moveaxis(cv2.perspectiveTransform(np.dstack(coarse), back), 2, 0)
    bow = np.sin(np.pi * x.clip(0, 1) ** rng.uniform(1, 1.6))
    y = y + bow * (rng.uniform(-0.01, 0.01) + rng.uniform(-0.01, 0.01) * (y - 0.5))
    x = x + bow * rng.uniform(-0.01, 0.01)
    where: Array = np.dstack([x * page.shape[1], y * page.shape[0]]).astype(np.float32)
    where = cv2.resize(where, (width, height))
    grain = noise.integers(-25, 25, (150, 6, 1)) + noise.integers(40, 200, 3)
    table = cv2.resize(grain.astype(np.uint8), (width, height))
    x, y = where[..., 0], where[..., 1]
    return cv2.remap(page, x, y, cv2.INTER_LINEAR, table, cv2.BORDER_TRANSPARENT)


def _light(width: int, height: int, rng: random.Random, noise: np.random.Generator) -> Array:
    """It falls off across the page, and a hand or the phone casts a shadow."""
    shadow = np.zeros((200, 200), np.float32)
    cv2.fillPoly(shadow, [noise.integers(-60, 260, (4, 2)).astype(np.int32)], rng.uniform(0, 0.5))
    light: Array = cv2.resize(noise.uniform(0.7, 1.1, (3, 3)).astype(np.float32), (200, 200))
    light *= 1 - cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.8, 6))
    return cv2.resize(light, (width, height))
