"""The benchmark's machinery. No test here judges a speed."""

import json
import os
import sys
import time
from contextlib import closing

import pytest

from benchmarks.report import against_the_better_peer
from benchmarks.solvers import CONTESTANTS, SWITCHES
from bridges_sat import Answer, solve, verify
from bridges_sat.bench.boards import planted
from bridges_sat.bench.contestants import STANDARD, Contestant
from bridges_sat.bench.records import OURS, Outcome, Record
from bridges_sat.bench.run import UNCONFIRMED, Comparison
from bridges_sat.bench.stopwatch import Stopwatch
from bridges_sat.bench.tables import summary_rows
from bridges_sat.model.solution import bridges_of
from tests.boards import board, random_board
from tests.brute_force import all_solutions
from tests.programs import finished, missing


def test_planted_boards_are_seeded_and_solvable():
    puzzle = planted(60, 25, 5, seed=3)
    assert puzzle == planted(60, 25, 5, seed=3) != planted(60, 25, 5, seed=4)
    assert (len(puzzle.islands), solve(puzzle).status) == (60, "solved")


@pytest.mark.slow
@pytest.mark.parametrize("name", [*STANDARD, *SWITCHES])
def test_a_contestant_agrees_with_brute_force(name):
    contestant = CONTESTANTS[name]
    if not contestant.installed:
        missing("it needs the bench extra")
    for puzzle in map(random_board, range(200)):
        found, expected = contestant.run(puzzle, 2), all_solutions(puzzle)
        answers = [a if isinstance(a, Answer) else Answer(bridges_of(puzzle, a)) for a in found]
        assert len({a.bridges for a in answers} & expected) == len(found) == min(2, len(expected))


def compared(contestants, *boards, work="verify"):
    comparison = Comparison({"set": list(map(board, boards))}, contestants, [work], 60)
    assert len(list(comparison.measure())) == len(comparison)
    return [(record.outcome, record.detail) for record in comparison.records()]


@pytest.mark.slow
def test_each_kind_of_wrong_answer_and_a_crash_is_a_row_and_the_run_goes_on():
    def faulty(puzzle, wanted):
        right = verify(puzzle).solutions
        faults = {1: [[2]], 2: right * 2, 3: right[:1], 4: []}
        if puzzle.clues == (2, 1):
            os._exit(1)
        if puzzle.clues == (3, 1):
            raise ZeroDivisionError("oh")
        return faults[puzzle.clues[0]] if 1 < len(puzzle.islands) < 5 and right else right

    boards = "1.1", "2.2", "3.3/.../3.3", "4.4/.../4.4", "2.1", "3.1", "1.2"
    assert compared({"faulty": Contestant(faulty)}, *boards) == [
        ("wrong", "The 1 at row 1, column 1 has 2 bridges."),
        ("wrong", "It gave one solution twice."),
        ("wrong", "It found only one solution, but missed one."),
        ("wrong", "It found no solution, but missed one."),
        ("crash", "Its process died."),
        ("crash", "ZeroDivisionError: oh"),
        ("ok", ""),
    ]


@pytest.mark.slow
def test_a_verdict_that_no_one_else_reached_says_so():
    assert compared({OURS: STANDARD[OURS]}, "1.2", "3.3/.../3.3") == [
        ("ok", UNCONFIRMED),
        ("ok", ""),
    ]


@pytest.mark.slow
def test_a_solver_that_cannot_even_warm_up_is_a_row():
    ((outcome, detail),) = compared({"broken": Contestant(lambda *_: 1 / 0)}, "1.1")
    assert (outcome, "before any timing: ZeroDivisionError" in detail) == ("crash", True)


@pytest.mark.slow
def test_a_call_that_imported_something_is_not_the_one_that_counts():
    def late_importer(puzzle, wanted):
        if puzzle.height == 1 and "colorsys" not in sys.modules:
            __import__("colorsys")
            return []
        return solve(puzzle).solutions

    with closing(Stopwatch(Contestant(late_importer))) as watch:
        assert len(watch.time(board("1.1"), 1, 60).answers) == 1


@pytest.mark.slow
def test_a_contestant_over_the_cap_is_killed_and_starts_again():
    def hangs_on_a_row(puzzle, wanted):
        time.sleep(1000 * (puzzle.height == 1))
        return verify(puzzle).solutions

    with closing(Stopwatch(Contestant(hangs_on_a_row))) as watch:
        assert watch.time(board("1.1"), 2, 0.001).outcome == "timeout"
        assert len(watch.time(board("3.3/.../3.3"), 2, 60).answers) == 2


def record(solver, outcome, seconds):
    return Record("set", 1, "p", 9, "solve", solver, "call", outcome, 1, seconds, seconds, None, 10)


@pytest.mark.parametrize(
    ("outcome", "seconds", "counts"), [(Outcome.TIMEOUT, 10, "010"), (Outcome.WRONG, 0.001, "001")]
)
def test_a_failure_counts_as_the_cap_and_makes_the_ratio_a_bound(outcome, seconds, counts):
    records = [record(OURS, Outcome.OK, 0.5), record("clingo", outcome, seconds)]
    assert summary_rows(records)[1][3:10] == [*counts, ">10 s", ">10 s", ">10 s", ">20.00"]
    assert "| 1 | 500 ms | 10 s | 20.0 | 0 | 1 | 1 |  |" in against_the_better_peer(records)
    records = [record(OURS, outcome, seconds), record("clingo", Outcome.OK, 0.5)]
    assert summary_rows(records)[1][9] == "<0.05"


@pytest.mark.slow
def test_a_run_writes_its_results(tmp_path):
    (tmp_path / "mine.txt").write_text("2.2/.../2.2\n3.3/.../3.3\n")
    flags = ["--quick", "--corpus", "mine.txt", "--work", "verify", "--cap", "60"]
    flags += ["--solver", "bridges-sat", "--solver", "backtrack", "--solver", "totalizer"]
    done = finished(sys.executable, "-m", "benchmarks", *flags, cwd=tmp_path)
    assert "| mine | verify | backtrack | 2 | 0 |" in done.stdout, done.stderr
    records = json.loads((tmp_path / "benchmark-results" / "results.json").read_text())["records"]
    assert [record["found"] for record in records] == [1, 2] * 3
