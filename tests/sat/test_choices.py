"""Every solver and encoding, and a loop written by hand, agree with brute force."""

import random
import signal
import sys
from itertools import product

import pytest
from pysat.solvers import Solver

import bridges_sat
from benchmarks.families import boards
from bridges_sat import Rules, count, encode, parse, solutions, solve, verify
from bridges_sat.bench.boards import planted
from bridges_sat.sat import engine
from bridges_sat.sat.choices import CARDINALITIES, CONNECTIVITIES, solvers
from tests.boards import board, random_board
from tests.brute_force import all_solutions
from tests.programs import finished, posix_only

LADDER = board("2.2.2.2/......./2.2.2.2")
each_encoding = pytest.mark.parametrize(
    "choice",
    [{"cardinality": a, "connectivity": b} for a, b in product(CARDINALITIES, CONNECTIVITIES)],
    ids=lambda choice: " ".join(choice.values()),
)


@pytest.fixture(scope="module")
def cases():
    return [(puzzle, sorted(all_solutions(puzzle))) for puzzle in map(random_board, range(400))]


@pytest.mark.slow
@each_encoding
def test_an_encoding_gives_each_solution_once(choice, cases):
    for puzzle, expected in cases:
        assert sorted(each.bridges for each in solutions(puzzle, **choice)) == expected, puzzle


@pytest.mark.slow
@pytest.mark.parametrize("solver", solvers())
def test_a_solver_gives_each_solution_once(solver, cases):
    for puzzle, expected in cases[:150]:
        assert sorted(s.bridges for s in solutions(puzzle, solver=solver)) == expected, puzzle
    assert verify(planted(300, 10, 0), solver=solver, timeout=120).status == "multiple"


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules(2, False), Rules(2, False, False)])
def test_the_eager_formula_needs_no_cut_on_boards_with_large_nodes(rules):
    for seed in range(15):
        puzzle = planted(60, 50, 0, seed)
        puzzle = bridges_sat.Puzzle(puzzle.height, puzzle.width, puzzle.islands, rules)
        eager = count(puzzle, limit=60, connectivity="eager")
        assert (eager.count, eager.stats.cuts) == (count(puzzle, limit=60).count, 0)


def test_a_child_solver_is_helped_by_counting_too():
    (puzzle,) = boards("rooms of one colour", 200, [0])
    assert verify(puzzle, solver="cadical195", timeout=120).status == "impossible"


@pytest.mark.slow
@each_encoding
def test_a_loop_by_hand_gives_each_solution_once(choice, cases):
    for puzzle, expected in cases:
        formula, found = encode(puzzle, **choice), []
        assert all(0 < abs(v) <= formula.variables for clause in formula.clauses for v in clause)
        with Solver(name="cadical195", bootstrap_with=formula.clauses) as solver:
            while solver.solve():
                model = solver.get_model()
                cuts = formula.cuts(model)
                assert not (cuts and choice["connectivity"] == "eager")
                if not cuts:
                    found.append(formula.decode(model).bridges)
                solver.append_formula(cuts or [formula.block(model)])
        assert sorted(found) == expected, puzzle


def test_a_model_may_be_short_or_shuffled():
    formula = encode(board("3.3/.../1.1"))
    lanes = [((0, 2), (0, 0), 1), ((0, 0), (0, 2), 2), ((0, 0), (2, 0), 1), ((0, 2), (2, 2), 1)]
    model = [formula.at_least(*lane) for lane in lanes]
    random.Random(0).shuffle(model)
    assert (str(formula.decode(model)), formula.cuts(model)) == ("3=3\n|.|\n1.1", [])
    with pytest.raises(ValueError, match=r"no lane runs from \(0, 0\) to \(2, 2\)"):
        formula.at_least((0, 0), (2, 2), 1)
    with pytest.raises(ValueError, match="1 to 2, not 3"):
        formula.at_least((0, 0), (0, 2), 3)


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        ({"solver": "kissat"}, "kissat404 is not incremental.*cadical195.*minisat22"),
        ({"solver": "nosuch"}, "no solver 'nosuch'.*cadical195"),
        ({"cardinality": "ladder"}, "at most one.*direct, seqcounter"),
        ({"connectivity": "flow"}, "lazy, eager"),
        ({"solver": "g4", "engine": "backtrack"}, "backtracker has no solver"),
    ],
)
def test_what_cannot_do_the_job_is_refused_at_the_call(choice, words):
    for call in (solve, verify, count, solutions):
        with pytest.raises(ValueError, match=words):
            call(LADDER, **choice)


def test_solutions_are_sought_one_at_a_time():
    rounds = []
    listing = solutions(planted(400, 50, 15), trace=rounds.append)
    assert rounds == []
    first = next(listing)
    assert rounds[-1].candidate.bridges == first.bridges != next(listing).bridges


def test_a_stopped_listing_never_ends_as_if_it_were_whole():
    listing = solutions(LADDER, timeout=0)
    for _ in range(2):
        with pytest.raises(TimeoutError):
            next(listing)
    listing = solutions(LADDER, trace=lambda _: signal.default_int_handler(signal.SIGINT, None))
    with pytest.raises(KeyboardInterrupt):
        next(listing)
    with pytest.raises(RuntimeError, match="unknown"):
        next(listing)


def test_a_listed_solution_passes_the_rule_checker(monkeypatch):
    monkeypatch.setattr(engine, "solutions", lambda *_: iter([[1]]))
    with pytest.raises(RuntimeError, match="non-solution"):
        next(solutions(board("2.2")))


@pytest.mark.parametrize("solver", ["minisat22", "cadical195"])
def test_stats_count_the_solvers_work(solver):
    assert verify(parse("1.1")).stats.variables == 0
    puzzle = planted(300, 25, 5)
    direct, counter = (
        verify(puzzle, solver=solver, cardinality=c).stats for c in CARDINALITIES[:2]
    )
    assert 0 < direct.variables < direct.clauses
    assert 0 < direct.conflicts < direct.decisions < direct.propagations
    assert counter.variables > direct.variables


def test_the_trace_shows_each_candidate_with_its_groups_and_cuts():
    rounds = []
    assert verify(LADDER, trace=rounds.append).stats.rounds == 3
    assert [str(each.candidate) for each in rounds] == [
        "2-2.2-2\n|.|.|.|\n2-2.2-2",
        "2-2-2-2\n|.....|\n2-2-2-2",
    ]
    assert [(each.number, [*map(len, each.groups)]) for each in rounds] == [(1, [4, 4]), (2, [8])]
    assert [each.cuts for each in rounds] == [((((0, 2), (0, 4)), ((2, 2), (2, 4))),), ()]


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("choice", ["solver='cadical195'", "cardinality='totalizer'"])
def test_ctrl_c_holds_again_and_again(choice):
    script = f"""
import os, signal, threading
import bridges_sat
from bridges_sat.bench.boards import planted

puzzle, small = planted(400, 25, 15), bridges_sat.parse("3.3/.../3.3")
bridges_sat.solve(puzzle, {choice})
for _ in range(3):
    try:
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        bridges_sat.count(puzzle, limit=10**12, {choice})
    except KeyboardInterrupt:
        print(bridges_sat.verify(small, {choice}).status)
"""
    assert finished(sys.executable, "-c", script).stdout == "multiple\n" * 3
