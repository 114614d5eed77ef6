"""Exact counts and uniform samples, against brute force and listing."""

import json
from collections import Counter
from itertools import islice
from random import Random

import pytest

from bridges_sat import Puzzle, Rules, count, load, sample, solutions
from bridges_sat.counting import order, race, sweep
from bridges_sat.counting.remainder import Remainder
from bridges_sat.model.checker import checked_solution
from bridges_sat.model.solution import counts_of
from bridges_sat.sat.bounds import tighten
from bridges_sat.support.deadline import Deadline, cancel_when
from tests.boards import ALL_RULES, SHARED, board, needs_shared, random_board
from tests.brute_force import all_solutions

SQUARES = "???/???"
"""15 connected sets of five lanes, 7 of six and 1 of seven, single or double: 1,056 solutions."""


def with_unknowns(seed, rules, **size):
    puzzle, rng = random_board(seed, rules, **size), Random(seed)
    return puzzle.with_clues(None if rng.random() < 0.35 else clue for clue in puzzle.clues)


def sweeps(puzzle, found, seed):
    """From the bounds and from the lanes' true counts; in a shuffled order and in the best."""
    bounded = [range(n, n + k + 1) for n, k in zip(*tighten(puzzle, Deadline()), strict=True)]
    seen = [sorted({*own}) for own in zip(*(counts_of(puzzle, s) for s in found), strict=True)]
    for domains in (bounded, seen):
        left = Remainder(puzzle, domains)
        shuffled = Random(seed).sample(list(left.open_at), len(left.open_at))
        for islands in (shuffled, order.best_order(left, Deadline()).islands):
            yield sweep.Sweep(left, islands, lambda states: None)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_sweep_agrees_with_listing_in_any_order(rules, monkeypatch):
    monkeypatch.setattr(order, "STATES_PER_SEARCH_STEP", 0.1)
    ambiguous = 0
    for seed in range(30):
        puzzle = with_unknowns(seed, rules, side=5, most_islands=14)
        found = list(islice(solutions(puzzle), 150))
        if 0 < len(found) < 150:
            ambiguous += len(found) > 1
            for each in sweeps(puzzle, found, seed):
                assert each.count() == len(found), puzzle
                assert checked_solution(puzzle, each.draw(Random(seed))) in found
    assert ambiguous >= 3


def test_counts_agree_with_brute_force(monkeypatch):
    monkeypatch.setattr(race, "HEAD_START", 2)
    monkeypatch.setattr(race, "NARROW", 0)
    for seed in range(80):
        puzzle = with_unknowns(seed, None, side=4, most_islands=6)
        found = count(puzzle, limit=None)
        assert (found.count, found.exact) == (len(all_solutions(puzzle)), True), puzzle


def test_spanning_trees_of_a_grid_are_counted():
    """Kirchhoff's theorem gives this number for 5x5."""
    trees = board("/".join(["?????"] * 5), Rules(max_bridges=1, allow_loops=False))
    found = count(trees, limit=None)
    assert (found.count, found.exact, found.status) == (557_568_000, True, "multiple")


@pytest.mark.parametrize(
    ("limit", "expected"),
    [(5, (5, False)), (1055, (1055, False)), (1056, (1056, True)), (10**400, (1056, True))],
    ids=["5", "1055", "1056", "huge"],
)
def test_a_limit_means_the_same_whichever_way_counts(limit, expected):
    found = count(board(SQUARES), limit=limit)
    assert (found.count, found.exact) == expected


def test_the_backtracker_lists_for_itself(monkeypatch):
    monkeypatch.delattr(sweep.Sweep, "__init__")
    monkeypatch.setattr(race, "MOST_LISTED", 50)
    assert count(board(SQUARES), limit=None, engine="backtrack").count == 1056


def test_the_cap_on_memory_gives_at_least(monkeypatch, run):
    monkeypatch.setattr(sweep, "MAX_STATES", 5)
    monkeypatch.setattr(race, "MOST_LISTED", 50)
    found = count(board(SQUARES), limit=None)
    assert (found.count, found.exact, found.timed_out) == (50, False, False)
    assert run("count", SQUARES, "--exact")[:2] == (3, "at least 50\n")
    assert run("solve", SQUARES, "--random")[:2] == (3, "")
    with pytest.raises(MemoryError):
        sample(board(SQUARES))


def test_listing_finishes_what_is_too_wide_to_sweep(monkeypatch):
    monkeypatch.setattr(sweep, "MAX_STATES", 5)
    found = count(board(SQUARES), limit=None)
    assert (found.count, found.exact) == (1056, True)


def test_time_that_runs_out_in_the_sweep_gives_at_least(monkeypatch):
    begun = []
    monkeypatch.setattr(sweep.Sweep, "_drop_dead_ends", lambda self: begun.append(self))
    with cancel_when(lambda: bool(begun)):
        found = count(board(SQUARES), limit=None)
        assert (found.count, found.exact, found.timed_out) == (race.HEAD_START, False, True)
        begun.clear()
        with pytest.raises(TimeoutError):
            sample(board(SQUARES))


@pytest.mark.slow
@pytest.mark.parametrize("head_start", [2, 100], ids=["swept", "listed"])
def test_samples_are_uniform(head_start, monkeypatch):
    monkeypatch.setattr(race, "HEAD_START", head_start)
    puzzle = board("?.3.?/...../2.?.2")
    every = all_solutions(puzzle)
    each = 12
    drawn = Counter(sample(puzzle, seed).bridges for seed in range(each * len(every)))
    assert set(drawn) == every
    freedom = len(every) - 1
    chi_square = sum((times - each) ** 2 / each for times in drawn.values())
    assert chi_square < freedom + 3 * (2 * freedom) ** 0.5


def test_a_sample_follows_its_seed_and_an_impossible_board_has_none():
    assert sample(board(SQUARES), 1) == sample(board(SQUARES), 1) != sample(board(SQUARES), 2)
    assert sample(board("1.2")) is None


def test_the_commands(run):
    assert run("count", SQUARES, "--exact")[:2] == (0, "1056\n")
    assert run("count", SQUARES)[:2] == (0, "at least 1000\n")
    assert run("count", SQUARES, "--exact", "--limit", 5)[0] == 2
    code, out, _ = run("solve", SQUARES, "--random", "--seed", 3)
    assert (code, out) == (0, f"{sample(board(SQUARES), 3)}\n")
    drawn = json.loads(run("solve", SQUARES, "--random", "--json")[1])
    assert (drawn["status"], len(drawn["solutions"])) == ("multiple", 1)
    assert run("solve", "1.2", "--random")[0] == 1
    assert run("solve", SQUARES, "--seed", 3)[0] == 2


@pytest.mark.slow
def test_a_count_of_thousands_of_digits_is_printed(run, tmp_path):
    islands = [(row, column, None) for row in range(1300) for column in range(3)]
    ladder = Puzzle(1300, 3, islands, Rules(max_bridges=4))
    (tmp_path / "ladder.txt").write_text(str(ladder))
    digits = run("count", "ladder.txt", "--exact")[1].strip()
    assert len(digits) > 4300
    assert f'"count": {digits},' in run("count", "ladder.txt", "--exact", "--json")[1]


@needs_shared
def test_a_published_board():
    (puzzle,) = load(SHARED / "cllv" / "100" / "Hs_16_100_75_15_001.has")
    assert count(puzzle, limit=None).count == 297_336
