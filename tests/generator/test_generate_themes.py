"""Templates, a rule that is needed and a range for the score, in the library and the command."""

import itertools
import json
from contextlib import suppress
from random import Random

import pytest

from bridges_sat import explain, grade, parse, verify
from bridges_sat.generator import GenerationError, generate
from bridges_sat.generator.request import NEEDS
from bridges_sat.generator.template import read_template
from bridges_sat.model.errors import PuzzleError
from bridges_sat.model.puzzle import CLASSIC, Rules
from tests.boards import ALL_RULES
from tests.programs import ROOT

LEVELS = ["easy", "medium", "hard", "expert"]
HEART_FILE = ROOT / "examples" / "heart.txt"
HEART = HEART_FILE.read_text(encoding="utf-8")
SHAPES = {
    "letter": "+++...+++/" * 4 + "+++++++++/" * 3 + "+++...+++/" * 4,
    "frame": "+++++++++++/" + "+.........+/" * 9 + "+++++++++++",
    "two blobs": "+++++...+++++/" * 7,
    "lattice": "?.?.?.?/......./" * 3 + "?.?.?.?",
    "touching": "?????/" * 5,
    "fixed clues": "3++++++++/+++++++++/++++++2++/+++++++++/+++8+++++/"
    + "+++++++++/" * 3
    + "1+++++++?",
}


def from_template(text, **options):
    text = text.replace("/", "\n")
    template = read_template(text)
    puzzle = generate(template.width, template.height, template=text, seed=1, **options)
    clues = {(row, column): clue for row, column, clue in puzzle.islands}
    assert None not in clues.values()
    assert all(clues[cell] == (clue or clues[cell]) for cell, clue in template.given.items())
    chosen = clues.keys() - template.given.keys()
    assert chosen <= template.free
    assert not any(abs(r - s) + abs(c - d) == 1 for r, c in chosen for s, d in clues)
    assert verify(puzzle, engine="backtrack").status == "unique"
    assert options.get("difficulty", "medium") in (None, grade(puzzle).grade)
    return puzzle


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("symmetry", ["none", "mirror"])
def test_a_heart_is_filled_at_every_level(level, symmetry):
    cells = set(from_template(HEART, difficulty=level, symmetry=symmetry).geometry.cells)
    assert len(cells) >= 28
    assert symmetry == "none" or cells == {(r, 12 - c) for r, c in cells}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_other_shapes(shape, level):
    from_template(SHAPES[shape], difficulty=level)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_template_follows_the_rule_variants(rules):
    assert from_template(HEART.replace("?", "1"), difficulty=None, rules=rules).rules == rules


def test_a_template_has_rules_of_its_own():
    assert from_template("# rules: no-loops\n" + HEART).rules == Rules(allow_loops=False)


@pytest.mark.parametrize("islands", [12, 30])
def test_a_template_takes_a_number_of_islands(islands):
    assert len(from_template(HEART, islands=islands).islands) == islands


def test_a_fixed_island_gets_its_image():
    puzzle = from_template("+++++++/+3+++++/" + "+++++++/" * 5, symmetry="rotational")
    assert (5, 5) in puzzle.geometry.cells


def test_parts_that_are_in_line_with_nothing_are_used_only_if_islands_need_not_connect():
    apart = "+++++...../" * 5 + ".....+++++/" * 5
    for rules, halves in (CLASSIC, 1), (Rules(connected=False), 2):
        puzzle = from_template(apart, difficulty="easy", rules=rules)
        assert len({row // 5 for row, _ in puzzle.geometry.cells}) == halves


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
def test_the_unknown_clues_of_a_puzzle_are_filled(share):
    whole, rng = generate(11, 11, difficulty="hard", seed=2), Random(1)
    draft = whole.with_clues(None if rng.random() < share else clue for clue in whole.clues)
    filled = generate(11, 11, template=draft, difficulty="hard", seed=1)
    assert filled.geometry.cells == whole.geometry.cells
    assert all(old in (None, new) for old, new in zip(draft.clues, filled.clues, strict=True))
    assert grade(filled).grade == "hard"


@pytest.mark.parametrize("board", ["?.3.?/...../2.?.2", "2.?.2/...../?.4.1", "?.2/.../2.?"])
def test_with_few_unknowns_it_finds_every_level_that_brute_force_finds(board):
    draft = parse(board)
    choices = [[clue] if clue else range(1, 7) for clue in draft.clues]
    possible = {grade(draft.with_clues(clues)).grade for clues in itertools.product(*choices)}
    found = set()
    for level in LEVELS:
        with suppress(GenerationError):
            found.add(grade(from_template(board, difficulty=level)).grade)
    assert found == possible - {None} != set()


@pytest.mark.slow
@pytest.mark.parametrize("rule", NEEDS)
def test_each_rule_can_be_asked_for(rule):
    rules = Rules(allow_loops=rule != "loop")
    puzzle = generate(13, 13, difficulty=None, needs=rule, rules=rules, seed=1)
    assert rule in {step.rule for step in explain(puzzle).steps}


def test_an_expert_puzzle_can_need_an_easier_rule():
    puzzle = generate(10, 10, difficulty="expert", needs="closed_trio", seed=1)
    assert {"closed_trio", "contradiction"} <= {step.rule for step in explain(puzzle).steps}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "least", "most"),
    [("easy", 26, 28), ("medium", 70, 75), ("hard", 55, 65), ("expert", 150, 190), (None, 99, 99)],
)
def test_the_score_is_in_range(level, least, most):
    graded = grade(generate(10, 10, difficulty=level, score=(least, most), seed=1))
    assert least <= graded.score <= most
    assert level in (None, graded.grade)


