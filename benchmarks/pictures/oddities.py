"""Boards with what people's own programs and worksheets add: each kind is a function here."""

from __future__ import annotations

import io
import math
import random
from collections.abc import Callable
from itertools import product

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from benchmarks.pictures import games
from benchmarks.pictures.apps import FONTS
from benchmarks.pictures.boardless import MONOSPACED
from benchmarks.pictures.games import Game, Sample
from bridges_sat import Answer
from bridges_sat.model.geometry import Cell

_FINE = 2
"""Pictures are drawn at so many times their size."""
Point = tuple[float, float]


class Sheet:
    """A picture to draw on, by row and column."""

    def __init__(self, rng: random.Random, rows: int, columns: int, paper: str = "white") -> None:
        self.rng, self.paper, self.cell = rng, paper, rng.randint(32, 60) * _FINE
        self.picture = Image.new("RGB", ((columns + 2) * self.cell, (rows + 2) * self.cell), paper)
        self.draw = ImageDraw.Draw(self.picture)
        self.font_file = games.font_fact(rng.choice(FONTS), "file")
        self.radius = rng.uniform(0.33, 0.44)

    def at(self, place: Point) -> Point:
        return (place[1] + 1.5) * self.cell, (place[0] + 1.5) * self.cell

    def line(self, a: Point, b: Point, colour: str, width: float, dash: float = 0) -> None:
        count = max(round(math.dist(a, b) / dash / 2), 1) if dash else 1
        ends = np.linspace(a, b, 2 * count + 1) if dash else [a, b]
        for start, end in zip(ends[::2], ends[1::2], strict=False):
            self.draw.line([self.at(start), self.at(end)], colour, max(round(width * self.cell), 2))

    def text(self, place: Point, text: object, colour: str, size: float = 0.5) -> None:
        font = ImageFont.truetype(self.font_file, size * self.cell)
        self.draw.text(self.at(place), str(text), colour, font, "mm")

    def grid(self, corner: Point, size: Cell, out: float, colour: str, dash: float = 0) -> None:
        """Between the cells if `out` is 0.5, and through them if it is 0."""
        top, left = corner[0] - out, corner[1] - out
        rows, columns = (side - 1 + round(2 * out) for side in size)
        for row in range(rows + 1):
            self.line((top + row, left), (top + row, left + columns), colour, 0.02, dash)
        for column in range(columns + 1):
            self.line((top, left + column), (top + rows, left + column), colour, 0.02, dash)

    def bridges(self, answer: Answer, colour: str, width: float, apart: float = 0.2) -> None:
        for a, b, count in answer.bridges:
            for line in range(count):
                aside = (line - (count - 1) / 2) * apart * np.array([a[0] == b[0], a[1] == b[1]])
                self.line(tuple(a + aside), tuple(b + aside), colour, width)

    def islands(
        self, game: Game, ink: str = "black", face: str = "", corner: Point = (0, 0)
    ) -> None:
        for row, column, clue in game.puzzle.islands:
            place = row + corner[0], column + corner[1]
            self.draw.circle(self.at(place), self.radius * self.cell, face or self.paper, ink, 3)
            self.text(place, clue or "", ink, 1.3 * self.radius)

    def sample(self, *shown: Game) -> Sample:
        stream = io.BytesIO()
        self.picture.reduce(_FINE).save(stream, "PNG", compress_level=1)
        return Sample(stream.getvalue(), ".png", list(shown))


def _start(rng: random.Random, share: float, paper: str = "white") -> tuple[Game, Sheet]:
    game = games.played(games.tatham_puzzle(rng, rng.choice(games.SIZES[:4])), rng, share)
    return game, Sheet(rng, game.puzzle.height, game.puzzle.width, paper)


