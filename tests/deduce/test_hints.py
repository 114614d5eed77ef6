"""Hints and the reasons for mistakes: sound by brute force, easiest, and true in every word."""

import random
from collections import Counter

import pytest

from bridges_sat import puzzle_io
from bridges_sat.deduce.engine import Engine
from bridges_sat.deduce.player_position import PlayerPosition
from bridges_sat.deduce.steps import Level, after
from bridges_sat.generator import generate
from bridges_sat.model.puzzle import CLASSIC, Rules
from bridges_sat.model.solution import Answer
from bridges_sat.play.check import DEAD_END, check
from bridges_sat.play.coaching import grade, hint, hint_in_parts
from bridges_sat.support.deadline import Deadline
from tests.boards import board
from tests.deduce.reader import Reader
from tests.deduce.test_deduce import counts_in, holds, solvable_boards

EXPERT = "3.3.3/...../2...3/...../2.2.2/...../3...3"
VARIANTS = [CLASSIC, Rules(3), Rules(2, allow_loops=False), Rules(2, connected=False)]


def hint_for(game, rules=CLASSIC, **options):
    puzzle = puzzle_io.parse(game)
    puzzle = type(puzzle)(puzzle.height, puzzle.width, puzzle.islands, rules)
    return hint(puzzle, puzzle_io.parse_answer(game), **options)


def part_of(puzzle, bridges, rng):
    """Some of a solution's bridges, and crosses on some of its empty lanes."""
    empty = sorted(set(puzzle.geometry.lane_between) - {(a, b) for a, b, _ in bridges})
    drawn = [(a, b, rng.randint(1, count)) for a, b, count in bridges if rng.random() < 0.4]
    return Answer(drawn, [lane for lane in empty if rng.random() < 0.15])


def fitting(solutions, answer):
    return [
        solution
        for solution, counts in ((each, counts_in(each)) for each in solutions)
        if all(counts[a, b] >= count for a, b, count in answer.bridges)
        and not any(counts[lane] for lane in answer.crosses)
    ]


def read(puzzle, answer, steps):
    reader = Reader(puzzle, answer)
    for step in steps:
        reader.read(step)
    return reader.checked


def lowest_level(puzzle, answer):
    """The lowest level at which `explain`'s engine gets to a bridge."""
    for level in Level.EASY, Level.MEDIUM, Level.HARD:
        pos = PlayerPosition(puzzle, answer)
        engine = Engine(pos, level)
        while move := engine.next_move():
            if move.draws(pos):
                return level
            pos.apply(move.changes)
    return None


def follow(puzzle, answer, solutions=()):
    """Take hints to the end, checking each. Gives the last answer, and the claims checked."""
    checked = Counter()
    while steps := (found := hint(puzzle, answer)).steps:
        assert all(holds(step, each) for step in steps for each in fitting(solutions, answer))
        assert steps[-1].reason.startswith("Draw ")
        assert after(answer, steps[:-1]).bridges == answer.bridges
        links = [link for step in steps for link in (step, *step.chain)]
        assert not {link.rule for link in links} & {"full", "crossing", "loop"}
        level = max((step.level for step in steps), key=lambda level: level.rank)
        assert steps[-1].level == level
        assert lowest_level(puzzle, answer) == (level if level.rank < Level.EXPERT.rank else None)
        where, technique = found.nudges
        assert where.lanes == technique.lanes == ()
        assert all(where.islands[0] in (a, b) for a, b, _, _ in steps[-1].lanes)
        checked += read(puzzle, answer, steps)
        answer = Answer(after(answer, steps).bridges, answer.crosses)
    assert not found.mistakes
    return answer, checked


@pytest.mark.slow
def test_hints_on_small_boards_hold_in_every_solution_and_their_words_are_true():
    rng, checked = random.Random(1), Counter()
    for puzzle, solutions in solvable_boards(500):
        start = part_of(puzzle, rng.choice(sorted(solutions)), rng)
        answer, claims = follow(puzzle, start, solutions)
        assert len(solutions) > 1 or {answer.bridges} == solutions
        checked += claims
    kinds = {"full", "blocked", "crossed out", "loop", "ruled out", "nearly full", "already"}
    assert set(checked) >= kinds | {"fills both", "too few"}


@pytest.mark.parametrize("rules", VARIANTS)
def test_hints_lead_from_the_empty_board_to_the_solution(rules):
    puzzle = generate(9, 9, difficulty="expert", rules=rules, seed=1)
    solution = grade(puzzle).solutions[0]
    answer, _ = follow(puzzle, Answer(), [solution.bridges])
    assert answer.bridges == solution.bridges


@pytest.mark.parametrize(
    ("game", "rules", "reason"),
    [
        (
            "3.3-3/....H/.1..5/3==2H/..2.4",
            CLASSIC,
            "Draw a bridge from the 1 at row 3, column 2 to the 5 on the right. "
            "The 1 has no other neighbour.",
        ),
        (
            "1-2/.../2.3",
            CLASSIC,
            "Draw a bridge from the 2 at row 1, column 3 to the 3 below. The 2 needs one more "
            "bridge, and no other neighbour can take it: the 1 on the left is full.",
        ),
        (
            "4.4/.../4.4",
            CLASSIC,
            "Draw two bridges from the 4 at row 1, column 1 to the 4 on the right, and two to the "
            "4 below. The 4 at row 1, column 1 needs four bridges, and has room for just that "
            "many.",
        ),
    ],
)
def test_what_anyone_can_see_is_no_step(game, rules, reason):
    assert [step.reason for step in hint_for(game, rules).steps] == [reason]


