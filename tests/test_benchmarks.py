"""The benchmark's machinery. No test here judges a speed."""

import json
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from benchmarks.boards import planted
from benchmarks.measure import Stopwatch, WrongAnswer
from benchmarks.report import Record, against_the_better_peer, summary
from benchmarks.solvers import CONTESTANTS, SOLVERS, SWITCHES
from bridges_sat import Answer, Rules, solve
from bridges_sat.model.solution import bridges_of
from tests.boards import board, random_board
from tests.brute_force import all_solutions
from tests.programs import finished


def test_planted_boards_are_seeded_and_solvable():
    puzzle = planted(60, 25, 5, seed=3)
    assert puzzle == planted(60, 25, 5, seed=3) != planted(60, 25, 5, seed=4)
    assert (len(puzzle.islands), solve(puzzle).status) == (60, "solved")


@pytest.mark.parametrize("name", [*SOLVERS, *SWITCHES])
def test_a_contestant_agrees_with_brute_force(name):
    contestant = CONTESTANTS[name]
    if not contestant.installed:
        pytest.skip("it needs the bench extra")
    for puzzle in map(random_board, range(200)):
        found, expected = contestant.run(puzzle, 2), all_solutions(puzzle)
        answers = [a if isinstance(a, Answer) else Answer(bridges_of(puzzle, a)) for a in found]
        assert len({a.bridges for a in answers} & expected) == len(found) == min(2, len(expected))


def test_a_wrong_answer_stops_the_run():
    with pytest.raises(WrongAnswer, match="has 1 bridge"):
        Stopwatch("clingo")._check(board("2.2"), [[1]])
    with pytest.raises(WrongAnswer, match="twice"):
        Stopwatch("clingo")._check(board("2.2"), [[2], [2]])


def test_a_contestant_over_the_cap_is_killed_and_starts_again():
    hopeless = replace(planted(2000, 25, 0), rules=Rules(allow_loops=False))
    with closing(Stopwatch("backtrack")) as watch:
        assert watch.time(hopeless, "verify", 0.001).found is None
        assert watch.time(board("3.3/.../3.3"), "verify", 60).found == 2


def test_a_timeout_is_shown_and_makes_the_ratio_a_bound():
    records = [
        Record("set", "solve", "bridges-sat", 0, "p", 9, 0.5, 1, 40, 0.5),
        Record("set", "solve", "clingo", 0, "p", 9, 10, None, None, 10),
    ]
    assert "| clingo | 0 | 1 | >10 s | >10 s | >10 s | >10 s | >20.00 |" in summary(records)
    assert "| 1 | 500 ms | 10 s | 20.0 | 0 | 1 | 1 |  |" in against_the_better_peer(records)


def test_a_run_writes_its_results(tmp_path):
    (tmp_path / "mine.txt").write_text("2.2/.../2.2\n3.3/.../3.3\n")
    flags = ["--quick", "--corpus", "mine.txt", "--work", "verify", "--cap", "60"]
    flags += ["--solver", "bridges-sat", "--solver", "backtrack", "--solver", "totalizer"]
    done = finished(sys.executable, "-m", "benchmarks", *flags, cwd=tmp_path)
    assert "| mine 4 | verify | backtrack | 2 | 0 |" in done.stdout, done.stderr
    records = json.loads((tmp_path / "benchmark-results" / "results.json").read_text())["records"]
    assert [record["found"] for record in records] == [1, 2] * 3
