"""`bridges-sat bench`, and outside programs. No test here judges a speed."""

import csv
import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from bridges_sat.bench.program import Program
from bridges_sat.bench.run import Comparison
from tests.boards import board
from tests.programs import COMMAND, ENVIRONMENT, posix_only

RING, IMPOSSIBLE = "2.2/.../2.2", "1.2"
slow = pytest.mark.slow


def python(script, *arguments):
    return (sys.executable, "-S", "-c", script, *arguments)


def rows(folder="out"):
    with open(Path(folder, "results.csv"), newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


@slow
def test_a_folder_gives_a_table_and_files_and_a_bad_file_costs_only_itself(run):
    Path("in").mkdir()
    for name, text in {"a.txt": RING, "b.txt": IMPOSSIBLE, "c.txt": "1.@/1.1"}.items():
        Path("in", name).write_text(text)
    flags = ["--only", "bridges-sat", "--only", "backtrack", "--cardinality", "totalizer"]
    code, out, err = run("bench", "in", *flags, "--solver", "g4", "--timeout", 60, "-o", "out/")
    solvers = ["bridges-sat", "backtrack", "glucose4", "totalizer"]
    assert (code, "c.txt" in err) == (2, True)
    assert [line.split()[:6] for line in out.splitlines()[1:5]] == [
        ["in", "solve", solver, "2", "0", "0"] for solver in solvers
    ]
    assert [(row["solver"], row["outcome"], row["found"]) for row in rows()] == [
        (solver, "ok", found) for solver in solvers for found in "10"
    ]
    results = json.loads(Path("out/results.json").read_text())
    assert (results["seed"], results["complete"], len(results["records"])) == (0, True, 8)
    assert {"python-sat", "networkx"} <= results["machine"]["packages"].keys()
    assert [path.read_bytes()[:4] for path in Path("out").glob("*.png")] == [b"\x89PNG"] * 3


@slow
def test_with_no_input_it_makes_seeded_boards_and_says_what_is_missing(run, monkeypatch):
    for module in "clingo", "matplotlib":
        monkeypatch.setitem(sys.modules, module, None)
    flags = ["--only", "backtrack", "--only", "clingo", "--islands", 10, "--seed", 7]
    code, out, err = run("bench", *flags, "-o", "out")
    assert (code, "Seed 7." in out, err.count("[bench]")) == (0, True, 2)
    assert [row["puzzle"][-2:] for row in rows()] == ["_7"] * 6


@slow
def test_our_own_command_is_an_outside_solver_and_names_stay_text(run, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ENVIRONMENT["PYTHONPATH"])
    Path("=1+1").write_text(RING)
    ours = f"own={shlex.join(COMMAND)} solve {{}} --to pzprv3"
    flags = ["--only", "backtrack", "--command", ours, "--timeout", 60, "-o", "out/"]
    code, out, _ = run("bench", "=1+1", IMPOSSIBLE, *flags)
    assert (code, "own*" in out, "* A whole process is timed" in out) == (0, True, True)
    own = [(r["puzzle"], r["timed"], r["outcome"]) for r in rows() if r["solver"] == "own"]
    assert own == [("'=1+1", "process", "ok"), (IMPOSSIBLE, "process", "ok")]


@pytest.mark.parametrize(
    ("script", "puzzle", "outcome", "detail"),
    [
        ("print('2-2\\n|.|\\n2-2')", RING, "ok", ""),
        ("print('2-2\\n|.|\\n2-2'); raise SystemExit(10)", RING, "ok", ""),
        ("print(input().replace('.', '-'))", "1.1", "ok", ""),
        ("print(input() + '\\n\\n1-1')", "1.1", "ok", ""),
        ("print(input())", "1.1", "wrong", "no bridges"),
        ("print('s UNSATISFIABLE'); raise SystemExit(20)", IMPOSSIBLE, "ok", ""),
        ("print(input(), '\\n\\nNo solution.')", IMPOSSIBLE, "ok", ""),
        ("print('impossible')", RING, "wrong", "no solution, but missed"),
        ("pass", RING, "wrong", "no solution, but missed"),
        ("print('2=2\\n...\\n2=2')", RING, "wrong", ""),
        ("print('1-1')", RING, "wrong", "the answer is 3 wide"),
        ("print('hello')", RING, "wrong", "no solution: "),
        ("1 / 0", IMPOSSIBLE, "crash", "It exited with 1. ZeroDivisionError"),
        ("while True: print('x' * 10**6)", RING, "crash", "printed over"),
    ],
)
def test_what_a_program_prints_is_checked(script, puzzle, outcome, detail):
    comparison = Comparison({"": [board(puzzle)]}, {"p": Program(python(script))}, ["solve"], 60)
    list(comparison.measure())
    (record,) = comparison.records()
    assert (record.outcome, detail in record.detail) == (outcome, True), record.detail


@posix_only
def test_a_program_is_killed_at_the_cap_with_all_that_it_started(tmp_path):
    script = f"trap '' TERM; sleep 1000 & echo $! > {shlex.quote(str(tmp_path))}/pid; wait"
    assert Program(("sh", "-c", script)).time(board(RING), 1, 0.5).outcome == "timeout"
    pid = int((tmp_path / "pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


@slow
def test_a_command_meets_no_shell_and_a_wrong_answer_is_exit_1(run):
    line = f"p={shlex.join(python('pass'))} {{}} > made; $(touch made)"
    code, out, _ = run("bench", RING, "--only", "backtrack", "--command", line, "--timeout", 60)
    assert (code, "p: wrong: " in out, list(Path().iterdir())) == (1, True, [])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--command", "./solver {}"], "give a name"),
        (["--command", "p=no-such-program {}"], "no program 'no-such-program'"),
        (["--command", "p=a 'b"], "quotation"),
        (["--command", f"clingo={shlex.quote(sys.executable)}"], "is taken"),
        (["--command", "p=x", "--work", "verify"], "needs --work solve"),
        (["--solver", "kissat404"], "not incremental"),
        (["--only", "mine"], "--only takes"),
        (["-o", "results.csv"], "FOLDER/"),
        (["missing.txt"], "no such file"),
    ],
)
def test_bad_usage_is_refused_before_the_run(run, flags, message):
    code, out, err = run("bench", *flags)
    assert (code, out, message in err) == (2, "", True), err


def test_results_do_not_replace_an_input(run):
    Path("results.csv").write_text("1,,1\n")
    assert "is an input" in run("bench", "results.csv", "-o", ".")[2]


@slow
@posix_only
def test_ctrl_c_keeps_what_was_measured(tmp_path):
    hangs = "p=sh -c 'touch started; sleep 1000'"
    line = [*COMMAND, "bench", RING, "--only", "backtrack", "--command", hangs, "--timeout", "100"]
    options = {"cwd": tmp_path, "env": ENVIRONMENT, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*line, "-o", "out/"], **options) as process:
        while process.poll() is None and not (tmp_path / "started").exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert "backtrack" in process.communicate(timeout=100)[0]
    assert (process.returncode, [row["solver"] for row in rows(tmp_path / "out")]) == (
        130,
        ["backtrack"],
    )
    assert json.loads((tmp_path / "out/results.json").read_text())["complete"] is False
