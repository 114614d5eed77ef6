"""Counting arguments settle, with no search, what would stall the solver."""

import random

import pytest

from bridges_sat import Puzzle, Rules, audit_certificate, certify, verify
from bridges_sat.audit.lanes import LaneTable
from bridges_sat.audit.sums import refutes
from bridges_sat.bench.boards import planted
from bridges_sat.sat.bounds import plain_bounds, tighten
from bridges_sat.sat.counting import Kind, flow_argument, quick_argument
from bridges_sat.support.deadline import Deadline
from tests.boards import board, misprinted, random_board
from tests.brute_force import all_solutions


def lattice(clue, changes, rules=None, side=8):
    cells = [(r, c) for r in range(side) for c in range(side)]
    islands = [(2 * r, 2 * c, changes.get((r, c), clue)) for r, c in cells]
    return Puzzle(2 * side - 1, 2 * side - 1, islands, rules or Rules())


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


ENDS = dict.fromkeys([(0, 0), (0, 9), (9, 0), (9, 9), (2, 2), (7, 2)], 1)


@pytest.mark.parametrize(
    ("puzzle", "kind"),
    [
        (lattice(2, {}, Rules(allow_loops=False)), Kind.TOO_MANY),
        (lattice(2, ENDS | {(4, 4): None}, side=10), Kind.TOO_FEW),
    ],
)
def test_narrow_lanes_and_unknown_clues_are_counted_and_certified(puzzle, kind):
    assert quick_argument(puzzle, tighten(puzzle, Deadline())).kind is kind
    written = certify(puzzle)
    assert (written.status, written.stats.rounds) == ("impossible", 0)
    assert f'"kind": "{kind}"' in written.text
    assert audit_certificate(written.text).verdict == "impossible"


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


@pytest.mark.slow
def test_no_argument_refutes_a_solvable_board():
    refuted = 0
    for puzzle in map(random_board, range(3000)):
        for bounds in filter(None, (plain_bounds(puzzle), tighten(puzzle, Deadline()))):
            box = {
                i: (low, low + spare) for i, (low, spare) in enumerate(zip(*bounds, strict=True))
            }
            found = quick_argument(puzzle, bounds), flow_argument(puzzle, bounds, Deadline())
            for argument in filter(None, found):
                refuted += 1
                assert refutes(LaneTable(puzzle), box, *argument), puzzle
                assert not all_solutions(puzzle), puzzle
    assert refuted > 200
