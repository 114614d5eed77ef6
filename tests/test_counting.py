"""Counting arguments settle, with no search, what would stall the solver."""

import random

import pytest

from benchmarks.boards import planted
from bridges_sat import Puzzle, Rules, verify
from bridges_sat.deadline import Deadline
from bridges_sat.sat.bounds import plain_bounds, tighten
from bridges_sat.sat.counting import Kind, flow_argument, quick_argument
from tests.boards import board, misprinted, random_board
from tests.brute_force import all_solutions


def lattice(clue, changes, rules=None):
    islands = [(2 * r, 2 * c, changes.get((r, c), clue)) for r in range(8) for c in range(8)]
    return Puzzle(15, 15, islands, rules or Rules())


CORNERS = [(0, 0), (0, 7), (7, 0), (7, 7)]


@pytest.mark.parametrize(
    ("puzzle", "kind"),
    [
        (lattice(3, {(3, 3): 4}), Kind.ODD),
        (lattice(3, {(1, 1): 4, (6, 6): 4}), Kind.DEMAND),
        (lattice(2, dict.fromkeys(CORNERS, 1)), Kind.TOO_FEW),
        (lattice(2, {}, Rules(1, allow_loops=False)), Kind.TOO_MANY),
    ],
)
def test_a_lattice_is_refuted_without_search(puzzle, kind):
    assert quick_argument(puzzle, plain_bounds(puzzle)).kind is kind
    result = verify(puzzle, timeout=60)
    assert (result.status, result.stats.rounds) == ("impossible", 0)


def test_a_misprint_is_refuted_without_search():
    for seed in range(20):
        result = verify(misprinted(planted(200, 25, 5, seed), random.Random(seed)), timeout=60)
        assert (result.status, result.stats.rounds) == ("impossible", 0)


def test_the_flow_bound_sees_past_an_unknown_clue():
    # The ? has the colour that already asks too much, so it can't make up the difference.
    puzzle = lattice(3, {(1, 1): 4, (6, 6): 4, (2, 2): 4, (5, 5): 4, (3, 3): None})
    bounds = tighten(puzzle, Deadline())
    assert quick_argument(puzzle, bounds) is None
    assert flow_argument(puzzle, bounds, Deadline()).kind is Kind.DEMAND
    assert verify(puzzle, timeout=60).status == "impossible"


def test_an_unknown_clue_absorbs_an_odd_total():
    assert verify(board("2.2/.../?.1")).solutions


def test_no_argument_refutes_a_solvable_board():
    refuted = 0
    for puzzle in map(random_board, range(3000)):
        for bounds in filter(None, (plain_bounds(puzzle), tighten(puzzle, Deadline()))):
            if quick_argument(puzzle, bounds) or flow_argument(puzzle, bounds, Deadline()):
                refuted += 1
                assert not all_solutions(puzzle), puzzle
    assert refuted > 200
