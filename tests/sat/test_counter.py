"""The counter counts, and Ctrl-C while it is built does no lasting harm."""

import subprocess
import sys
from itertools import product

from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.support.deadline import Deadline
from bridges_sat.whatif.counter import add_counter
from tests.boards import board
from tests.programs import ROOT, posix_only

INTERRUPTED = """
import os, signal, subprocess, time
from tests.whatif.test_counter import add_counter, new_search

search = new_search()
literals = [next(search.fresh) for _ in range(1500)]
search.solver.add_all = lambda clauses: None  # so that nearly all the time is spent in PySAT
for _ in range(3):
    try:
        subprocess.Popen(["sh", "-c", f"sleep 0.02; kill -INT {os.getpid()}"])
        add_counter(search, literals, 500, 1)
        time.sleep(20)
    except KeyboardInterrupt:
        print("interrupted")
"""


def new_search():
    return Search(Encoding(board("1.1")), Solver(Deadline()))


def test_it_binds_only_while_it_is_switched_on():
    search = new_search()
    switch, *literals = (next(search.fresh) for _ in range(6))
    more = add_counter(search, literals, 3, switch)
    assert next(search.fresh) > max(more)
    for signs, most in product(product((1, -1), repeat=5), range(3)):
        given = [sign * literal for sign, literal in zip(signs, literals, strict=True)]
        assert bool(search.find([switch, -more[most], *given])) == (signs.count(1) <= most)
        assert search.find([-switch, -more[most], *given])


@posix_only
def test_every_ctrl_c_is_a_keyboard_interrupt():
    line = [sys.executable, "-c", INTERRUPTED]
    done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("interrupted\n" * 3, "")
