from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pkgutil import iter_modules

import pytest

import bridges_sat
from bridges_sat import Bridges, PuzzleError, Rules, parse, solve, verify
from bridges_sat.bench.boards import planted
from bridges_sat.support.deadline import cancel_when

ENGINES = pytest.mark.parametrize("engine", ["sat", "backtrack"])


@pytest.mark.parametrize(
    ("rows", "solved"),
    [
        (
            ["3.1.3.4", ".2.4.1.", "....1.4", "5..8.3.", ".......", ".2.5..3", "2.2..1."],
            ["3-1.3=4", "H2=4|1H", "H..H1|4", "5==8=3H", "|..H..H", "|2=5--3", "2-2--1."],
        ),
        (
            ["2.2.2.2.2", ".........", "2.......2", ".........", "2.2.2.2.2"],
            ["2-2-2-2-2", "|.......|", "2.......2", "|.......|", "2-2-2-2-2"],
        ),
        (["1........1"], ["1--------1"]),
        (["22", "22"], ["# wide", "2-2", "|.|", "2-2"]),
    ],
)
def test_rows_in_rows_out(rows, solved):
    assert Bridges().solve(rows) == solved


def test_rows_without_a_solution_raise():
    with pytest.raises(ValueError, match="no solution"):
        Bridges().solve(["1.2"])
    with pytest.raises(PuzzleError) as caught:
        Bridges().solve(["1.1", ".@."])
    assert (caught.value.line, caught.value.column) == (2, 2)


@ENGINES
@pytest.mark.parametrize(
    ("text", "connected", "apart"),
    [
        ("2.2/.../2.2", 1, 3),
        ("3.3/.../3.3", 2, 2),
        ("1.1/.../1.1", 0, 2),
        ("22/22", 1, 3),
        ("?.?", 2, 2),
        ("1.1/.../..?", 0, 0),
        (".1./1.1/.1.", 0, 0),
        (".?./.../...", 0, 0),
        ("9.9", 0, 0),
    ],
)
def test_known_counts(text, connected, apart, engine):
    for rules, expected in ((Rules(), connected), (Rules(connected=False), apart)):
        puzzle = parse(text, rules=rules)
        found = bridges_sat.count(puzzle, engine=engine)
        assert (found.count, found.exact) == (expected, True)
        result = verify(puzzle, engine=engine)
        assert (
            result.status == found.status == ("impossible", "unique", "multiple")[min(2, expected)]
        )
        assert len(set(result.solutions)) == min(2, expected)
        assert solve(puzzle, engine=engine).status == ("solved" if expected else "impossible")


def test_a_count_is_exact_up_to_its_limit():
    puzzle = parse("2.2/.../2.2", rules=Rules(connected=False))
    counts = [bridges_sat.count(puzzle, limit=limit) for limit in (2, 3)]
    assert [(found.count, found.exact) for found in counts] == [(2, False), (3, True)]


@ENGINES
@pytest.mark.parametrize("text", ["3.3.3/...../2...3/...../2.2.2/...../3...3", "3.3/.../3.3"])
def test_time_running_out_at_any_moment_gives_no_false_verdict(text, engine):
    puzzle = parse(text)
    truth, seen = verify(puzzle).status, []
    for moment in count():
        checks = count()
        with cancel_when(lambda checks=checks, moment=moment: next(checks) >= moment):
            result = verify(puzzle, engine=engine)
        seen.append((result.status, len(result.solutions)))
        if result.status == truth:
            break
    assert set(seen[:-1]) - {("solved", 1)} == {("unknown", 0)}
    assert truth == "unique" or seen[-2] == ("solved", 1)


def test_a_count_that_runs_out_of_time_is_not_exact():
    found = bridges_sat.count(parse("3.3/.../3.3"), timeout=0)
    assert (found.status, found.exact, found.timed_out) == ("unknown", False, True)


@pytest.mark.slow
def test_threads_give_the_same_solutions_as_one():
    puzzles = [planted(150, 25, 0, seed) for seed in range(24)]
    with ThreadPoolExecutor(6) as threads:
        together = [result.solutions for result in threads.map(verify, puzzles * 2)]
    assert together == [verify(puzzle).solutions for puzzle in puzzles] * 2


@pytest.mark.slow
def test_the_backtracker_has_no_recursion_limit():
    result = solve(
        parse("?." * 700 + "?\n" + "." * 1401 + "\n" + "?." * 700 + "?"), engine="backtrack"
    )
    assert result.status == "solved"
    assert result.stats.rounds > 1500


def test_progress_is_reported():
    calls = []
    solve(planted(400, 25, 0), progress=lambda *now: calls.append(now))
    assert calls[0][0] == 1
    assert calls[0][1] > calls[-1][1] > 0


def test_every_public_name_loads():
    assert all(getattr(bridges_sat, name).__name__ == name for name in bridges_sat.__all__)


def test_no_module_has_a_public_name():
    """Importing it would put the module in the place of the function."""
    modules = {module.name for module in iter_modules(bridges_sat.__path__)}
    assert modules & set(bridges_sat.__all__) == set()


def test_slips_in_the_arguments_are_named():
    with pytest.raises(TypeError, match="parse"):
        solve("1.1")
    with pytest.raises(TypeError, match="Rules"):
        parse("1.1", rules={"max_bridges": 3})
    with pytest.raises(PuzzleError, match="True or False"):
        Rules(2, 1, 1)
    assert bridges_sat.count(parse("1.1"), limit=10**30).exact
    with pytest.raises(TypeError, match="text"):
        parse(["1.1"])


def test_a_drawn_grid_gives_both_puzzle_and_answer():
    drawn = "2=2/.../2.2"
    assert bridges_sat.check(parse(drawn), bridges_sat.parse_answer(drawn)).status == "wrong"
    assert bridges_sat.parse_answer("1-1").bridges == (((0, 0), (0, 2), 1),)
