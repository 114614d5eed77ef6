"""The generator: what every puzzle promises, and how a request that can't be met ends."""

import pickle
from collections import Counter
from statistics import median

import pytest

from benchmarks.looks import features
from bridges_sat.api import verify
from bridges_sat.generator import GenerationError, generate
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.play.coaching import grade
from bridges_sat.support.deadline import cancel_when
from tests.boards import ALL_RULES

LEVELS = ["easy", "medium", "hard", "expert"]


def cells_of(puzzle):
    return {(row, column) for row, column, _ in puzzle.islands}


def assert_fit_to_print(puzzle, level):
    cells = cells_of(puzzle)
    assert verify(puzzle, engine="backtrack").status == "unique"
    assert grade(puzzle).grade == level
    assert not any((r + 1, c) in cells or (r, c + 1) in cells for r, c in cells)
    assert {0, puzzle.height - 1} <= {r for r, _ in cells}
    assert {0, puzzle.width - 1} <= {c for _, c in cells}


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("width", "height"), [(7, 7), (12, 9), (3, 14)])
def test_a_puzzle_is_unique_and_has_the_grade_asked_for(width, height, level):
    for seed in range(2):
        puzzle = generate(width, height, difficulty=level, seed=seed)
        assert (puzzle.width, puzzle.height) == (width, height)
        assert_fit_to_print(puzzle, level)


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_it_follows_the_rule_variants(rules):
    level = "hard" if rules.max_bridges > 1 else "easy"
    puzzle = generate(9, 9, difficulty=level, rules=rules, seed=1)
    assert puzzle.rules == rules
    assert_fit_to_print(puzzle, level)


@pytest.mark.parametrize("islands", [6, 15, 36])
def test_it_places_the_number_of_islands_asked_for(islands):
    puzzle = generate(10, 10, difficulty="easy", islands=islands, seed=1)
    assert len(puzzle.islands) == islands
    assert_fit_to_print(puzzle, "easy")


@pytest.mark.parametrize("symmetry", ["rotational", "mirror"])
@pytest.mark.parametrize(("width", "height", "islands"), [(10, 8, None), (9, 9, 21), (9, 8, 18)])
def test_islands_have_the_symmetry(symmetry, width, height, islands):
    puzzle = generate(width, height, symmetry=symmetry, islands=islands, seed=1)
    cells = cells_of(puzzle)
    turned = symmetry == "rotational"
    assert cells == {(height - 1 - r if turned else r, width - 1 - c) for r, c in cells}
    assert islands in (None, len(cells))
    assert_fit_to_print(puzzle, "medium")


def test_a_large_board_is_filled_evenly():
    puzzle = generate(50, 50, difficulty="hard", islands=400, seed=1)
    tiles = Counter((r // 10, c // 10) for r, c in cells_of(puzzle))
    assert len(tiles) == 25
    assert 10 <= min(tiles.values()) <= max(tiles.values()) <= 24
    assert grade(puzzle).grade == "hard"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("side", "loops", "border"),
    [(13, (0.085, 0.15), (0.355, 0.38)), (17, (0.12, 0.18), (0.287, 0.31))],
)
def test_hard_puzzles_lie_within_the_spread_of_published_ones(side, loops, border):
    found = [features(generate(side, side, difficulty="hard", seed=seed)) for seed in range(25)]
    for name, (least, most) in {
        "islands a cell": (0.30, 0.36),
        "cells that the solution covers": (0.79, 0.84),
        "used lanes that are double": (0.18, 0.36),
        "loops for each island": loops,
        "islands on the border": border,
        "clues that are 2": (0.24, 0.42),
        "score an island": (2.2, 3.3),
    }.items():
        assert least <= median(one[name] for one in found) <= most, name


def test_the_seed_decides_the_puzzle():
    assert generate(9, 9, seed=7) == generate(9, 9, seed="7") != generate(9, 9, seed=8)
    assert generate(15, 15) != generate(15, 15)


def test_progress_counts_rounds_and_changes_nothing():
    rounds = []
    assert generate(9, 9, seed=1, progress=rounds.append) == generate(9, 9, seed=1)
    assert rounds == list(range(1, len(rounds) + 1)) != []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "options", "advice"),
    [
        ((2, 9), {}, "at least 3 cells"),
        ((11, 2), {}, "an 11x2 board"),
        ((9, 9), {"islands": 3}, "at least 4 islands"),
        ((9, 9), {"islands": 60}, "about 24 is usual"),
        ((6, 6), {"islands": 18}, "fewer islands or a larger board"),
        ((2000, 2000), {}, "at most 250,000"),
        ((8, 9), {"islands": 15, "symmetry": "mirror"}, "an odd width"),
        ((9, 8), {"islands": 15, "symmetry": "rotational"}, "odd sides"),
        ((3, 3), {"difficulty": "expert", "rules": Rules(1)}, "a larger board, the classic rules"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_to_relax(size, options, advice):
    with pytest.raises(GenerationError, match=advice) as raised:
        generate(*size, seed=1, **options)
    assert not raised.value.timed_out


@pytest.mark.parametrize("options", [{"difficulty": "extreme"}, {"symmetry": "round"}])
def test_an_unknown_name_is_bad_input(options):
    with pytest.raises(PuzzleError, match="is one of"):
        generate(7, 7, **options)


def test_running_out_of_time_is_told_apart():
    with pytest.raises(GenerationError) as raised:
        generate(20, 20, timeout=0)
    assert pickle.loads(pickle.dumps(raised.value)).timed_out
    with cancel_when(lambda: True), pytest.raises(GenerationError, match="time ran out"):
        generate(20, 20)
