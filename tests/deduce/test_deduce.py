"""The techniques, against brute force and on small boards that show each one."""

import copy
import math
import random
from collections import Counter
from itertools import islice

import pytest

from bridges_sat import backtrack
from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.lookahead import Lookahead
from bridges_sat.deduce.moves import Move
from bridges_sat.deduce.position import Position
from bridges_sat.deduce.steps import Level, after
from bridges_sat.deduce.techniques import TECHNIQUES, room, techniques_up_to
from bridges_sat.generator import generate
from bridges_sat.model.puzzle import CLASSIC, Puzzle, Rules
from bridges_sat.model.result import Effort
from bridges_sat.model.solution import Answer, bridges_of
from bridges_sat.play.coaching import explain, hint
from bridges_sat.support.deadline import Deadline
from tests.boards import ALL_RULES, random_board
from tests.brute_force import all_solutions


def counts_in(bridges):
    return Counter({(a, b): count for a, b, count in bridges})


def holds(step, solution):
    counts = counts_in(solution)
    return all(low <= counts[a, b] <= high for a, b, low, high in step.lanes)


def solvable_boards(count):
    for seed in range(count):
        rules = ALL_RULES[seed // 2 % len(ALL_RULES)] if seed % 2 else None
        puzzle = random_board(seed, rules, side=5, most_islands=10)
        if solutions := all_solutions(puzzle):
            yield puzzle, solutions


@pytest.mark.slow
def test_every_step_holds_in_every_solution():
    used, ambiguous = Counter(), 0
    for puzzle, solutions in solvable_boards(900):
        result = explain(puzzle)
        assert all(holds(step, solution) for step in result.steps for solution in solutions)
        used.update(step.rule for step in result.steps)
        ambiguous += len(solutions) > 1
        if len(solutions) == 1:
            assert {after(Answer(), result.steps).bridges} == solutions
    assert set(used) >= {*TECHNIQUES, "contradiction"}
    assert ambiguous > 100


def test_a_hint_holds_in_every_solution_that_fits_the_answer():
    rng, hints = random.Random(1), 0
    for puzzle, solutions in solvable_boards(400):
        target = rng.choice(sorted(solutions))
        answer = Answer((a, b, rng.randint(0, n)) for a, b, n in target if rng.random() < 0.6)
        have = counts_in(answer.bridges)
        fitting = [s for s in solutions if all(counts_in(s)[k] >= have[k] for k in have)]
        result = hint(puzzle, answer)
        assert not result.mistakes
        assert all(holds(step, solution) for step in result.steps for solution in fitting)
        new = [any(low > have[a, b] for a, b, low, _ in s.lanes) for s in result.steps]
        assert new == [False] * (len(new) - 1) + [True] * bool(new)
        if len(solutions) == 1:
            assert bool(new) == (answer.bridges != target)
        hints += bool(new)
    assert hints > 150


def positions(count):
    for seed in range(count):
        puzzle = random_board(seed, side=7, most_islands=20)
        pos = Position(puzzle.geometry, puzzle.clues, puzzle.rules)
        if min(pos.slack) >= 0:
            yield seed, pos


def test_the_work_lists_miss_no_easier_rule():
    for seed, pos in positions(300):
        engine = Engine(pos)
        while True:
            applying = (
                name
                for name, technique in techniques_up_to(Level.HARD, pos.rules.connected).items()
                for site in range(len(pos.lanes if technique.on_lanes else pos.clues))
                if technique.find(pos, site)
            )
            easiest, move = next(applying, None), engine.next_move()
            assert easiest == (move and move.technique), seed
            if not move or pos.apply(move.changes):
                break


def test_a_trial_leaves_no_trace():
    for seed, pos in positions(200):
        engine = Engine(pos)
        before = copy.deepcopy(vars(pos) | {"geometry": None})
        for lane in pos.open_lanes():
            with engine.trial():
                engine.follow(Move("assumption", lane, [(lane, seed % 2, seed % 2)]), 100)
        assert vars(pos) | {"geometry": None} == before


@pytest.mark.slow
@pytest.mark.parametrize("rules", [CLASSIC, Rules(3), Rules(2, False), Rules(2, True, False)])
def test_steps_hold_on_larger_boards_made_ambiguous_by_unknown_clues(rules):
    rng, contradictions = random.Random(1), 0
    for seed in range(3):
        made = generate(11, 11, difficulty="expert", rules=rules, seed=seed)
        hidden = rng.sample(made.islands, 2 * seed)
        islands = [(r, c, None if (r, c, clue) in hidden else clue) for r, c, clue in made.islands]
        puzzle = Puzzle(11, 11, islands, rules)
        steps = explain(puzzle).steps
        for counts in islice(backtrack.solutions(puzzle, Deadline(), Effort()), 100):
            assert all(holds(step, bridges_of(puzzle, counts)) for step in steps)
        contradictions += sum(step.rule == "contradiction" for step in steps)
    assert contradictions


@pytest.mark.slow
def test_no_assumption_that_lookahead_passes_over_leads_to_a_conflict():
    conflicts = 0
    for seed, pos in positions(600):
        engine = Engine(pos)
        first = engine.next_move()
        if first and engine.follow(first, math.inf)[1]:
            continue
        failing = []
        for lane in pos.open_lanes():
            fits = pos.low[lane] + min(room(pos, lane, island) for island in pos.lanes[lane])
            for change in (lane, pos.low[lane], pos.low[lane]), (lane, fits, pos.high[lane]):
                with engine.trial():
                    if engine.follow(Move("assumption", lane, [change]), math.inf)[1]:
                        failing.append(change)
        refutations = Lookahead(engine, Deadline())._refutations(math.inf)
        assert [chain[0].changes[0] for chains in refutations for chain in chains] == failing, seed
        conflicts += len(failing)
    assert conflicts > 100
