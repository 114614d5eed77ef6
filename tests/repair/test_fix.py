"""`fix` gives a unique puzzle, keeps what it is told to, and claims only what is so."""

import math
import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, product

import pytest

from benchmarks.mishaps import lattice, rooms, scrambled, with_unknowns
from bridges_sat import puzzle_io
from bridges_sat.api import verify
from bridges_sat.bench.boards import planted
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer, counts_of
from bridges_sat.repair import fix
from bridges_sat.repair.ambiguity import flip_conditions
from bridges_sat.reports import fix_json
from bridges_sat.support.deadline import cancel_when
from bridges_sat.whatif.witness import Witness
from tests.boards import board, random_board
from tests.brute_force import all_solutions

SQUARE = board("3.3/.../3.3")


def clues_of(puzzle):
    return {(row, column): clue for row, column, clue in puzzle.islands}


def edited(puzzle, changes):
    """A change to the clue 0 removes the island."""
    clues = clues_of(puzzle) | changes
    return replace(puzzle, islands=[(*cell, clue) for cell, clue in clues.items() if clue != 0])


def can_be_unique(puzzle, cells, edits, lowest):
    clues = range(lowest, 4 * puzzle.rules.max_bridges + 1)
    return any(
        verify(edited(puzzle, dict(zip(chosen, new, strict=True)))).status == "unique"
        for chosen in combinations(cells, edits)
        for new in product(clues, repeat=edits)
    )


@pytest.mark.slow
def test_fixes_are_unique_and_their_claims_hold():
    seen = Counter()
    for seed in range(330):
        rng = random.Random(seed)
        puzzle = random_board(seed, side=4, most_islands=7)
        cells = list(clues_of(puzzle))
        puzzle = edited(
            puzzle, {cell: rng.randint(1, 4) for cell in rng.choices(cells, k=seed % 3)}
        )
        keep = rng.sample(cells, min(len(cells), rng.choice((0, 0, 1, 3))))
        found = fix(puzzle, keep=keep)
        if found.puzzle is None:
            assert found.status in ("impossible", "multiple")
            assert keep, seed
            continue
        assert all_solutions(found.puzzle) == {found.solutions[0].bridges}
        assert edited(puzzle, {edit.cell: edit.new or 0 for edit in found.edits}) == found.puzzle
        assert not {edit.cell for edit in found.edits}.intersection(keep)
        free, size = [cell for cell in cells if cell not in keep], len(found.edits)
        moved = any(edit.kind != "change" for edit in found.edits)
        assert found.least_changes is not moved
        if size and (moved or size <= 3):
            assert not can_be_unique(puzzle, free, min(2, len(free)) if moved else size - 1, 1), (
                seed
            )
        if found.least and size > 1:
            everywhere = set(product(range(puzzle.height), range(puzzle.width))) - set(keep)
            assert size == 2
            assert not can_be_unique(puzzle, everywhere, 1, 0), seed
        seen[min(size, 2), found.least] += 1
        seen["moved"] += moved
    assert min(seen[0, True], seen[1, True], seen[2, True], seen[2, False], seen["moved"]) >= 3


def test_a_unique_puzzle_comes_back_unchanged():
    puzzle = board("2.2/.../2.2")
    found = fix(puzzle)
    assert (found.puzzle, found.edits, found.least) == (puzzle, (), True)


def test_two_changes_are_not_called_least_where_one_more_island_would_do():
    found = fix(SQUARE)
    assert [edit.kind for edit in found.edits] == ["change", "change"]
    assert (found.least_changes, found.least) == (True, False)
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("text", "keep", "edits"),
    [
        ("3.3/.../3.3", [(0, 0), (0, 2), (2, 0), (2, 2)], 1),
        ("1.1../...../....2", [], 1),
        (".1./1.1/.1.", [], 1),
        ("1.1..../......./....1.1", [], 3),
    ],
)
def test_islands_are_added_or_removed_where_clues_cannot_help(text, keep, edits):
    found = fix(board(text), keep=keep)
    assert verify(found.puzzle).status == "unique"
    assert len(found.edits) <= edits


def test_none_is_found_where_there_is_no_room():
    found = fix(board("1"))
    assert (found.puzzle, found.status) == (None, "impossible")


def test_a_board_larger_than_a_window_is_fixed_the_same_way_every_time(monkeypatch):
    monkeypatch.setattr("bridges_sat.repair.clues.FIRST_WINDOW", 8)
    monkeypatch.setattr("bridges_sat.repair.clues.WHOLE_BOARD", 25)
    puzzle = planted(60, 25, 5)
    found = fix(puzzle)
    assert verify(puzzle).status == "multiple"
    assert verify(found.puzzle).status == "unique"
    assert found.edits == fix(puzzle).edits


