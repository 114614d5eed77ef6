"""The large inputs: a book of 100 puzzles, a report of mostly prose, and a 12-megapixel photo."""

from __future__ import annotations

import io
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from benchmarks.pictures import boardless, games, small, tatham
from benchmarks.pictures.camera import photo
from benchmarks.pictures.games import Game
from benchmarks.pictures.scoring import Outcome, outcomes
from bridges_sat import Answer, book, solve
from bridges_sat.puzzle_io.picture import readings

FLOOR = "import sys, cv2, numpy, PIL.Image; PIL.Image.open(sys.argv[1]).load()"
# A small process between, since a child's peak memory begins at its parent's.
METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""
RUNS = 5


def book_read_back(seed: int, folder: Path) -> str:
    rng = random.Random(f"book {seed}")
    puzzles = [games.tatham_puzzle(rng) for _ in range(100)]
    puzzles.sort(key=lambda puzzle: puzzle.width)
    printed = [Game(puzzle, Answer()) for puzzle in puzzles]
    printed += [Game(puzzle, solve(puzzle).solutions[0]) for puzzle in puzzles]
    return _read_back("A book of 100 puzzles", book(puzzles), printed, folder / f"book-{seed}.pdf")


def report_read_back(seed: int, folder: Path) -> str:
    """Twelve pages of prose, some with a listing or a matrix, and two with a board's picture."""
    rng, stream, shown = random.Random(f"report {seed}"), io.BytesIO(), []
    canvas = Canvas(stream)
    for page in range(12):
        text = canvas.beginText(70, 780)
        text.setFont("Times-Roman", 11)
        text.textLines([boardless.sentences(rng, 20) for _ in range(50 if page % 2 else 25)])
        if page in (4, 8):
            sample = small.misprint(rng)
            canvas.drawImage(
                ImageReader(io.BytesIO(sample.data)), 170, 120, 250, 250, preserveAspectRatio=True
            )
            shown += sample.games
        elif not page % 2:
            text.setFont("Courier", 10)
            text.textLines(["", *rng.choice([boardless.code, boardless.matrix])(rng)], trim=0)
        canvas.drawText(text)
        canvas.drawCentredString(300, 40, str(page + 1))
        canvas.showPage()
    canvas.save()
    return _read_back(
        "A report of 12 pages", stream.getvalue(), shown, folder / f"report-{seed}.pdf"
    )


def _read_back(title: str, data: bytes, shown: list[Game], path: Path) -> str:
    """The file is kept, so that another version can be timed on it."""
    path.write_bytes(data)
    start = time.process_time()
    items = list(readings(data))
    seconds = time.process_time() - start
    exact = outcomes(shown, items).count(Outcome.EXACT)
    return (
        f"{title}: {len(items)} of {len(shown)} boards read, {exact} exact, {seconds:.1f} s of CPU."
    )


def speed(seed: int, folder: Path) -> str:
    """Whole processes in turn: `convert`, and the floor of importing and decoding."""
    lines = []
    for number in range(3):
        rng = random.Random(f"speed {seed} {number}")
        sample = photo(tatham.printed(rng, games.UNSEEN_FONTS[number]), rng, (4032, 3024))
        path = folder / f"speed-{seed}-{number}.jpg"
        path.write_bytes(sample.data)
        ours, floor = zip(
            *(
                (_cost("-m", "bridges_sat", "convert", str(path)), _cost("-c", FLOOR, str(path)))
                for _ in range(RUNS)
            ),
            strict=True,
        )
        seconds, least = (statistics.median(cpu for cpu, _ in runs) for runs in (ours, floor))
        islands = sum(len(game.puzzle.islands) for game in sample.games)
        lines.append(
            f"A 12-megapixel photo of {islands} islands: {seconds:.2f} s of CPU, "
            f"{seconds / least:.1f} times the floor, {max(m for _, m in ours):.0f} MiB."
        )
    return "\n".join(lines)


def _cost(*arguments: str) -> tuple[float, float]:
    """The CPU seconds and peak MiB of a Python process, with bytecode cached as on install."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", METER, sys.executable, *arguments]
    seconds, kibibytes = map(float, subprocess.check_output(command, env=environment).split())
    return seconds, kibibytes / 1024
