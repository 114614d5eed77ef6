"""From a key press to its verdict in a real browser: `python -m benchmarks.studio`.

It needs the `test` extra, and Chromium on PATH. The tests start their studios from here too.
"""

from __future__ import annotations

import random
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bridges_sat import puzzle_io
from bridges_sat.generator import generate
from bridges_sat.model.puzzle import Puzzle

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

SIZES = ((25, 25), (60, 40))
ISLANDS_EDITED = 20
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)

# Each clock starts at the key event, and stops after the frame that paints the change.
WATCH = """() => {
  const moment = (selector, isReady) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${selector} did not change`)), 30000);
    const observer = new MutationObserver(() => {
      if (!isReady()) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document.querySelector(selector), { childList: true });
  });
  const verdict = document.querySelector("#verdict").dataset;
  const key = new Promise((resolve) =>
    addEventListener("keydown", (event) => resolve(event.timeStamp), { once: true }));
  window.times = Promise.all([
    key,
    moment("#islands-layer", () => true),
    moment("#verdict", () => verdict.status !== "checking"),
    moment("#details", () => document.querySelector("#why[aria-busy=false], #grade, #reason")),
  ]).then(([start, ...ends]) => [verdict.status, ...ends.map((end) => end - start)]);
}"""


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser(), args=OFFLINE)


@contextmanager
def studio(drafts: Path, *arguments: str) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """The address and the process of a studio on a free port."""
    command = [sys.executable, "-m", "bridges_sat", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        [*command, "--drafts", str(drafts), *arguments],
        stdout=subprocess.PIPE,
        text=True,
        cwd=Path(__file__).parent.parent,
    ) as process:
        try:
            if not (address := process.stdout and process.stdout.readline().strip()):
                raise RuntimeError("the studio did not start.")
            yield address, process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(10)
            finally:
                process.kill()


def edit_times(page: Page, puzzle: Puzzle) -> dict[str, list[list[float]]]:
    """Change a clue by one and then put it back, for a seeded sample of the islands."""
    times: dict[str, list[list[float]]] = {}
    for row, column, clue in random.Random(0).sample(puzzle.islands, ISLANDS_EDITED):
        assert clue is not None
        page.locator(f'[data-cell="{row},{column}"]').click(force=True)
        for typed in (clue - 1 or 2, clue):
            page.evaluate(WATCH)
            page.keyboard.press(str(typed))
            status, *milliseconds = page.evaluate("window.times")
            times.setdefault(status, []).append(milliseconds)
    return times


def main() -> None:
    if not find_browser():
        sys.exit(f"This needs one of {', '.join(BROWSERS)} on PATH.")
    print("Milliseconds from a key press to the painted frame: median (worst).\n")
    print("| board | islands | verdict | edits | clue shown | verdict shown | grade or reason |")
    print("|---|---|---|---|---|---|---|")
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for width, height in SIZES:
            puzzle = generate(width, height, difficulty="hard", seed=0)
            game_id = str(puzzle_io.write(puzzle, "tatham")).strip()
            with studio(Path(folder), game_id) as (address, _):
                page = browser.new_page(viewport={"width": 1366, "height": 768})
                page.goto(address)
                page.wait_for_selector("#grade")
                for status, rows in edit_times(page, puzzle).items():
                    figures = [
                        f"{statistics.median(column):.0f} ({max(column):.0f})"
                        for column in zip(*rows, strict=True)
                    ]
                    cells = [f"{width}x{height}", len(puzzle.islands), status, len(rows), *figures]
                    print("|", " | ".join(map(str, cells)), "|", flush=True)
                page.close()


if __name__ == "__main__":
    main()
