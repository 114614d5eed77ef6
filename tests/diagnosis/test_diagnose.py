"""Open lanes, conflicts and changes of a clue, against brute force and on known boards."""

import math
import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.mishaps import rooms
from bridges_sat import certify, puzzle_io
from bridges_sat.api import verify
from bridges_sat.diagnosis import diagnose, diagnose_verdict, more_reasons
from bridges_sat.diagnosis.reasons import plain_reasons
from bridges_sat.model.puzzle import Puzzle, Rules
from bridges_sat.reports import diagnosis_json
from bridges_sat.support.deadline import cancel_when
from bridges_sat.whatif.witness import Witness
from tests.boards import SHARED, board, needs_shared, random_board
from tests.brute_force import all_solutions, pairs_in_sight


def with_clue(puzzle, cell, clue):
    islands = [(r, c, clue if (r, c) == cell else old) for r, c, old in puzzle.islands]
    return replace(puzzle, islands=islands)


def only_clues(puzzle, cells):
    islands = [(r, c, clue if (r, c) in cells else None) for r, c, clue in puzzle.islands]
    return replace(puzzle, islands=islands)


def misprinted(puzzle, rng, times):
    for row, column, clue in rng.choices(puzzle.islands, k=times):
        puzzle = with_clue(puzzle, (row, column), max(1, (clue or 2) + rng.choice((-1, 1))))
    return puzzle


def counts_taken(puzzle, solutions):
    drawn = [{(a, b): n for a, b, n in bridges} for bridges in solutions]
    return {lane: {each.get(lane, 0) for each in drawn} for lane in pairs_in_sight(puzzle)}


def changes_by(count_solutions, puzzle):
    return {
        ((row, column), clue, number == 1)
        for row, column, _ in puzzle.islands
        for clue in range(1, 4 * puzzle.rules.max_bridges + 1)
        if (number := count_solutions(with_clue(puzzle, (row, column), clue)))
    }


def by_verify(puzzle):
    return len(verify(puzzle).solutions)


def by_brute_force(puzzle):
    return len(all_solutions(puzzle))


def assert_minimal(count_solutions, puzzle, conflict):
    assert not count_solutions(only_clues(puzzle, conflict))
    for cell in conflict:
        assert count_solutions(only_clues(puzzle, set(conflict) - {cell}))


def vary_patience(monkeypatch, seed):
    """With little, any question of two rounds goes to counting and to a fresh solver."""
    monkeypatch.setattr("bridges_sat.whatif.questions.PATIENCE", 15_000 if seed % 3 else 1)
    monkeypatch.setattr("bridges_sat.whatif.questions.PATIENCE_PER_LANE", 0)
    monkeypatch.setattr("bridges_sat.diagnosis.changes.FEW_SUSPECTS", 6 if seed % 4 == 0 else 0)


@pytest.mark.slow
def test_open_lanes_agree_with_brute_force(monkeypatch):
    ambiguous = 0
    for seed in range(600):
        vary_patience(monkeypatch, seed)
        puzzle = random_board(seed, most_islands=11)
        found = diagnose(puzzle)
        if found.status != "multiple":
            continue
        ambiguous += 1
        taken = counts_taken(puzzle, all_solutions(puzzle))
        assert found.complete
        assert {(a, b): set(counts) for a, b, counts in found.open_lanes} == {
            lane: counts for lane, counts in taken.items() if len(counts) > 1
        }
        assert set(found.settled.bridges) == {(*k, min(v)) for k, v in taken.items() if min(v)}
    assert ambiguous > 100


@pytest.mark.parametrize(
    ("count_solutions", "seeds", "side", "islands"),
    [(by_brute_force, 400, 4, 6), (by_verify, 120, 6, 22)],
)
@pytest.mark.slow
def test_conflicts_and_changes_agree_with_trying_everything(
    monkeypatch, count_solutions, seeds, side, islands
):
    seen = Counter()
    for seed in range(seeds):
        vary_patience(monkeypatch, seed)
        puzzle = random_board(seed, side=side, most_islands=islands)
        puzzle = misprinted(puzzle, random.Random(seed), 1 + seed % 2)
        found = diagnose(puzzle)
        if found.status != "impossible":
            continue
        assert found.complete
        assert set(found.changes) == changes_by(count_solutions, puzzle), seed
        unique = [change.unique for change in found.changes]
        assert unique == sorted(unique, reverse=True)
        seen.update(unique)
        if not any(plain_reasons(puzzle)):
            assert_minimal(count_solutions, puzzle, found.conflict)
            seen["conflicts"] += 1
    assert min(seen[True], seen[False], seen["conflicts"]) > 15


@pytest.mark.parametrize(
    ("text", "reason", "conflict"),
    [
        ("2.2/.../2.1", "The clues add up to 7, an odd number", []),
        ("9.3/.../2.2", "The 9 at row 1, column 1 has room for only 4 bridges.", [(0, 0)]),
        ("1", "The island at row 1, column 1 sees no other island.", [(0, 0)]),
        ("1.1../...../....2", "The island at row 3, column 5 sees no other island.", [(2, 4)]),
        ("11../..11", "The group of 2 islands at row 1, column 1 can't be", [(0, 0), (0, 1)]),
        ("2.2.?", "These clues can't all be met: the 2 at row 1, column 1;", [(0, 0), (0, 2)]),
        ("?.1.?", "The 1 at row 1, column 3 can't be met, whatever the other", [(0, 2)]),
    ],
)
def test_the_plainest_reason_comes_first(text, reason, conflict):
    found = diagnose(board(text))
    assert found.reason.startswith(reason)
    assert list(found.conflict) == conflict


