"""The cactus plot, time against islands, and each solver against ours."""

from __future__ import annotations

import io
import math
import statistics
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from bridges_sat.bench.records import OURS, Outcome, Record
from bridges_sat.bench.tables import groups, times_ours

MARKERS = "os^DvP*X"


def all_plots(records: Sequence[Record]) -> list[bytes]:
    """Of the kind of work that most solvers did, and of those the last."""
    given = [record for record in records if record.outcome is not Outcome.SKIPPED]
    solvers = Counter(work for work, _ in dict.fromkeys((r.work, r.solver) for r in given))
    work = max(reversed(solvers), key=solvers.__getitem__, default="")
    shown = [record for record in given if record.work == work]
    with warnings.catch_warnings(action="ignore"):  # of a missing glyph, or nothing to draw
        return [cactus(shown, work), scaling(shown, work), ratios(shown, work)]


def cactus(records: list[Record], work: str) -> bytes:
    """Over the puzzles that every solver was given."""
    tries = Counter((record.set, record.number) for record in records)
    solvers = len({record.solver for record in records})
    common = {puzzle for puzzle, count in tries.items() if count == solvers}
    figure, axes = _figure(4.2)
    for own, style in _series([r for r in records if (r.set, r.number) in common]):
        times = sorted(record.seconds for record in own if record.is_ok)
        axes.plot(range(1, len(times) + 1), times, markevery=max(1, len(times) // 15), **style)
    axes.set(xlabel=f"puzzles decided, of {len(common)}", ylabel="seconds for each", yscale="log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _finish(figure, axes, f"{work}: how many puzzles within a time")


def scaling(records: list[Record], work: str) -> bytes:
    """A point stands for the puzzles whose sizes are within a factor of about 1.4."""
    figure, axes = _figure(4.2)
    for own, style in _series(records):
        by_size = defaultdict(list)
        for record in sorted(own, key=lambda record: record.islands):
            by_size[round(2 * math.log2(record.islands or 1))].append(record)
        sizes = [statistics.mean(r.islands for r in some) for some in by_size.values()]
        costs = [statistics.mean(r.cost for r in some) for some in by_size.values()]
        (line,) = axes.plot(sizes, costs, **style)
        for point, some in zip(zip(sizes, costs, strict=True), by_size.values(), strict=True):
            if not all(record.is_ok for record in some):
                place: Any = {"xytext": (0, 5), "textcoords": "offset points", "ha": "center"}
                axes.annotate("↑", point, color=line.get_color(), **place)
    axes.set(xlabel="islands", ylabel="mean seconds (↑: some count as the cap)")
    axes.set(xscale="log", yscale="log", ymargin=0.1)
    _plain_log_ticks(axes)
    return _finish(figure, axes, f"{work}: time against size")


def ratios(records: list[Record], work: str) -> bytes:
    grouped = groups(records)
    points: dict[str, dict[str, float]] = defaultdict(dict)
    for (name, _, solver), group in grouped.items():
        if solver != OURS and (ratio := times_ours(group, grouped.get((name, work, OURS), ()))):
            points[name][_label(group[0])] = ratio[0]
    solvers = {solver for own in points.values() for solver in own}
    figure, axes = _figure(1.9 + 0.25 * len(solvers) + 0.06 * len(points))
    for (name, own), marker in zip(points.items(), cycle(MARKERS)):
        label = name.replace("$", r"\$").lstrip("_")  # both mean something to matplotlib
        axes.plot(list(own.values()), list(own), marker, label=label, alpha=0.8)
    axes.axvline(1, color="black", linewidth=1)
    axes.set(xscale="log", xlabel=f"time, as a multiple of {OURS}'s (a failure counts as the cap)")
    axes.margins(y=0.5 / max(1, len(solvers)))
    _plain_log_ticks(axes)
    axes.invert_yaxis()
    return _finish(figure, axes, f"{work}: each against {OURS}")


def _figure(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7, height), layout="constrained")
    return figure, figure.subplots()


def _plain_log_ticks(axes: Axes) -> None:
    axes.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_formatter=NullFormatter())
    axes.xaxis.set_major_formatter("{x:g}")


def _label(record: Record) -> str:
    return record.solver + (" (whole process)" if record.timed == "process" else "")


def _series(records: list[Record]) -> Iterator[tuple[list[Record], dict[str, Any]]]:
    for solver, marker in zip(dict.fromkeys(r.solver for r in records), cycle(MARKERS)):
        own = [record for record in records if record.solver == solver]
        yield own, {"label": _label(own[0]), "marker": marker, "markersize": 5}


def _finish(figure: Figure, axes: Axes, title: str) -> bytes:
    axes.set_title(title)
    axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()
