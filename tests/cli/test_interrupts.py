"""Ctrl-C and closed pipes. The waits here only guard against a hang."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from bridges_sat import puzzle_io
from bridges_sat.bench.boards import planted
from tests.programs import COMMAND, ENVIRONMENT, finished, posix_only

pytestmark = [posix_only, pytest.mark.slow]


@pytest.fixture
def start():
    """Start a command, which is killed with its workers if the test leaves it running."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    started = []

    def command(*arguments):
        line = [*COMMAND, *arguments]
        started.append(subprocess.Popen(line, env=ENVIRONMENT, process_group=0, **pipes))
        return started[-1]

    yield command
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("engine", ["sat", "backtrack"])
def test_ctrl_c_exits_with_130_and_leaves_no_process(start, tmp_path, engine, jobs):
    endless = tmp_path / "endless.txt"
    endless.write_text(puzzle_io.write(planted(400, 25, 15)))
    flags = ["--limit", str(10**12), "--engine", engine, "--jobs", jobs]
    process = start("count", "1.1", endless, endless, *flags)
    assert process.stdout.readline() == "1.1: 1\n"
    os.killpg(process.pid, signal.SIGINT)
    # The pipes close only when every process that inherited them has gone.
    assert process.communicate(timeout=30) == ("", "")
    assert process.returncode == 130


def test_a_killed_parent_leaves_no_worker(start, tmp_path):
    endless = tmp_path / "endless.txt"
    endless.write_text(puzzle_io.write(planted(400, 25, 15)))
    process = start("count", "1.1", endless, endless, "--limit", str(10**12), "--jobs", "2")
    assert process.stdout.readline() == "1.1: 1\n"
    process.kill()
    assert process.communicate(timeout=30)[0] == ""


PIGEONS = """
from bridges_sat.support.deadline import Deadline
from tests.sat.test_solver import endless

endless(Deadline(), "lingeling").solve()
"""


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_solver_that_never_looks_up_ends_with_its_parent(ending):
    command = [sys.executable, "-c", PIGEONS]
    parent = psutil.Popen(command, env=ENVIRONMENT, stderr=subprocess.DEVNULL)
    try:
        wait_until(lambda: any(child.cpu_times().user > 0.6 for child in parent.children()))
        children = parent.children()
        parent.send_signal(getattr(signal, ending))
        wait_until(lambda: not any(map(is_running, children)))
    finally:
        parent.kill()
        parent.wait()


def test_after_ctrl_c_inside_the_solver_the_next_call_is_right():
    script = """
import itertools, os, signal, threading
import bridges_sat
from bridges_sat.support.deadline import Deadline
from bridges_sat.sat.solver import Solver

solver, holes = Solver(Deadline()), 14
pigeons = [list(range(p * holes + 1, (p + 1) * holes + 1)) for p in range(holes + 1)]
solver.add_all([1000, *pigeon] for pigeon in pigeons)
for a, b in itertools.combinations(pigeons, 2):
    solver.add_all((-x, -y) for x, y in zip(a, b))
for _ in range(3):
    try:
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        solver.solve([-1000])
    except KeyboardInterrupt:
        print(solver.solve([1000]), bridges_sat.verify(bridges_sat.parse("3.3/.../3.3")).status)
"""
    assert finished(sys.executable, "-c", script).stdout == "True multiple\n" * 3


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_prints_no_traceback(start, tmp_path, jobs):
    (tmp_path / "many.txt").write_text("3x3:2a2c2a2\n" * 50_000)
    process = start("solve", tmp_path / "many.txt", "--jobs", jobs)
    assert process.stdout.readline() == "2-2\n"
    process.stdout.close()
    assert (process.stderr.read(), process.wait(30)) == ("", 141)
