"""Made-up apps, sites and sheets in random styles, as SVG in Chromium.

This shares no code with `training/`, and none of its drawing library.
"""

from __future__ import annotations

import colorsys
import random
from typing import TYPE_CHECKING

from benchmarks.pictures import games
from benchmarks.pictures.games import UNSEEN_FONTS, Game, Sample
from bridges_sat import Answer
from bridges_sat.model.geometry import Cell

if TYPE_CHECKING:
    from playwright.sync_api import Browser

FONTS = (*UNSEEN_FONTS, "sans-serif", "serif", "monospace")
PROSE = (
    "Connect the islands with 1 or 2 bridges. A 4 in a corner, a 6 on an edge and an 8 anywhere "
    "take all that they can. Puzzle ID: 4,817,203. Best time 02:51, 3 stars out of 5."
)


class Style:
    def __init__(self, rng: random.Random, on_paper: bool) -> None:
        self.rng, self.on_paper = rng, on_paper
        self.dark = not on_paper and rng.random() < 0.35
        tint = 0 if on_paper else rng.uniform(0, 0.14)
        self.paper = self.colour(tint, tint)
        self.ink = "#111" if on_paper else self.colour(0.7, 1)
        self.cell = rng.choice([48, 60] if on_paper else [18, 22, 26, 30, 36, 44, 56, 70])
        self.shape = rng.choices(["circle", "square", "none"], [7, 1.5, 1.5])[0]
        self.radius = rng.uniform(0.34, 0.49)
        self.font = rng.choice(UNSEEN_FONTS if on_paper else FONTS)
        self.weight = rng.choice([400, 700])
        self.text = max(self.radius * rng.uniform(1.05, 1.6), 10 / self.cell)
        self.rim = rng.uniform(0.02, 0.08)
        self.fill, self.digit = self.paper, self.ink
        if self.shape != "none" and not on_paper and rng.random() < 0.55:
            pale = rng.random() < 0.5
            self.fill = self.colour(0.12, 0.35) if pale else self.colour(0.55, 1)
            self.digit = self.ink if pale else self.paper
            self.rim *= rng.randint(0, 1)
        self.done = rng.choice([None, None, "fill", "fade"]) if not on_paper else None
        self.done_fill = "#2c6e3a" if self.dark == (self.digit == self.ink) else "#8fdc9a"
        self.grid = rng.choice(["none", "none", "through", "through", "between", "dots", "lanes"])
        self.grid_colour = self.colour(tint + 0.07, tint + 0.25, 0.15)
        self.grid_width = max(rng.uniform(0.01, 0.035), 0.8 / self.cell)
        self.dashes = rng.choice(["none", "none", "none", "0.08 0.08"])
        self.frame = rng.random() < 0.35
        self.bridge = rng.choice([self.ink, self.colour(tint + 0.4, 0.85, 1)])
        self.width = max(rng.triangular(0.03, 0.14, 0.05), 1 / self.cell)
        self.gap = self.width + max(rng.uniform(0.05, 0.16), 1.6 / self.cell)
        self.pencil = on_paper and rng.random() < 0.7
        self.labels = not on_paper and rng.random() < 0.12
        self.counts_down = not on_paper and self.shape != "none" and rng.random() < 0.07
        self.shadow = not on_paper and rng.random() < 0.15

    def colour(self, least: float, most: float, saturation: float = 0.8) -> str:
        """Of any hue, and so far in brightness from white, or in a dark theme from black."""
        rng = self.rng
        away = rng.uniform(least, most)
        wanted = 0.08 + 0.92 * away if self.dark else 1 - away
        hue, strength = rng.random(), rng.choice([0, rng.uniform(0, saturation), saturation])
        shades = [colorsys.hls_to_rgb(hue, light / 100, strength) for light in range(101)]
        best = min(shades, key=lambda c: abs(0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2] - wanted))
        return "#" + bytes(round(255 * part) for part in best).hex()


