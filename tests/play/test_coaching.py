"""Hint, explain and grade as a player meets them: the words, the levels and the commands."""

import json
import pickle
from statistics import mean

import pytest

from bridges_sat import puzzle_io
from bridges_sat.deduce.steps import after
from bridges_sat.generator import generate
from bridges_sat.model.puzzle import Rules
from bridges_sat.model.solution import Answer
from bridges_sat.play.coaching import explain, grade, hint
from tests.boards import SHARED, board, needs_shared

EXPERT = "3.3.3/...../2...3/...../2.2.2/...../3...3"
EXTREME = (
    "13x13m2L:1a4a2a3a3a3a1m1a3a2a1a2a2a1m2a2a4a1a2a4a4m3a3a1a1a2a3a1m2a2a2a1a3a4a1m3a2a3a1a2a2a1m"
    "1a1a4a4a1a2a2"
)


def first(rule, puzzle):
    return next(step for step in explain(puzzle).steps if step.rule == rule)


@pytest.mark.parametrize(
    ("rule", "puzzle", "reason"),
    [
        (
            "last_lane",
            board("2.2"),
            "The 2 at row 1, column 1 has only one neighbour, the 2 on the right, "
            "so both its bridges go there.",
        ),
        (
            "last_lane",
            board("?.?"),
            "The ? at row 1, column 1 needs at least one bridge, "
            "and can reach only the ? on the right.",
        ),
        (
            "fill",
            board("3.3/.../1.1"),
            "The 3 at row 1, column 1 has two neighbours, and can have only one bridge to the 1 "
            "below. So it needs two bridges to the 3 on the right and one to the 1 below.",
        ),
        (
            "one_each",
            board("5.5/.../5.5", Rules(4)),
            "The 5 at row 1, column 1 has two neighbours. Either of them can take at most four "
            "bridges, so it needs at least one bridge to each.",
        ),
        (
            "closed_pair",
            board("2.2/.../2.2"),
            "Two bridges between the 2 at row 1, column 1 and the 2 to its right would fill both, "
            "and the pair would be cut off from the rest. So they can share at most one bridge.",
        ),
        (
            "remainder",
            board("2.2/.../2.2"),
            "The 2 at row 1, column 1 can have at most one bridge to the 2 on the right, "
            "so it needs at least one bridge to the 2 below.",
        ),
    ],
)
def test_the_words_of_a_rule(rule, puzzle, reason):
    assert first(rule, puzzle).reason == reason


def test_nothing_is_closed_off_where_connectivity_is_not_asked_for():
    assert explain(board("2.2/.../2.2", Rules(connected=False))).steps == ()


def test_a_contradiction_shows_its_chain():
    step = first("contradiction", board(EXPERT))
    assumption, *links, end = step.chain
    assert assumption.reason.startswith("Suppose that")
    assert end.reason.startswith("But then")
    assert links
    (supposed,), (proved,) = assumption.lanes, step.lanes
    assert supposed[:2] == proved[:2]
    assert supposed.max < proved.min or proved.max < supposed.min
    assert [link["reason"] for link in step.to_json()["chain"]] == [s.reason for s in step.chain]


def test_where_the_rules_run_out_sat_supplies_a_lane_and_says_so():
    puzzle = puzzle_io.parse(EXTREME)
    result = explain(puzzle)
    assert "SAT solver" in next(step for step in result.steps if step.rule == "sat").reason
    assert after(Answer(), result.steps).bridges == result.solutions[0].bridges
    assert grade(puzzle).grade == "extreme"


@pytest.mark.slow
@pytest.mark.parametrize("level", ["hard", "expert", "extreme"])
def test_hints_alone_finish_a_puzzle_on_a_grid_that_keeps_no_crosses(level):
    extreme = level == "extreme"
    puzzle = puzzle_io.parse(EXTREME) if extreme else generate(10, 10, difficulty=level, seed=1)
    answer = Answer()
    while steps := (result := hint(puzzle, answer)).steps:
        drawn = Answer(after(answer, steps).bridges)
        assert drawn != answer
        answer = drawn
    assert not result.mistakes
    assert answer.bridges == result.solutions[0].bridges


