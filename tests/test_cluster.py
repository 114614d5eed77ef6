"""The Dask example of docs/python.md, on a local cluster that loses a worker."""

import re
import sys

import pytest

from bridges_sat import verify, write
from bridges_sat.bench.boards import planted
from tests.programs import ROOT, finished

KILLER = """
import builtins, itertools, os, sys
import psutil

lines = itertools.count(1)

def print(*words):
    builtins.print(*words)
    if next(lines) == 10:
        victim = psutil.Process(min(client.run(os.getpid).values()))
        victim.kill()
        builtins.print("killed a worker", file=sys.stderr)
"""


@pytest.mark.slow
def test_the_example_survives_a_killed_worker(tmp_path):
    text = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    (example,) = [b for b in re.findall(r"```python\n(.*?)```", text, re.S) if "dask" in b]
    puzzles = [planted(10 + seed % 3 * 100, 25, 0, seed) for seed in range(240)]
    (tmp_path / "book.txt").write_text("\n".join(map(write, puzzles)))
    (tmp_path / "example.py").write_text(KILLER + example)
    done = finished(sys.executable, "example.py", cwd=tmp_path, timeout=300)
    assert "killed a worker" in done.stderr
    assert done.stdout.split() == [verify(puzzle).status for puzzle in puzzles], done.stderr


SHUT_DOWN = """
import bridges_sat
from dask.distributed import Client

if __name__ == "__main__":
    client = Client(n_workers=1, processes=False, dashboard_address=None)
    executor = client.get_executor(pure=False)
    puzzles = ["1.1", "1.2"] * 200
    for n, result in enumerate(bridges_sat.batch(bridges_sat.verify, puzzles, executor=executor)):
        print(result.status)
        if n == 2:
            client.shutdown()
"""


@pytest.mark.slow
def test_a_batch_goes_on_locally_after_the_client_is_shut_down():
    done = finished(sys.executable, "-c", SHUT_DOWN)
    assert done.stdout.split() == ["unique", "impossible"] * 200, done.stderr
