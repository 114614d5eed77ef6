"""What people's own solvers show: a plot by matplotlib, text in a terminal, or a plain window."""

from __future__ import annotations

import io
import random
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw, ImageFont

from benchmarks.pictures import games
from benchmarks.pictures.apps import FONTS
from benchmarks.pictures.games import Sample

if TYPE_CHECKING:
    from playwright.sync_api import Browser

# The paper, the ink, an island's face, and a bridge.
_WINDOWS = (
    "white black white black",
    "white black yellow blue",
    "#eee black cyan red",
    "#eee black lime orange",
    "lightgray black gray black",
    "black white black white",
    "black white blue lime",
    "steelblue black tan saddlebrown",
    "white red pink darkgray",
)


def plot(rng: random.Random) -> Sample:
    from matplotlib.figure import Figure

    game = games.played(games.any_puzzle(rng), rng)
    puzzle, answer = game
    side = max(puzzle.width, puzzle.height)
    inches = max(rng.choice([4.8, 6, 8]), side * 0.36)
    figure = Figure((inches * rng.choice([1, 4 / 3]), inches))
    axes = figure.subplots()
    axes.set(xlim=(-0.7, puzzle.width - 0.3), ylim=(puzzle.height - 0.3, -0.7))
    axes.set(title=f"Puzzle {rng.randint(1, 9)}", aspect=rng.choice(["equal", "equal", "auto"]))
    if rng.random() < 0.7:
        axes.set(xticks=range(puzzle.width), yticks=range(puzzle.height))
        axes.grid(rng.random() < 0.7)
    elif rng.random() < 0.6:
        axes.set_axis_off()
    cell = 0.75 * 72 * inches / (side + 0.4)  # in points
    colour, width = rng.choice(["k", "b", "C0", "r", "gray"]), rng.choice([1, 1.5, 2])
    apart = max(rng.uniform(0.1, 0.2), (width + 1.5) / cell)
    for (top, left), (bottom, right), count in answer.bridges:
        for line in range(count):
            aside = (line - (count - 1) / 2) * apart
            x, y = (0, aside) if top == bottom else (aside, 0)
            axes.plot([left + x, right + x], [top + y, bottom + y], color=colour, linewidth=width)
    face, ink = rng.choice([("w", "k"), ("lightblue", "k"), ("C0", "k"), ("C0", "w"), ("y", "k")])
    size, edge = cell * rng.uniform(0.55, 0.85), "k" if face == "w" else rng.choice(["k", face])
    text = max(min(size * 0.6, rng.choice([12, 16, 30])), 8)
    for row, column, clue in puzzle.islands:
        axes.plot(column, row, "o", markersize=size, markerfacecolor=face, markeredgecolor=edge)
        axes.text(column, row, str(clue), color=ink, size=text, ha="center", va="center")
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=rng.choice([100, 100, 150]))
    return Sample(stream.getvalue(), ".png", [game])


def terminal(browser: Browser, rng: random.Random) -> Sample:
    game = games.played(games.tatham_puzzle(rng), rng)
    puzzle, answer = game
    step, water = rng.choice([2, 2, 3]), rng.choice("  .·")
    across, down = rng.choice([("─═", "│║"), ("─═", "│║"), ("-=", "|‖")])
    rows = [list(water.ljust(step) * puzzle.width) for _ in range(puzzle.height)]
    for (top, left), (bottom, right), count in answer.bridges:
        for place in range(left * step + 1, right * step):
            rows[top][place] = across[count - 1]
        for row in range(top + 1, bottom):
            rows[row][left * step] = down[count - 1]
    for row, column, clue in puzzle.islands:
        rows[row][column * step] = str(clue)
    text = "\n".join(map("".join, rows))
    paper, ink = rng.choice([("#000", "#ccc"), ("#300a24", "#fff"), ("#fff", "#000")])
    font = rng.choice(["DejaVu Sans Mono", "Liberation Mono", "Noto Sans Mono"])
    tab = browser.new_page(device_scale_factor=rng.choice([1, 2]))
    tab.set_content(
        f"""<pre style="width: max-content; padding: 8px; background: {paper}; color: {ink};
        font: {rng.randint(13, 20)}px '{font}'">$ python3 hashi.py 4.txt\n\n{text}\n
Solved in 0.52 s, 7 steps\n$ </pre>"""
    )
    data = tab.locator("pre").screenshot()
    tab.close()
    return Sample(data, ".png", [game])