def _middle(a: Cell, b: Cell) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def crossed(rng: random.Random) -> Sample:
    """A player's crosses, each in the middle of its lane."""
    game, sheet = _start(rng, 0.5)
    puzzle, geometry = game.puzzle, game.puzzle.geometry
    if rng.random() < 0.5:
        sheet.grid((0, 0), (puzzle.height, puzzle.width), rng.choice([0, 0.5]), "#ddd")
    used = {geometry.lane_between[a, b] for a, b, _ in game.answer.bridges}
    free = [n for n in range(len(geometry.lanes)) if n not in used and not geometry.crossed_by[n]]
    crosses = [geometry.ends(lane) for lane in free if rng.random() < 0.5]
    arm, colour = rng.uniform(0.09, 0.2), rng.choice(["black", "red", "gray"])
    for lane, way in product(crosses, (-1, 1)):
        row, column = _middle(*lane)
        sheet.line((row - arm, column - way * arm), (row + arm, column + way * arm), colour, 0.04)
    sheet.bridges(game.answer, "black", 0.05)
    sheet.islands(game)
    return sheet.sample(Game(puzzle, Answer(game.answer.bridges, crosses)))


def cased(rng: random.Random) -> Sample:
    """On a dark theme, white cores in black casing."""
    game, sheet = _start(rng, 0.8, rng.choice(["#333", "#1e1e2e", "#456", "#666", "#999"]))
    core, casing = rng.uniform(0.03, 0.07), rng.uniform(0.03, 0.06)
    apart = core + casing * rng.choice([1, 2, 3])
    sheet.bridges(game.answer, "black", core + 2 * casing, apart)
    sheet.bridges(game.answer, "white", core, apart)
    sheet.islands(game, "black", "white")
    return sheet.sample(game)


def split(rng: random.Random) -> Sample:
    """A double bridge is a broad black line with a white one on top, whatever the paper."""
    game, sheet = _start(rng, 0.8, rng.choice(["#444", "#567", "#999", "#ccc"]))
    doubles = Answer((a, b, 1) for a, b, count in game.answer.bridges if count == 2)
    width = rng.uniform(0.05, 0.08)
    sheet.bridges(game.answer, "black", width, 0)
    sheet.bridges(doubles, "black", 3 * width)
    sheet.bridges(doubles, "white", width)
    sheet.islands(game, "black", "white")
    return sheet.sample(game)


def badged(rng: random.Random) -> Sample:
    """As a graph: one line a lane, and on it the number of bridges."""
    game, sheet = _start(rng, 0.8, rng.choice(["white", "#dcd6f0"]))
    sheet.bridges(game.answer, "#c88", 0.05, 0)
    face = rng.choice([sheet.paper, "#eaa"])
    for a, b, count in game.answer.bridges:
        sheet.draw.circle(sheet.at(_middle(a, b)), 0.6 * sheet.radius * sheet.cell, face)
        sheet.text(_middle(a, b), count, "black", 0.9 * sheet.radius)
    sheet.islands(game, "black", "#b9d")
    return sheet.sample(game)


def dashed(rng: random.Random) -> Sample:
    game, sheet = _start(rng, rng.choice([0, 0.6]))
    size, colour = (game.puzzle.height, game.puzzle.width), rng.choice(["black", "gray", "#aaa"])
    sheet.grid((0, 0), size, rng.choice([0, 0, 0.5]), colour, rng.uniform(0.05, 0.16))
    sheet.bridges(game.answer, "black", rng.uniform(0.03, 0.06))
    sheet.islands(game)
    return sheet.sample(game)


def tabled(rng: random.Random) -> Sample:
    """Bare digits in a table, with a small sign in each cell of a bridge."""
    game, sheet = _start(rng, rng.choice([0.6, 1]))
    sheet.grid((0, 0), (game.puzzle.height, game.puzzle.width), 0.5, rng.choice(["black", "#aaa"]))
    size = rng.uniform(0.4, 0.6)
    for a, b, count in game.answer.bridges:
        sign = (("-", "="), ("|", "||"))[a[1] == b[1]][count - 1]
        for cell in list(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1)))[1:-1]:
            sheet.text(cell, sign, "black", size)
    for row, column, clue in game.puzzle.islands:
        sheet.text((row, column), clue, "black", size)
    return sheet.sample(game)


