"""A run's records, summed up."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from bridges_sat.bench.records import OURS, Outcome, Record

HEADER = ["puzzles", "work", "solver", "solved", "timed out", "failed", "mean", "median", "worst"]
HEADER += ["× ours", "mean CPU", "peak MiB"]
FAULTS_LISTED = 5
"""For each solver."""


def duration(seconds: float) -> str:
    if seconds >= 999.5:
        return f"{seconds:,.0f} s"
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def groups(records: Iterable[Record]) -> dict[tuple[str, str, str], list[Record]]:
    """By set, work and solver, without the puzzles that a solver was not given."""
    found = defaultdict(list)
    for record in records:
        if record.outcome is not Outcome.SKIPPED:
            found[record.set, record.work, record.solver].append(record)
    return dict(found)


def times_ours(group: Sequence[Record], ours: Sequence[Record]) -> tuple[float, str] | None:
    """A solver's total over ours, on the puzzles that both had; and `>` or `<` where that is only a
    bound. None where both have failed on some, which bounds nothing."""
    by_number = {record.number: record for record in ours}
    pairs = [(record, by_number[record.number]) for record in group if record.number in by_number]
    failed = [not all(pair[side].is_ok for pair in pairs) for side in (0, 1)]
    if not pairs or all(failed):
        return None
    theirs, own = (sum(pair[side].cost for pair in pairs) for side in (0, 1))
    return theirs / own, ">" if failed[0] else "<" if failed[1] else ""


def summary_rows(records: Sequence[Record]) -> list[list[str]]:
    """The cells under HEADER."""
    rows, grouped = [], groups(records)
    for (name, work, solver), group in grouped.items():
        costs, right = [record.cost for record in group], sum(record.is_ok for record in group)
        faults = sum(record.is_fault for record in group)
        bound = ">" if right < len(group) else ""
        ratio = solver != OURS and times_ours(group, grouped.get((name, work, OURS), ()))
        cpu = [r.cpu_seconds if r.is_ok else r.cap for r in group]
        peaks = [record.peak_mib for record in group if record.peak_mib]
        is_process = group[0].timed == "process"
        rows.append(
            [
                *(name, work, solver + "*" * is_process),
                *map(str, (right, len(group) - right - faults, faults)),
                bound + duration(statistics.mean(costs)),
                (">" if 2 * right <= len(group) else "") + duration(statistics.median(costs)),
                bound + duration(max(costs)),
                f"{ratio[1]}{ratio[0]:,.2f}" if ratio else "",
                "" if is_process else bound + duration(sum(filter(None, cpu)) / len(cpu)),
                f"{max(peaks):.0f}" if peaks else "",
            ]
        )
    return rows


def footnotes(records: Sequence[Record]) -> list[str]:
    """What the table's signs mean, and each failure."""
    lines = []
    if any(record.timed == "process" for record in records):
        lines.append(
            "* A whole process is timed, with its start-up. The others are calls, without."
        )
    if any(not r.is_ok and r.outcome is not Outcome.SKIPPED for r in records):
        lines.append(f"> A timeout or a failure counts as the cap, of {duration(records[0].cap)}.")
    told = Counter[str]()
    for record in records:
        if record.is_fault or record.outcome is Outcome.SKIPPED:
            told[record.solver] += 1
            if told[record.solver] <= FAULTS_LISTED:
                lines.append(f"{record.solver}: {record.outcome}: {record.puzzle}: {record.detail}")
    more = {solver: count - FAULTS_LISTED for solver, count in told.items()}
    lines += [f"{solver}: and {count:,} more." for solver, count in more.items() if count > 0]
    return [_printable(line) for line in lines]


def aligned(rows: Sequence[Sequence[str]], words: int = 3) -> str:
    """Columns for a terminal. The first `words` are set to the left, and figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell.ljust(width) if column < words else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]
    return "\n".join(_printable(line.rstrip()) for line in lines)


def _printable(line: str) -> str:
    """Titles and programs' messages must not steer the terminal."""
    return "".join(sign if sign.isprintable() else " " for sign in line)
