"""`python -m benchmarks.review`: what an archive costs `review`, beside only reading it.

Each figure is the CPU time and the peak memory of a whole process. It needs Linux or macOS.
"""

from __future__ import annotations

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

import bridges_sat
from bridges_sat import Puzzle

READ = "import sys, bridges_sat.puzzle_io as io; print(sum(1 for _ in io.read_file(sys.argv[1])))"
# A fresh launcher keeps this process's own peak out of the figure.
LAUNCHER = (
    "import resource, subprocess, sys; subprocess.call(sys.argv[1:]);"
    "use = resource.getrusage(resource.RUSAGE_CHILDREN);"
    "print(use.ru_utime + use.ru_stime, use.ru_maxrss)"
)
SUBMISSIONS, REPEATS = 20, 5


def _run(*arguments: str | Path) -> tuple[list[str], float, float]:
    """The lines printed, the CPU seconds, and the peak MiB."""
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *arguments]
    *lines, usage = subprocess.check_output(command, text=True).splitlines()
    seconds, peak = map(float, usage.split())
    return lines, seconds, peak / (2**20 if sys.platform == "darwin" else 1024)


def _archive(submissions: list[Puzzle], count: int) -> Iterator[Puzzle]:
    """Near misses, which no test of size or of clues could tell from the submissions: their islands
    with the clues shuffled. The last few are the submissions themselves, transposed."""
    chance = random.Random(0)
    for _ in range(count - REPEATS):
        puzzle = chance.choice(submissions)
        yield puzzle.with_clues(chance.sample(puzzle.clues, len(puzzle.clues)))
    for puzzle in submissions[:REPEATS]:
        yield Puzzle(puzzle.width, puzzle.height, [(c, r, clue) for r, c, clue in puzzle.islands])


@click.command()
@click.option("--count", default=100_000, type=click.IntRange(REPEATS), show_default=True)
@click.option("--runs", default=3, type=click.IntRange(1), help="The quickest of these counts (3).")
def main(count: int, runs: int) -> None:
    """Review 20 puzzles of 10x10 against an archive of COUNT, as grids and as game IDs."""
    submissions = [bridges_sat.generate(10, 10, seed=seed) for seed in range(SUBMISSIONS)]
    click.echo("| archive | read it | review alone | with it | added ÷ reading | peak MiB |")
    click.echo("|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        inbox, archive = Path(folder, "inbox.txt"), Path(folder, "archive.txt")
        inbox.write_text("\n".join(str(bridges_sat.write(puzzle)) for puzzle in submissions))
        alone = ["-m", "bridges_sat", "review", str(inbox), "--json"]
        commands = ["-c", READ, str(archive)], alone, [*alone, "--against", str(archive)]
        for format in "grid", "tatham":
            texts = (str(bridges_sat.write(each, format)) for each in _archive(submissions, count))
            archive.write_text("\n".join(texts))
            rounds = [[_run(*command) for command in commands] for _ in range(runs)]
            (printed, _, _), _, (lines, _, peak) = rounds[0]
            found = sum(json.loads(line)["advice"] == "repeat" for line in lines)
            if (printed, found) != ([str(count)], REPEATS):
                raise click.ClickException(f"read {printed} puzzles, and found {found} repeats")
            reading, without, whole = (min(each[n][1] for each in rounds) for n in range(3))
            click.echo(
                f"| {count:,} as {format} | {reading:.2f} s | {without:.2f} s | {whole:.2f} s "
                f"| {(whole - without) / reading:.2f} | {peak:.0f} |"
            )


if __name__ == "__main__":
    main()
