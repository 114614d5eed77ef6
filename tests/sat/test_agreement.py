"""SAT, the backtracker and brute force find the same solutions."""

from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from benchmarks.families import boards
from bridges_sat import backtrack
from bridges_sat.bench.boards import planted
from bridges_sat.model.checker import checked_solution
from bridges_sat.model.result import Effort
from bridges_sat.sat import engine, parents
from bridges_sat.sat.encode import Encoding
from bridges_sat.sat.loop import Search
from bridges_sat.sat.solver import Solver
from bridges_sat.sat.tuning import NEVER, Tuning
from bridges_sat.support.deadline import Deadline
from tests.boards import ALL_RULES, random_board
from tests.brute_force import all_solutions

pytestmark = pytest.mark.slow


def plain_loop(puzzle, deadline, effort):
    search = Search(Encoding(puzzle), Solver(deadline), effort)
    while (counts := search.find()) is not None:
        yield counts
        search.block(counts)


def tuned(**changes):
    return partial(engine.solutions, tuning=Tuning(**changes))


FORCED = {"parents_after": -NEVER, "recount_after": 0, "large": 0, "window": 2, "tile": 2}
ENGINES = {
    "sat": engine.solutions,
    "plain loop": plain_loop,
    "every speed-up forced on": tuned(**FORCED),
    "pieces of an untightened board": tuned(**FORCED, tighten=False),
    "parents": tuned(parents_after=-NEVER, tighten=False),
    "steering": tuned(steer_after=-NEVER, parents_after=NEVER, tighten=False),
    "fewest lanes": tuned(fewest_from=1, tighten=False),
    "backtrack": backtrack.solutions,
}


@pytest.fixture(scope="module")
def cases():
    return [(puzzle, all_solutions(puzzle)) for puzzle in map(random_board, range(4000))]


def test_the_boards_cover_every_verdict_under_every_rule(cases):
    seen = Counter((puzzle.rules, min(2, len(solutions))) for puzzle, solutions in cases)
    assert all(seen[rules, number] for rules in ALL_RULES for number in (0, 1, 2))
    assert sum(None in puzzle.clues for puzzle, _ in cases) > 500


@pytest.mark.parametrize("name", ENGINES)
def test_an_engine_finds_each_solution_once(name, cases):
    for puzzle, expected in cases:
        found = ENGINES[name](puzzle, Deadline(), Effort())
        bridges = [checked_solution(puzzle, counts).bridges for counts in found]
        assert sorted(bridges) == sorted(expected), puzzle


@pytest.mark.parametrize("parents_after", [-NEVER, NEVER])
@pytest.mark.parametrize("rules", [rules for rules in ALL_RULES if rules.max_bridges == 2])
def test_pieces_agree_with_the_backtracker_on_boards_of_many_tiles(rules, parents_after):
    in_pieces = tuned(parents_after=parents_after, steer_after=1, large=0, window=5, tile=12)
    for seed in range(40):
        puzzle = replace(planted(30, 25, 0, seed), rules=rules)
        expected = sorted(backtrack.solutions(puzzle, Deadline(), Effort()))
        assert sorted(in_pieces(puzzle, Deadline(), Effort())) == expected, seed


@pytest.mark.parametrize("connectivity", ["lazy", "eager"])
@pytest.mark.parametrize("family", ["dense tree", "misprint, dense tree", "tree, no loops"])
def test_trees_agree_with_the_backtracker_when_parents_have_helpers(
    family, connectivity, monkeypatch
):
    monkeypatch.setattr(parents, "MAX_PAIRS", 2)
    with_parents, found = tuned(parents_after=-NEVER, connectivity=connectivity), 0
    for puzzle in boards(family, 36, range(60)):
        expected = sorted(backtrack.solutions(puzzle, Deadline(), Effort()))
        assert sorted(with_parents(puzzle, Deadline(), Effort())) == expected, puzzle.name
        found += len(expected) > 1
    assert found
