"""Exact counts, and the sweep against listing: `python -m benchmarks.counts FOLDER...`.

Each folder of puzzles is one row. Times are CPU time. A board is listed until that has taken
30 times as long as counting it, and the rest is projected. That flatters listing, which slows as
its blocking clauses pile up.
"""

from __future__ import annotations

import argparse
import time
from statistics import median

from bridges_sat import Puzzle, count, load, solutions, verify
from bridges_sat.support.deadline import cancel_when

MANY = 10_000
PATIENCE = 30


def counted(puzzle: Puzzle, cap: float) -> tuple[int | None, float]:
    start = time.process_time()
    with cancel_when(lambda: time.process_time() - start > cap):
        found = count(puzzle, limit=None)
    return found.count if found.exact else None, time.process_time() - start


def listing_ratio(puzzle: Puzzle, total: int, seconds: float) -> float:
    start, listed = time.process_time(), 0
    for _ in solutions(puzzle):
        listed += 1
        if time.process_time() - start > PATIENCE * seconds:
            break
    return (time.process_time() - start) * total / listed / seconds


def row(puzzles: list[Puzzle], cap: float, listing: bool) -> list[str]:
    verify(puzzles[0])  # imports are off the clock
    runs = [(puzzle, *counted(puzzle, cap)) for puzzle in puzzles]
    done = [(puzzle, total, seconds) for puzzle, total, seconds in runs if total is not None]
    totals, times = sorted(total for _, total, _ in done), [seconds for *_, seconds in runs]
    gains = [listing_ratio(p, n, seconds) for p, n, seconds in done if listing and n > MANY]
    return [
        f"{len(done)} of {len(runs)}",
        f"{median(times):.2f} s",
        f"{max(times):.1f} s",
        " / ".join(f"{totals[i]:.3g}" for i in (0, len(totals) // 2, -1)) if totals else "",
        f"{min(gains):,.0f} / {median(gains):,.0f}, on {len(gains)}" if gains else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", metavar="FOLDER")
    parser.add_argument("--cap", type=float, default=10, help="seconds a board")
    parser.add_argument("--every", type=int, default=1, help="take every Nth board")
    parser.add_argument("--listing", action="store_true", help=f"time listing past {MANY:,}")
    given = parser.parse_args()
    print("| set | exact | median | worst | least / median / most solutions ", end="")
    print("| listing, × ours: least / median |\n" + "|---" * 6 + "|")
    for folder in given.folders:
        cells = row(load(folder)[:: given.every], given.cap, given.listing)
        print(f"| {' | '.join([folder, *cells])} |", flush=True)


if __name__ == "__main__":
    main()