@pytest.mark.parametrize(
    ("template", "options", "advice"),
    [
        ("5++/+++/+++", {}, "the 5 at row 1, column 1 has room for only 4 bridges"),
        ("?../.++/.++", {}, "row 1, column 1 can have no neighbour"),
        ("?.?../...../.?..?", {}, "no bridges can lead from row 3, column 2 to row 1, column 1"),
        ("?++./++++/++++", {"symmetry": "mirror"}, "needs another at row 1, column 4"),
        ("++../++../++..", {"symmetry": "mirror"}, "has no mirror symmetry"),
        ("+..", {}, "no room for two islands"),
        ("1.1/.../?.1", {}, "no solution, whatever"),
        ("3.3/.../3.3", {}, "several solutions, whatever"),
        ("?.?.?", {"difficulty": "hard"}, r"another difficulty \(easy can be had\)"),
        ("?.?.?/+++++", {"islands": 2}, "already has 3 islands"),
        ("+++/+++", {"islands": 7}, "cells for only 6 islands"),
        ("+++/+++", {"needs": "starved"}, "at least hard. Ask for that difficulty"),
        ("+++/+++", {"needs": "loop"}, "Ask for no loops"),
        ("+++/+++", {"needs": "closed_pair", "rules": Rules(connected=False)}, "connected islands"),
        ("?.?/.../?.?", {"score": (500, 600)}, r"500 to 600; those found .* range, more '\+'"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_to_relax(template, options, advice):
    with pytest.raises(GenerationError, match=advice) as raised:
        from_template(template, **options)
    assert not raised.value.timed_out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"template": "+++\n+*+"}, r"line 2, column 2: '\*' is not a cell"),
        ({"template": "+++\n++"}, "line 2: this row has 2 cells"),
        ({"template": "+++\n\n+++"}, "line 3: a template is one grid"),
        ({"template": "# rules: no-loop\n+++"}, "line 1: 'no-loop' is not a rule"),
        ({"template": "...\n..."}, "no cell for an island"),
        ({"template": "+++\n+++"}, "the template is 3x2, but the size asked for is 3x3"),
        ({"needs": "sat"}, "is one of full, crossing"),
        ({"score": (9, 1)}, "a least and a most"),
        ({"score": 9}, "a least and a most"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(options, message):
    with pytest.raises(PuzzleError, match=message):
        generate(3, 3, **options)


def test_signs_may_have_spaces_between_them():
    assert read_template("\ufeff# a note\r\n+ . ?\r\n- 12 +\r\n\r\n") == read_template("+.?\n.C+")


def test_the_command_picks_the_level_that_the_rule_needs(run):
    flags = ["--template", HEART_FILE, "--needs", "closed_group", "--score", "80-", "--json"]
    code, out, _ = run("generate", *flags, "--seed", 1, "--count", 2)
    made = [json.loads(line) for line in out.splitlines()]
    assert code == 0
    assert [(one["grade"], one["score"] >= 80) for one in made] == [("hard", True)] * 2
    assert made[0]["name"] == "13x13 hard, seed 1"


def test_the_command_takes_a_puzzle_in_another_format_as_its_template(run, tmp_path):
    (tmp_path / "draft.json").write_text(run("convert", "1.?.2", "--to", "json")[1])
    assert run("generate", "--template", "draft.json", "--seed", 1) == (0, "1.3.2\n", "")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--template", "shape.txt"], "shape.txt:2:3: 'x' is not a cell"),
        (["--template", "none.txt"], "none.txt: can't read this template"),
        (["--template", HEART_FILE, "--size", "9"], "the template is 13x13"),
        (["--score", "9-1"], "as in 100-150"),
        (["--score", "-"], "as in 100-150"),
        (["--needs", "luck"], "closed_group"),
    ],
)
def test_the_command_refuses_bad_input(run, tmp_path, flags, message):
    (tmp_path / "shape.txt").write_text("+++\n++x\n")
    code, out, err = run("generate", *flags)
    assert (code, out) == (2, "")
    assert message in err


def test_the_command_does_not_write_over_its_template(run, tmp_path):
    (tmp_path / "heart.txt").write_text(HEART)
    assert run("generate", "--template", "heart.txt", "-o", "heart.txt")[0] == 2
    assert (tmp_path / "heart.txt").read_text() == HEART
