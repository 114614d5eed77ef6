"""The deduction rules, against brute force and on small boards that show each one."""

import copy
import random
from collections import Counter

from bridges_sat.authoring.coaching import explain, hint
from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.moves import Move
from bridges_sat.deduce.position import Position
from bridges_sat.deduce.rules import RULES, rules_up_to
from bridges_sat.deduce.steps import Level
from bridges_sat.solution import Answer
from tests.boards import ALL_RULES, random_board
from tests.brute_force import all_solutions


def holds(step, solution):
    counts = {(a, b): count for a, b, count in solution}
    return all(low <= counts.get((a, b), 0) <= high for a, b, low, high in step.lanes)


def drawn_by(steps):
    counts = {(a, b): low for step in steps for a, b, low, _ in step.lanes}
    return Answer((a, b, count) for (a, b), count in counts.items())


def solvable_boards(count):
    for seed in range(count):
        rules = ALL_RULES[seed // 2 % len(ALL_RULES)] if seed % 2 else None
        puzzle = random_board(seed, rules, side=5, most_islands=10)
        if solutions := all_solutions(puzzle):
            yield puzzle, solutions


def test_every_step_holds_in_every_solution():
    used, ambiguous = Counter(), 0
    for puzzle, solutions in solvable_boards(900):
        result = explain(puzzle)
        assert all(holds(step, solution) for step in result.steps for solution in solutions)
        used.update(step.rule for step in result.steps)
        ambiguous += len(solutions) > 1
        if len(solutions) == 1:
            assert {drawn_by(result.steps).bridges} == solutions
    assert set(used) >= {*RULES, "contradiction"}
    assert ambiguous > 100


def test_a_hint_holds_in_every_solution_that_fits_the_answer():
    rng, hints = random.Random(1), 0
    for puzzle, solutions in solvable_boards(400):
        target = rng.choice(sorted(solutions))
        answer = Answer((a, b, rng.randint(0, n)) for a, b, n in target if rng.random() < 0.6)
        have = {(a, b): n for a, b, n in answer.bridges}
        fitting = [
            solution
            for solution in solutions
            if all(dict(((a, b), n) for a, b, n in solution).get(k, 0) >= have[k] for k in have)  # noqa: C402
        ]
        result = hint(puzzle, answer)
        assert not result.mistakes
        assert all(holds(step, solution) for step in result.steps for solution in fitting)
        new = [any(low > have.get((a, b), 0) for a, b, low, _ in s.lanes) for s in result.steps]
        assert new == [False] * (len(new) - 1) + [True] * bool(new)
        if len(solutions) == 1:
            assert bool(new) == (answer.bridges != target)
        hints += bool(new)
    assert hints > 150


def test_the_work_lists_miss_no_easier_rule():
    for seed in range(300):
        puzzle = random_board(seed, side=7, most_islands=20)
        at = Position(puzzle.geometry, puzzle.clues, puzzle.rules)
        if min(at.spare) < 0:
            continue
        engine = Engine(at)
        while True:
            applying = (
                name
                for name, rule in rules_up_to(Level.HARD, puzzle.rules.connected).items()
                for site in range(len(at.lanes if rule.on_lanes else at.clues))
                if rule.find(at, site)
            )
            easiest, move = next(applying, None), engine.next_move()
            assert easiest == (move and move.rule), seed
            if not move or at.apply(move.changes):
                break


def test_a_trial_leaves_no_trace():
    for seed in range(200):
        puzzle = random_board(seed, side=7, most_islands=20)
        at = Position(puzzle.geometry, puzzle.clues, puzzle.rules)
        if min(at.spare) < 0:
            continue
        engine = Engine(at)
        before = copy.deepcopy(vars(at) | {"geometry": None})
        for lane in at.open_lanes():
            with engine.trial():
                engine.follow(Move("assumption", lane, [(lane, seed % 2, seed % 2)]), 100)
        assert vars(at) | {"geometry": None} == before
