"""`python -m benchmarks.scale`: one very large board, and where the time goes."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import click

import bridges_sat
from benchmarks.report import duration, markdown
from bridges_sat import api
from bridges_sat.bench.boards import planted
from bridges_sat.bench.stopwatch import peak_mib
from bridges_sat.sat import engine
from bridges_sat.sat.solver import Solver

STAGES: dict[str, tuple[object, str]] = {
    "lanes and tightening": (engine, "tighten"),
    "bands": (engine, "first_candidate"),
    "tiles": (engine, "join_groups"),
    "nearby second": (engine, "nearby_solution"),
    "rule checks": (api, "checked_solution"),
    "of all that, in the solver": (Solver, "attempt"),
}


@click.command()
@click.option("--islands", default=40_000, show_default=True)
@click.option("--doubles", default=25, show_default=True, help="Per cent. Fewer is harder.")
@click.option("--timeout", default=600.0, show_default=True)
def main(islands: int, doubles: int, timeout: float) -> None:
    """Verify one planted board."""
    puzzle = planted(islands, doubles, 0)
    spent = dict.fromkeys(STAGES, 0.0)

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            start = time.perf_counter()
            try:
                return function(*arguments)
            finally:
                spent[stage] += time.perf_counter() - start

        return call

    with ExitStack() as stack:
        for stage, (owner, name) in STAGES.items():
            stack.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        result = bridges_sat.verify(puzzle, timeout=timeout)
    header = ["islands", "doubles", "verdict", "time", "peak MiB", *spent]
    row = [f"{islands:,}", f"{doubles}%", result.status, duration(result.stats.seconds)]
    row += [f"{peak_mib() or 0:.0f}", *map(duration, spent.values())]
    click.echo(markdown(header, [row]))


if __name__ == "__main__":
    main()
