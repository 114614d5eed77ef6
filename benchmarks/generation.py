"""Seconds a generated puzzle, beside Simon Tatham's: `python -m benchmarks.generation`.

Times are CPU seconds. Ours include the proof of uniqueness and the grading, but not Python's
start-up. His come from one `sgt-bridges --generate` a puzzle, at his default share of islands.
"""

from __future__ import annotations

import argparse
import os
import resource
import shutil
import subprocess
import time
from collections.abc import Sequence
from statistics import mean

from bridges_sat import formats
from bridges_sat.authoring.generate import generate
from bridges_sat.authoring.generate.request import DIFFICULTIES
from bridges_sat.deduce.steps import Level

CASES = [(7, None, 20), (15, None, 20), (25, None, 10), (50, 400, 10), (100, 1500, 3)]
"""The side, our islands (None for the default), and how many puzzles."""
COLUMNS = ("mean s", "worst s", "islands")
HIS_LEVELS = {Level.EASY: "d0", Level.MEDIUM: "d1", Level.HARD: "d2"}
HIS_PATIENCE = 30

Run = tuple[float, int]
"""Seconds and islands."""


def ours(side: int, islands: int | None, level: Level, seed: int) -> Run:
    start = time.process_time()
    puzzle = generate(side, side, difficulty=level, islands=islands, seed=seed)
    return time.process_time() - start, len(puzzle.islands)


def his(program: str, side: int, level: Level, seed: int) -> Run:
    command = [program, "--generate", "1", f"{side}x{side}i30e10m2{HIS_LEVELS[level]}#{seed}"]
    start = children_seconds()
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=HIS_PATIENCE)
    return children_seconds() - start, len(formats.parse(done.stdout).islands)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def his_cells(program: str | None, side: int, level: Level, count: int) -> str:
    if not program or level not in HIS_LEVELS:
        return "| |"
    try:
        return cells([his(program, side, level, seed) for seed in range(count)])
    except subprocess.TimeoutExpired:
        return f"| over {HIS_PATIENCE} |"


def cells(runs: Sequence[Run]) -> str:
    seconds, islands = zip(*runs, strict=True)
    return f"{mean(seconds):.3f} | {max(seconds):.3f} | {mean(islands):,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--largest", type=int, default=100, metavar="SIDE", help="default: 100")
    largest = parser.parse_args().largest
    program = shutil.which("sgt-bridges", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    generate(7, 7, seed=0)  # loads the SAT engine
    columns = [f"{whose}{name}" for whose in ("", "his ") for name in COLUMNS]
    print(f"| size | level | puzzles | {' | '.join(columns)} |")
    print("|---" * 9 + "|")
    for side, islands, count in CASES:
        for level in DIFFICULTIES if side <= largest else ():
            own = cells([ours(side, islands, level, seed) for seed in range(count)])
            other = his_cells(program, side, level, count)
            print(f"| {side}x{side} | {level} | {count} | {own} | {other} |", flush=True)
    if not program:
        print("\nsgt-bridges is not installed, so his columns are empty.")


if __name__ == "__main__":
    main()
