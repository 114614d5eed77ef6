"""Scraps of boards in random styles, with clutter, as a screen or a camera would give them."""

from __future__ import annotations

import math
import random
from typing import NamedTuple

import cv2
import numpy as np

from bridges_sat.vision.imaging import Array
from bridges_sat.vision.model import QUESTION, TURNED
from training.glyphs import HEIGHT, families, printed, written

CELLS = 5
_CLUES = [*range(17), QUESTION]
_SHARES = [3, *[10] * 8, 3, *[1.3] * 7, 2]
_LETTERS = "ACDEFGHJKLMNPRTUVWXYacdefhkmnprstuvwxy#%&+=<>@*×"
_WORDS = ["Puzzle 12", "10x10", "3:45", "No. 27", "2024", "Hashi", "Level 3",
          "7x7", "0:58", "Undo", "New game", "64%", "145", "Easy", "File", "still"]  # fmt: skip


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
    painter.grid()
    painter.bridges()
    painter.islands()
    painter.clutter()
    return _captured(painter, rng)


class _Painter:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.shape = rng.choices(["circle", "square", "none"], [7, 1.5, 1.5])[0]
        self.radius = HEIGHT * rng.triangular(0.64, 1.5, 0.85)
        self.pitch = max(2 * self.radius * rng.triangular(0.82, 1.7, 1.05), 1.35 * HEIGHT)
        self.paper = rng.choice([255, rng.randint(150, 255), rng.randint(0, 255)])
        self.ink = self.against(self.paper, 90)
        self.by_hand = rng.random() < 0.13
        side = round(self.pitch * (CELLS + 2))
        self.pixels = np.full((side, side), self.paper, np.uint8)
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
        for cell in self.land:
            centre = self.middle(cell)
            fill = self.paper if self.shape == "none" or see_through else rng.choice(fills)
            outline = self.outline(centre, 2 if self.shape != "square" else corner)
            if not see_through:
                cv2.fillPoly(self.pixels, [(outline * 8).astype(np.int32)], fill, cv2.LINE_AA, 3)
            if self.shape != "none" and (rim or fill == self.paper):
                self.line(outline, self.ink, min(rim or 2, self.radius - 0.58 * HEIGHT), True)
            if rng.random() < 0.04:
                self.water.append(centre)
                continue
            clue = rng.choice([2, 3, 4, 5, 7]) if turns else rng.choices(_CLUES, _SHARES)[0]
            mask = self.glyph("?" if clue == QUESTION else str(clue))
            centre = centre + np.array([rng.gauss(0, 0.035), rng.gauss(0, 0.06)]) * HEIGHT
            shade = self.against(fill, 120 if see_through else 35)
            self.stamp(np.rot90(mask, -turns), centre, shade)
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
        mask = written(text, rng) if self.by_hand else None
        if mask is None:
            coarse = rng.choice([7, 9, 11]) if rng.random() < 0.05 else 0
            mask = printed(text, rng.choice(rng.choice(families())), coarse)
        zoom = 1.0
        if text.isdigit() and len(text) == 2:
            zoom = min(rng.uniform(0.7, 1), 1.7 * self.radius / mask.shape[1])
        return cv2.resize(mask, None, fx=zoom * rng.uniform(0.85, 1.15), fy=zoom)

    def stamp(self, mask: Array, centre: Array, shade: int) -> None:
        left, top = np.maximum(centre - (np.array(mask.shape[::-1]) - 1) / 2, 0).round().astype(int)
        under = self.pixels[top : top + mask.shape[0], left : left + mask.shape[1]]
        cover = mask[: under.shape[0], : under.shape[1]] / 255
        under[:] = under * (1 - cover) + shade * cover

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
    if photo or rng.random() < 0.3:
        shades = cv2.GaussianBlur(shades, (0, 0), rng.uniform(0.2, 0.3 + 0.065 * height))
        shades = 255 * (shades / 255) ** rng.uniform(0.6, 1.6)
    if photo or rng.random() < 0.15:
        light = noise.uniform(rng.uniform(0.4, 0.9), 1, (rng.randint(2, 12),) * 2)
        shades *= cv2.resize(light.astype(np.float32), (small, small))
        shades += noise.standard_normal((small, small), np.float32) * rng.uniform(0, 4.5)
    pixels = shades.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.4:
        packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 95)])[1]
        pixels = cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE)

    def moved(points: Array) -> Array:
        return (points @ matrix[:, :2].T + matrix[:, 2] + 0.5) * small / side - 0.5

    clues = np.array(painter.clues).reshape(-1, 3)
    clues[:, :2] = moved(clues[:, :2])
    return Scene(pixels, HEIGHT * small / side, clues, moved(np.array(painter.water)))
