"""Pictures that Simon Tatham's Bridges draws: its window under Xvfb, and its printed pages."""

from __future__ import annotations

import io
import os
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

from benchmarks.pictures.games import (
    SIZES,
    Game,
    Sample,
    drawn_at,
    font_fact,
    played,
    sgt_bridges,
    tatham_puzzle,
)
from bridges_sat import Answer, puzzle_io, solve

SCREEN = (1600, 1200)
# The game's colours by number: 0 is the background, 1 the ink, and 6 a guide lane.
DARK = {0: "282828", 1: "e6e6e6", 2: "505050", 3: "181818", 5: "484848", 6: "444444"}
THEMES: list[dict[str, str]] = [
    {},
    {},
    {"GTK_THEME": "HighContrast"},
    {"GTK_THEME": "Adwaita:dark", **{f"BRIDGES_COLOUR_{n}": shade for n, shade in DARK.items()}},
    {"BRIDGES_COLOUR_0": "f4ecd8", "BRIDGES_COLOUR_1": "203060"},
]


@contextmanager
def screen() -> Iterator[str]:
    """The name of a new X display."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"]
    command.append("{}x{}x24".format(*SCREEN))
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout is not None
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()


def window(display: str, rng: random.Random, font: str | None = None) -> Sample:
    """The game's window or the whole screen. Some show the grey guide lanes, or the marks."""
    game = played(tatham_puzzle(rng, most=rng.choice([2] * 9 + [4])), rng)
    fits = (SCREEN[1] - 100) // (max(game.puzzle.width, game.puzzle.height) + 1)
    tile = min(rng.choice([32, 48] if font else [16, 20, 24, 24, 32, 48, 64]), fits)
    environment = {**os.environ, **rng.choice(THEMES), "DISPLAY": display, "NO_AT_BRIDGE": "1"}
    environment["BRIDGES_TILESIZE"] = str(tile)

    def xdotool(*words: str) -> str:
        return subprocess.check_output(["xdotool", *words], env=environment, text=True, timeout=60)

    with tempfile.TemporaryDirectory() as folder:
        save = Path(folder, "game.sav")
        game, text = _marked(game, rng)
        save.write_text(text)
        if font:
            environment["FONTCONFIG_FILE"] = _only_font(font, Path(folder))
        command = [sgt_bridges(), str(save)]
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
            try:
                name = xdotool("search", "--sync", "--onlyvisible", "--name", "^Bridges$").strip()
                _settled(display)
                if rng.random() < 0.4:
                    xdotool("mousemove", "--window", name, "5", "60", "key", "g")
                picture = _settled(display)
                size = xdotool("getwindowgeometry", name).split()[-1]
            finally:
                process.terminate()
    if font or rng.random() < 0.7:
        width, height = map(int, size.split("x"))
        picture = picture.crop((0, 0, width, height))
    stream = io.BytesIO()
    picture.save(stream, "PNG")
    return Sample(stream.getvalue(), ".png", [game])


def _marked(game: Game, rng: random.Random) -> tuple[Game, str]:
    """One player in three crosses out empty lanes, and locks the islands that are finished.
    Gives the game with its crosses, and its save file."""
    text = str(puzzle_io.write(game.puzzle, "tatham-save", game.answer))
    if rng.random() > 1 / 3:
        return game, text
    solution = solve(game.puzzle).solutions[0]
    used = {(a, b) for a, b, _ in solution.bridges}
    lanes = game.puzzle.geometry.lane_between
    crosses = [lane for lane in lanes if lane not in used and rng.random() < 0.3]
    # The game draws a bridge over the crosses of a lane that it cuts.
    cut = {
        n for a, b, _ in game.answer.bridges for n in game.puzzle.geometry.crossed_by[lanes[a, b]]
    }
    crosses = [lane for lane in crosses if lanes[lane] not in cut]
    moves = [f"N{a[1]},{a[0]},{b[1]},{b[0]}" for a, b in crosses]
    drawn = drawn_at(game.answer)
    moves += [f"M{c},{r}" for r, c, clue in game.puzzle.islands if drawn[r, c] == clue]

    def longer(line: re.Match[str]) -> str:
        states = str(int(line[2]) + len(moves))
        return f"{line[1]}:{len(states)}:{states}"

    text = re.sub(r"(NSTATES |STATEPOS):\d+:(\d+)", longer, text)
    text += "".join(f"MOVE    :{len(move)}:{move}\n" for move in moves)
    return Game(game.puzzle, Answer(game.answer.bridges, crosses)), text


def _settled(display: str) -> Image.Image:
    """The screen, once it has stopped changing."""
    last = None
    while (picture := ImageGrab.grab(xdisplay=display)) != last:
        last = picture
        time.sleep(0.5)
    return picture


def _only_font(family: str, folder: Path) -> str:
    """Settings for fontconfig under which there is no other font."""
    (folder / "font.ttf").symlink_to(font_fact(family, "file"))
    settings = folder / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>"
    )
    return str(settings)


def printed(rng: random.Random, font: str | None = None) -> Sample:
    """A page of 1 to 6 puzzles, or of their solutions, as a PDF or a PNG."""
    across, down = rng.choice([(1, 1), (1, 1), (1, 2), (2, 2), (2, 3)])
    size = rng.choice(SIZES[: -1 if across * down == 1 else -4])
    puzzles = [tatham_puzzle(rng, size) for _ in range(across * down)]
    solved = rng.random() < 0.4
    scale = min(1.6, 18 / across / (size[0] + 2), 26 / down / (size[1] + 2))
    script = subprocess.check_output(
        [sgt_bridges(), "--print", f"{across}x{down}", "--with-solutions", "--scale", str(scale)],
        input="".join(str(puzzle_io.write(puzzle, "tatham")) for puzzle in puzzles).encode(),
    )
    if font:
        chosen = f"/{font_fact(font, 'postscriptname')} findfont"
        script = script.replace(b"/Helvetica findfont", chosen.encode())
    device = "pnggray" if font else rng.choice(["pdfwrite", "pnggray"])
    command = ["gs", "-q", f"-sDEVICE={device}", "-sPAPERSIZE=a4", "-o", "-", "-sstdout=%stderr"]
    command += [f"-dFirstPage={1 + solved}", f"-dLastPage={1 + solved}"]
    if device == "pnggray":
        dpi = 200 if font else rng.choice([72, 100, 150, 300])
        command += [f"-r{dpi}", "-dTextAlphaBits=4", "-dGraphicsAlphaBits=4"]
    data = subprocess.check_output([*command, "-"], input=script)
    games = [Game(p, solve(p).solutions[0] if solved else Answer()) for p in puzzles]
    return Sample(data, ".pdf" if device == "pdfwrite" else ".png", games)
