"""`python -m benchmarks.pictures`: draw pictures, read them, and count the exact boards."""

from __future__ import annotations

import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from benchmarks.pictures import large
from benchmarks.pictures.scoring import Outcome, outcomes
from benchmarks.pictures.sets import SETS, pictures
from benchmarks.report import markdown
from bridges_sat.puzzle_io.picture import readings
from bridges_sat.vision import Reading

LARGE = {"book": large.book_read_back, "speed": large.speed}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*SETS, *LARGE]))
@click.option("--seed", default=0, show_default=True)
@click.option("--count", default=30, show_default=True, help="Pictures in each set.")
@click.option("--keep", type=Path, help="A folder in which pictures are kept for the next run.")
def main(names: tuple[str, ...], seed: int, count: int, keep: Path | None) -> None:
    """Run the named sets and checks, or all. Each picture that is not exact is named on stderr."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        rows = [_row(name, seed, count, folder) for name in names or SETS if name in SETS]
        if rows:
            header = [
                "set",
                "pictures",
                "boards",
                *Outcome,
                "exact, with a doubt",
                "CPU s a picture",
            ]
            click.echo(markdown(header, rows))
        for name in names or LARGE:
            if name in LARGE:
                click.echo(LARGE[name](seed, folder))


def _row(name: str, seed: int, count: int, folder: Path) -> list[object]:
    tally: Counter[Outcome] = Counter()
    doubted, seconds = 0, 0.0
    for path, games in pictures(name, seed, count, folder):
        start = time.process_time()
        items = list(readings(path.read_bytes()))
        seconds += time.process_time() - start
        found = outcomes(games, items)
        tally.update(found)
        doubted += sum(
            outcome == Outcome.EXACT and isinstance(item, Reading) and bool(item.doubts)
            for outcome, item in zip(found, items, strict=False)
        )
        if faults := set(found) - {Outcome.EXACT}:
            click.echo(f"{path}: {', '.join(sorted(faults))}", err=True)
    counts = [tally[outcome] for outcome in Outcome]
    return [name, count, tally.total(), *counts, doubted, f"{seconds / count:.2f}"]


if __name__ == "__main__":
    main()