def window(rng: random.Random) -> Sample:
    """As Tk, Swing or pygame draw it: pure colours, rough edges, and little care for centring."""
    game = games.played(games.any_puzzle(rng), rng)
    puzzle, answer = game
    cell = min(rng.choice([24, 30, 40, 50, 60, 80]), 1200 // max(puzzle.width, puzzle.height))
    paper, ink, face, bridge = rng.choice(_WINDOWS).split()
    picture = Image.new("RGB", ((puzzle.width + 1) * cell + 130, (puzzle.height + 1) * cell + 40))
    draw = ImageDraw.Draw(picture)
    draw.fontmode = rng.choice("1LL")
    path = games.font_fact(rng.choice(FONTS) + rng.choice(["", ":bold"]), "file")
    draw.rectangle((0, 0, *picture.size), "#d9d9d9")
    draw.text((8, 4), "File   Edit   Help", "black", plain := ImageFont.truetype(path, 13))
    for number, words in enumerate(("New", "Solve", "Size: 7", "Islands: 12", "5")):
        left, top = picture.width - 110, 40 + 36 * number
        draw.rectangle((left, top, left + 95, top + 26), "#eee", "gray")
        draw.text((left + 10, top + 5), words, "black", plain)

    def at(row: float, column: float) -> tuple[float, float]:
        return (column + 1) * cell, (row + 1) * cell + 30

    draw.rectangle([at(-0.5, -0.5), at(puzzle.height - 0.5, puzzle.width - 0.5)], paper)
    grid = rng.choice([None, None, "between", "between", "through"])
    shade = rng.choice(["gray", "silver", ink if grid == "between" else "silver"])
    out = 0.5 * (grid == "between")
    for row in range(puzzle.height + bool(out)) if grid else ():
        draw.line([at(row - out, -0.5), at(row - out, puzzle.width - 0.5)], shade)
    for column in range(puzzle.width + bool(out)) if grid else ():
        draw.line([at(-0.5, column - out), at(puzzle.height - 0.5, column - out)], shade)

    width = rng.choice([1, 2, 2, 3, 4]) + (grid == "through")
    apart = (width + max(rng.uniform(0.04, 0.25) * cell, 2)) / cell
    doubles = rng.choice([(-0.5, 0.5)] * 5 + [(0, 1) if apart < 0.25 else (-0.5, 0.5)])
    shape = rng.choice([draw.ellipse] * 4 + [draw.rectangle, None])
    radius = rng.uniform(0.28, 0.45)
    if all(b[0] - a[0] + b[1] - a[1] > 1 for a, b in puzzle.geometry.lane_between):
        radius = rng.choice([radius, 0.5])
    on_top = shape is not None and rng.random() < 0.2

    def draw_bridges() -> None:
        short = 0.6 * radius if on_top else 0 if shape else 0.35
        for (top, left), (bottom, right), count in answer.bridges:
            for aside in doubles if count == 2 else (0,):
                y, x = (aside * apart, short) if top == bottom else (short, aside * apart)
                end = at(bottom + y, right - x) if top == bottom else at(bottom - y, right + x)
                draw.line([at(top + y, left + x), end], bridge, width)

    if not on_top:
        draw_bridges()
    size = max(round(radius * cell * rng.uniform(0.6, 1.6)), 12)
    font, room = ImageFont.truetype(path, size), max(0.7 * radius - 0.4 * size / cell, 0)
    down, aside = (rng.uniform(-room, room) * rng.choice([0, 0.7]) * bool(shape) for _ in "yx")
    border, ring = rng.choice([ink, ink if face == paper else face]), rng.choice([1, 1, 2, 3])
    for row, column, clue in puzzle.islands:
        if shape:
            box = [at(row - radius, column - radius), at(row + radius, column + radius)]
            shape(box, face, border, ring)
        draw.text(at(row + down, column + aside), str(clue), ink, font, "mm")
    if on_top:
        draw_bridges()
    stream = io.BytesIO()
    picture.save(stream, "PNG")
    return Sample(stream.getvalue(), ".png", [game])
