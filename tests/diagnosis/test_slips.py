"""The likely causes of an impossible puzzle, against trying everything, and their wording."""

import json
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from benchmarks.mishaps import slipped
from bridges_sat import generate, verify, write
from bridges_sat.cli.app import run_app
from bridges_sat.diagnosis import Slip, diagnose
from bridges_sat.model.puzzle import Rules
from tests.boards import board, random_board
from tests.brute_force import all_solutions


def every_slip(puzzle):
    clues = {(row, column): clue for row, column, clue in puzzle.islands}
    for cell in set(product(range(puzzle.height), range(puzzle.width))) - clues.keys():
        for clue in range(1, 4 * puzzle.rules.max_bridges + 1):
            yield Slip("add", cell, clue, None)
        for source, clue in clues.items():
            if abs(source[0] - cell[0]) + abs(source[1] - cell[1]) == 1:
                yield Slip("move", cell, clue, source)


def put_right(puzzle, slip):
    others = [island for island in puzzle.islands if island[:2] != slip.source]
    return replace(puzzle, islands=[*others, (*slip.cell, slip.clue)])


def impossible_boards(seeds, **size):
    for seed in range(seeds):
        puzzle = random_board(seed, **size)
        mishap = slipped(puzzle, random.Random(seed), ("move", "add")[seed % 2])
        for each in (puzzle, *(mishap[:1] if mishap else ())):
            if verify(each).status == "impossible":
                yield each


@pytest.mark.parametrize(("seeds", "side", "islands"), [(120, 4, 7), (30, 7, 22)])
@pytest.mark.slow
def test_slips_agree_with_trying_everything(seeds, side, islands):
    seen = Counter()
    for puzzle in impossible_boards(seeds, side=side, most_islands=islands):
        found = diagnose(puzzle)
        unique = {s for s in every_slip(puzzle) if verify(put_right(puzzle, s)).status == "unique"}
        assert found.causes_complete
        assert sorted(found.slips, key=str) == sorted(unique, key=str), puzzle
        seen.update(slip.kind for slip in found.slips)
    assert min(seen["move"], seen["add"]) >= 3


def test_other_rules_agree_with_brute_force():
    seen = Counter()
    for puzzle in impossible_boards(250, side=4, most_islands=6):
        own, solvable = puzzle.rules, {}
        for most, loops, apart in product(range(own.max_bridges, 5), (0, 1), (0, 1)):
            rules = Rules(most, own.allow_loops or bool(loops), own.connected and not apart)
            if solutions := all_solutions(replace(puzzle, rules=rules)):
                solvable[rules] = len(solutions) == 1

        def stricter(rules):
            yield replace(rules, max_bridges=max(1, rules.max_bridges - 1))
            yield replace(rules, allow_loops=False)
            yield replace(rules, connected=True)

        least = {
            rules: unique
            for rules, unique in solvable.items()
            if not any(other != rules and other in solvable for other in stricter(rules))
        }
        found = diagnose(puzzle).other_rules
        assert {other.rules: other.unique for other in found} == least
        seen.update(other.flags.split(" ")[0] for other in found)
    assert min(seen["--max-bridges"], seen["--allow-disconnected"]) >= 3


def printed(capsys, *words):
    run_app(list(words))
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("3.3", "exactly one solution if a lane may hold 3 bridges: add --max-bridges 3."),
        ("1.1.1.1", "if the islands need not be connected: add --allow-disconnected."),
        ("4.4.3.3", "need not be connected: add --max-bridges 4 --allow-disconnected."),
        ("4.4/.../4.4 --no-loops", "if loops are allowed: drop --no-loops"),
        ("2...2/...../2..2.", "  Move the 2 at row 3, column 4 to row 3, column 5."),
        ("3...4/...../3....", "  Add an island with the clue 4 at row 3, column 5."),
    ],
)
def test_words(capsys, words, sentence):
    assert sentence in printed(capsys, "verify", *words.split())


def test_json(capsys):
    fields = json.loads(printed(capsys, "verify", "3.3", "--json"))
    rules = {"max_bridges": 3, "allow_loops": True, "connected": True}
    assert fields["other_rules"] == [{"rules": rules, "flags": "--max-bridges 3", "unique": True}]
    fields = json.loads(printed(capsys, "verify", "2...2/...../2..2.", "--json"))
    assert {"kind": "move", "cell": [2, 4], "clue": 2, "source": [2, 3]} in fields["slips"]
    assert fields["causes_complete"]


def test_check_points_to_verify(capsys):
    assert "`verify`" in printed(capsys, "check", "1-2.2")


def test_a_spent_quota_is_told_and_leaves_the_rest_complete(monkeypatch):
    monkeypatch.setattr("bridges_sat.diagnosis.CAUSE_STEPS", 0)
    monkeypatch.setattr("bridges_sat.diagnosis.CAUSE_STEPS_PER_ISLAND", 0)
    found = diagnose(board("2...2/...../2..2."))
    assert (found.slips, found.causes_complete, found.complete) == ((), False, True)


@pytest.mark.slow
def test_moving_back_is_offered_where_a_slip_leaves_several_solutions(capsys):
    seen = 0
    for seed in range(10):
        puzzle = generate(7, 7, difficulty="hard", seed=seed)
        mishaps = (slipped(puzzle, random.Random(number), "move") for number in range(100))
        for mishap in dict.fromkeys(mishaps):
            if mishap and verify(mishap[0]).status == "multiple":
                typed, back = mishap
                found = diagnose(typed)
                moves = (s for s in every_slip(typed) if s.kind == "move")
                unique = {s for s in moves if verify(put_right(typed, s)).status == "unique"}
                assert back in unique == set(found.slips)
                seen += 1
    assert seen >= 3
    assert str(back) in printed(capsys, "verify", "/".join(write(typed).split()))


def test_the_move_that_parts_touching_islands_ranks_first():
    rows = "2.2.3.3.3/.1...3.1./........./.3.3.4..4/2..1...../.3.6.4.4./2......../...2...3."
    rows += "/2....3..4"
    assert diagnose(board(rows)).slips[0] == Slip("move", (4, 4), 1, (4, 3))
