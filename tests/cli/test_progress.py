"""Progress on a terminal. The work waits until the line has been seen, so nothing is timed."""

import os
import select
import subprocess
import sys

import pytest

from tests.programs import ENVIRONMENT, posix_only

pytestmark = posix_only

SILENT_WORK = """
import sys
from bridges_sat.cli import main, runner
from bridges_sat.cli.commands import grade

def waiting(call):
    def wait(*arguments, **options):
        if next(calls) == {call}:
            sys.stdin.readline()
        return call(*arguments, **options)
    return wait

calls = iter(range(100))
{name} = waiting({name})
main()
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "call", "inputs", "shown"),
    [
        ("grade.grade", 0, ["1.1"], b"Working: 00:0"),
        ("grade.grade", 1, ["1.1", "2.2"], b"1/2"),
        ("runner.entries", 0, ["1.1"], b"Reading: 00:0"),
    ],
)
def test_work_that_reports_nothing_still_shows_progress(name, call, inputs, shown):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [sys.executable, "-c", SILENT_WORK.format(name=name, call=call), "grade", *inputs]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen(command, env=ENVIRONMENT, **pipes) as process:
        seen = b""
        while shown not in seen and len(seen) < 50_000 and select.select([screen], [], [], 60)[0]:
            seen += os.read(screen, 1000)
        out, _ = process.communicate(b"\n", timeout=60)
    os.close(screen)
    os.close(terminal)
    assert shown in seen
    assert (process.returncode, out.count(b"easy")) == (0, len(inputs))
