"""`python -m benchmarks.stalls`: small lattices with `?` and no loops, decided and certified."""

from __future__ import annotations

import random
import time
from collections import Counter
from itertools import product
from statistics import mean

import click

from benchmarks.report import markdown
from bridges_sat import Puzzle, Rules, audit_certificate, verify
from bridges_sat.bench.tables import duration
from bridges_sat.certificates import certificate_text
from bridges_sat.model.geometry import Cell
from bridges_sat.support.deadline import Deadline


def lattice(seed: int) -> Puzzle:
    """40 to 100 islands, mostly 3s (or 2s, or 4s), with up to 8 other clues and 1 to 6 `?`."""
    rng = random.Random(seed)
    while not 40 <= len(cells := _shape(rng)) <= 100:
        pass
    usual = rng.choice([3, 3, 3, 3, 3, 2, 4])
    clues: dict[Cell, int | None] = dict.fromkeys(cells, usual)
    for cell in rng.sample(cells, rng.choice([0, 0, 1, 2, 2, 3, 4, 8])):
        clues[cell] = rng.choice([usual + 1, usual + 1, usual - 1, rng.randint(1, 5)])
    clues |= dict.fromkeys(rng.sample(cells, rng.choice([1, 2, 2, 3, 3, 4, 5, 6])))
    islands = [(2 * row, 2 * column, clue) for (row, column), clue in clues.items()]
    height, width = (2 * max(axis) + 1 for axis in zip(*cells, strict=True))
    return Puzzle(height, width, islands, Rules(allow_loops=False, connected=rng.random() < 0.85))


def _shape(rng: random.Random) -> list[Cell]:
    """A rectangle, with or without holes, or two or three rooms with 1 to 4 doors."""
    shape = rng.choice(["full", "full", "two rooms", "two rooms", "three rooms", "holes"])
    if shape in ("full", "holes"):
        cells = list(product(range(rng.randint(5, 10)), range(rng.randint(6, 12))))
        return rng.sample(cells, len(cells) - rng.randint(1, 5)) if shape == "holes" else cells
    cells, top, left = [], 0, 0
    for _ in range(2 if shape == "two rooms" else 3):
        height, width = rng.randint(4, 7), rng.randint(4, 7)
        cells += product(range(top, top + height), range(left, left + width))
        top, left = top + height - rng.randint(1, 4), left + width
    return cells


@click.command()
@click.option("--boards", default=1_000, show_default=True)
@click.option("--seed", default=10_000, show_default=True, help="That of the first board.")
@click.option("--timeout", default=60.0, show_default=True, help="For each step on each board.")
def main(boards: int, seed: int, timeout: float) -> None:
    """Verify each board, write its certificate and audit that. Times are CPU times."""
    times: dict[str, list[float]] = {"verify": [], "certificate": [], "audit": []}
    outcomes: Counter[str] = Counter()
    for number in range(seed, seed + boards):
        puzzle, marks = lattice(number), [time.process_time()]
        result = verify(puzzle, timeout=timeout)
        marks.append(time.process_time())
        text = certificate_text(puzzle, result, Deadline(timeout))
        marks.append(time.process_time())
        audit = audit_certificate(text, timeout=timeout).status if text else "no certificate"
        marks.append(time.process_time())
        outcomes[f"{result.status}, {audit}"] += 1
        for spent, start, end in zip(times.values(), marks, marks[1:], strict=False):
            spent.append(end - start)
    rows = [
        [
            step,
            duration(mean(spent)),
            f"{duration(max(spent))} (seed {seed + spent.index(max(spent))})",
        ]
        + [str(sum(each > limit for each in spent)) for limit in (1, 5)]
        for step, spent in times.items()
    ]
    click.echo(markdown(["step", "mean", "worst", "over 1 s", "over 5 s"], rows))
    click.echo("; ".join(f"{outcome}: {number}" for outcome, number in outcomes.most_common()))


if __name__ == "__main__":
    main()
