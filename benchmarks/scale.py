"""`python -m benchmarks.scale`: how the time grows with the board, and where it goes."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ExitStack
from statistics import mean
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
@click.option("--boards", default=5, show_default=True, help="Of each size.")
@click.option("--work", type=click.Choice(["solve", "verify"]), default="solve", show_default=True)
@click.option("--timeout", default=600.0, show_default=True)
def main(sizes: tuple[int, ...], doubles: int, boards: int, work: str, timeout: float) -> None:
    """Time planted boards of each size, in CPU time."""
    spent: dict[str, float] = {}

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            start = time.process_time()
            try:
                return function(*arguments)
            finally:
                spent[stage] += time.process_time() - start

        return call

    rows, before = [], 0.0
    with ExitStack() as stack:
        for stage, (owner, name) in STAGES.items():
            stack.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        for islands in sorted(sizes):
            spent |= dict.fromkeys(STAGES, 0.0)
            times, unknown = [], 0
            for seed in range(boards):
                puzzle, start = planted(islands, doubles, 0, seed), time.process_time()
                unknown += getattr(bridges_sat, work)(puzzle, timeout=timeout).status == "unknown"
                times.append(time.process_time() - start)
            growth, before = f"{mean(times) / before:.1f}" if before else "", mean(times)
            row = [f"{islands:,}", duration(before), duration(max(times)), growth, unknown]
            rows.append(
                [*row, f"{peak_mib() or 0:.0f}", *(duration(t / boards) for t in spent.values())]
            )
    header = ["islands", "mean", "worst", "growth", "unknown", "peak MiB", *STAGES]
    click.echo(markdown(header, rows))


if __name__ == "__main__":
    main()
