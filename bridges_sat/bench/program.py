"""An outside solver: a program that gets a puzzle in a file, and prints a solution."""

from __future__ import annotations

import io
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import IO, NamedTuple

from bridges_sat.bench.records import Attempt, Outcome
from bridges_sat.formats import MAX_BYTES, Entry, answer_for
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Puzzle
from bridges_sat.puzzle_io import format_named, read_stream, write
from bridges_sat.support import children

FILE = "{}"
NORMAL_EXITS = (0, 10, 20)
"""SAT solvers exit with 10 and 20."""
_NO_SOLUTION = re.compile(rb"(?i)\b(no solutions?|impossible|unsat|unsatisfiable|unsolvable)\b")
_SOLVER_NAME = re.compile(r"[^\W_][\w .+-]*")


class _Ended(NamedTuple):
    code: int
    seconds: float
    output: bytes
    errors: bytes


class Program(NamedTuple):
    """The clock runs from the start of its process to the end."""

    words: tuple[str, ...]
    format: str = "grid"

    def time(self, puzzle: Puzzle, wanted: int, cap: float) -> Attempt:
        try:
            text = write(puzzle, self.format)
        except PuzzleError as error:
            return Attempt(Outcome.SKIPPED, 0, detail=error.message)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, f"puzzle{format_named(self.format).saved_as}")
            path.write_bytes(text.encode() if isinstance(text, str) else text)
            words = [word.replace(FILE, str(path)) for word in self.words]
            with open(path if tuple(words) == self.words else os.devnull, "rb") as stdin:
                try:
                    ended = _run(words, stdin, cap)
                except OSError as error:
                    return Attempt(Outcome.CRASH, 0, detail=f"It can't be run: {error.strerror}.")
        return Attempt(Outcome.TIMEOUT, cap) if ended.seconds >= cap else _read(puzzle, ended)

    def close(self) -> None:
        """Nothing runs between two puzzles."""


def parse_command(text: str, format: str) -> tuple[str, Program]:
    """`NAME=prog {}`, split into words as by a shell, with nothing expanded. Raises ValueError."""
    name, _, line = text.partition("=")
    words = shlex.split(line.replace("\\", "\\\\") if os.name == "nt" else line)
    if not words or not _SOLVER_NAME.fullmatch(name.strip()):
        raise ValueError("give a name, and a command in which {} is the file: 'mine=./solve {}'.")
    if not shutil.which(words[0]):
        raise ValueError(f"there is no program {words[0]!r} that can be run.")
    return name.strip(), Program(tuple(words), format)


def _run(words: list[str], stdin: IO[bytes], cap: float) -> _Ended:
    child = children.start(words, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    start = time.perf_counter()
    printed = [b"", b""]

    def drain(index: int, pipe: IO[bytes]) -> None:
        with pipe:
            printed[index] = pipe.read(MAX_BYTES + 1)
            if len(printed[index]) > MAX_BYTES:
                children.stop(child)

    pipes = enumerate((child.stdout, child.stderr))
    readers = [threading.Thread(target=drain, args=each, daemon=True) for each in pipes]
    timer = threading.Timer(cap, children.stop, [child])  # `wait(cap)` polls, and would add time
    try:
        for thread in (*readers, timer):
            thread.start()
        code, seconds = child.wait(), time.perf_counter() - start
    finally:
        timer.cancel()
        children.stop(child)
    for reader in readers:
        reader.join(children.GRACE_SECONDS)
    return _Ended(code, seconds, *printed)


def _read(puzzle: Puzzle, ended: _Ended) -> Attempt:
    code, seconds, output, errors = ended
    if max(len(output), len(errors)) > MAX_BYTES:
        return Attempt(Outcome.CRASH, seconds, detail=f"It printed over {MAX_BYTES >> 20} MiB.")
    says_none = _NO_SOLUTION.search(output if output.strip() else errors)
    if code not in NORMAL_EXITS and not (code == 1 and says_none):
        how = f"Signal {-code} ended it." if code < 0 else f"It exited with {code}."
        last = errors[-200:].decode(errors="replace").strip().rpartition("\n")[2]
        return Attempt(Outcome.CRASH, seconds, detail=f"{how} {last}".strip())
    if not output.strip():
        return Attempt(Outcome.OK, seconds)
    flags = {"max_bridges": puzzle.rules.max_bridges}
    faults = []
    for item in read_stream(io.BytesIO(output), "", as_answer=True, rule_flags=flags):
        try:
            if not isinstance(item, Entry):
                raise item
            if (answer := answer_for(puzzle, item)).bridges:  # it may echo the puzzle first
                return Attempt(Outcome.OK, seconds, [answer])
        except PuzzleError as error:
            faults.append(error.message)
    if says_none:
        return Attempt(Outcome.OK, seconds)
    fault = faults[0] if faults else "it has no bridges."
    return Attempt(Outcome.WRONG, seconds, detail=f"Its output is no solution: {fault}")
