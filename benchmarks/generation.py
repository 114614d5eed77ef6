"""What generated puzzles are like, and what they cost: `python -m benchmarks.generation`.

`looks` sets their features beside those of published puzzles. `time` gives CPU seconds a puzzle:
ours include the proof of uniqueness and the grading, but not Python's start-up. Simon Tatham's
come from one `sgt-bridges --generate` a puzzle, at his default share of islands.
"""

from __future__ import annotations

import argparse
import math
import os
import resource
import shutil
import subprocess
import time
from collections.abc import Sequence
from statistics import mean, median, quantiles
from typing import NamedTuple

from benchmarks import looks
from bridges_sat import Puzzle, generate, puzzle_io

Features = dict[str, float]

TIMED = {7: 20, 15: 30, 25: 10, 50: 4, 100: 2}
"""For each side, how many puzzles."""
TATHAM_LEVELS = {"easy": "d0", "medium": "d1", "hard": "d2"}
TATHAM_TIMEOUT = 30


class Run(NamedTuple):
    seconds: float
    puzzle: Puzzle


def made(side: int, level: str, count: int, seed: int) -> list[Run]:
    runs = []
    for number in range(seed, seed + count):
        start = time.process_time()
        puzzle = generate(side, side, difficulty=level, seed=number)
        runs.append(Run(time.process_time() - start, puzzle))
    return runs


def tathams(program: str, side: int, level: str, seed: int) -> Run:
    command = [program, "--generate", "1", f"{side}x{side}i30e10m2{TATHAM_LEVELS[level]}#{seed}"]
    start = children_seconds()
    done = subprocess.run(
        command, capture_output=True, text=True, check=True, timeout=TATHAM_TIMEOUT
    )
    return Run(children_seconds() - start, puzzle_io.parse(done.stdout))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def seconds(runs: Sequence[Run]) -> float:
    return mean(run.seconds for run in runs)


def cost(runs: Sequence[Run]) -> tuple[str, str]:
    return f"{seconds(runs):.3f}", f"{mean(len(run.puzzle.islands) for run in runs):,.0f}"


def tathams_cost(program: str, side: int, level: str, count: int) -> tuple[str, str]:
    if level not in TATHAM_LEVELS:
        return "", ""
    try:
        return cost([tathams(program, side, level, seed) for seed in range(count)])
    except subprocess.TimeoutExpired:
        return f"over {TATHAM_TIMEOUT}", ""


def time_table(sides: Sequence[int], seed: int, program: str | None) -> None:
    names = ["size", "level", "puzzles", "worst s", "mean s", "islands"]
    head(*names, *(["Tatham's s", "its islands"] if program else []))
    for side in sides:
        count = TIMED[side]
        for level in looks.PUBLISHED_GRADES:
            runs = made(side, level, count, seed)
            cells = [f"{max(run.seconds for run in runs):.3f}", *cost(runs)]
            if program:
                cells += tathams_cost(program, side, level, count)
            row(f"{side}x{side}", level, count, *cells)


def sample(side: int, count: int, seed: int) -> dict[str, list[Features]]:
    """For each grade, the features of its published share of `count` puzzles."""
    total = sum(looks.PUBLISHED_GRADES.values())
    return {
        level: [
            looks.features(run.puzzle)
            for run in made(side, level, math.ceil(count * published / total), seed)
        ]
        for level, published in looks.PUBLISHED_GRADES.items()
    }


def summary(graded: dict[str, list[Features]], name: str) -> str:
    values = [found[name] for puzzles in graded.values() for found in puzzles if name in found]
    if name.startswith("boards"):
        return f"{mean(values):.0%}"
    tenths = quantiles(values, n=10)
    return f"{median(values):.3f} ({tenths[0]:.2f} to {tenths[-1]:.2f})"


def looks_tables(count: int, seed: int) -> None:
    samples = {side: sample(side, count, seed) for side in (13, 17)}
    head("feature", "side", "published", "ours")
    for (name, side), published in looks.PUBLISHED_BY_SIDE.items():
        row(name, side, published, summary(samples[side], name))
    head("feature", "published, all sizes", *(f"ours, {side}x{side}" for side in samples))
    for name in samples[13]["hard"][0]:
        if name not in looks.STEP_FEATURES and (name, 13) not in looks.PUBLISHED_BY_SIDE:
            ours = [summary(graded, name) for graded in samples.values()]
            row(name, looks.PUBLISHED.get(name, ""), *ours)
    print("\nMedians, with steps for 100 islands: published / ours")
    head("grade", *looks.STEP_FEATURES)
    for level, medians in looks.PUBLISHED_STEPS.items():
        puzzles = [found for graded in samples.values() for found in graded[level]]
        cells = [
            f"{theirs} / {median(found[name] for found in puzzles):.1f}" if theirs else ""
            for name, theirs in zip(looks.STEP_FEATURES, medians, strict=True)
        ]
        row(level, *cells)
    head("median islands", *(f"{side}x{side}" for side in looks.PUBLISHED_ISLANDS))
    row("published", *looks.PUBLISHED_ISLANDS.values())
    runs = [made(side, "easy", math.ceil(count / 4), seed) for side in looks.PUBLISHED_ISLANDS]
    row("ours", *(f"{median(len(run.puzzle.islands) for run in each):g}" for each in runs))
    print(f"\n{looks.CREDIT}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["looks", "time"], help="default: both")
    parser.add_argument("--count", type=int, default=200, help="puzzles a side, for looks")
    parser.add_argument("--seed", type=int, default=0, help="the first of the seeds")
    parser.add_argument("--sides", type=int, nargs="+", choices=TIMED, default=[15, 50])
    parser.add_argument("--no-tatham", action="store_true", help="leave out sgt-bridges")
    given = parser.parse_args()
    if given.count < 4:
        parser.error("--count must be 4 or more")
    generate(7, 7, seed=0)  # Imports are not part of any time.
    if given.part != "time":
        looks_tables(given.count, given.seed)
    if given.part != "looks":
        path = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
        program = None if given.no_tatham else shutil.which("sgt-bridges", path=path)
        time_table(given.sides, given.seed, program)


if __name__ == "__main__":
    main()
