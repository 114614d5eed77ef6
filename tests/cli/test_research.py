"""`solve --all`, the choices of solver and encoding, and the trace."""

import json
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Glucose4

LADDER = "2.2.2.2/......./2.2.2.2"


def test_all_prints_every_solution_so_that_it_reads_back(run):
    assert run("solve", "2.2/.../2.2", "--allow-disconnected", "--all", "-o", "all.txt")[0] == 0
    boards = Path("all.txt").read_text().split("\n\n")
    assert len(set(boards)) == 3
    assert run("verify", "all.txt")[1].count("multiple") == 3


def test_all_says_where_it_stopped_short(run):
    code, out, err = run("solve", "3.3/.../3.3", "--all", "--limit", 1)
    assert (code, out.count("\n"), err) == (0, 3, "There are more than these 1. Raise --limit.\n")
    assert run("solve", "3.3/.../3.3", "--all", "--limit", 2)[2] == ""
    assert run("solve", "3.3/.../3.3", "--all", "--timeout", 1e-9)[0] == 3
    assert run("solve", "1.2", "--all")[:2] == (1, "")


def test_all_as_json(run):
    fields = json.loads(run("solve", "2.2/.../2.2", "--allow-disconnected", "--all", "--json")[1])
    assert (len(fields["solutions"]), fields["count"], fields["exact"]) == (3, 3, True)
    assert fields["stats"].keys() >= {"variables", "clauses", "conflicts", "propagations"}


@pytest.mark.parametrize("command", ["solve", "verify", "count"])
def test_the_choices_reach_the_engine(run, command):
    flags = ["--solver", "cadical195", "--cardinality", "totalizer", "--connectivity", "eager"]
    plain, chosen = (json.loads(run(command, LADDER, "--json", *f)[1]) for f in ([], flags))
    assert plain["solutions"] == chosen["solutions"]
    assert (plain["stats"]["cuts"], chosen["stats"]["cuts"]) == (1, 0)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--solver kissat404", "not incremental"),
        ("--cardinality pairwise", "seqcounter"),
        ("--solver g4 --engine backtrack", "backtracker"),
        ("--limit 3", "goes with --all"),
        ("--all --to svg", "holds one solution"),
        ("1.1 --trace t.html", "one puzzle"),
    ],
)
def test_bad_usage(run, flags, words):
    code, out, err = run("solve", LADDER, *flags.split())
    assert (code, out) == (2, "")
    assert words in err


@pytest.mark.parametrize("flags", ["", "--connectivity lazy"])
def test_the_projected_count_of_dimacs(run, flags):
    text = run("convert", LADDER, "--to", "dimacs", "--cardinality", "seqcounter", *flags.split())[
        1
    ]
    (shown,) = [line.split()[3:-1] for line in text.splitlines() if line.startswith("c p show ")]
    found = 0
    with Glucose4(CNF(from_string=text).clauses) as solver:
        while solver.solve():
            found += 1
            solver.add_clause([-v for v in solver.get_model() if str(abs(v)) in shown])
    lazy = int(run("count", LADDER, "--allow-disconnected")[1])
    assert found == (lazy if flags else 1)


def test_the_trace_page_has_a_picture_a_round_and_keeps_the_title_as_text(run):
    Path("p.txt").write_text("# name: <script>$x\n" + LADDER.replace("/", "\n"))
    assert run("solve", "p.txt", "--trace", "p.txt")[0] == 2
    assert run("solve", "p.txt", "--trace", "rounds.html")[0] == 0
    page = Path("rounds.html").read_text(encoding="utf-8")
    assert (page.count("<b>Round"), page.count("<script>")) == (2, 1)
    assert "falls into 2 groups, of 4 and 4 islands" in page
    assert "The puzzle is unique." in page