def page(
    browser: Browser, rng: random.Random, *, on_paper: bool = False, misprint: bool = False
) -> Sample:
    style = Style(rng, on_paper)
    if rng.random() < 0.15:
        size = rng.choice(games.SIZES[:5])
        puzzles = [games.tatham_puzzle(rng, size) for _ in range(rng.choice([2, 4]))]
    else:
        puzzles = [games.any_puzzle(rng)]
    if style.grid in ("through", "between", "dots") and rng.random() < 0.3:
        puzzles = [games.padded(puzzle, rng) for puzzle in puzzles]
    played = [games.played(puzzle, rng) for puzzle in puzzles]
    if misprint:
        style.counts_down = False
        played = [games.misprinted(game, rng) for game in played]
    style.cell = min(style.cell, 1500 // max(puzzles[0].height, puzzles[0].width))
    boards = "".join(
        f"<div><p>No. {rng.randint(1, 120)}</p>{_board(game, style)}</div>" for game in played
    )
    body = f"""<div style="display: inline-grid; gap: {rng.randint(8, 70)}px; padding: 12px;
        grid-template-columns: repeat({min(len(played), 2)}, auto)">{boards}</div>"""
    if on_paper:
        body = f"<div style='padding: 60px'><h1>Bridges</h1>{body}<p>{PROSE}</p></div>"
    elif rng.random() < 0.6:
        body = _desktop(body, style)
    tab = browser.new_page(device_scale_factor=1 if on_paper else rng.choice([1, 1, 1, 1.5, 2]))
    tab.set_content(
        f"""<body style="margin: 0; width: min-content; background: {style.paper};
        color: {style.ink}; font: 15px '{style.font}'">{body}</body>"""
    )
    if not on_paper and rng.random() < 0.2:
        data, suffix = tab.locator("body").screenshot(type="jpeg", quality=75), ".jpg"
    else:
        data, suffix = tab.locator("body").screenshot(), ".png"
    tab.close()
    return Sample(data, suffix, played)


def _desktop(body: str, style: Style) -> str:
    """A window with round buttons, some numbered, on a wallpaper with a task bar."""
    rng = style.rng

    def buttons(signs: str) -> str:
        side = rng.randint(22, 48)
        return "".join(
            f"""<span style="display: inline-block; width: {side}px; line-height: {side}px;
            margin: 5px; text-align: center; border-radius: {rng.choice([50, 50, 15])}%;
            border: 2px solid; font-size: {side * 0.6}px">{sign}</span>"""
            for sign in signs
        )

    return f"""<div style="padding: {rng.randint(0, 120)}px {rng.randint(0, 400)}px;
        background: linear-gradient({rng.randrange(360)}deg, {style.colour(0, 1)},
        {style.colour(0, 1)})"><div style="background: {style.paper}; border: 1px solid gray">
        <div style="background: {style.colour(0.1, 0.3)}; padding: 6px">Hashi 2.4 - Level 7</div>
        <div style="white-space: nowrap">{buttons("↶↷?✓⚙")} Moves: 8 &nbsp; Hints 3</div>
        <div style="display: flex; gap: 30px">{body}
        <div style="width: 170px">{PROSE}<br>{buttons(rng.choice(["123", "i+×", "12345"]))}</div>
        </div></div></div>
        <div style="background: #222; color: white">{buttons("⌂★@e")} 14:36 &nbsp; 5 May</div>"""


def _board(game: Game, style: Style) -> str:
    width, height = game.puzzle.width, game.puzzle.height
    rim = 1.7 if style.labels else 0.7
    parts = [_grid(game, style), _bridges(game.answer, style), _islands(game, style)]
    if style.frame:
        parts.append(
            f'<rect x="-0.5" y="-0.5" width="{width}" height="{height}" fill="none" '
            f'stroke="{style.ink}" stroke-width="0.04"/>'
            if style.grid == "between"
            else f'<rect x="-0.65" y="-0.65" width="{width + 0.3}" height="{height + 0.3}" '
            f'fill="none" stroke="{style.ink}" stroke-width="0.04"/>'
        )
    if style.labels:
        parts += [_text((-1, n), n + 1, 0.45, style.ink, style) for n in range(width)]
        parts += [_text((n, -1), n + 1, 0.45, style.ink, style) for n in range(height)]
    across, down = width - 1 + 2 * rim, height - 1 + 2 * rim
    return f"""<svg width="{across * style.cell}" height="{down * style.cell}"
        viewBox="{-rim} {-rim} {across} {down}">{"".join(parts)}</svg>"""


def _grid(game: Game, style: Style) -> str:
    width, height = game.puzzle.width, game.puzzle.height
    pen, path = f'stroke-width="{style.grid_width}" stroke-dasharray="{style.dashes}"', ""
    if style.grid == "through":
        path = "".join(f"M0 {row}H{width - 1}" for row in range(height))
        path += "".join(f"M{column} 0V{height - 1}" for column in range(width))
    elif style.grid == "between":
        path = "".join(f"M-0.5 {row - 0.5}h{width}" for row in range(height + 1))
        path += "".join(f"M{column - 0.5} -0.5v{height}" for column in range(width + 1))
    elif style.grid == "dots":
        path = "".join(f"M{column} {row}h0" for row in range(height) for column in range(width))
        pen = 'stroke-width="0.12" stroke-linecap="round"'
    elif style.grid == "lanes":
        lanes = game.puzzle.geometry.lane_between
        path = "".join(f"M{a[1]} {a[0]}L{b[1]} {b[0]}" for a, b in lanes)
        pen = f'stroke-width="{style.width}"'
    return f'<path d="{path}" stroke="{style.grid_colour}" fill="none" {pen}/>'


def _bridges(answer: Answer, style: Style) -> str:
    rng, parts = style.rng, []
    for (top, left), (bottom, right), count in answer.bridges:
        for line in range(count):
            side = line - (count - 1) / 2
            if style.pencil:
                start, end = (style.radius + rng.uniform(-0.1, 0.06) for _ in range(2))
                offsets = [side * 0.22 + rng.gauss(0, 0.03) for _ in range(3)]
                pen = f'stroke="#444" opacity="{rng.uniform(0.55, 0.9)}" stroke-width="0.04"'
            else:
                start = end = 0
                offsets = [side * style.gap] * 3
                pen = f'stroke="{style.bridge}" stroke-width="{style.width}"'
            length = bottom - top + right - left
            points = zip((start, length / 2, length - end), offsets, strict=True)
            a, b, c = (
                f"{left + along} {top + aside}"
                if top == bottom
                else f"{left + aside} {top + along}"
                for along, aside in points
            )
            parts.append(f'<path d="M{a}Q{b} {c}" fill="none" {pen}/>')
    return "".join(parts)


def _islands(game: Game, style: Style) -> str:
    drawn = games.drawn_at(game.answer)
    radius, parts = style.radius, []
    for row, column, clue in game.puzzle.islands:
        left = (clue or 0) - drawn[row, column]
        done = style.done if left == 0 else None
        fill = style.done_fill if done == "fill" and style.shape != "none" else style.fill
        shown_shape = style.shape != "none"
        shadow = (
            "drop-shadow(0.03px 0.05px 0.04px #0007)" if style.shadow and shown_shape else "none"
        )
        parts.append(
            f'<rect x="{column - radius}" y="{row - radius}" width="{2 * radius}" '
            f'height="{2 * radius}" rx="{0.08 if style.shape == "square" else radius}" '
            f'fill="{fill}" stroke="{style.ink}" stroke-width="{style.rim * shown_shape}" '
            f'filter="{shadow}"/>'
        )
        colour = style.digit + ("77" if done == "fade" else "")
        shown = left if style.counts_down else clue
        parts.append(_text((row, column), shown, style.text, colour, style))
    return "".join(parts)


def _text(cell: Cell, number: int | None, size: float, colour: str, style: Style) -> str:
    return (
        f'<text transform="translate({cell[1]} {cell[0]}) scale({size / 20})" font-size="20" y="7" '
        f'text-anchor="middle" font-weight="{style.weight}" fill="{colour}">{number}</text>'
    )
