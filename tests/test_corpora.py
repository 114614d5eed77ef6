"""The published sets, where ../shared is there."""

import random

import pytest

from bridges_sat import load, verify
from tests.boards import SHARED, misprinted, needs_shared

pytestmark = needs_shared


@pytest.mark.slow
def test_every_cllv_puzzle_has_several_solutions_and_none_after_a_misprint():
    puzzles, rng = load(SHARED / "cllv"), random.Random(0)
    assert len(puzzles) == 1440
    for puzzle in puzzles:
        assert verify(puzzle).status == "multiple", puzzle.name
        result = verify(misprinted(puzzle, rng), timeout=60)
        assert (result.status, result.stats.rounds) == ("impossible", 0), puzzle.name


@pytest.mark.parametrize("engine", ["sat", "backtrack"])
def test_every_tatham_puzzle_is_unique(engine):
    puzzles = load(SHARED / "tatham")
    assert [verify(puzzle, engine=engine).status for puzzle in puzzles] == ["unique"] * 340