def listed(rng: random.Random) -> Sample:
    """As a program prints a matrix, or a grid between bars."""
    game, sheet = _start(rng, 0)
    puzzle = game.puzzle
    clues = {(row, column): clue for row, column, clue in puzzle.islands}
    water, gap, row_form = rng.choice(
        [
            ("0", ", ", "[{}]"),
            ("0", ", ", "{}"),
            ("0", " ", "{}"),
            (".", " ", "|{}|"),
            (" ", " ", "|{}|"),
        ]
    )
    rows = [
        row_form.format(
            gap.join(str(clues.get((row, column), water)) for column in range(puzzle.width))
        )
        for row in range(puzzle.height)
    ]
    font = ImageFont.truetype(games.font_fact(rng.choice(MONOSPACED), "file"), 0.5 * sheet.cell)
    sheet.draw.text(sheet.at((-1, -1)), "\n".join(rows), "black", font, spacing=0.2 * sheet.cell)
    return sheet.sample(game)


def worksheet(rng: random.Random) -> Sample:
    """Several small boards, one of them misprinted, in plain or dashed grids or in none."""
    side, gap = rng.choice([5, 7]), rng.choice([1, 1.5, 2, 3])
    shown = [Game(games.tatham_puzzle(rng, (side, side)), Answer()) for _ in range(4)]
    wrong = rng.randrange(4)
    shown[wrong] = games.misprinted(shown[wrong], rng)
    sheet, dash = Sheet(rng, 2 * side + 3, 2 * side + 3), rng.choice([0, 0.1])
    has_grid = gap < 3 or rng.random() < 0.5
    for number, game in enumerate(shown):
        corner = number // 2 * (side + gap), number % 2 * (side + gap)
        if has_grid:
            sheet.grid(corner, (side, side), 0.5, "#444", dash)
        sheet.islands(game, corner=corner)
    return sheet.sample(*shown)


def textured(rng: random.Random) -> Sample:
    """Light digits on a grainy gradient, or a dithered GIF of them."""
    game, sheet = _start(rng, 0.5, "#468")
    noise = np.random.default_rng(rng.getrandbits(32))
    width, height = sheet.picture.size
    grain = Image.fromarray(noise.integers(0, 40, (height // 6, width // 6), np.uint8))
    shades = np.asarray(grain.resize((width, height))) + np.linspace(30, 110, width)
    sheet.picture.paste(Image.fromarray((shades[..., None] * (0.7, 1, 1.4)).astype(np.uint8)))
    sheet.bridges(game.answer, "#eee", 0.05)
    sheet.islands(game, "#eee", "#579")
    if rng.random() < 0.5:
        return sheet.sample(game)
    stream = io.BytesIO()
    sheet.picture.reduce(_FINE).convert("P").save(stream, "GIF")
    return Sample(stream.getvalue(), ".gif", [game])


def hexagonal(rng: random.Random) -> Sample:
    """Which is to be refused. It is in no set."""
    sheet, lying = Sheet(rng, 10, 10), rng.random() < 0.5
    cells = rng.sample(list(product(range(7), repeat=2)), rng.randint(14, 26))
    for row, column in cells:
        place = 1.3 * row * math.sqrt(0.75), 1.3 * (column + row % 2 / 2)
        place = place if lying else place[::-1]
        sheet.draw.circle(sheet.at(place), sheet.radius * sheet.cell, "white", "black", 3)
        sheet.text(place, rng.randint(1, 6), "black")
    return sheet.sample()


KINDS: tuple[Callable[[random.Random], Sample], ...] = (
    crossed, cased, split, badged, dashed, tabled, listed, worksheet, textured,
)  # fmt: skip