def test_a_hint_leaves_out_what_the_next_bridge_does_not_rest_on():
    puzzle = generate(25, 25, difficulty="easy", seed=1)
    steps = explain(puzzle).steps
    half_done = Answer(after(Answer(), steps[: len(steps) // 2]).bridges)
    assert 1 <= len(hint(puzzle, half_done).steps) <= 4


def test_a_hint_uses_the_players_crosses():
    crossed = Answer(crosses=[((0, 0), (2, 0))])
    assert hint(board("1.?/.../?.?"), crossed).steps[0].lanes == (((0, 0), (0, 2), 1, 1),)
    assert hint(board("2.2/.../2.2"), crossed).mistakes


def test_a_mistake_comes_first_even_where_no_rule_is_visibly_broken():
    result = hint(board("2.4/.../1.3"), Answer([((0, 0), (2, 0), 1)]))
    assert result.steps == ()
    assert [mistake.cells for mistake in result.mistakes] == [((0, 0), (2, 0))]


@pytest.mark.parametrize(
    ("text", "status", "level"),
    [
        ("2.2", "unique", "easy"),
        ("2.2/.../2.2", "unique", "medium"),
        ("2223/4434", "unique", "hard"),
        (EXPERT, "unique", "expert"),
        ("3.3/.../3.3", "multiple", None),
        ("1.1/.../1.1", "impossible", None),
    ],
)
def test_grades(text, status, level):
    result = grade(board(text))
    assert (result.status, result.grade, result.score is None) == (status, level, level is None)


@pytest.mark.parametrize("call", [hint, explain, grade])
def test_no_time_is_no_verdict_and_results_can_be_pickled(call):
    assert call(board(EXPERT), timeout=0).status == "unknown"
    result = call(board(EXPERT))
    assert pickle.loads(pickle.dumps(result)) == result


@needs_shared
def test_tathams_levels_roughly_match_ours():
    levels = ["easy", "medium", "hard"]
    graded = [list(map(grade, puzzle_io.load(SHARED / "tatham" / f"{his}.txt"))) for his in levels]
    assert all(found.grade in levels for row in graded for found in row)
    assert sum(found.grade == levels[n] for n in range(3) for found in graded[n]) >= 240
    easy, medium, hard = (mean(found.score for found in row) for row in graded)
    assert easy < medium < hard


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["hint", "2-2/.../2.2"], 0, "This rests on:\n1. One more bridge"),
        (["hint", "2.4/|../1.3", "--why"], 1, "  - But then the 3 at row 3, column 3 could get"),
        (["hint", "2=2/.../2=2", "--why"], 1, "Why, with the others taken back:\n1. The second"),
        (["hint", "2.2/.../2.2", "2-2/|.|/2-2"], 0, "The puzzle is solved."),
        (["hint", "2=2/.../2.2"], 1, "Take back 1 of the 2 bridges"),
        (["hint", "3-3/|.|/3-3"], 1, "No rule gives another bridge."),
        (["hint", "1.1/.../1.1"], 1, "no solution"),
        (["hint", "2.2/.../2.2", "--to", "csv"], 2, "can't show a hint"),
        (["explain", EXPERT], 0, "- Suppose that"),
        (["explain", "3.3/.../3.3"], 1, "more than one solution"),
        (["explain", EXPERT, "--timeout", "1e-9"], 3, "Time ran out"),
        (["grade", "2.2/.../2.2"], 0, "medium, score 18"),
        (["grade", "2.2/.../2.2", "3.3/.../3.3"], 1, "3.3/.../3.3: multiple"),
        (["generate", "--islands", "90"], 1, "fewer islands"),
        (
            ["generate", "--size", "3", "--difficulty", "easy", "--count", "999", "--seed", "1"],
            1,
            "different",
        ),
        (["generate", "--timeout", "1e-9"], 3, "time ran out"),
        (["generate", "--size", "big"], 2, "as in 10x14"),
    ],
)
def test_commands(run, arguments, code, words):
    exit_code, out, err = run(*arguments)
    assert exit_code == code
    assert words in out + err


@pytest.mark.parametrize(("show", "lines"), [("where", 1), ("technique", 2)])
def test_a_nudge_gives_no_bridge_away(run, show, lines):
    code, out, _ = run("hint", "2.2", "--show", show)
    words, picture = out.split("\n\n")
    assert code == 0
    nudges = json.loads(run("hint", "2.2", "--json")[1])["nudges"]
    assert words.splitlines() == [nudge["reason"] for nudge in nudges[:lines]]
    assert "[2] .  2" in picture


def test_json_has_the_promised_fields(run):
    step = json.loads(run("hint", "2-2/.../2.2", "--json")[1])["steps"][-1]
    assert step["rule"] == "last_lane"
    assert step["lanes"] == [{"from": [0, 0], "to": [2, 0], "min": 1, "max": 1}]
    graded = json.loads(run("grade", "2.2/.../2.2", "--json")[1])
    assert (graded["status"], graded["grade"], graded["score"]) == ("unique", "medium", 18)
    made = json.loads(run("generate", "--seed", 1, "--difficulty", "hard", "--json")[1])
    assert made["grade"] == "hard"
    expected = generate(10, 10, difficulty="hard", seed=1)
    assert puzzle_io.parse(json.dumps(made["puzzle"])) == expected


def test_the_suffix_of_the_output_chooses_a_page_or_a_picture(run, tmp_path):
    assert run("explain", EXPERT, "-o", tmp_path / "steps.html") == (0, "", "")
    assert (tmp_path / "steps.html").read_text().startswith("<!doctype html>")
    code, out, err = run("hint", "2-2/.../2.2", "-o", tmp_path / "hint.svg")
    assert (code, out) == (0, "")
    assert err.startswith("Draw a bridge")
    assert (tmp_path / "hint.svg").read_text().startswith("<svg")


def test_a_seed_gives_the_same_different_puzzles_whatever_the_jobs(run):
    arguments = ["generate", "--size", 5, "--difficulty", "easy", "--count", 40, "--to", "tatham"]
    _, out, err = run(*arguments)
    seed = err.removeprefix("Seed: ").strip()
    assert len(set(out.split())) == 40
    assert run(*arguments, "--seed", seed, "--jobs", 2) == (0, out, "")
