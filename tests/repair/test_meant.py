"""`fix`, `verify` and `check` follow the author's drawn answer, and equal fixes are all offered."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import pytest

from bridges_sat import check, diagnose, fix, generate, parse, parse_answer, verify
from bridges_sat.repair.suggestions import suggest_fixes
from tests.boards import board, random_board
from tests.brute_force import all_solutions

DRAWN = "4=6-1/H.H../3-3.."  # the 6 was meant to be a 5
SLIPPED = (  # the 1 at row 5, column 4 belongs one cell to the right
    "2.2.3.3.3/.1...3.1./........./.3.3.4..4/2..1...../.3.6.4.4./2......../...2...3./2....3..4"
)


def with_misprints(puzzle, rng, number):
    clues = list(puzzle.clues)
    for island in rng.sample(range(len(clues)), number):
        clues[island] = rng.choice([n for n in range(1, 9) if 0 < abs(n - clues[island]) <= 2])
    return puzzle.with_clues(clues)


def takes_another_bridge(typed, meant):
    """Two neighbours that are both too high look like an unfinished drawing."""
    high = [new > old for new, old in zip(typed.clues, meant.clues, strict=True)]
    return any(high[a] and high[b] for a, b in typed.geometry.lanes)


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_drawn_answer_leads_back_to_the_puzzle_that_was_meant(number):
    misled = 0
    for seed in range(12):
        meant = generate(8, 8, seed=seed)
        (answer,) = verify(meant).solutions
        typed = with_misprints(meant, random.Random(seed), number)
        if verify(typed).solutions and number > 1:
            continue
        if number > 2 and takes_another_bridge(typed, meant):
            continue
        wrong = {((r, c), clue) for r, c, clue in set(meant.islands) - set(typed.islands)}
        found = diagnose(typed, answer=answer)
        assert set(found.misprints) == set(check(typed, answer).misprints) == wrong
        if found.status != "unique":
            mended = fix(typed, answer=answer, effort=0.05)
            assert (mended.puzzle, mended.keeps_answer) == (meant, True)
            assert suggest_fixes(typed, found, answer=answer).fixes[0].puzzle == meant
            misled += fix(typed, effort=0.05).puzzle != meant
    assert misled >= 3


def test_an_unfinished_answer_chooses_among_equal_fixes():
    puzzle = board("3.5.1/...../2.2..")
    assert fix(puzzle).puzzle == board("4.5.1/...../2.2..")
    found = fix(puzzle, answer=parse_answer("3.5.1/..H../2-2.."))
    assert (found.puzzle, found.keeps_answer) == (board("3.5.1/...../2.3.."), True)


@pytest.mark.parametrize(
    "drawn",
    [
        "3-5-1/|.|../2-2..",  # a bridge is still to be drawn
        "4=4.2/H.H../3-3..",  # an island has no bridge
        "2=3.1/....|/....1",  # the islands are not connected
        "2-2-2/|...|/1...1",  # it is a solution
        "2=2-2/|...|/1...1",  # the puzzle has a solution, so a wrong bridge is likelier
    ],
)
def test_other_drawings_show_no_misprint(drawn):
    assert diagnose(parse(drawn), answer=parse_answer(drawn)).misprints == ()


def test_a_misprint_is_corrected_even_where_more_changes_must_follow(run):
    code, out, err = run("fix", "3=5-1/|.|../2-2..")
    assert (code, out[2], verify(parse(out)).status) == (0, "4", "unique")
    assert "But then the puzzle has several solutions" in err


def test_a_kept_clue_stays_whatever_is_drawn():
    found = fix(parse(DRAWN), answer=parse_answer(DRAWN), keep=[(0, 2)])
    assert all(edit.cell != (0, 2) for each in (found, *found.alternatives) for edit in each.edits)


def test_unknown_clues_are_filled_from_the_drawn_answer():
    for drawn in ("?=2/|../1..", "?=?/H.|/2.1", "?=?/|.H/1.2"):
        answer = parse_answer(drawn)
        assert fix(parse(drawn), answer=answer).solutions[0].bridges == answer.bridges


@pytest.mark.slow
def test_the_alternatives_agree_with_trying_every_change():
    seen = Counter()
    for seed in range(150):
        puzzle = random_board(seed, side=4, most_islands=5)
        found = fix(puzzle)
        size = len(found.edits)
        if not found.alternatives_complete or not 0 < size <= 2:
            continue
        clues, expected = range(1, 4 * puzzle.rules.max_bridges + 1), set()
        for islands in combinations(range(len(puzzle.clues)), size):
            for new in product(clues, repeat=size):
                changes = dict(zip(islands, new, strict=True))
                changed = puzzle.with_clues(changes.get(i, n) for i, n in enumerate(puzzle.clues))
                if verify(changed).status == "unique":
                    expected.add(changed)
        listed = [each.puzzle for each in (found, *found.alternatives)]
        assert (set(listed), len(listed)) == (expected, len(expected)), seed
        assert all(len(all_solutions(each)) == 1 for each in listed)
        seen[size, len(listed) > 1] += 1
    assert min(seen[1, True], seen[2, True]) >= 3


def test_the_title_and_the_author_stay_with_every_fix():
    for text in ("3.3/.../3.3", "1.2", "1.1../...../....2"):
        found = fix(replace(board(text), name="Strait", author="A. Setter"))
        for each in (found, *found.alternatives):
            assert (each.puzzle.name, each.puzzle.author) == ("Strait", "A. Setter")


def test_suggestions_are_unique_and_lead_with_a_slipped_island():
    puzzle = board(SLIPPED)
    best = suggest_fixes(puzzle, diagnose(puzzle))
    assert best.fixes[0].words == "Move the 1 at row 5, column 4 to row 5, column 5."
    assert len(best.fixes) == 3
    assert all(verify(each.puzzle).status == "unique" for each in best.fixes)


def test_with_several_solutions_a_change_is_suggested_first_and_then_a_move():
    puzzle = board("3.4.3/...../4.4.4/...../3.4.3")
    first, second, _ = suggest_fixes(puzzle, diagnose(puzzle)).fixes
    assert (first.words.split()[0], second.words.split()[0]) == ("Change", "Move")


def test_no_suggestion_is_told_apart_from_no_time():
    lone, square, unique = board("1"), board("3.3/.../3.3"), board("1.1")
    assert suggest_fixes(lone, diagnose(lone)) == ((), False)
    assert suggest_fixes(unique, diagnose(unique)) == ((), False)
    assert suggest_fixes(square, diagnose(square), timeout=0) == ((), True)
    assert suggest_fixes(square, diagnose(square, timeout=0)) == ((), True)


@pytest.mark.parametrize("command", ["verify", "check"])
def test_the_commands_point_to_the_misprinted_clue(run, command):
    code, out, _ = run(command, DRAWN)
    assert code == 1
    assert "every clue but the 6 at row 1, column 3, which has 5 bridges" in out
    assert "[6]" in out
    fields = json.loads(run(command, DRAWN, "--json")[1])
    assert fields["misprints"] == [{"cell": [0, 2], "clue": 5}]


def test_a_unique_puzzle_stays_as_it_is_but_its_misprint_is_named(run):
    drawn = "3---2/H...|/2=5-3/..H.|/1-5=3"
    code, out, err = run("verify", drawn)
    assert (code, out, "that clue should be" in err) == (0, "unique\n", True)
    code, out, err = run("fix", drawn)
    assert (code, parse(out), "that clue should be" in err) == (0, parse(drawn), True)


def test_the_command_keeps_the_drawn_answer(run):
    code, out, err = run("fix", DRAWN)
    assert (code, out) == (0, "4.5.1\n.....\n3.3..\n")
    assert "1 clue change. This keeps the drawn answer." in err


def test_equal_fixes_are_told_listed_and_picked(run):
    assert "11 other fixes are as small" in run("fix", "3.3/.../3.3")[2]
    assert "other" not in run("fix", "1.1.1", "--keep", "1,1 1,5")[2]
    code, out, _ = run("fix", "3.3/.../3.3", "--list")
    assert (code, len(out.splitlines())) == (0, 24)
    picked = [run("fix", "3.3/.../3.3", "--pick", number) for number in range(1, 13)]
    assert len({out for _, out, _ in picked}) == 12
    assert out.splitlines()[4][4:] == picked[2][2].splitlines()[0]
    code, out, err = run("fix", "3.3/.../3.3", "--pick", 13)
    assert (code, out, "there is no fix 13: --list shows 12." in err) == (2, "", True)
    assert len(json.loads(run("fix", "3.3/.../3.3", "--json")[1])["alternatives"]) == 11


def test_the_command_keeps_the_title_and_makes_none_up(run):
    Path("titled.txt").write_text("# name: Strait\n# author: A. Setter\n1.2\n")
    Path("plain.txt").write_text("1.2\n")
    assert run("fix", "titled.txt")[1] == "# name: Strait\n# author: A. Setter\n2.2\n"
    assert run("fix", "plain.txt")[1] == "2.2\n"


def test_islands_to_add_come_after_the_clue_changes_and_are_few(run):
    out = run("verify", SLIPPED)[1]
    assert out.index("Move the 1") < out.index("Any one of these changes") < out.index("Add an")
    assert out.count("Add an island") == 5
