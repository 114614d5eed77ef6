"""A run's records as Markdown tables."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from benchmarks.solvers import OURS
from benchmarks.startup import FLOOR


class Record(NamedTuple):
    suite: str
    work: str
    solver: str
    number: int
    """The puzzle's place in its suite."""
    puzzle: str
    islands: int
    seconds: float
    found: int | None
    peak_mib: float | None


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def summary(records: list[Record]) -> str:
    """A timeout counts as the cap, so a figure that includes one is a lower bound."""
    groups: dict[tuple[str, str, str], list[Record]] = {}
    for record in records:
        groups.setdefault((record.suite, record.work, record.solver), []).append(record)
    rows = []
    for (suite, work, solver), group in groups.items():
        times = [record.seconds for record in group]
        late = sum(record.found is None for record in group)
        bound = ">" if late else ""
        ours = {r.number: r for r in groups.get((suite, work, OURS), [])}
        ratio = ""
        if solver != OURS and ours and all(ours[r.number].found is not None for r in group):
            ratio = f"{bound}{sum(times) / sum(ours[r.number].seconds for r in group):,.2f}"
        peaks = [record.peak_mib for record in group if record.peak_mib]
        rows.append(
            [
                *(suite, work, solver, len(group) - late, late),
                bound + duration(statistics.mean(times)),
                (">" if 2 * late >= len(group) else "") + duration(statistics.median(times)),
                bound + duration(max(times)),
                ratio,
                f"{max(peaks):.0f}" if peaks else "",
            ]
        )
    header = "puzzles,work,solver,solved,timed out,mean,median,worst,× ours,peak MiB"
    return markdown(header.split(","), rows)


def startup_table(times: dict[str, float]) -> str:
    rows = [(name, duration(t), f"{t / times[FLOOR]:.2f}") for name, t in times.items()]
    return markdown(["whole process, 7x7", "median", "× the imports"], rows)
