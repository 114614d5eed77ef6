"""Made-up sites and phone apps on a canvas in Chromium, some shrunk or packed as if passed on."""

from __future__ import annotations

import io
import random
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from benchmarks.pictures import games
from benchmarks.pictures.games import UNSEEN_FONTS, Sample

if TYPE_CHECKING:
    from playwright.sync_api import Browser

FONTS = (*UNSEEN_FONTS, "Liberation Sans", "DejaVu Sans", "Noto Mono", "PT Sans Narrow", "PT Mono")
# The page, the grid, an island's face, its digit, its border, and a bridge.
THEMES = (
    "ffffff dddddd ffffff 000000 000000 000000",
    "ffffff c8c8c8 ffffff 222222 555555 999999",
    "eeeeee cccccc ffffcc 000000 000000 0000ff",
    "f7f1e3 ddd3bb 40407a ffffff 2c2c54 ff793f",
    "ffffff e4e4e4 add8e6 000000 4682b4 ff0000",
    "fafafa e0e0e0 2196f3 ffffff 1976d2 607d8b",
    "c0c0c0 a0a0a0 0000c0 000000 000000 000000",
    "ffffff d0d0d0 000000 ffffff 000000 000000",
    "3d9bd9 62b0e2 f2dc9b 4a3212 4c9a3f 8b5a2b",
    "1b6ca8 2f7fb8 58b947 ffffff e8d9a0 d9a066",
    "87ceeb 78bcd9 228b22 ffff00 006400 ffffff",
    "121212 2c2c2c 121212 e0e0e0 e0e0e0 bb86fc",
    "000000 303030 000000 00ff66 00e5ff ff2bd6",
    "263238 37474f 455a64 eceff1 78909c ffb300",
    "1e1e2e 313244 cdd6f4 1e1e2e cdd6f4 6c7086",
    "808080 707070 ff4040 000000 ffffff ffffff",
)
PALETTE = "000000 ef9a9a ffcc80 fff59d a5d6a7 80deea 90caf9 ce93d8 bcaaa4"
PHONE = """<div style="display: flex; justify-content: space-between; padding: 8px 20px">
<b>9:41</b><span>5G ▮▮▮ 87%</span></div>
<div style="display: flex; justify-content: space-around; font-size: 22px; margin: 14px">
<span>&lsaquo;</span><span>Level {level}</span><span>♥ 3</span><span>2:17</span></div>
<div style="text-align: center; margin: {space}px 0"><canvas></canvas></div>
<div style="display: flex; justify-content: space-around">{buttons}</div>{advert}"""
SITE = """<div style="background: #dee1e6; color: #333; padding: 8px">← → ⟳ &nbsp;
hashi.example/?size=4&amp;id={level}</div><div style="display: flex; gap: 30px; padding: 10px">
<div style="white-space: nowrap; line-height: 1.7">{menu}</div><div style="text-align: center">
<h2>Daily Hashi {level}</h2><div style="margin-bottom: {space}px">{buttons} 04:52</div>
<canvas></canvas><p>Puzzle ID: 7,381,246</p><button>Done</button> <button>Start over</button>
<p>&lsaquo; <u>1</u> &nbsp; <u>2</u> &nbsp; <u>3</u> &nbsp; <u>4</u> &rsaquo;</p>
</div>{advert}</div>"""
ADVERT = """<div style="margin-top: 20px; padding: 14px; min-width: 130px; color: white;
background: linear-gradient(70deg, #e52, #519)">Buy <b style="font-size: 30px">2</b> get
<b style="font-size: 30px">1</b> free<br>★ 4.8 · 3 for $5</div>"""


