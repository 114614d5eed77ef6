"""Where PySAT misbehaves. The waits here only guard against a hang."""

import os
import signal
import sys
from itertools import combinations, count

import pysat.solvers
import pytest

from bridges_sat import audit_certificate, certify, verify
from bridges_sat.sat import child, solver
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.tuning import Tuning
from bridges_sat.support.deadline import Deadline, OutOfTime
from tests.boards import board
from tests.programs import finished

LADDER = board("2.2.2.2/......./2.2.2.2")


def endless(deadline, name="minisat22", holes=20):
    engine = Solver(deadline, Tuning(solver=name))
    pigeons = [list(range(p * holes + 1, (p + 1) * holes + 1)) for p in range(holes + 1)]
    engine.add_all(pigeons)
    for a, b in combinations(pigeons, 2):
        engine.add_all((-x, -y) for x, y in zip(a, b, strict=True))
    return engine


def test_no_process_opens_more_than_its_share_of_proof_streams(monkeypatch):
    here, processes = [], []
    glucose, start = pysat.solvers.Glucose4, child.Pool
    monkeypatch.setattr(pysat.solvers, "Glucose4", lambda **k: here.append(1) or glucose(**k))
    monkeypatch.setattr(child, "Pool", lambda **k: processes.append(start(**k)) or processes[-1])
    monkeypatch.setattr(child, "_idle", [])
    monkeypatch.setattr(child, "MAX_USES", 4)
    monkeypatch.setattr(solver, "PROOFS_HERE", 2)
    monkeypatch.setattr(solver, "_proofs", count())
    for _ in range(10):
        assert audit_certificate(certify(LADDER).text).verdict == "unique"
    assert (len(here), len(processes)) == (2, 2)


def test_a_timer_ends_a_slice_whose_budget_is_lost(monkeypatch):
    monkeypatch.setattr(solver, "SLICE_SECONDS", 0.05)
    for budget in ("conf_budget", "prop_budget"):
        monkeypatch.setattr(pysat.solvers.Minisat22, budget, lambda *_: None)
    assert endless(Deadline()).attempt() is None
    with pytest.raises(OutOfTime):
        endless(Deadline(0.1)).solve()
    assert verify(LADDER).status == "unique"


def test_it_works_without_pysats_private_function(monkeypatch):
    monkeypatch.setattr(solver, "pysolvers", object())
    assert verify(LADDER).status == "unique"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cadical195", "lingeling"])
def test_a_child_is_killed_when_time_runs_out(name):
    engine = endless(Deadline(1), name)
    with pytest.raises(OutOfTime):
        engine.solve()
    del engine
    assert endless(Deadline(), name, holes=3).solve() is False


def test_a_dead_child_gives_no_verdict():
    engine = endless(Deadline(), "cadical195")
    os.kill(engine._solver._child.submit(os.getpid).result(), signal.SIGTERM)
    with pytest.raises(RuntimeError, match="nothing is decided"):
        engine.solve()


def test_a_puzzle_that_the_bounds_settle_imports_no_networkx():
    script = "import sys; from bridges_sat.cli.app import run_app; run_app(sys.argv[1:])\n"
    script += "print('networkx' in sys.modules)"
    settled = finished(sys.executable, "-c", script, "solve", "2.2/.../2.2")
    searched = finished(sys.executable, "-c", script, "solve", "2.2.2.2/......./2.2.2.2")
    assert (settled.stdout, searched.stdout[-5:]) == ("2-2\n|.|\n2-2\nFalse\n", "True\n")
