"""`python -m benchmarks.scale`: how the time grows with the board, and where it goes."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import product
from statistics import mean, median
from typing import Any
from unittest.mock import patch

import click
import networkx  # noqa: F401  (imported off the clock)

import bridges_sat
from benchmarks.report import markdown
from bridges_sat.bench.boards import planted
from bridges_sat.bench.stopwatch import peak_mib
from bridges_sat.bench.tables import duration
from bridges_sat.sat import engine
from bridges_sat.sat.solver import Solver

STAGES: dict[str, tuple[object, str]] = {
    "windows": (engine, "first_candidate"),
    "tiles": (engine, "join_groups"),
    "of all that, in the solver": (Solver, "attempt"),
}


@click.command()
@click.option("--islands", "sizes", multiple=True, default=(5_000, 20_000), show_default=True)
@click.option("--doubles", default=10, show_default=True, help="Per cent. Fewer is harder.")
@click.option("--boards", default=10, show_default=True, help="Of each size.")
@click.option("--work", type=click.Choice(["solve", "verify"]), default="solve", show_default=True)
@click.option("--timeout", default=600.0, show_default=True)
def main(sizes: tuple[int, ...], doubles: int, boards: int, work: str, timeout: float) -> None:
    """Time planted boards of each size, in CPU time. The sizes take turns, against drift."""
    spent = {islands: dict.fromkeys(STAGES, 0.0) for islands in sorted(sizes)}
    times: dict[int, list[float]] = {islands: [] for islands in spent}
    unknown = dict.fromkeys(spent, 0)
    for seed, islands in product(range(boards), spent):
        puzzle = planted(islands, doubles, 0, seed)
        with ExitStack() as stack:
            for stage, (owner, name) in STAGES.items():
                timed = _timed(getattr(owner, name), spent[islands], stage)
                stack.enter_context(patch.object(owner, name, timed))
            start = time.process_time()
            result = getattr(bridges_sat, work)(puzzle, timeout=timeout)
            times[islands].append(time.process_time() - start)
        unknown[islands] += result.status == "unknown"
    rows, before = [], 0.0
    for islands, own in times.items():
        growth, before = f"{mean(own) / before:.1f}" if before else "", mean(own)
        seconds = [before, median(own), max(own), *(t / boards for t in spent[islands].values())]
        rows.append([f"{islands:,}", growth, unknown[islands], *map(duration, seconds)])
    click.echo(markdown(["islands", "growth", "unknown", "mean", "median", "worst", *STAGES], rows))
    click.echo(f"Peak memory: {peak_mib() or 0:.0f} MiB")


def _timed(function: Callable[..., Any], spent: dict[str, float], stage: str) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        start = time.process_time()
        try:
            return function(*arguments)
        finally:
            spent[stage] += time.process_time() - start

    return call


if __name__ == "__main__":
    main()
