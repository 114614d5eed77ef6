"""Timing one contestant in a process of its own, which is killed when it is over time."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from benchmarks.boards import planted
from benchmarks.solvers import CONTESTANTS
from bridges_sat import parse, write
from bridges_sat.model.checker import broken_rules
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer, bridges_of

WANTED = {"solve": 1, "verify": 2}
GRACE = 0.2
"""Added to the cap before a kill, for the time that messages take."""


class Timing(NamedTuple):
    """`found` is the number of solutions, or None where the cap was hit."""

    seconds: float
    found: int | None
    peak_mib: float | None
    cpu_seconds: float


class WrongAnswer(Exception):
    """A contestant broke a rule, contradicted another, or crashed."""


class Stopwatch:
    def __init__(self, contestant: str) -> None:
        self.contestant = contestant
        self._worker: tuple[BaseProcess, Connection] | None = None

    def time(self, puzzle: Puzzle, work: str, cap: float) -> Timing:
        """Time one puzzle, and check the answers off the clock."""
        _, pipe = self._worker or self._start()
        pipe.send((write(puzzle), WANTED[work]))
        if not pipe.poll(cap + GRACE):
            self.close()
            return Timing(cap, None, None, cap)
        try:
            seconds, cpu = pipe.recv()
            found, peak = pipe.recv()
        except EOFError:
            raise WrongAnswer(f"{self.contestant} crashed on {puzzle.name}") from None
        self._check(puzzle, found)
        return (
            Timing(seconds, len(found), peak, cpu)
            if seconds <= cap
            else Timing(cap, None, None, cap)
        )

    def _check(self, puzzle: Puzzle, found: Sequence[Answer | list[int]]) -> None:
        answers = [a if isinstance(a, Answer) else Answer(bridges_of(puzzle, a)) for a in found]
        faults = [mistake.reason for a in answers for mistake in broken_rules(puzzle, a)]
        if len({answer.bridges for answer in answers}) < len(answers):
            faults.append("It gave one solution twice.")
        if faults:
            raise WrongAnswer(f"{self.contestant} on {puzzle.name}: {faults[0]}")

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self.contestant, theirs), daemon=True)
        process.start()
        theirs.close()
        self._worker = process, ours
        ours.recv()
        return self._worker

    def close(self) -> None:
        if self._worker:
            process, pipe = self._worker
            process.kill()
            process.join()
            pipe.close()
        self._worker = None


def _serve(contestant: str, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    run = CONTESTANTS[contestant].run
    run(parse(str(write(planted(30, 50, 10)))), 2)  # imports are not on the clock
    pipe.send("ready")
    while True:
        try:
            text, wanted = pipe.recv()
        except EOFError:
            return
        start, cpu = time.perf_counter(), time.process_time()
        found = run(parse(text), wanted)
        pipe.send((time.perf_counter() - start, time.process_time() - cpu))
        pipe.send((found, peak_mib()))
        del found  # or the next puzzle would pay for freeing it


def peak_mib() -> float | None:
    """The most memory that this process has held."""
    if sys.platform == "linux":  # getrusage would include the parent's peak from before exec
        status = Path("/proc/self/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return None