def test_a_stopped_fix_is_unknown_or_unique():
    puzzle, outcomes = planted(40, 50, 15, 1), set()
    for steps in (int(1.5**power) for power in range(20)):
        clock = iter(range(steps))
        with cancel_when(lambda clock=clock: next(clock, None) is None):
            found = fix(puzzle)
        outcomes.add(found.status)
        assert found.puzzle is None or verify(found.puzzle).status == "unique"
    assert outcomes == {"unknown", "unique"}


def test_keeping_water_is_bad_input():
    with pytest.raises(PuzzleError, match="no island to keep at row 2, column 2"):
        fix(SQUARE, keep=[(1, 1)])


def test_json():
    fields = fix_json(fix(board("1.2")))
    assert fields["edits"] == [{"kind": "change", "cell": [0, 0], "old": 1, "new": 2}]
    assert (fields["status"], fields["least"]) == ("unique", True)
    assert puzzle_io.from_json(fields["puzzle"])[0] == board("2.2")


@pytest.mark.slow
def test_without_loops_a_flip_holds_wherever_its_grounds_do():
    seen = 0
    for seed in range(150):
        puzzle = random_board(seed, Rules(2, False, False), side=3, most_islands=5)
        blank = puzzle.with_clues([None] * len(puzzle.islands))
        drawings = [counts_of(blank, Answer(each)) for each in sorted(all_solutions(blank))]
        for first, second in random.Random(seed).sample(
            list(product(drawings, repeat=2)), len(drawings) // 4
        ):
            witness = Witness(blank, first)
            for flip in filter(witness.allows, witness.flips_to(second)):
                limits, _ = flip_conditions(witness, flip)
                for other in drawings:
                    if all(low <= other[lane] <= high for lane, low, high in limits):
                        seen += other != first
                        assert Witness(blank, other).allows(flip), seed
    assert seen > 100


def test_a_flip_does_not_rest_on_empty_lanes_far_from_it():
    puzzle = board("?.?.?.?/......./?.?.?.?", Rules(2, False, False))
    lane = puzzle.geometry.lane_between
    pairs = [((0, column), (2, column), 1) for column in (0, 2, 4, 6)]
    limits, _ = flip_conditions(
        Witness(puzzle, counts_of(puzzle, Answer(pairs))), ((lane[(0, 0), (0, 2)], 1),)
    )
    assert {limit.lane for limit in limits} == {lane[(0, 0), (0, 2)], lane[(2, 0), (2, 2)]}


@pytest.mark.slow
def test_a_first_fix_takes_no_effort_and_more_effort_never_gives_more_edits():
    for puzzle in (lattice(5, 2), rooms(4, 3), with_unknowns(planted(25, 25, 10), 40, 0)):
        first, better = fix(puzzle, effort=0), fix(puzzle, effort=0.2)
        assert verify(first.puzzle).status == verify(better.puzzle).status == "unique"
        assert len(better.edits) < len(first.edits)
        assert better.edits == fix(puzzle, effort=0.2).edits


@pytest.mark.parametrize("effort", [0, 0.003])
@pytest.mark.slow
def test_claims_hold_on_little_effort_and_where_greed_gets_nowhere(monkeypatch, effort):
    for seed in range(120):
        puzzle = scrambled(random_board(seed, side=4, most_islands=7), 20 * (seed % 3), seed)
        keep = puzzle.geometry.cells[: seed % 4 // 2]
        least = fix(puzzle, keep=keep)
        with monkeypatch.context() as patch:
            patch.setattr("bridges_sat.repair.greedy.MOVES_PER_LANE", seed % 2)
            found = fix(puzzle, keep=keep, effort=effort)
        assert (found.puzzle is None) == (least.puzzle is None), seed
        if found.puzzle:
            assert len(all_solutions(found.puzzle)) == 1
            assert not {edit.cell for edit in found.edits}.intersection(keep)
            assert all(edit.kind == "change" for edit in found.edits) == least.least_changes
            assert not found.least_changes or len(found.edits) == len(least.edits), seed


@pytest.mark.parametrize("effort", [-1, math.inf, math.nan])
def test_effort_is_a_finite_number_from_0_up(effort):
    with pytest.raises(ValueError, match="effort must be"):
        fix(SQUARE, effort=effort)