@needs_shared
@pytest.mark.slow
def test_the_original_clue_is_offered_for_a_misprint_in_each_hard_puzzle():
    for seed, puzzle in enumerate(puzzle_io.load(SHARED / "tatham" / "hard.txt")):
        rng = random.Random(seed)
        row, column, clue = rng.choice(puzzle.islands)
        wrong = with_clue(puzzle, (row, column), clue + rng.choice((-1, 1)) or 2)
        assert ((row, column), clue, True) in diagnose(wrong).changes


def test_further_plain_reasons_follow():
    found = diagnose(board("9.2/.../2.2"))
    assert "odd" in found.reason
    assert more_reasons(board("9.2/.../2.2")) == [
        "The 9 at row 1, column 1 has room for only 4 bridges."
    ]


def test_a_layout_that_no_clues_can_save_has_an_empty_conflict():
    found = diagnose(board(".1../1..2/.2.2"))
    assert (found.conflict, found.changes, found.complete) == ((), (), True)
    assert "without two bridges crossing" in found.reason


def lattice(side, clue_at):
    cells = [(r, c) for r in range(side) for c in range(side)]
    return Puzzle(2 * side - 1, 2 * side - 1, [(2 * r, 2 * c, clue_at(r, c)) for r, c in cells])


@pytest.mark.parametrize(
    ("clue_at", "words"),
    [
        (lambda r, c: 3 + ((r, c) in {(2, 2), (5, 5)}), "more than all their neighbours can give"),
        (lambda r, c: 2 - (r % 7 == c % 7 == 0), "but it takes 126 to connect them"),
    ],
)
def test_lattices_that_only_counting_refutes(clue_at, words, monkeypatch):
    monkeypatch.setattr("bridges_sat.diagnosis.BUDGET", math.inf)
    found = diagnose(lattice(8, clue_at))
    assert found.complete
    assert words in found.reason
    assert len(found.conflict) >= 32


def test_a_diagnosis_that_is_stopped_at_any_point_says_only_what_is_true():
    for puzzle in (board("3.4.3/...../4.5.4/...../2.3.2"), board("3.4.3/...../4.7.4/...../2.3.2")):
        result, whole = verify(puzzle), diagnose(puzzle)
        counts = {(a, b): set(counts) for a, b, counts in whole.open_lanes}
        least = {(a, b): count for a, b, count in whole.settled.bridges}
        for steps in range(0, 10_000, 3):
            clock = iter(range(steps))
            with cancel_when(lambda clock=clock: next(clock, None) is None):
                found = diagnose_verdict(puzzle, result, None)
            assert all(set(some) <= counts[a, b] for a, b, some in found.open_lanes)
            assert all(count <= least[a, b] for a, b, count in found.settled.bridges)
            assert set(found.changes) <= set(whole.changes)
            assert not found.conflict or not by_verify(only_clues(puzzle, found.conflict))
            assert set(found.slips) <= set(whole.slips)
            if found.complete and found.causes_complete:
                break
        assert steps > 0
        assert replace(found, stats=None) == replace(whole, stats=None)


def test_json_and_pickle():
    found = diagnose(board("?.?"))
    assert pickle.loads(pickle.dumps(found)) == found
    fields = diagnosis_json(found)
    assert fields["open_lanes"] == [{"from": [0, 0], "to": [0, 2], "counts": [1, 2]}]
    assert (fields["status"], fields["complete"]) == ("multiple", True)
    assert diagnosis_json(diagnose(board("1.2")))["changes"] == [
        {"cell": [0, 0], "clue": 2, "unique": True},
        {"cell": [0, 2], "clue": 1, "unique": True},
    ]


@pytest.mark.parametrize("call", [diagnose, certify])
def test_no_verdict_is_taken_from_the_caller(call):
    puzzle = board("2.2/.../2.2")
    with pytest.raises(TypeError):
        call(puzzle, verify(board("1.2")))
    assert call(puzzle).status == "unique"


def test_a_sum_that_rests_on_closed_pairs_is_named():
    puzzle = replace(lattice(8, lambda r, c: 2), rules=Rules(allow_loops=False))
    assert "without a loop" in diagnose_verdict(puzzle, verify(puzzle), 0).reason


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("2.3.3.2/......./3.4.4.3/......./2.3.3.2", "_is_sound"),
        ("2.3.3.2/......./3.4.4.3/......./2.3.3.1", "_is_sound"),
        ("2.2.2.2/......./2.3.2.2/......./2.2.2.2", "_cost_of_using"),
    ],
)
def test_a_faulty_flip_is_caught_by_the_rule_checker(text, fault, monkeypatch):
    """With a witness that is blind to groups, some flip or step cuts the board in two."""
    monkeypatch.setattr(Witness, fault, lambda *_: fault == "_is_sound")
    with pytest.raises(RuntimeError, match="non-solution"):
        diagnose(board(text))


def test_too_many_lanes_for_a_tree_are_named():
    puzzle = replace(lattice(8, lambda r, c: 3), rules=Rules(allow_loops=False))
    assert "without a loop" in diagnose_verdict(puzzle, verify(puzzle), 0).reason


def test_the_lanes_between_two_rooms_are_found_to_be_in_use():
    found = diagnose(rooms(8, 3), timeout=600)
    counts = {(a, b): counts for a, b, counts in found.open_lanes}
    assert found.complete
    assert counts[(12, 14), (12, 16)] == counts[(14, 14), (14, 16)] == (1, 2)