def test_nudges_say_where_and_how_but_not_what():
    where, technique = hint_for("3.3-3/....H/.1..5/3==2H/..2.4").nudges
    assert (where.reason, where.islands) == ("Look at the 1 at row 3, column 2.", ((2, 1),))
    assert (technique.rule, technique.level) == ("last_lane", "easy")
    assert hint_for("2-2/|.|/2-2").nudges == hint_for("2=2/.../2.2").nudges == ()


def wrong_games(puzzle, solution, rng):
    lanes = sorted(puzzle.geometry.lane_between)
    right = part_of(puzzle, solution, rng)
    counts = counts_in(right.bridges)
    counts.update(rng.choices(lanes, k=rng.randint(1, 2)))
    yield Answer([(a, b, count) for (a, b), count in counts.items()], right.crosses)
    yield Answer(right.bridges, [*right.crosses, rng.choice(lanes)])


def explained(puzzle, answer, solutions):
    """Check the reason for each mark to take back. Gives the reasons' rules."""
    take_back, found = check(puzzle, answer).take_back, hint(puzzle, answer, why=True)
    if not found.mistakes:
        return []
    counts = counts_in(answer.bridges) - counts_in(take_back.bridges)
    crosses = set(answer.crosses) - set(take_back.crosses)
    kept = Answer([(a, b, count) for (a, b), count in counts.items()], crosses)
    marks = [(a, b) for a, b, _ in take_back.bridges] + list(take_back.crosses)
    assert sorted(step.lanes[0][:2] for step in found.steps) == sorted(marks)
    for step in found.steps:
        assert all(holds(step, solution) for solution in fitting(solutions, kept))
        read(puzzle, kept, step.chain)
    return [step.rule for step in found.steps]


@pytest.mark.slow
def test_every_mark_to_take_back_gets_a_true_reason():
    rng, rules = random.Random(1), Counter()
    for puzzle, solutions in solvable_boards(300):
        if puzzle.geometry.lanes:
            for answer in wrong_games(puzzle, rng.choice(sorted(solutions)), rng):
                rules.update(explained(puzzle, answer, solutions))
    assert set(rules) >= {"contradiction", "full"}


@pytest.mark.parametrize(
    ("rules", "bridges", "why"),
    [
        (CLASSIC, [((0, 1), (2, 1), 1), ((1, 0), (1, 2), 1)], "it crosses another"),
        (CLASSIC, [((0, 0), (0, 1), 3)], "two islands can share at most two bridges"),
        (
            Rules(allow_loops=False),
            [
                ((0, 0), (0, 1), 1),
                ((0, 0), (1, 0), 1),
                ((0, 1), (0, 2), 1),
                ((0, 2), (1, 2), 1),
                ((1, 0), (1, 2), 1),
            ],
            "it makes a loop",
        ),
    ],
)
def test_a_plain_mistake_needs_no_chain(rules, bridges, why):
    (step,) = hint(board("???/?.?/???", rules), Answer(bridges), why=True).steps
    assert step.reason.endswith(f"can't stay: {why}.")
    assert step.chain == ()


def test_a_wrong_bridge_shows_the_chain_that_it_breaks():
    assert hint_for("2.4/|../1.3").steps == ()
    (step,) = hint_for("2.4/|../1.3", why=True).steps
    assert step.lanes == (((0, 0), (2, 0), 0, 0),)
    assert [link.reason for link in step.chain] == [
        "Suppose that the 2 at row 1, column 1 and the 1 below it share a bridge.",
        "But then the 3 at row 3, column 3 could get only two bridges: the 1 on the left is full.",
    ]


@pytest.mark.parametrize(
    "bridges",
    [[((0, 0), (2, 4), 1)], [((0, 0), (2, 0), 1)] * 2, [((0, 0), (2, 0), -1)]],
    ids=["on no lane", "listed twice", "below 0"],
)
def test_a_bridge_that_no_board_could_show_is_a_mistake_without_a_chain(bridges):
    found = hint(board(EXPERT), Answer(bridges), why=True)
    assert found.mistakes
    assert found.steps == ()


def test_the_verdict_on_a_wrong_game_comes_before_the_search_for_what_to_take_back():
    game, deadline = "2.4/|../1.3", Deadline()
    parts = hint_in_parts(puzzle_io.parse(game), puzzle_io.parse_answer(game), True, deadline)
    verdict, take_back, why = parts
    assert (verdict.status, verdict.mistakes) == ("unique", (DEAD_END,))
    assert take_back.mistakes == why.mistakes != verdict.mistakes
    assert (len(take_back.steps), len(why.steps)) == (0, 1)


@pytest.mark.parametrize(
    ("game", "level"),
    [
        ("2.4/|../1.3", "easy"),  # the 3 goes short
        ("1-1/.../2.2", "medium"),  # a pair is cut off
        ("1-2-2-1/......./?.?.?.?", "hard"),  # four islands are
    ],
)
def test_a_why_is_as_hard_as_its_reasoning(game, level):
    steps = hint_for(game, why=True).steps
    assert {(step.level, step.chain[0].level, step.chain[-1].level) for step in steps} == {
        (level, level, level)
    }


def test_a_why_that_takes_a_long_chain_is_expert():
    puzzle, levels = generate(9, 9, difficulty="expert", seed=1), set()
    for lane in puzzle.geometry.lane_between:
        for step in hint(puzzle, Answer([(*lane, 2)]), why=True).steps:
            levels.add(step.level)
            assert len(step.chain) <= 5 or step.level == "expert"
    assert {"easy", "expert"} <= levels


def test_a_hint_has_the_level_of_what_it_rests_on():
    found = hint_for("2-2/.../2.2")
    assert [step.rule for step in found.steps] == ["closed_pair", "last_lane"]
    assert {step.level for step in (*found.steps, *found.nudges)} == {"medium"}
