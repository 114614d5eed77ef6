"""Scraps of boards in random styles, with clutter, as a screen or a camera would give them."""

from __future__ import annotations

import math
import random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from bridges_sat.vision.imaging import Array
from bridges_sat.vision.model import QUESTION, TURNED
from training.glyphs import HEIGHT, families, printed, written

CELLS = 5
_CLUES = [*range(17), QUESTION]
_SHARES = [5, 15, *[10] * 5, 8, 8, 2.5, *[1] * 7, 1.5]
_LETTERS = "ACDEFGHJKLMNPRTUVWXYabcdefhkmnprstuvwxy#%&+=<>@*×=={}[](),;"
_WORDS = ["Puzzle", "10x10", "23:45", "No. 27", "2024", "Hashi", "Level", "Undo",
          "New game", "64%", "145", "Easy", "File", "still", "Bridges", "island", "is still",
          "table[i]", "f(x) = y;", "Figure", "Solve", "SIZE", "algorithm", "fill in", "Big",
          "if (b) {", "1998", "x,"]  # fmt: skip
_TYPED = "|||--==,,..[]()+#:'\"H"
"""What stands right beside a digit in a terminal or in a matrix."""


class Scene(NamedTuple):
    pixels: Array
    height: float
    """Of a digit."""
    clues: Array
    """Rows of x, y and the label."""
    water: Array
    """The middles of the cells with no clue."""


def scene(rng: random.Random) -> Scene:
    painter = _Painter(rng)
    if rng.random() < 0.07:
        painter.prose()
        return _captured(painter, rng)
    painter.grid()
    painter.bridges()
    painter.islands()
    painter.clutter()
    return _captured(painter, rng)


