"""Pages with digits but no board: prose, code, tables, matrices, graphs and other puzzles."""

from __future__ import annotations

import inspect
import io
import random
import statistics
import textwrap
from collections.abc import Callable
from itertools import product

from PIL import Image, ImageDraw, ImageFont

from benchmarks.pictures import games
from benchmarks.pictures.apps import FONTS
from benchmarks.pictures.games import Sample

MONOSPACED = ("DejaVu Sans Mono", "Liberation Mono", "PT Mono", "Noto Mono")
_WORDS = """the of a an each island bridge lane with is are has at most least if then we so that
clause variable row column grid solver figure table step in to and for 1 2 2 3 4 5 8 (1) [2] 0 1,"""


def sentences(rng: random.Random, words: int) -> str:
    return " ".join(
        rng.choice(_WORDS.split()) + rng.choice([""] * 9 + [",", "."]) for _ in range(words)
    )


def prose(rng: random.Random) -> list[str]:
    lines = textwrap.wrap(sentences(rng, 60), 60)
    for _ in range(rng.randint(2, 5)):  # as the clauses of a formula are listed
        numbers = [rng.choice([-1, 1]) * rng.randint(1, 6) for _ in range(rng.randint(1, 4))]
        lines.append(" ".join(map(str, [*numbers, 0])))
    return [*lines, "", *textwrap.wrap(sentences(rng, 40), 60)]


def code(rng: random.Random) -> list[str]:
    """Of Python's own library, with or without the numbers of the lines."""
    lines = inspect.getsource(statistics).splitlines()
    start, numbered = rng.randrange(len(lines) - 25), rng.random() < 0.5
    shown = enumerate(lines[start : start + 25], 1)
    return [f"{number:2}  " * numbered + line[:70] for number, line in shown]


def matrix(rng: random.Random) -> list[str]:
    """Of a graph's edges, of distances, or a list of edges."""
    side, gap = rng.randint(4, 9), rng.choice([" ", "  ", ", "])
    kind = rng.choice(["edges", "distances", "list"])
    if kind == "list":
        return [
            f"({rng.randint(0, 8)}, {rng.randint(0, 8)}) -> {rng.randint(1, 2)}"
            for _ in range(side)
        ]
    values = [0, 0, 1] if kind == "edges" else range(10)
    rows = [gap.join(str(rng.choice(values)) for _ in range(side)) for _ in range(side)]
    return [rng.choice(["{}", "[{}]"]).format(row) for row in rows] if gap == ", " else rows


def _table(rng: random.Random) -> dict[tuple[int, int], str]:
    rows, columns = rng.randint(5, 11), rng.randint(4, 9)
    fill = rng.choice(["x  ", "0123456789", "01", "12345"])
    cells = {cell: rng.choice(fill) for cell in product(range(1, rows), range(1, columns))}
    cells |= {(row, 0): str(row) for row in range(1, rows)}
    return cells | {(0, column): str(column) for column in range(1, columns)}


def _sudoku(rng: random.Random) -> dict[tuple[int, int], str]:
    digits = rng.sample("123456789", 9)
    cells = rng.sample(list(product(range(9), repeat=2)), rng.choice([24, 30, 36, 81]))
    return {(row, column): digits[(3 * row + row // 3 + column) % 9] for row, column in cells}


def _slitherlink(rng: random.Random) -> dict[tuple[int, int], str]:
    side = range(rng.randint(5, 10))
    cells = product(side, side)
    return {cell: rng.choice("0112222333") for cell in cells if rng.random() < 0.5}


def _calendar(rng: random.Random) -> dict[tuple[int, int], str]:
    first = rng.randrange(7)
    return {divmod(first + day, 7): str(day + 1) for day in range(30)}


def _keypad(rng: random.Random) -> dict[tuple[int, int], str]:
    width = rng.choice([3, 3, 4, 5])
    return {divmod(key, width): str(key + 1) for key in range(width * rng.randint(3, 4))}


def _graph(rng: random.Random) -> dict[tuple[int, int], str]:
    cells = rng.sample(list(product(range(0, 7, 2), range(0, 7, 2))), rng.randint(7, 12))
    return {cell: str(number) for number, cell in enumerate(sorted(cells), 1)}


_Cells = Callable[[random.Random], dict[tuple[int, int], str]]
_GRIDS: tuple[_Cells, ...] = (_table, _sudoku, _slitherlink, _calendar, _keypad, _graph)


def page(rng: random.Random) -> Sample:
    paper, ink = rng.choice([("white", "black")] * 3 + [("#222", "#ddd"), ("#fdf6e3", "#345")])
    size = rng.randint(14, 24)
    picture = Image.new("RGB", (44 * size, 38 * size), paper)
    draw = ImageDraw.Draw(picture)
    if rng.random() < 0.5:
        text = rng.choice([prose, code, matrix])
        family = rng.choice(FONTS if text is prose and rng.random() < 0.6 else MONOSPACED)
        font = ImageFont.truetype(games.font_fact(family, "file"), size)
        draw.text(
            (size, size), "\n".join(text(rng)), ink, font, spacing=size * rng.uniform(0.2, 0.6)
        )
    else:
        kind, cell = rng.choice(_GRIDS), size * rng.uniform(1.6, 2.6)
        font = ImageFont.truetype(games.font_fact(rng.choice(FONTS), "file"), size)
        cells = kind(rng)
        ringed = kind is _graph or (kind is _keypad and rng.random() < 0.6)
        for row, column in product(*(range(max(lines) + 1) for lines in zip(*cells, strict=True))):
            x, y = (column + 2) * cell, (row + 2) * cell
            if kind is _slitherlink:
                for across, down in product((-0.5, 0.5), repeat=2):
                    draw.circle((x + across * cell, y + down * cell), 2, ink)
            elif not ringed:
                draw.rectangle((x - cell / 2, y - cell / 2, x + cell / 2, y + cell / 2), None, ink)
            elif (row, column) in cells:
                draw.circle((x, y), 0.45 * cell, paper, ink, 2)
            draw.text((x, y), cells.get((row, column), ""), ink, font, "mm")
    stream = io.BytesIO()
    picture.save(stream, "PNG", compress_level=1)
    return Sample(stream.getvalue(), ".png", [])
