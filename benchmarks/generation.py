"""What generated puzzles are like, and what they cost: `python -m benchmarks.generation`.

`looks` sets their features beside those of published puzzles. `time` gives CPU seconds a puzzle:
ours include the proof of uniqueness and the grading, but not Python's start-up. Simon Tatham's
come from one `sgt-bridges --generate` a puzzle, at his default share of islands.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median, quantiles
from typing import NamedTuple

from benchmarks import looks
from bridges_sat import Puzzle, puzzle_io

HERE = Path(__file__).resolve().parent.parent
TIMED = {7: 20, 15: 30, 25: 10, 50: 4, 100: 2}
"""For each side, how many puzzles."""
HIS_LEVELS = {"easy": "d0", "medium": "d1", "hard": "d2"}
HIS_PATIENCE = 30
MAKER = """
import json, sys, time
from bridges_sat import generate
generate(7, 7, seed=0)  # loads the SAT engine
side, level, count = json.loads(sys.argv[1])
for seed in range(count):
    start = time.process_time()
    puzzle = generate(side, side, difficulty=level, seed=seed)
    print(json.dumps([time.process_time() - start, puzzle.islands]))
"""


class Run(NamedTuple):
    seconds: float
    puzzle: Puzzle


def made(checkout: Path, side: int, level: str, count: int) -> list[Run]:
    """Python imports the package from the folder that it runs in."""
    command = [sys.executable, "-c", MAKER, json.dumps([side, level, count])]
    done = subprocess.run(command, cwd=checkout, stdout=subprocess.PIPE, text=True, check=True)
    lines = map(json.loads, done.stdout.splitlines())
    return [Run(seconds, Puzzle(side, side, islands)) for seconds, islands in lines]


def his(program: str, side: int, level: str, seed: int) -> Run:
    command = [program, "--generate", "1", f"{side}x{side}i30e10m2{HIS_LEVELS[level]}#{seed}"]
    start = children_seconds()
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=HIS_PATIENCE)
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


def his_cost(program: str, side: int, level: str, count: int) -> tuple[str, str]:
    if level not in HIS_LEVELS:
        return "", ""
    try:
        return cost([his(program, side, level, seed) for seed in range(count)])
    except subprocess.TimeoutExpired:
        return f"over {HIS_PATIENCE}", ""


def time_table(sides: Sequence[int], release: Path | None, program: str | None) -> None:
    names = ["size", "level", "puzzles", "worst s", "mean s", "islands"]
    names += ["release s", "its islands", "ours / release"] if release else []
    head(*names, *(["his s", "his islands"] if program else []))
    for side in sides:
        count = TIMED[side]
        for level in looks.PUBLISHED_GRADES:
            runs = made(HERE, side, level, count)
            cells = [f"{max(run.seconds for run in runs):.3f}", *cost(runs)]
            if release:
                before = made(release, side, level, count)
                cells += [*cost(before), f"{seconds(runs) / seconds(before):.1f}"]
            if program:
                cells += his_cost(program, side, level, count)
            row(f"{side}x{side}", level, count, *cells)


def sample(checkout: Path, count: int) -> dict[str, list[dict[str, float]]]:
    """For each grade, the features of `count` puzzles, half 13x13 and half 17x17."""
    return {
        level: [
            looks.features(run.puzzle)
            for pair in zip(*(made(checkout, s, level, count // 2) for s in (13, 17)), strict=True)
            for run in pair
        ]
        for level in looks.PUBLISHED_GRADES
    }


def summary(graded: dict[str, list[dict[str, float]]], name: str) -> str:
    """Over a mix of the grades that is like the published one."""
    most = max(looks.PUBLISHED_GRADES.values())
    values = [
        found[name]
        for level, puzzles in graded.items()
        for found in puzzles[: round(len(puzzles) * looks.PUBLISHED_GRADES[level] / most)]
        if name in found
    ]
    if name.startswith("boards"):
        return f"{mean(values):.0%}"
    tenths = quantiles(values, n=10)
    return f"{median(values):.2f} ({tenths[0]:.2f} to {tenths[-1]:.2f})"


def looks_tables(count: int, release: Path | None) -> None:
    checkouts = {"ours": HERE} | ({"release": release} if release else {})
    samples = [sample(checkout, count) for checkout in checkouts.values()]
    head("feature", "published", *checkouts)
    for name in samples[0]["hard"][0]:
        if name not in looks.STEP_FEATURES:
            row(name, looks.PUBLISHED.get(name, ""), *(summary(each, name) for each in samples))
    print(f"\nMedians, with steps for 100 islands: published / {' / '.join(checkouts)}")
    head("grade", *looks.STEP_FEATURES)
    for level, published in looks.PUBLISHED_STEPS.items():
        cells = []
        for name, theirs in zip(looks.STEP_FEATURES, published, strict=True):
            ours = [f"{median(found[name] for found in each[level]):.1f}" for each in samples]
            cells.append(" / ".join([str(theirs), *ours]) if theirs else "")
        row(level, *cells)
    head("median islands", *(f"{side}x{side}" for side in looks.PUBLISHED_ISLANDS))
    row("published", *looks.PUBLISHED_ISLANDS.values())
    for whose, checkout in checkouts.items():
        runs = [made(checkout, side, "medium", count // 2) for side in looks.PUBLISHED_ISLANDS]
        row(whose, *(f"{median(len(run.puzzle.islands) for run in each):g}" for each in runs))
    print(f"\n{looks.CREDIT}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["looks", "time"], help="default: both")
    parser.add_argument("--release", type=Path, metavar="FOLDER", help="a checkout to compare with")
    parser.add_argument("--count", type=int, default=100, help="puzzles a grade, for looks")
    parser.add_argument("--sides", type=int, nargs="+", choices=TIMED, default=[15, 50])
    parser.add_argument("--no-tatham", action="store_true", help="leave out sgt-bridges")
    given = parser.parse_args()
    if given.release and not (given.release / "bridges_sat").is_dir():
        parser.error(f"{given.release} is not a checkout: it has no folder bridges_sat")
    if given.count < 4:
        parser.error("--count must be 4 or more")
    if given.part != "time":
        looks_tables(given.count, given.release)
    if given.part != "looks":
        path = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
        program = None if given.no_tatham else shutil.which("sgt-bridges", path=path)
        time_table(given.sides, given.release, program)


if __name__ == "__main__":
    main()
