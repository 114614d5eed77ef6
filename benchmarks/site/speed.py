"""The site's times, each beside its yardstick in the same run."""

from __future__ import annotations

import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.pictures import games, tatham
from benchmarks.pictures.camera import photo
from benchmarks.site.driving import (
    cpu_seconds,
    peak_megabytes,
    profile_on_disk,
    until_kept,
    wait_for,
)
from benchmarks.site.hosting import hosted
from benchmarks.studio import edit_times, studio
from bridges_sat import generate, puzzle_io
from sitebuild.downloads import unpacked

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserContext, Page

RUNS = 5
Row = list[object]

BARE_PAGE = """<!doctype html><script>
  new Worker("worker.js", { type: "module" }).onmessage = () => (window.done = performance.now());
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
postMessage("");"""
# Presses Hint as soon as the game is back after a reload.
ASK_FOR_A_HINT = """new MutationObserver(() => {
  const $ = (selector) => document.querySelector(selector);
  if (!window.asked && $(".island") && !$("#coach").hidden && !$("dialog[open]")) {
    window.asked = true;
    $("#hint").click();
  }
  if ($("#advice")?.textContent.includes("Look at")) window.done ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });"""


def _row(what: str, ours: float, other: float, yardstick: str, target: str = "") -> Row:
    return [what, f"{ours:.3g} s", f"{yardstick}: {other:.3g} s", f"{ours / other:.2f}", target]


def _open(page: Page, path: Path, button: str = "#start-file + input") -> None:
    page.set_input_files(button, path)
    opened = f'$("#title").value === "{path.stem}" && !$("dialog[open]")'
    wait_for(page, f'{opened} && $("#stage").ariaBusy === "false"')


def _puzzle_file(side: int, folder: Path) -> Path:
    path = folder / f"hard-{side}.txt"
    path.write_text(str(puzzle_io.write(generate(side, side, difficulty="hard", seed=0), "tatham")))
    return path


def _timed(profile: BrowserContext, action: Callable[[], object]) -> tuple[float, float]:
    """Seconds by the clock, and of CPU."""
    start, used = time.perf_counter(), cpu_seconds(profile)
    action()
    return time.perf_counter() - start, cpu_seconds(profile) - used


def second_visit(browser: Browser, address: str, scratch: Path) -> Iterator[Row]:
    bare = Path(shutil.copytree(unpacked("npm", "pyodide"), scratch / "bare"))
    (bare / "index.html").write_text(BARE_PAGE)
    (bare / "worker.js").write_text(BARE_WORKER)
    with hosted(bare) as host, profile_on_disk(browser, scratch / "visits") as profile:
        ours, other = profile.new_page(), profile.new_page()
        ours.goto(address)
        _open(ours, _puzzle_file(15, scratch))
        until_kept(ours)
        ours.add_init_script(ASK_FOR_A_HINT)
        other.goto(host.address)
        wait_for(other, "window.done")

        def visit(page: Page) -> tuple[float, float]:
            page.bring_to_front()
            _, cpu = _timed(profile, lambda: (page.reload(), wait_for(page, "window.done")))
            return page.evaluate("window.done") / 1000, cpu

        runs = [(*visit(ours), *visit(other)) for _ in range(RUNS)]
    clock, cpu, bare_clock, bare_cpu = map(median, zip(*runs, strict=True))
    yield _row("Second visit, to a hint on a 15x15", clock, bare_clock, "bare Pyodide", "2")
    yield _row("The same in CPU time", cpu, bare_cpu, "bare Pyodide")


def edit_to_verdict(browser: Browser, address: str, scratch: Path) -> Iterator[Row]:
    path = _puzzle_file(25, scratch)
    (puzzle,) = puzzle_io.load(path)
    with (
        studio(scratch / "drafts") as (local, _),
        profile_on_disk(browser, scratch / "e") as profile,
    ):
        seconds: dict[str, list[float]] = {address: [], local: []}
        pages = {where: profile.new_page() for where in seconds}
        for where, page in pages.items():
            page.goto(where)
            if where == address:
                page.click("#start-editor")
            wait_for(page, '!$("dialog[open]") && $("#stage").ariaBusy === "false"')
            _open(page, path, "#open-dialog [type=file]")
        for turn in range(3):  # the first warms up
            for where, page in pages.items():
                page.bring_to_front()
                times = [row[1] for rows in edit_times(page, puzzle).values() for row in rows]
                seconds[where] += [ms / 1000 for ms in times if turn]
    ours, other = (median(seconds[where]) for where in (address, local))
    yield _row("An edit to its verdict, 25x25", ours, other, "the local studio", "3")


def large_photos(browser: Browser, address: str, scratch: Path) -> Iterator[Row]:
    """From the choice of the file to the board. The reader is on the device, but for the first
    photo of a visit it has still to start."""
    paths = [scratch / f"photo-{number}.jpg" for number in range(3)]
    for number, path in enumerate(paths):
        rng = random.Random(f"speed 0 {number}")
        sample = tatham.printed(rng, games.UNSEEN_FONTS[number])
        while len(sample.games) > 1:  # the page would wait for a choice among them
            sample = tatham.printed(rng, games.UNSEEN_FONTS[number])
        path.write_bytes(photo(sample, rng, (4032, 3024)).data)

    def command(path: Path) -> float:
        start = time.perf_counter()
        line = [sys.executable, "-m", "bridges_sat", "convert", str(path)]
        subprocess.run(line, check=True, capture_output=True)
        return time.perf_counter() - start

    def visit(first: Path, second: Path) -> tuple[float, float, float, float]:
        with profile_on_disk(browser, scratch / "photos") as profile:
            page = profile.new_page()
            page.goto(address)
            wait_for(page, '$("#stage").ariaBusy === "false"')
            cold, _ = _timed(profile, lambda: _open(page, first))
            warm, _ = _timed(profile, lambda: _open(page, second))
            until_kept(page)
            return cold, warm, *peak_megabytes(profile)

    visit(paths[0], paths[1])
    command(paths[0])
    runs = [(*visit(paths[n], paths[n - 1]), command(paths[n])) for n in range(3)]
    cold, warm, _, _, native = (sum(column) / 3 for column in zip(*runs, strict=True))
    yield _row("A 12-megapixel photo, the first of a visit", cold, native, "`convert`", "4")
    yield _row("The next photo", warm, native, "`convert`", "4")
    peak, shared = max(run[2:4] for run in runs)
    with_program = f"with the browser's shared program: {peak:.0f} MB"
    yield [
        "The tab's peak memory, over both",
        f"{peak - shared:.0f} MB",
        with_program,
        "",
        "500 MB",
    ]
