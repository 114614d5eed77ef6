"""The project's own tables, in Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from benchmarks.startup import FLOOR
from bridges_sat.bench.records import OURS, Record
from bridges_sat.bench.tables import duration, groups, times_ours

__all__ = ["against_the_better_peer", "duration", "markdown", "ratio_table", "startup_table"]

PEERS = {"clingo", "cp-sat"}
WORTH_TELLING = 0.1


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def ratio_table(records: list[Record]) -> str:
    """A row for each other solver, and a column for each set and kind of work."""
    grouped = groups(records)
    columns = list(dict.fromkeys((record.set, record.work) for record in records))

    def cell(name: str, work: str, solver: str) -> str:
        ratio = times_ours(*(grouped.get((name, work, each), ()) for each in (solver, OURS)))
        return f"{ratio[1]}{ratio[0]:.2f}" if ratio else ""

    solvers = dict.fromkeys(record.solver for record in records if record.solver != OURS)
    rows = [[solver, *(cell(*column, solver) for column in columns)] for solver in solvers]
    return markdown(["× ours", *map(", ".join, columns)], rows)


def against_the_better_peer(records: list[Record]) -> str:
    """Board by board, where a peer takes long enough to tell."""
    boards: dict[tuple[str, str], dict[int, dict[str, Record]]] = {}
    for r in records:
        boards.setdefault((r.set, r.work), {}).setdefault(r.number, {})[r.solver] = r
    rows = []
    for (suite, work), own in boards.items():
        pairs = [
            (runs[OURS], min((runs[name] for name in PEERS & runs.keys()), key=lambda r: r.cost))
            for runs in own.values()
            if OURS in runs and PEERS & runs.keys()
        ]
        if pairs:
            ours, theirs = (sum(pair[side].cost for pair in pairs) for side in (0, 1))
            slow = [(us, peer) for us, peer in pairs if peer.cost > WORTH_TELLING]
            lost = [us.puzzle for us, peer in slow if not us.is_ok or us.cost > peer.cost]
            late = [sum(not pair[side].is_ok for pair in pairs) for side in (0, 1)]
            times = duration(ours), duration(theirs), f"{theirs / ours:.1f}"
            rows.append([suite, work, len(pairs), *times, *late, len(slow), "; ".join(lost)])
    header = "puzzles,work,boards,our total,the better peer's,× ours,we timed out,both peers did"
    return markdown([*header.split(","), "over 0.1 s", "of those, not won"], rows) if rows else ""


def startup_table(times: dict[str, float]) -> str:
    rows = [(name, duration(t), f"{t / times[FLOOR]:.2f}") for name, t in times.items()]
    return markdown(["whole process", "median", "× the imports"], rows)