class _Painter:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.shape = rng.choices(["circle", "square", "none"], [6.5, 1.3, 2.2])[0]
        self.radius = HEIGHT * rng.triangular(0.62, 1.7, 0.8)
        self.pitch = max(2 * self.radius * rng.triangular(0.82, 1.7, 1.05), 1.35 * HEIGHT)
        self.paper = rng.choice([255, rng.randint(150, 255), rng.randint(0, 255)])
        self.ink = self.against(self.paper, 90)
        self.by_hand = rng.random() < 0.17
        side = round(self.pitch * (CELLS + 2))
        self.pixels = np.full((side, side), self.paper, np.uint8)
        self.weight = rng.choices([0, -1, 1], [8, 1, 1])[0]
        """Pixels by which the strokes of print are thicker than the font's."""
        self.stretch = rng.choice([1, 1, 1, rng.uniform(0.7, 1.5)])
        cells = [(row, column) for row in range(CELLS) for column in range(CELLS)]
        touching = self.pitch > 2 * self.radius and rng.random() < 0.6
        self.land: list[tuple[int, int]] = []
        for row, column in rng.sample(cells, 18):
            if touching or all(abs(row - r) + abs(column - c) > 1 for r, c in self.land):
                self.land.append((row, column))
        del self.land[13:]
        self.water = [self.middle(cell) for cell in cells if cell not in self.land]
        self.clues: list[tuple[float, float, int]] = []

    def against(self, shade: int, least: int) -> int:
        """A shade that differs by at least so much, and most often by all that it can."""
        if self.rng.random() < 0.5:
            return self.rng.randint(0, 40) if shade > 127 else self.rng.randint(220, 255)
        return self.rng.choice([s for s in range(256) if abs(s - shade) >= least])

    def middle(self, cell: tuple[float, float]) -> Array:
        return (np.array(cell[::-1]) + 1.5) * self.pitch

    def line(
        self, points: list[Array] | Array, shade: int, width: float, closed: bool = False
    ) -> None:
        fine = (np.array(points) * 8).astype(np.int32)
        cv2.polylines(self.pixels, [fine], closed, shade, max(round(width), 1), cv2.LINE_AA, 3)

    def grid(self) -> None:
        rng = self.rng
        self.grid_shade = round(self.paper + (self.ink - self.paper) * rng.uniform(0.1, 1) ** 2)
        kind = rng.choice(["through", "between", "none", "none", "through", "between", "dots"])
        width, dash = rng.uniform(1, 3.4), rng.choice([1, 1, 1, 0.5])
        if kind == "dots":
            for point in self.water:
                self.line([point, point], self.grid_shade, 2.5 * width)
        elif kind != "none":
            lines = np.arange(CELLS + (kind == "between")) - 0.5 * (kind == "between")
            step = lines[-1] - lines[0] if dash == 1 else 0.2
            for fixed in lines:
                for start in np.arange(lines[0], lines[-1] - 0.01, step):
                    ends = [(fixed, start), (fixed, start + step * dash)]
                    self.line([self.middle(end) for end in ends], self.grid_shade, width)
                    self.line([self.middle(end[::-1]) for end in ends], self.grid_shade, width)

    def bridges(self) -> None:
        rng = self.rng
        shade, share = (
            rng.choice([self.ink, self.against(self.paper, 40)]),
            rng.choice([0, 0.5, 0.9]),
        )
        width = rng.triangular(1, 9, 2.5)
        gap = width + rng.uniform(2, 10)
        self.stray = []
        for cell in self.land:
            for axis in (0, 1):
                later = [c for c in self.land if c[axis] == cell[axis] and c > cell]
                if not later or rng.random() >= share:
                    continue
                a, b = self.middle(cell), self.middle(min(later))
                along = (b - a) / np.linalg.norm(b - a)
                short = along * (rng.uniform(0.7, 0.9) * HEIGHT if self.shape == "none" else 0)
                count = rng.choices([1, 2, 3, 4], [10, 10, 1, 1])[0]
                for offset in (np.arange(count) - (count - 1) / 2) * gap:
                    aside = along[::-1] * (offset + self.by_hand * rng.gauss(0, 2))
                    self.line([a + short + aside, b - short + aside], shade, width)
                    if rng.random() < 0.1:  # a pencil that ran on into the island
                        self.stray.append(
                            [
                                a + aside + along * HEIGHT * rng.uniform(0.3, 0.8),
                                (a + b) / 2 + aside,
                            ]
                        )

    def islands(self) -> None:
        rng = self.rng
        fills = [rng.choice([self.paper, self.paper, 255, self.ink, rng.randint(0, 255)])]
        fills += [fills[0], rng.randint(0, 255)]
        rim, corner = rng.choice([0, 1, 2, 2, 3, 3, 4, 6]), rng.uniform(3, 14)
        see_through = rng.random() < 0.12 and abs(self.grid_shade - self.paper) < 90
        turns = rng.randint(1, 3) if rng.random() < 0.09 else 0
        typed = self.shape == "none" and not turns and rng.random() < 0.5
        halo = rng.choices([0, 1, 2], [30, 1, 1])[0]  # none, an outline, or a shadow
        for cell in self.land:
            centre = self.middle(cell)
            fill = self.paper if self.shape == "none" or see_through else rng.choice(fills)
            outline = self.outline(centre, 2 if self.shape != "square" else corner)
            if not see_through:
                cv2.fillPoly(self.pixels, [(outline * 8).astype(np.int32)], fill, cv2.LINE_AA, 3)
            if self.shape != "none" and (rim or fill == self.paper):
                self.line(outline, self.ink, min(rim or 2, self.radius - 0.58 * HEIGHT), True)
            if rng.random() < 0.06:
                self.water.append(centre)
                continue
            clue = rng.choice([2, 3, 4, 5, 7]) if turns else rng.choices(_CLUES, _SHARES)[0]
            mask = self.glyph("?" if clue == QUESTION else str(clue))
            centre = centre + np.array([rng.gauss(0, 0.035), rng.gauss(0, 0.06)]) * HEIGHT
            shade = self.against(fill, 120 if see_through else 45)
            if halo:
                wider = cv2.dilate(np.pad(mask, 2), np.ones((5, 5), np.uint8))
                self.stamp(np.rot90(wider, -turns), centre + halo - 1, 255 - 255 * (shade > 127))
            self.stamp(np.rot90(mask, -turns), centre, shade)
            for side in (-1, 1) if typed else ():
                if rng.random() < 0.5:
                    self.type_beside(centre, side * (mask.shape[1] / 2 + rng.uniform(6, 14)), shade)
            self.clues.append((*centre, TURNED[turns - 1] if turns else clue))
            if rng.random() < 0.05:  # ticked off
                slash = np.array([1, rng.uniform(-1.4, -0.6)]) * self.radius * 0.8
                self.line([centre - slash, centre + slash], (shade + fill) // 2, 2)
        for points in self.stray:
            self.line(points, (self.ink + self.paper) // 2, 2)

    def outline(self, centre: Array, power: float) -> Array:
        angles = np.linspace(0, 2 * math.pi, 48, endpoint=False)
        unit = np.column_stack([np.cos(angles), np.sin(angles)])
        radius = self.radius / (np.abs(unit) ** power).sum(axis=1) ** (1 / power)
        if self.shape == "square":
            radius = radius * min(1, self.pitch / 2 / self.radius)
        if self.by_hand:
            for wave in (1, 2, 3):
                radius = radius * (1 + 0.05 * np.sin(wave * angles + self.rng.uniform(0, 7)))
        return centre + unit * radius[:, None]

    def glyph(self, text: str) -> Array:
        rng = self.rng
        mask = written(text, rng) if rng.random() < (0.65 if self.by_hand else 0.05) else None
        if mask is None:
            coarse = rng.choice([7, 8, 9, 11, 13]) if rng.random() < 0.09 else 0
            mask = printed(text, rng.choice(rng.choice(families(self.by_hand))), coarse)
            if self.weight > 0:
                mask = cv2.dilate(np.pad(mask, 1), np.ones((2, 2), np.uint8))
            elif self.weight and not coarse:
                thinner = cv2.erode(mask, np.ones((2, 2), np.uint8))
                mask = thinner if thinner.sum() > 0.55 * mask.sum() else mask
        if text == "1" and self.shape == "none" and mask.shape[1] < 0.22 * len(mask):
            return self.glyph(text)  # with no ring, a plain bar is a bridge
        zoom, stretch = 1.0, self.stretch if len(text) == 1 else 1
        if text.isdigit() and len(text) == 2:
            zoom = min(rng.uniform(0.7, 1), 1.7 * self.radius / mask.shape[1])
        return cv2.resize(mask, None, fx=zoom * stretch * rng.uniform(0.85, 1.15), fy=zoom)

    def type_beside(self, centre: Array, aside: float, shade: int) -> None:
        sign = self.rng.choice(_TYPED)
        mask = printed(sign, self.rng.choice(self.rng.choice(families())))
        down = {",": 0.5, ".": 0.42, "'": -0.35, '"': -0.35}.get(sign, 0.05) * HEIGHT
        aside += math.copysign(mask.shape[1] / 2, aside)
        self.stamp(mask, centre + np.array([aside, down]), shade)

    def stamp(self, mask: Array, centre: Array, shade: int) -> None:
        left, top = np.maximum(centre - (np.array(mask.shape[::-1]) - 1) / 2, 0).round().astype(int)
        under = self.pixels[top : top + mask.shape[0], left : left + mask.shape[1]]
        cover = mask[: under.shape[0], : under.shape[1]] / 255
        under[:] = under * (1 - cover) + shade * cover

    def prose(self) -> None:
        """Lines of words, with one lone digit among them."""
        rng, path = self.rng, self.rng.choice(self.rng.choice(families()))
        for y in np.arange(HEIGHT, len(self.pixels) - HEIGHT, rng.uniform(1.7, 2.6) * HEIGHT):
            x = rng.uniform(0, HEIGHT)
            while x < len(self.pixels) - 6 * HEIGHT:
                word = rng.choice([*_WORDS, *_LETTERS[::3]]) if self.clues else rng.choice("1234")
                mask = printed(word.split()[0], path)
                centre = np.array([x + mask.shape[1] / 2, y])
                self.stamp(mask, centre, self.ink)
                if not self.clues:
                    self.clues.append((*centre, int(word)))
                x += mask.shape[1] + rng.uniform(0.4, 1.2) * HEIGHT

    def clutter(self) -> None:
        """Words above the board, and below it letters and icons, some in circles."""
        rng = self.rng
        self.stamp(self.glyph(rng.choice(_WORDS)), self.middle((-1.1, rng.uniform(1, 3))), self.ink)
        for column in rng.sample(range(CELLS), 3):
            centre = self.middle((CELLS + 0.05, column))
            self.water.append(centre)
            if rng.random() < 0.4:
                self.line(self.outline(centre, rng.choice([2, 8])), self.ink, 2, True)
            if rng.random() < 0.6:
                self.stamp(self.glyph(rng.choice(_LETTERS)), centre, self.ink)
            else:
                icon = np.array([[rng.randint(-1, 1), rng.randint(-1, 1)] for _ in range(4)])
                self.line(centre + icon * HEIGHT / 2, self.ink, rng.uniform(2, 9), True)
        if self.shape == "none":  # bridges typed into cells
            for centre in rng.sample(self.water, 3):
                self.stamp(
                    self.glyph(rng.choice(["=", "-", "H", "x", ".", "|", "|", "||"])),
                    centre,
                    self.ink,
                )
        for centre in rng.sample(self.water, 2):  # a cross on a lane
            for arm in np.array([[1, 1], [1, -1]]) * rng.uniform(3, 9):
                self.line([centre - arm, centre + arm], self.ink, 2)


def _captured(painter: _Painter, rng: random.Random) -> Scene:
    photo = rng.random() < 0.5
    height = math.exp(rng.uniform(math.log(7.5 if photo or painter.by_hand else 5.5), math.log(26)))
    pixels, side = painter.pixels, len(painter.pixels)
    matrix = np.eye(2, 3)
    if photo:
        matrix = cv2.getRotationMatrix2D((side / 2, side / 2), rng.gauss(0, 9), 1)
        skew = np.array([[rng.gauss(0, 0.07), rng.gauss(0, 0.07)], [0, 0]])
        matrix += np.column_stack([skew, -skew.sum(axis=1) * side / 2])
        pixels = cv2.warpAffine(pixels, matrix, (side, side), borderValue=painter.paper)
    small = round(side * height / HEIGHT)
    shades = cv2.resize(pixels, (small, small), interpolation=cv2.INTER_AREA).astype(np.float32)
    noise = np.random.default_rng(rng.getrandbits(32))
    if rng.random() < 0.12:  # a texture, or a gradient
        grain = noise.normal(
            0, rng.uniform(3, 14), (rng.choice([2, 3, small // 6 + 2, small // 2]),) * 2
        )
        shades = (shades + cv2.resize(grain.astype(np.float32), (small, small))).clip(0, 255)
    if photo or rng.random() < 0.35:
        shades = cv2.GaussianBlur(shades, (0, 0), rng.uniform(0.2, 0.4 + 0.07 * height))
        shades = 255 * (shades / 255) ** rng.uniform(0.6, 1.6)
    if photo or rng.random() < 0.15:
        light = noise.uniform(rng.uniform(0.4, 0.9), 1, (rng.randint(2, 12),) * 2)
        shades *= cv2.resize(light.astype(np.float32), (small, small))
        shades += noise.standard_normal((small, small), np.float32) * rng.uniform(0, 4.5)
    pixels = shades.clip(0, 255).astype(np.uint8)
    if height > 9 and np.ptp(pixels) > 150 and rng.random() < 0.07:  # a GIF, or a fax
        levels = Image.fromarray(pixels).convert("RGB")
        steps = np.linspace(pixels.min(), pixels.max(), rng.choice([3, 4, 6])).astype(np.uint8)
        palette = Image.new("P", (1, 1))
        palette.putpalette(np.repeat(steps, 3).tolist())
        dither = rng.choice([Image.Dither.NONE, Image.Dither.FLOYDSTEINBERG])
        pixels = np.asarray(levels.quantize(palette=palette, dither=dither).convert("L"))
    elif rng.random() < 0.45:
        packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(25, 95)])[1]
        pixels = cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE)

    def moved(points: Array) -> Array:
        return (points @ matrix[:, :2].T + matrix[:, 2] + 0.5) * small / side - 0.5

    clues = np.array(painter.clues).reshape(-1, 3)
    clues[:, :2] = moved(clues[:, :2])
    return Scene(pixels, HEIGHT * small / side, clues, moved(np.array(painter.water)))
