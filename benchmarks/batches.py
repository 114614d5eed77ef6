"""`python -m benchmarks.batches`: a batch's throughput and memory, and how soon input past a
limit is refused. Each figure is a whole `bridges-sat` process. It needs Linux or macOS."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import click

import bridges_sat
from benchmarks.report import duration, markdown

MIB = 2**20
OVERSIZED: dict[str, Callable[[], str]] = {
    "99999x99999:a": lambda: "99999x99999:a",
    "a URL of 99,999 a side": lambda: "https://puzz.link/p?hashi/99999/99999/1",
    "a row of 60 MiB": lambda: "1." * (30 * MIB),
    "2,001 rows": lambda: ("1" + "." * 1999 + "\n") * 2001,
    "4 million islands": lambda: ("2" * 2000 + "\n") * 2000,
    "a file of 65 MiB": lambda: "1.1\n\n" * (13 * MIB),
    "JSON nested a million deep": lambda: '{"a":' * 10**6,
    "a list nested a million deep": lambda: "[" * 10**6,
}


def _run(*arguments: str | Path) -> tuple[int, float, float]:
    """The exit code, the seconds, and the peak MiB of its largest process, capped at 1 GiB."""
    # A fresh launcher keeps this process's own peak out of the figure.
    launcher = (
        "import resource as r, subprocess as s, sys, time\n"
        "if sys.platform == 'linux': r.setrlimit(r.RLIMIT_AS, (2**30, 2**30))\n"
        "start = time.perf_counter()\n"
        "code = s.call(sys.argv[1:], stdout=s.DEVNULL, stderr=s.DEVNULL)\n"
        "print(code, time.perf_counter() - start, r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", launcher, sys.executable, "-m", "bridges_sat", *arguments]
    code, seconds, peak = subprocess.check_output(command).split()
    return int(code), float(seconds), int(peak) / (MIB if sys.platform == "darwin" else 1024)


@click.command()
@click.option("--count", default=100_000, show_default=True, help="Puzzles in the larger batch.")
def main(count: int) -> None:
    """Time `verify` on 7x7 game IDs: 300 generated ones, easy to hard, over and over."""
    levels = zip(range(300), cycle(("easy", "medium", "hard")))
    puzzles = [bridges_sat.generate(7, 7, difficulty=level, seed=seed) for seed, level in levels]
    lines = [str(bridges_sat.write(puzzle, "tatham")) for puzzle in puzzles]
    with tempfile.TemporaryDirectory() as folder:
        path, rows = Path(folder, "puzzles.txt"), []
        for size in (count // 10, count):
            path.write_text("".join(islice(cycle(lines), size)))
            runs = {jobs: _run("verify", path, "--jobs", str(jobs)) for jobs in (1, 2)}
            for jobs, (code, seconds, peak) in runs.items():
                if code:
                    raise click.ClickException(f"verify exited with {code}, not 0")
                gain = f"{runs[1][1] / seconds:.2f}"
                rows.append([f"{size:,}", jobs, f"{size / seconds:,.0f}", gain, f"{peak:.0f}"])
        click.echo(markdown(["puzzles", "jobs", "a second", "× one job", "peak MiB"], rows) + "\n")
        rows = []
        for name, make in OVERSIZED.items():
            path.write_text(make())
            code, seconds, peak = _run("solve", path)
            rows.append([name, code, duration(seconds), f"{peak:.0f}"])
        click.echo(markdown(["input", "exit code", "time", "peak MiB"], rows))


if __name__ == "__main__":
    main()
