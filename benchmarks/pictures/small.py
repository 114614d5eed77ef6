"""Small, blurred JPEGs of misprinted boards, on which a reader is most tempted to guess."""

from __future__ import annotations

import io
import random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from benchmarks.pictures import games
from benchmarks.pictures.apps import FONTS
from benchmarks.pictures.games import Game, Sample
from bridges_sat import Answer, generate

_DRAWN = 64
"""A cell's side in pixels, before the picture is scaled down."""


def misprint(rng: random.Random) -> Sample:
    """From 20 to 48 pixels a cell. Half of the boards have islands side by side."""
    side = rng.choice([5, 6, 6, 7, 7, 9])
    if side < 7:
        puzzle = games.cropped(generate(side, side, seed=rng.randrange(10**9)))
    else:
        puzzle = games.tatham_puzzle(rng, (side, side))
    game = games.misprinted(Game(puzzle, Answer()), rng)
    picture = Image.new("L", ((puzzle.width + 1) * _DRAWN, (puzzle.height + 1) * _DRAWN), 255)
    draw = ImageDraw.Draw(picture)
    ink, radius = rng.choice([0, 0, 60, 110]), rng.uniform(0.36, 0.47) * _DRAWN
    font = ImageFont.truetype(
        games.font_fact(rng.choice(FONTS), "file"), radius * rng.uniform(1.15, 1.5)
    )
    if rng.random() < 0.5:
        for row in range(1, puzzle.height + 1):
            draw.line((_DRAWN, row * _DRAWN, puzzle.width * _DRAWN, row * _DRAWN), 220, 2)
        for column in range(1, puzzle.width + 1):
            draw.line((column * _DRAWN, _DRAWN, column * _DRAWN, puzzle.height * _DRAWN), 220, 2)
    for row, column, clue in game.puzzle.islands:
        centre = (column + 1) * _DRAWN, (row + 1) * _DRAWN
        draw.circle(centre, radius, 255, ink, 3)
        draw.text(centre, str(clue), ink, font, "mm")
    turn = rng.choice([0, rng.uniform(-5, 5)])
    picture = picture.rotate(turn, Image.Resampling.BILINEAR, fillcolor=255)
    cell = rng.randint(20, 48)
    size = (puzzle.width + 1) * cell, (puzzle.height + 1) * cell
    picture = picture.resize(size, Image.Resampling.BOX)
    stream = io.BytesIO()
    blurred = picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.3 + 0.03 * cell)))
    blurred.save(stream, "JPEG", quality=rng.randint(30, 80))
    return Sample(stream.getvalue(), ".jpg", [game])
