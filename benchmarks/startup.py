"""The time of a whole process, from start to exit, on one small puzzle."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time

from bridges_sat.bench.contestants import STANDARD
from bridges_sat.bench.records import OURS

PUZZLE = "7x7m2:2a6a2a1g4a6c4i1a1h23c2b"
SEARCHED = "2.2.2.2/......./2.2.2.2"
"""The bounds settle PUZZLE, but not this."""
FLOOR = "import networkx, pysat.solvers"
_PEER = "import bridges_sat as b, bridges_sat.bench.peers as p; p.{0}(b.parse({1!r}), 2)"


def whole_process(solvers: list[str], repeats: int) -> dict[str, float]:
    """Median seconds. The commands take turns, so that they share the machine's noise."""
    solve = ["-m", "bridges_sat", "solve", PUZZLE]
    commands = {FLOOR: ["-c", FLOOR], OURS: solve, "backtrack": [*solve, "--engine", "backtrack"]}
    commands[f"{OURS}, a puzzle that needs networkx"] = [*solve[:-1], SEARCHED]
    commands["clingo"] = ["-c", _PEER.format("with_clingo", PUZZLE)]
    commands["cp-sat"] = ["-c", _PEER.format("with_cp_sat", PUZZLE)]
    times: dict[str, list[float]] = {n: [] for n in commands if n in solvers or n not in STANDARD}
    # An installed package has its bytecode. In a clone, the first turn writes it.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    for _ in range(repeats + 1):
        for name, seen in times.items():
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, *commands[name]], env=env, check=True, capture_output=True
            )
            seen.append(time.perf_counter() - start)
    return {name: statistics.median(seen[1:]) for name, seen in times.items()}
