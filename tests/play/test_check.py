"""`check` against brute force, and its wording."""

import pickle
import random
from collections import Counter

from benchmarks.mishaps import door_game, rooms
from bridges_sat.model.result import Effort
from bridges_sat.model.solution import Answer
from bridges_sat.play.check import DEAD_END, NO_SOLUTION, check, check_in_parts
from bridges_sat.reports import check_json
from bridges_sat.support.deadline import Deadline
from tests.boards import board, random_board
from tests.brute_force import all_solutions, pairs_in_sight

SQUARE = board("2.2/.../2.2")
TOP, LEFT = ((0, 0), (0, 2)), ((0, 0), (2, 0))


def completes(solutions, drawn, crosses):
    return any(
        all(counts.get(lane, 0) >= n for lane, n in drawn.items()) and not crosses & counts.keys()
        for counts in ({(a, b): n for a, b, n in bridges} for bridges in solutions)
    )


def random_answer(puzzle, solutions, rng):
    drawn = {}
    if solutions:
        chosen = rng.choice(sorted(solutions))
        drawn = {(a, b): rng.choice((n, n, n, 1)) for a, b, n in chosen if rng.random() < 0.8}
    crosses = set()
    for lane in pairs_in_sight(puzzle):
        if rng.random() < 0.1:
            drawn[lane] = rng.randint(1, puzzle.rules.max_bridges + 1)
        if rng.random() < 0.08:
            crosses.add(lane)
    return drawn, crosses


def test_check_agrees_with_brute_force():
    seen = Counter()
    for seed in range(700):
        puzzle = random_board(seed)
        solutions = all_solutions(puzzle)
        drawn, crosses = random_answer(puzzle, solutions, random.Random(seed))
        answer = Answer([(*lane, n) for lane, n in drawn.items()], crosses)
        found = check(puzzle, answer)
        seen[found.status] += 1
        if completes(solutions, drawn, crosses):
            assert found.status == ("correct" if answer.bridges in solutions else "incomplete")
            assert not found.mistakes
            continue
        assert found.status == "wrong"
        if not solutions:
            assert found.mistakes[-1] == NO_SOLUTION
            continue
        back = {(a, b): n for a, b, n in found.take_back.bridges}
        left = {lane: n - back.get(lane, 0) for lane, n in drawn.items()}
        cleared = {lane: n for lane, n in drawn.items() if lane not in back}
        standing = crosses - set(found.take_back.crosses)
        assert completes(solutions, left, standing), seed
        for lane in back:
            assert not completes(solutions, left | {lane: left[lane] + 1}, standing), seed
            assert not completes(solutions, cleared | {lane: drawn[lane]}, standing), seed
        for lane in found.take_back.crosses:
            assert not completes(solutions, cleared, standing | {lane}), seed
        seen["hidden"] += not found.broken
    assert min(seen[word] for word in ("correct", "incomplete", "wrong", "hidden")) > 20


def test_a_single_that_will_be_a_double_is_no_mistake():
    assert check(board("2.2"), Answer([(*TOP, 1)])).status == "incomplete"


def test_one_bridge_of_a_double_is_taken_back():
    found = check(SQUARE, Answer([(*TOP, 2)]))
    assert [mistake.reason for mistake in found.mistakes] == [
        "The group of 2 islands at row 1, column 1 is cut off from the rest.",
        "Take back 1 of the 2 bridges from row 1, column 1 to row 1, column 3.",
    ]
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_wrong_cross_is_found_where_no_rule_is_broken_yet():
    fields = check_json(check(SQUARE, Answer([(*TOP, 1)], [LEFT])))
    del fields["stats"]
    assert fields == {
        "status": "wrong",
        "mistakes": [
            {
                "cells": [[0, 0], [2, 0]],
                "reason": "Take back the cross between row 1, column 1 and row 3, column 1.",
            }
        ],
        "take_back": {"bridges": [], "crosses": [{"from": [0, 0], "to": [2, 0]}]},
        "misprints": [],
        "complete": True,
    }


def test_a_bridge_off_the_lanes_is_taken_back():
    slant = ((0, 0), (2, 2), 1)
    assert check(SQUARE, Answer([slant, (*TOP, 1)])).take_back == Answer([slant])


def test_no_time_is_no_verdict_unless_a_rule_is_visibly_broken():
    assert check(SQUARE, Answer([], [LEFT]), timeout=0).status == "unknown"
    found = check(SQUARE, Answer([(*TOP, 2)]), timeout=0)
    assert (found.status, found.complete, len(found.mistakes)) == ("wrong", False, 1)


def test_a_search_that_is_cut_short_takes_back_enough(monkeypatch):
    seen = Counter()
    monkeypatch.setattr("bridges_sat.play.check.STEPS_AN_ISLAND", 0)
    for seed in range(500):
        monkeypatch.setattr("bridges_sat.play.check.STEPS", 60 * (seed % 7))
        puzzle = random_board(seed)
        solutions = all_solutions(puzzle)
        drawn, crosses = random_answer(puzzle, solutions, random.Random(seed))
        found = check(puzzle, Answer([(*lane, n) for lane, n in drawn.items()], crosses))
        assert (found.status == "wrong") != completes(solutions, drawn, crosses)
        assert (found.status == "wrong") == bool(found.mistakes)
        if found.take_back != Answer():
            back = {(a, b): n for a, b, n in found.take_back.bridges}
            left = {lane: n - back.get(lane, 0) for lane, n in drawn.items()}
            assert completes(solutions, left, crosses - set(found.take_back.crosses)), seed
        seen[found.complete, found.take_back != Answer()] += 1
    assert min(seen[False, True], seen[False, False]) > 10


def test_the_verdict_comes_before_the_advice():
    first, last = check_in_parts(SQUARE, Answer([], [LEFT]), Deadline(), Effort())
    assert (first.status, first.complete, first.mistakes) == ("wrong", False, (DEAD_END,))
    assert (last.status, last.complete, last.take_back) == ("wrong", True, Answer([], [LEFT]))


def test_one_door_between_two_rooms():
    found = check(rooms(8, 3), door_game(8))
    assert (found.status, found.complete) == ("wrong", True)
    assert found.take_back == Answer([], door_game(8).crosses)
