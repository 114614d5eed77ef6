"""Simulated boards by hand: uneven rows, wobbly circles, and digits from handwriting fonts."""

from __future__ import annotations

import io
import math
import random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks.pictures import games
from benchmarks.pictures.games import Sample
from bridges_sat.vision.imaging import Array

# Of Debian's fonts-bwht and fonts-sjfonts. The digit model was trained on none of them.
HANDS = ("Steve", "Delphine", *(f"Because We {verb}" for verb in ("Build", "Learn", "Create")))
_CELL = 120


def sketch(rng: random.Random) -> Sample:
    """On squared paper, or freehand on plain or ruled paper."""
    game = games.played(games.tatham_puzzle(rng, rng.choice(games.SIZES[:3])), rng)
    puzzle, answer = game
    noise = np.random.default_rng(rng.getrandbits(32))
    size = ((puzzle.width + 3) * _CELL, (puzzle.height + 3) * _CELL)
    picture = Image.new("RGB", size, "white")
    draw = ImageDraw.Draw(picture)
    paper = rng.choice(["squared", "squared", "plain", "ruled"])
    step = _CELL if paper == "squared" else round(_CELL * rng.uniform(0.6, 1.2))
    for place in range(rng.choice([0, step // 2]), max(size), step) if paper != "plain" else ():
        draw.line((0, place, size[0], place), "#b8c8e0", 3)
        if paper == "squared":
            draw.line((place, 0, place, size[1]), "#b8c8e0", 3)
    shake = rng.uniform(0.02, 0.06) if paper == "squared" else rng.uniform(0.04, 0.12)
    columns, rows = (np.arange(30) + 2 + noise.normal(0, shake, 30) for _ in "xy")
    centres = {
        (row, column): (noise.normal(0, shake, 2) + np.array([columns[column], rows[row]])) * _CELL
        for row, column, _ in puzzle.islands
    }
    ink, pen = rng.choice(["#223", "#238", "#555"]), rng.randint(4, 7)
    radius = rng.uniform(0.36, 0.55) * _CELL

    def stroke(points: Array) -> None:
        wobble = noise.normal(0, 0.8, points.shape).cumsum(axis=0)
        draw.line((points + wobble - wobble.mean(axis=0)).ravel().tolist(), ink, pen, "curve")

    for a, b, count in answer.bridges:
        along = (centres[b] - centres[a]) / np.linalg.norm(centres[b] - centres[a])
        for line in range(count):
            aside = along[::-1] * (line - (count - 1) / 2) * rng.uniform(0.18, 0.3) * _CELL
            start, end = (along * radius * rng.uniform(0.85, 1.2) for _ in "ab")
            stroke(np.linspace(centres[a] + start, centres[b] - end, 12) + aside)
    path, circled = games.font_fact(rng.choice(HANDS), "file"), rng.random() < 0.85
    for row, column, clue in puzzle.islands:
        centre = centres[row, column]
        if circled:
            angles = rng.uniform(0, 7) + np.linspace(0, math.tau * rng.uniform(0.95, 1.1), 24)
            ring = np.column_stack([np.cos(angles), np.sin(angles)])
            stroke(centre + ring * radius * noise.uniform(0.85, 1.12, 2))
        mask = _digit(str(clue), path, radius * rng.uniform(0.9, 1.2), rng)
        left, top = (centre + noise.normal(0, 4, 2) - np.array(mask.size) / 2).astype(int).tolist()
        picture.paste(ink, (left, top), mask)
    stream = io.BytesIO()
    picture.save(stream, "PNG", compress_level=1)
    return Sample(stream.getvalue(), ".png", [game])


def _digit(text: str, path: str, height: float, rng: random.Random) -> Image.Image:
    mask = Image.new("L", (300, 300))
    ImageDraw.Draw(mask).text((150, 150), text, 255, ImageFont.truetype(path, 120), "mm")
    mask = mask.rotate(rng.gauss(0, 7), Image.Resampling.BICUBIC)
    mask = mask.crop(mask.getbbox())
    width = mask.width * height / mask.height * rng.uniform(0.8, 1.2)
    return mask.resize((round(width), round(height)))