def _look(rng: random.Random, cell: float, touching: bool) -> dict[str, Any]:
    page, grid, face, ink, border, bridge = (f"#{part}" for part in rng.choice(THEMES).split())
    shape = rng.choices(["circle", "box", "octagon", "blob"], [12, 2, 1, 1])[0]
    # Where no two islands are side by side, many programs draw them larger than their cells.
    large = not touching and shape == "circle" and rng.random() < 0.4
    radius = rng.uniform(0.5, 0.72) if large else rng.uniform(0.26, 0.44)
    radius = max(radius, min(8 / cell, 0.44))
    thickness = max(round(cell * radius * rng.triangular(0.04, 0.4, 0.12)), 1)
    colourful = rng.random() < 0.1
    return {
        "page": page, "grid": grid, "faint": grid + "90", "face": face, "border": border,
        "ink": "#202020" if colourful else ink, "bridge": bridge, "edge": "#3a2a1a",
        "accent": rng.choice(["#ffc107", "#29b6f6", "#ff7043"]),
        "palette": [f"#{part}" for part in PALETTE.split()] if colourful else None,
        "finished": rng.choice([["#4caf50", "#ffffff"], ["#cccccc", "#777777"], ["#0f0", "#000"]]),
        "double": rng.choice([None] * 9 + ["#e53935"]),
        "cell": cell, "stretch": rng.choice([1] * 9 + [rng.uniform(1, 1.4)]),
        "shape": shape, "radius": radius, "corner": rng.choice([0, 0.3, 0.5]),
        "ring": rng.choice([1, 1, 2, 2, 3] + [0, 0] * (face != page)),
        "relief": rng.choice([None] * 6 + ["shadow", "gloss", "two rings", "progress"]),
        "done": rng.choice([None, None, "fill", "fill", "swap", "ring", "fade", "slash"]),
        "selected": rng.choice([None] * 5 + ["halo", "fill", "lanes"]),
        "ground": rng.choice(
            [None] * 4 + ["lines"] * 3 + ["dotted", "boxes", "dots", "checks", "tiles", "waves"]
        ),
        "overrun": rng.choice([0, 0, 0.5]),
        "thickness": thickness, "gap": max(round(cell * radius * rng.uniform(0.12, 0.45)), 2),
        "stroke": rng.choice([None] * 8 + ["glow", "edged", "planks"]) if thickness > 2 else None,
        "loose": not touching and radius < 0.55 and rng.random() < 0.15,
        "font": rng.choice(FONTS), "weight": rng.choice([400, 700]),
        "text": max(rng.uniform(0.8, 1.6), 10.5 / (cell * radius)),
        "off": rng.choice([[0, 0]] * 3 + [[rng.uniform(-0.15, 0.15), rng.uniform(-0.2, 0.2)]]),
        "seed": rng.randrange(1, 2**31 - 1),
    }  # fmt: skip


def page(browser: Browser, rng: random.Random) -> Sample:
    game = games.played(games.any_puzzle(rng), rng)
    puzzle, answer = game
    lanes = list(puzzle.geometry.lane_between)
    touching = any(b[0] - a[0] + b[1] - a[1] == 1 for a, b in lanes)
    phone = puzzle.width < 17 and rng.random() < 0.4
    cell = 380 / (puzzle.width + 1) if phone else rng.choice([18, 20, 25, 30, 40, 50, 64, 90])
    look = _look(rng, min(cell, 1400 // max(puzzle.width, puzzle.height)), touching)
    buttons = "".join(
        f"""<span style="display: inline-block; width: 40px; line-height: 40px; margin: 4px;
        text-align: center; border-radius: 50%; font-size: 22px; color: {look["ink"]};
        background: {look["face"]}; border: 2px solid {look["border"]}">{sign}</span>"""
        for sign in rng.sample("↶↷?✓⚙3i×", 4)
    )
    body = (PHONE if phone else rng.choice([SITE, SITE, "<canvas></canvas>"])).format(
        level=rng.choice([3, 8, 27, 154]),
        space=rng.randint(8, 70),
        buttons=buttons,
        advert=ADVERT,
        menu="<br>".join(f"{n}x{n} {word}" for n in (7, 10, 15, 25) for word in ("Easy", "Hard")),
    )
    tab = browser.new_page(device_scale_factor=rng.choice([2, 3] if phone else [1, 1, 1.25, 2]))
    tab.set_content(
        f"""<body style="margin: 0; width: {"390px" if phone else "min-content"};
        font: 15px '{look["font"]}'; color: {look["bridge"]}; background: {look["page"]}">{body}"""
    )
    drawn = games.drawn_at(answer)
    tab.evaluate(
        Path(__file__).with_suffix(".js").read_text(),
        {
            "look": look,
            "width": puzzle.width,
            "height": puzzle.height,
            "islands": [[*island, drawn[island[:2]]] for island in puzzle.islands],
            "bridges": [[list(a), list(b), count] for a, b, count in answer.bridges],
            "lanes": [[list(a), list(b)] for a, b in lanes],
        },
    )
    picture = Image.open(io.BytesIO(tab.locator("body").screenshot())).convert("RGB")
    tab.close()
    if (phone or look["cell"] >= 40) and rng.random() < 0.3:
        scale = rng.uniform(0.5, 0.8)
        picture = picture.resize((round(picture.width * scale), round(picture.height * scale)))
    kind, stream = rng.choice(["png"] * 4 + ["jpeg", "webp"]), io.BytesIO()
    picture.save(stream, kind, quality=rng.randint(55, 85))
    return Sample(stream.getvalue(), f".{kind}", [game])
