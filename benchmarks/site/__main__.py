"""It needs the `test` extra, Node.js, Chromium, and the programs of `benchmarks.pictures`."""

from __future__ import annotations

import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from benchmarks.pictures.sets import SETS, pictures
from benchmarks.report import markdown
from benchmarks.site import agreement, speed
from benchmarks.site.driving import wait_for
from benchmarks.site.hosting import Host, build, hosted
from benchmarks.site.sizes import first_screen_bytes, pack_bytes
from benchmarks.studio import chromium

if TYPE_CHECKING:
    from playwright.sync_api import Browser

TIMES = {"visit": speed.second_visit, "edit": speed.edit_to_verdict, "photo": speed.large_photos}
PARTS = ["sizes", *TIMES, "agreement"]


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--site", type=Path, help="A site that is built already.")
@click.option("--seed", default=0, show_default=True, help="Of the pictures.")
@click.option("--count", default=30, show_default=True, help="Pictures in each set.")
@click.option("--keep", type=Path, help="A folder in which pictures are kept for the next run.")
def main(
    parts: tuple[str, ...], site: Path | None, seed: int, count: int, keep: Path | None
) -> None:
    """Run the named parts, or all."""
    parts = parts or tuple(PARTS)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        sets = {
            name: [path for path, _ in pictures(name, seed, count, keep or scratch)]
            for name in (SETS if "agreement" in parts else [])
        }
        with hosted((site or build(scratch / "site")).resolve()) as host, chromium() as browser:
            if "sizes" in parts:
                _print(["download", "size", "target"], _sizes(browser, host))
            if timed := [TIMES[part] for part in parts if part in TIMES]:
                rows = (row for part in timed for row in part(browser, host.address, scratch))
                _print(["what", "site", "against", "ratio", "target"], rows)
            if sets:
                page = browser.new_page()
                page.goto(host.address)
                header = ["set", "boards", "read alike", "with the same doubts"]
                _print(header, agreement.rows(page, sets))


def _print(header: list[str], rows: Iterator[list[object]]) -> None:
    """Each row as soon as it is measured."""
    click.echo(markdown(header, []))
    for row in rows:
        click.echo(markdown(header, [row]).splitlines()[-1])
    click.echo()


def _sizes(browser: Browser, host: Host) -> Iterator[list[object]]:
    measured = threading.Event()
    host.interfere = lambda path, _: path.startswith("packs/") and not measured.wait(60)
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.address)
        wait_for(page, '!$("#start .loading").hidden')
        page.wait_for_timeout(2000)  # for the worker's scripts
        first = first_screen_bytes(host)
        measured.set()
    yield ["The first screen", f"{first / 1e3:.0f} kB", "200 kB"]
    solving = first + pack_bytes(host, "python", "solver", "studio")
    yield ["Solving, with the first screen", f"{solving / 1e6:.1f} MB", "10 MB"]
    yield ["Writing PDFs", f"{pack_bytes(host, 'print') / 1e6:.1f} MB", ""]
    yield ["Reading pictures", f"{pack_bytes(host, 'pictures') / 1e6:.1f} MB", ""]
    every = pack_bytes(host, "pictures", "pdf", "heif")
    yield ["Reading pictures, PDFs and HEIC", f"{every / 1e6:.1f} MB", "12 MB"]


if __name__ == "__main__":
    main()
