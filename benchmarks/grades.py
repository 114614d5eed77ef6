"""Simon Tatham's grades against ours: `python -m benchmarks.grades FOLDER`.

The folder holds easy.txt, medium.txt and hard.txt, with one game ID a line, as `sgt-bridges
--generate 100 15x15d0`, `15x15d1` and `15x15d2` print them.
"""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path
from statistics import mean

from bridges_sat import puzzle_io
from bridges_sat.deduce.steps import Level
from bridges_sat.play.coaching import explain, grade

HIS_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if missing := [f"{his}.txt" for his in HIS_LEVELS if not (folder / f"{his}.txt").is_file()]:
        parser.error(f"{folder} lacks {', '.join(missing)}")

    print(f"| his grade | {' | '.join(Level)} | not unique | mean score |")
    print("|---" * (len(Level) + 3) + "|")
    same = total = 0
    differences: Counter[tuple[str, ...]] = Counter()
    for his in HIS_LEVELS:
        puzzles = puzzle_io.load(folder / f"{his}.txt")
        grades = [grade(puzzle) for puzzle in puzzles]
        ours = Counter(found.grade for found in grades)
        counts = " | ".join(str(ours[level]) for level in (*Level, None))
        print(f"| {his} | {counts} | {mean(found.score or 0 for found in grades):.0f} |")
        same, total = same + ours[his], total + len(puzzles)
        for puzzle, found in zip(puzzles, grades, strict=True):
            if found.grade and found.grade is not his:
                rules = {step.rule for step in explain(puzzle).steps if step.level is found.grade}
                differences[his, found.grade, ", ".join(sorted(rules))] += 1
    print(f"\nThe same: {same} of {total}, or {same / total:.0%}. The rest:\n")
    print("| his grade | ours | our hardest rules | puzzles |\n|---|---|---|---|")
    for kind, count in differences.most_common():
        print(f"| {' | '.join(kind)} | {count} |")


if __name__ == "__main__":
    main()
