"""The cactus plot, time against islands, and each solver against ours."""

from __future__ import annotations

import io
import statistics
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter

from benchmarks.report import Record, times_ours


def cactus(records: list[Record]) -> bytes:
    """Over the puzzles that every solver was given."""
    solvers = {record.solver for record in records}
    given = [{(r.suite, r.number) for r in records if r.solver == name} for name in solvers]
    common = set.intersection(*given)
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for own, style in _series([r for r in records if (r.suite, r.number) in common]):
        times = sorted(record.seconds for record in own if record.found is not None)
        axes.plot(range(1, len(times) + 1), times, markevery=max(1, len(times) // 15), **style)
    axes.set(xlabel=f"puzzles decided, of {len(common)}", ylabel="seconds for each", yscale="log")
    return _finish(figure, axes, f"{records[0].work}: how many puzzles within a time")


def scaling(records: list[Record]) -> bytes:
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for own, style in _series(records):
        suites = [[r for r in own if r.suite == name] for name in {r.suite for r in own}]
        points = sorted(
            (
                statistics.mean(r.islands for r in suite),
                statistics.mean(r.seconds for r in suite),
                any(r.found is None for r in suite),
            )
            for suite in suites
        )
        (line,) = axes.plot([p[0] for p in points], [p[1] for p in points], **style)
        for islands, seconds, late in points:
            if late:
                place: Any = {"xytext": (0, 5), "textcoords": "offset points", "ha": "center"}
                axes.annotate("↑", (islands, seconds), color=line.get_color(), **place)
    axes.set(xlabel="islands", ylabel="mean seconds (↑: some timed out)")
    axes.set(xscale="log", yscale="log", ymargin=0.1)
    return _finish(figure, axes, f"{records[0].work}: time against size")


def ratios(records: list[Record]) -> bytes:
    found = times_ours(records)
    figure = Figure(figsize=(7, 1.6 + 0.22 * len(found)), layout="constrained")
    axes = figure.subplots()
    for suite, marker in zip(dict.fromkeys(r.suite for r in records), cycle("os^DvP*X")):
        names = [name for name in found if suite in found[name]]
        axes.plot([found[name][suite][0] for name in names], names, marker, label=suite, alpha=0.8)
    axes.axvline(1, color="black", linewidth=1)
    axes.set(
        xscale="log", xlabel="time, as a multiple of the default's (a timeout counts as the cap)"
    )
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
    axes.xaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    return _finish(figure, axes, f"{records[0].work}: each against the default")


def _series(records: list[Record]) -> Iterator[tuple[list[Record], dict[str, Any]]]:
    for solver, marker in zip(dict.fromkeys(r.solver for r in records), cycle("os^DvP*X")):
        style = {"label": solver, "marker": marker, "markersize": 5}
        yield [record for record in records if record.solver == solver], style


def _finish(figure: Figure, axes: Axes, title: str) -> bytes:
    axes.set_title(title)
    axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()
