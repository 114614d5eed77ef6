"""A run's records as Markdown tables."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from benchmarks.solvers import OURS
from benchmarks.startup import FLOOR

PEERS = {"clingo", "cp-sat"}
WORTH_TELLING = 0.1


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
    cpu_seconds: float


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
                bound + duration(statistics.mean(record.cpu_seconds for record in group)),
                ratio,
                f"{max(peaks):.0f}" if peaks else "",
            ]
        )
    header = "puzzles,work,solver,solved,timed out,mean,median,worst,mean CPU,× ours,peak MiB"
    return markdown(header.split(","), rows)


def times_ours(records: list[Record]) -> dict[str, dict[str, tuple[float, bool]]]:
    """For each other solver and each set: its time over ours, and whether it hit the cap."""
    ours = {(r.suite, r.work, r.number): r.seconds for r in records if r.solver == OURS}
    runs: dict[str, dict[str, list[Record]]] = {}
    for r in records:
        if r.solver != OURS and (r.suite, r.work, r.number) in ours:
            runs.setdefault(r.solver, {}).setdefault(r.suite, []).append(r)
    return {
        solver: {
            suite: (
                sum(r.seconds for r in own) / sum(ours[suite, r.work, r.number] for r in own),
                any(r.found is None for r in own),
            )
            for suite, own in suites.items()
        }
        for solver, suites in runs.items()
    }


def ratio_table(records: list[Record]) -> str:
    rows = [
        [solver, *(f"{'>' if late else ''}{ratio:.2f}" for ratio, late in suites.values())]
        for solver, suites in times_ours(records).items()
    ]
    return markdown(["× ours", *dict.fromkeys(record.suite for record in records)], rows)


def against_the_better_peer(records: list[Record]) -> str:
    """Board by board, where a peer takes long enough to tell."""
    boards: dict[tuple[str, str], dict[int, dict[str, Record]]] = {}
    for r in records:
        boards.setdefault((r.suite, r.work), {}).setdefault(r.number, {})[r.solver] = r
    rows = []
    for (suite, work), own in boards.items():
        pairs = [
            (runs[OURS], min((runs[name] for name in PEERS & runs.keys()), key=lambda r: r.seconds))
            for runs in own.values()
            if OURS in runs and PEERS & runs.keys()
        ]
        if pairs:
            ours, theirs = (sum(pair[side].seconds for pair in pairs) for side in (0, 1))
            slow = [(us, peer) for us, peer in pairs if peer.seconds > WORTH_TELLING]
            lost = [us.puzzle for us, peer in slow if us.found is None or us.seconds > peer.seconds]
            late = [sum(pair[side].found is None for pair in pairs) for side in (0, 1)]
            times = duration(ours), duration(theirs), f"{theirs / ours:.1f}"
            rows.append([suite, work, len(pairs), *times, *late, len(slow), "; ".join(lost)])
    header = "puzzles,work,boards,our total,the better peer's,× ours,we timed out,both peers did"
    return markdown([*header.split(","), "over 0.1 s", "of those, not won"], rows) if rows else ""


def startup_table(times: dict[str, float]) -> str:
    rows = [(name, duration(t), f"{t / times[FLOOR]:.2f}") for name, t in times.items()]
    return markdown(["whole process", "median", "× the imports"], rows)
