"""`python -m benchmarks.pictures`: draw pictures, read them, and count the exact boards."""

from __future__ import annotations

import tempfile
import time
from collections import Counter
from pathlib import Path

import click

from benchmarks.pictures import large
from benchmarks.pictures.scoring import Outcome, false_verdicts, outcomes
from benchmarks.pictures.sets import SETS, pictures
from benchmarks.report import markdown
from bridges_sat.puzzle_io.picture import NoBoard, readings
from bridges_sat.vision import Reading

LARGE = {"book": large.book_read_back, "report": large.report_read_back, "speed": large.speed}
TIMES_THE_COUNT = {"oddities": 3, "small-misprints": 50, "no-board": 10}
"""These sets are quick to draw, and look for rare faults."""
_COUNTED = ('false "unique"', "other false verdicts", "invented")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*SETS, *LARGE]))
@click.option("--seed", default=0, show_default=True)
@click.option("--count", default=20, show_default=True, help="Pictures in most sets.")
@click.option("--keep", type=Path, help="A folder in which pictures are kept for the next run.")
def main(names: tuple[str, ...], seed: int, count: int, keep: Path | None) -> None:
    """Run the named sets and checks, or all. Each picture that is not exact is named on stderr."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        rows = [
            _row(name, seed, count * TIMES_THE_COUNT.get(name, 1), folder)
            for name in names or SETS
            if name in SETS
        ]
        if rows:
            header = ["set", "pictures", "boards", *Outcome, *_COUNTED, "CPU s a picture"]
            click.echo(markdown(header, rows))
        for name in names or LARGE:
            if name in LARGE:
                click.echo(LARGE[name](seed, folder))


def _row(name: str, seed: int, count: int, folder: Path) -> list[object]:
    tally: Counter[Outcome] = Counter()
    false: Counter[str] = Counter()
    invented, seconds = 0, 0.0
    for path, games in pictures(name, seed, count, folder):
        start = time.process_time()
        items = [item for item in readings(path.read_bytes()) if not isinstance(item, NoBoard)]
        seconds += time.process_time() - start
        tally.update(found := outcomes(games, items))
        false.update(verdicts := false_verdicts(games, items))
        invented += max(sum(isinstance(item, Reading) for item in items) - len(games), 0)
        faults = {*found, *(f"falsely {verdict}" for verdict in verdicts)} - {Outcome.EXACT}
        if faults or len(items) > len(games):
            click.echo(f"{path}: {', '.join(sorted(faults)) or 'a board too many'}", err=True)
    counts = [tally[outcome] for outcome in Outcome]
    counts += [false["unique"], false.total() - false["unique"], invented]
    return [name, count, tally.total(), *counts, f"{seconds / count:.2f}"]


if __name__ == "__main__":
    main()
