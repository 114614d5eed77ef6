"""How many hints are one step: `python -m benchmarks.hints [FOLDER] [--against CHECKOUT]`.

Each puzzle is half drawn in two seeded ways: a random half of its solution's lanes, and the first
half of its explanation. A position counts as plain if some island has one way left. FOLDER holds
more puzzles, a set to a .txt file. CHECKOUT is another version, which gets the same positions.

`--explain` instead times `explain` on planted boards of 1,000 islands, which are ambiguous.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

from benchmarks.boards import planted
from bridges_sat import Answer, Puzzle, Rules, explain, generate, load
from bridges_sat.deduce.steps import after
from bridges_sat.model.solution import counts_of

SIDE = 11
OTHER_RULES = [Rules(1), Rules(3), Rules(4), Rules(allow_loops=False), Rules(connected=False)]

# It runs in a checkout of any version, so it uses only released names.
MEASURE = """
import json, sys, time
from bridges_sat import Answer, Puzzle, Rules, explain, hint
for height, width, islands, rules, bridges in json.load(sys.stdin):
    puzzle = Puzzle(height, width, map(tuple, islands), Rules(*rules))
    answer = Answer((tuple(a), tuple(b), count) for a, b, count in bridges)
    start = time.process_time()
    steps = (hint(puzzle, answer) if sys.argv[1] == "hint" else explain(puzzle)).steps
    seconds = time.process_time() - start
    print(json.dumps([[step.to_json() for step in steps], seconds]))
"""


def puzzle_sets(folder: Path | None, count: int) -> Iterator[tuple[str, list[Puzzle]]]:
    if folder:
        yield from ((path.name, load(path)) for path in sorted(folder.glob("*.txt")))
    seeds = range(count)
    for level in "easy", "medium", "hard", "expert":
        yield f"generated, {level}", [generate(SIDE, SIDE, difficulty=level, seed=n) for n in seeds]
    rules = [OTHER_RULES[n % len(OTHER_RULES)] for n in seeds]
    yield "generated, other rules", [generate(SIDE, SIDE, rules=rules[n], seed=n) for n in seeds]


def half_drawn(puzzle: Puzzle, rng: Random) -> list[Answer]:
    found = explain(puzzle)
    if found.status != "unique":
        return []
    bridges = found.solutions[0].bridges
    played = after(Answer(), found.steps[: len(found.steps) // 2])
    return [Answer(rng.sample(bridges, len(bridges) // 2)), Answer(played.bridges)]


def has_one_way_left(puzzle: Puzzle, answer: Answer) -> bool:
    """Whether an island lacks bridges, and all its lanes but one are full, blocked or lead to a
    full island."""
    geometry, counts = puzzle.geometry, counts_of(puzzle, answer)
    lacks = [
        clue is None or sum(counts[lane] for lane in lanes) < clue
        for clue, lanes in zip(puzzle.clues, geometry.lanes_at, strict=True)
    ]

    def is_way(lane: int) -> bool:
        blocked = any(counts[other] for other in geometry.crossed_by[lane])
        has_room = counts[lane] < puzzle.rules.max_bridges
        return has_room and not blocked and all(lacks[end] for end in geometry.lanes[lane])

    return any(sum(map(is_way, lanes)) == 1 for lanes in geometry.lanes_at)


def measured(checkout: Path, call: str, games: list[tuple[Puzzle, Answer]]) -> list[Any]:
    """The steps and the CPU seconds of `hint` or `explain` on each game."""
    plain = [(p.height, p.width, p.islands, _rules(p.rules), answer.bridges) for p, answer in games]
    command = [sys.executable, "-c", MEASURE, call]
    printed = subprocess.check_output(command, input=json.dumps(plain), text=True, cwd=checkout)
    return [json.loads(line) for line in printed.splitlines()]


def _rules(rules: Rules) -> tuple[int, bool, bool]:
    return rules.max_bridges, rules.allow_loops, rules.connected


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--count", type=int, default=30, help="generated puzzles a set")
    parser.add_argument("--explain", action="store_true")
    arguments = parser.parse_args()
    checkouts = {"this": Path(__file__).resolve().parents[1]}
    if arguments.against:
        if not (arguments.against / "bridges_sat").is_dir():
            parser.error(f"{arguments.against} is no checkout of bridges-sat")
        checkouts["other"] = arguments.against
    if arguments.explain:
        explanations(checkouts)
    else:
        single_steps(checkouts, arguments.folder, arguments.count)


def explanations(checkouts: dict[str, Path]) -> None:
    print("| doubles | version | steps | seconds | the same as this |\n" + "|---" * 5 + "|")
    for doubles in 25, 75:
        games = [(planted(1000, doubles, loops=5), Answer())]
        found = {name: measured(path, "explain", games)[0] for name, path in checkouts.items()}
        for version, (steps, seconds) in found.items():
            same = "yes" if steps == found["this"][0] else "no"
            print(f"| {doubles}% | {version} | {len(steps)} | {seconds:.1f} | {same} |", flush=True)


def single_steps(checkouts: dict[str, Path], folder: Path | None, count: int) -> None:
    print("| puzzles | version | plain positions | one step | all positions | mean steps | ms |")
    print("|---" * 7 + "|")
    for name, puzzles in puzzle_sets(folder, count):
        rng = Random(1)
        games = [(puzzle, answer) for puzzle in puzzles for answer in half_drawn(puzzle, rng)]
        plain = [n for n, game in enumerate(games) if has_one_way_left(*game)]
        if not plain:
            continue
        for version, checkout in checkouts.items():
            hints, seconds = zip(*measured(checkout, "hint", games), strict=True)
            steps = [len(each) for each in hints]
            single = sum(steps[n] == 1 for n in plain)
            print(
                f"| {name} | {version} | {len(plain)} | {single} ({single / len(plain):.0%}) "
                f"| {len(games)} | {mean(steps):.2f} | {1000 * mean(seconds):.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
