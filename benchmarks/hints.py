"""How many hints are one step: `python -m benchmarks.hints [FOLDER]`.

Each puzzle is half drawn in two seeded ways: a random half of its solution's lanes, and the first
half of its explanation. A position counts as plain if some island has one way left. FOLDER holds
more puzzles, a set to a .txt file.

`--explain` instead times `explain` on planted boards of 1,000 islands, which are ambiguous.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean

from bridges_sat import Answer, Puzzle, Rules, explain, generate, hint, load
from bridges_sat.bench.boards import planted
from bridges_sat.deduce.steps import after
from bridges_sat.model.solution import counts_of

SIDE = 11
OTHER_RULES = [Rules(1), Rules(3), Rules(4), Rules(allow_loops=False), Rules(connected=False)]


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--count", type=int, default=30, help="generated puzzles a set")
    parser.add_argument("--explain", action="store_true")
    arguments = parser.parse_args()
    if arguments.explain:
        explanations()
    else:
        single_steps(arguments.folder, arguments.count)


def explanations() -> None:
    print("| doubles | steps | CPU seconds |\n" + "|---" * 3 + "|")
    for doubles in 25, 75:
        puzzle, start = planted(1000, doubles, loops=5), time.process_time()
        steps = explain(puzzle).steps
        print(f"| {doubles}% | {len(steps)} | {time.process_time() - start:.1f} |", flush=True)


def single_steps(folder: Path | None, count: int) -> None:
    print("| puzzles | plain positions | one step | all positions | mean steps | CPU ms |")
    print("|---" * 6 + "|")
    for name, puzzles in puzzle_sets(folder, count):
        rng = Random(1)
        games = [(puzzle, answer) for puzzle in puzzles for answer in half_drawn(puzzle, rng)]
        plain = [n for n, game in enumerate(games) if has_one_way_left(*game)]
        if not plain:
            continue
        start = time.process_time()
        steps = [len(hint(*game).steps) for game in games]
        seconds = (time.process_time() - start) / len(games)
        single = sum(steps[n] == 1 for n in plain)
        print(
            f"| {name} | {len(plain)} | {single} ({single / len(plain):.0%}) "
            f"| {len(games)} | {mean(steps):.2f} | {1000 * seconds:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
