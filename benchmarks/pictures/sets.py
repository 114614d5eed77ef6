"""The sets of pictures. Each is drawn once for a seed, and kept in a folder with its true games."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.pictures import (
    apps,
    boardless,
    homemade,
    oddities,
    pzpr,
    sketches,
    small,
    styles,
    tatham,
)
from benchmarks.pictures.camera import photo
from benchmarks.pictures.games import UNSEEN_FONTS, Game, Sample
from benchmarks.studio import chromium
from bridges_sat import Answer, puzzle_io

if TYPE_CHECKING:
    from playwright.sync_api import Browser


class Programs(ExitStack):
    """Each is started when it is first needed."""

    @cached_property
    def browser(self) -> Browser:
        return self.enter_context(chromium())

    @cached_property
    def display(self) -> str:
        return self.enter_context(tatham.screen())


def _photo_of_a_program(programs: Programs, rng: random.Random) -> Sample:
    font, source = rng.choice(UNSEEN_FONTS), rng.random()
    if source < 0.4:
        return photo(tatham.printed(rng, font), rng)
    if source < 0.6:
        return photo(tatham.window(programs.display, rng, font), rng)
    return photo(pzpr.page(programs.browser, rng, font), rng)


def _misprint(programs: Programs, rng: random.Random) -> Sample:
    on_paper = rng.random() < 0.5
    sample = styles.page(programs.browser, rng, on_paper=on_paper, misprint=True)
    return photo(sample, rng) if on_paper else sample


SETS: dict[str, Callable[[Programs, random.Random], Sample]] = {
    "tatham": lambda programs, rng: tatham.window(programs.display, rng),
    "tatham-print": lambda programs, rng: tatham.printed(rng),
    "pzpr": lambda programs, rng: pzpr.page(programs.browser, rng),
    "photos": _photo_of_a_program,
    "styles": lambda programs, rng: styles.page(programs.browser, rng),
    "apps": lambda programs, rng: apps.page(programs.browser, rng),
    "plots": lambda programs, rng: homemade.plot(rng),
    "terminal": lambda programs, rng: homemade.terminal(programs.browser, rng),
    "windows": lambda programs, rng: homemade.window(rng),
    "pencil": lambda programs, rng: photo(styles.page(programs.browser, rng, on_paper=True), rng),
    "misprints": _misprint,
    "by-hand": lambda programs, rng: photo(sketches.sketch(rng), rng),
    "oddities": lambda programs, rng: rng.choice(oddities.KINDS)(rng),
    "small-misprints": lambda programs, rng: small.misprint(rng),
    "no-board": lambda programs, rng: boardless.page(rng),
}


def pictures(name: str, seed: int, count: int, folder: Path) -> Iterator[tuple[Path, list[Game]]]:
    folder.mkdir(parents=True, exist_ok=True)
    with Programs() as programs:
        for number in range(count):
            truth = folder / f"{name}-{seed}-{number}.json"
            if not truth.exists():
                data, suffix, games = SETS[name](programs, random.Random(truth.stem))
                truth.with_suffix(suffix).write_bytes(data)
                truth.write_text(json.dumps([suffix, [puzzle_io.to_json(*game) for game in games]]))
            suffix, stored = json.loads(truth.read_text())
            boards = map(puzzle_io.from_json, stored)
            yield truth.with_suffix(suffix), [Game(p, answer or Answer()) for p, answer in boards]
