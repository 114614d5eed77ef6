import pickle
from dataclasses import FrozenInstanceError, replace
from itertools import combinations

import pytest

from bridges_sat import Answer, Puzzle, PuzzleError, Rules, verify
from bridges_sat.model.checker import broken_rules, checked_solution
from tests.boards import board, random_board
from tests.brute_force import pairs_in_sight


def test_lanes_and_crossings_match_their_definitions():
    for seed in range(300):
        puzzle = random_board(seed, side=8, most_islands=20)
        geometry = puzzle.geometry
        ends = [geometry.ends(lane) for lane in range(len(geometry.lanes))]
        assert sorted(ends) == pairs_in_sight(puzzle)
        water = [
            {(r, c) for r in range(a[0], b[0] + 1) for c in range(a[1], b[1] + 1)} - {a, b}
            for a, b in ends
        ]
        expected = [(i, j) for i, j in combinations(range(len(ends)), 2) if water[i] & water[j]]
        assert sorted(geometry.crossings) == expected


def test_puzzles_and_results_are_immutable_and_can_be_pickled():
    puzzle = replace(board("3.3/.../?.?", Rules(3, allow_loops=False)), name="mine")
    result = verify(puzzle)
    for value, field in ((puzzle, "width"), (result, "status"), (result.solutions[0], "bridges")):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy)) == (value, hash(value))
        with pytest.raises(FrozenInstanceError):
            setattr(value, field, None)
    assert pickle.loads(pickle.dumps(puzzle)).name == "mine"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((2, 2, []), "no islands"),
        ((2, 2001, [(0, 0, 1)]), "2,000"),
        ((2, 2, [(0, 2, 1)]), "row 1, column 3 is off the board"),
        ((2, 2, [(1, 1, 1), (1, 1, None)]), "two islands at row 2, column 2"),
        ((2, 2, [(0, 0, 0)]), "the clue 0"),
    ],
)
def test_a_malformed_puzzle_is_refused(arguments, words):
    with pytest.raises(PuzzleError, match=words):
        Puzzle(*arguments)


NW, NE, SW, SE = (0, 0), (0, 2), (2, 0), (2, 2)
RING = [(NW, NE, 1), (NE, SE, 1), (SW, SE, 1), (NW, SW, 1)]
APART = Rules(connected=False)


@pytest.mark.parametrize(
    ("puzzle", "bridges", "words"),
    [
        (board("2.2/.../2.2"), [(NW, NE, 2), (SW, SE, 2)], "cut off"),
        (board("2.2/.../2.2", Rules(allow_loops=False)), RING, "loop"),
        (board("2.2/.../2.3"), RING, "The 3 at row 3, column 3 has 2 bridges"),
        (board("2.2/.../2.1"), RING, "The 1 at row 3, column 3 has 2 bridges"),
        (board("1.1/.../..?", APART), [(NW, NE, 1)], "The ? at row 3, column 3 has no bridge"),
        (board("3.3"), [(NW, NE, 3)], "a lane holds 1 to 2"),
        (board(".1./1.1/.1.", APART), [((0, 1), (2, 1), 1), ((1, 0), (1, 2), 1)], "cross at"),
        (board("121/.2.", APART), [(NW, NE, 1), ((0, 1), (1, 1), 2)], "runs over the island"),
        (board("1.1"), [(NW, NE, 1), (NW, SE, 1)], "straight line"),
        (board("1.1"), [(NW, NE, 1), (NE, NW, 1)], "twice"),
    ],
)
def test_the_checker_names_the_one_broken_rule(puzzle, bridges, words):
    (mistake,) = broken_rules(puzzle, Answer(bridges))
    assert words in mistake.reason


def test_a_double_bridge_is_not_a_loop():
    assert not broken_rules(board("2.2", Rules(allow_loops=False)), Answer([(NW, NE, 2)]))


def test_a_partial_answer_breaks_only_what_cannot_be_mended():
    puzzle = board("2.2/.../2.2")
    assert not broken_rules(puzzle, Answer([(NW, NE, 1)]), partial=True)
    assert broken_rules(puzzle, Answer([(NW, NE, 2)]), partial=True)[0].cells == (NW, NE)


def test_an_engines_wrong_counts_never_become_a_solution():
    with pytest.raises(RuntimeError, match="non-solution"):
        checked_solution(board("2.2"), [1])


def test_the_author_travels_with_the_puzzle_and_does_not_count_in_equality():
    puzzle = Puzzle(1, 3, [(0, 0, 1), (0, 2, 1)], name="Strait", author="A. Setter")
    assert pickle.loads(pickle.dumps(puzzle)).author == "A. Setter"
    assert puzzle.with_clues([2, 2]).author == "A. Setter"
    assert puzzle == Puzzle(1, 3, puzzle.islands)
