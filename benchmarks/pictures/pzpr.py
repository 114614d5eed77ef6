"""Pictures that pzpr, the engine of puzz.link, draws in Chromium."""

from __future__ import annotations

import random
import subprocess
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.pictures.games import Sample, any_puzzle, padded, played
from bridges_sat import puzzle_io

if TYPE_CHECKING:
    from playwright.sync_api import Browser

THEMES = ("", "", "filter: invert(1) hue-rotate(180deg)", "filter: sepia(0.6) contrast(0.8)")
PAGE = """<body style="margin: 0; background: white; text-align: center; {theme}">
<style>text {{ {font} }}</style>
<p>File &nbsp; Edit &nbsp; Display &nbsp; Setting</p><h2>Hashiwokakero player</h2>
<div id="board" style="display: inline-block"></div>
<p><button>Check</button> <button>&lt;-</button> <button>-&gt;</button> Time: 03:27</p></body>"""
OPEN = """([text, type, cell, config]) => new Promise((done) => {
  const puzzle = new pzpr.Puzzle(document.querySelector("#board"), { type, config });
  puzzle.once("canvasReady", () => { puzzle.setCanvasSizeByCellSize(cell); setTimeout(done, 50); });
  puzzle.open(text);
})"""


@cache
def _scripts() -> list[Path]:
    def found(module: str) -> Path:
        command = ["node", "-p", f"require.resolve('{module}')"]
        return Path(subprocess.check_output(command, text=True).strip())

    return [found("pzpr/dist/pzpr.js"), found("pzpr/dist/pzpr-variety/hashikake.js")]


def page(browser: Browser, rng: random.Random, font: str | None = None) -> Sample:
    """The player, or the editor, which has a grid and so can show empty rows at the edge."""
    editor = rng.random() < 0.35
    puzzle = any_puzzle(rng)
    game = played(padded(puzzle, rng) if editor and rng.random() < 0.5 else puzzle, rng)
    cell = rng.choice([36, 48] if font else [18, 24, 30, 36, 48])
    config = {"font": rng.randint(1, 2), "irowake": rng.random() < 0.3, "cursor": False}
    config["autocmp"] = rng.random() < 0.5
    tab = browser.new_page(
        viewport={"width": cell * (puzzle.width + 3) + rng.choice([0, 400]), "height": 300},
        device_scale_factor=rng.choice([1, 1, 1.25, 2]),
    )
    family = f"font-family: '{font}' !important" if font else ""
    tab.set_content(PAGE.format(theme=rng.choice(THEMES), font=family))
    for script in _scripts():
        tab.add_script_tag(path=script)
    text = puzzle_io.write(game.puzzle, "pzprv3", game.answer)
    tab.evaluate(OPEN, [text, "editor" if editor else "player", cell, config])
    data = tab.screenshot(full_page=True)
    tab.close()
    return Sample(data, ".png", [game])
