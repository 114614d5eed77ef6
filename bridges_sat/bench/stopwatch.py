"""Timing one contestant in a process of its own, which is killed at the cap."""

from __future__ import annotations

import os
import sys
import time
from functools import partial
from pathlib import Path

from bridges_sat.bench.boards import planted
from bridges_sat.bench.contestants import Contestant, Solutions
from bridges_sat.bench.records import Attempt, Outcome
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.model.solution import Answer, bridges_of
from bridges_sat.puzzle_io import parse, write
from bridges_sat.support.processes import CannotStart, Pool, WorkerDied

GRACE_SECONDS = 0.2
"""Added to the cap before a kill, for the time that messages take."""
WARM_UP_SECONDS = 120


class Stopwatch:
    """The clock runs from the text of a puzzle to the answers."""

    def __init__(self, contestant: Contestant) -> None:
        self._contestant = contestant
        self._worker: Pool | None = None
        self._cannot_start = ""

    def time(self, puzzle: Puzzle, wanted: int, cap: float) -> Attempt:
        worker = self._worker or self._start()
        if worker is None:
            return Attempt(Outcome.CRASH, 0, detail=self._cannot_start)
        call, start = partial(_timed, self._contestant, _text(puzzle), wanted), time.perf_counter()
        try:
            seconds, cpu, imported = worker.submit(call).result(cap + GRACE_SECONDS)
            if imported:  # a module that the warm-up did not need was loaded on the clock
                seconds, cpu, _ = worker.submit(call).result(cap + GRACE_SECONDS)
            found, peak = worker.submit(_collect).result()
        except Exception as error:
            seconds = time.perf_counter() - start
            self.close()
            if isinstance(error, TimeoutError):
                return Attempt(Outcome.TIMEOUT, cap)
            return Attempt(Outcome.CRASH, seconds, detail=_described(error))
        if seconds > cap:
            return Attempt(Outcome.TIMEOUT, cap)
        answers = [a if isinstance(a, Answer) else Answer(bridges_of(puzzle, a)) for a in found]
        return Attempt(Outcome.OK, seconds, answers, cpu, peak)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def _start(self) -> Pool | None:
        if not self._cannot_start:
            self._worker = Pool(quiet=True)
            try:
                self._worker.submit(partial(_warm_up, self._contestant)).result(WARM_UP_SECONDS)
            except CannotStart:
                raise
            except Exception as error:
                self._cannot_start = f"On a small board, before any timing: {_described(error)}"
                self.close()
        return self._worker


def peak_mib() -> float | None:
    """The most memory that this process has held."""
    if sys.platform == "linux":  # getrusage would include the parent's peak from before exec
        status = Path("/proc/self/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return None


def _text(puzzle: Puzzle) -> str:
    try:
        return str(write(puzzle))
    except PuzzleError:  # a clue that a grid has no sign for
        return str(write(puzzle, "json"))


def _described(error: Exception) -> str:
    if isinstance(error, WorkerDied):
        return "Its process died."
    return f"{type(error).__name__}: {error}"


# The rest runs in the worker.

_found: list[Solutions] = []


def _warm_up(contestant: Contestant) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    contestant.run(parse(_text(planted(30, 50, 10))), 2)


def _timed(contestant: Contestant, text: str, wanted: int) -> tuple[float, float, bool]:
    """The seconds, the CPU seconds, and whether it imported anything."""
    _found.clear()
    modules, start, cpu = len(sys.modules), time.perf_counter(), time.process_time()
    _found.append(contestant.run(parse(text), wanted))
    return time.perf_counter() - start, time.process_time() - cpu, len(sys.modules) > modules


def _collect() -> tuple[Solutions, float | None]:
    """A call of its own, so that sending large answers does not count towards the cap."""
    return _found.pop(), peak_mib()
